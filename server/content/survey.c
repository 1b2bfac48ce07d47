#include "survey.h"

bool survey_begin(Survey *survey)
{
    const MatchDef *def = survey->def;
    survey->search = search_create(&def->terrain);
    return (survey->search &&
            clearance_init(&survey->foot, &def->terrain, def->rules.soldier.body.radius_m) &&
            clearance_init(&survey->tank, &def->terrain, def->rules.tank.body.radius_m)) ||
           problem_out_of_memory(survey->problem);
}

void survey_end(Survey *survey)
{
    search_destroy(survey->search);
    clearance_free(&survey->foot);
    clearance_free(&survey->tank);
}

const BaseDef *survey_next_base(const Survey *survey, Camp camp, const BaseDef *after)
{
    const MatchDef *def = survey->def;
    int first = after ? (int)(after - def->bases) + 1 : 0;
    for (int i = 0; i < def->base_count; i++)
        if (def->bases[(first + i) % def->base_count].camp == camp)
            return &def->bases[(first + i) % def->base_count];
    return NULL;
}

bool survey_reaches(const Clearance *clearance, int region, const PointDef *point)
{
    return region != NO_REGION &&
           clearance_nearest(clearance, point->position, region, point->radius_m) != NO_CELL;
}
