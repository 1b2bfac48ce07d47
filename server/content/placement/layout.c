#include "layout.h"

bool layout_begin(Layout *layout)
{
    const MatchDef *def = layout->def;
    layout->search = search_create(&def->terrain);
    return (layout->search &&
            clearance_init(&layout->foot, &def->terrain, def->rules.soldier.body.radius_m) &&
            clearance_init(&layout->tank, &def->terrain, def->rules.tank.body.radius_m)) ||
           problem_out_of_memory(layout->problem);
}

void layout_end(Layout *layout)
{
    search_destroy(layout->search);
    clearance_free(&layout->foot);
    clearance_free(&layout->tank);
}

const BaseDef *layout_next_base(const Layout *layout, Camp camp, const BaseDef *after)
{
    const MatchDef *def = layout->def;
    int first = after ? (int)(after - def->bases) + 1 : 0;
    for (int i = 0; i < def->base_count; i++)
        if (def->bases[(first + i) % def->base_count].camp == camp)
            return &def->bases[(first + i) % def->base_count];
    return NULL;
}

bool layout_reaches(const Clearance *clearance, int region, const PointDef *point)
{
    return region != NO_REGION &&
           clearance_nearest(clearance, point->position, region, point->radius_m) != NO_CELL;
}
