#include "layout.h"

bool layout_begin(Layout *layout)
{
    const MatchDef *def = layout->def;
    layout->search = search_create(&def->terrain);
    bool sized = sizes_init(&layout->sizes, &def->rules, &def->terrain);
    layout->foot = sizes_on_foot(&layout->sizes);
    layout->tank = sizes_clearance(&layout->sizes, TYPE_TANK);
    return (layout->search && sized) || problem_out_of_memory(layout->problem);
}

void layout_end(Layout *layout)
{
    search_destroy(layout->search);
    sizes_free(&layout->sizes);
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

Noun layout_vehicles(const Rules *rules, int type)
{
    Noun noun;
    snprintf(noun.text, sizeof noun.text, "%s%s%s",
             type < BUILT_IN_TYPES ? "" : "vehicles of the type ", rules->types[type].row.name,
             type == TYPE_TANK ? "s" : "");
    return noun;
}
