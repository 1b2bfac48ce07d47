#include "guards.h"

#include <stdlib.h>

#define PATROL_WAYPOINTS 4

/* The point nearest the camp's base, preferring those that the camp starts with. */
static const PointDef *home_point(const Layout *layout, Camp camp)
{
    const MatchDef *def = layout->def;
    Vec2 base = layout_next_base(layout, camp, NULL)->position;
    const PointDef *home = def->points;
    for (const PointDef *point = def->points; point < def->points + def->point_count; point++) {
        int gain = (point->owner == camp) - (home->owner == camp);
        if (gain > 0 || (gain == 0 && vec2_distance(point->position, base) <
                                          vec2_distance(home->position, base)))
            home = point;
    }
    return home;
}

/* The middles of the cells that are a short walk from a point, nearest first. */
typedef struct NearbyCells {
    const PointDef *point;
    Vec2 *spots;
    int count;
} NearbyCells;

static NearbyCells find_nearby_cells(Layout *layout, const PointDef *point)
{
    const Terrain *terrain = &layout->def->terrain;
    float limit_m = 1.5f * point->radius_m;
    size_t side = 2 * (size_t)(limit_m / terrain->cell_m) + 3;
    NearbyCells nearby = {point, calloc(side * side, sizeof(Vec2))};
    search_begin_flood(layout->search, layout->foot,
                       clearance_nearest(layout->foot, point->position, NO_REGION, INFINITY),
                       limit_m);
    for (int cell = search_flood_next(layout->search); cell != NO_CELL && nearby.spots;
         cell = search_flood_next(layout->search))
        nearby.spots[nearby.count++] = terrain_centre_of(terrain, cell);
    return nearby;
}

/* The nearby cell that is nearest to a spot on the point's rim. */
static Vec2 rim_waypoint(const NearbyCells *nearby, float angle)
{
    Vec2 ideal =
        vec2_mul_add(nearby->point->position, vec2_from_angle(angle), nearby->point->radius_m);
    Vec2 best = nearby->spots[0];
    for (int i = 1; i < nearby->count; i++)
        if (vec2_distance_squared(nearby->spots[i], ideal) < vec2_distance_squared(best, ideal))
            best = nearby->spots[i];
    return best;
}

static int count_guards(const MatchDef *def, int type, Camp camp, bool sentries)
{
    int count = 0;
    for (int i = 0; i < def->post_count; i++)
        count += def->posts[i].type == type && def->posts[i].camp == camp &&
                 (type == TYPE_GUARD && def->posts[i].waypoint_count == 2) == sentries;
    return count;
}

/* Each type starts at a different part of the rim. */
static bool place_patrols(MatchDef *def, int type, Camp camp, int wanted, const NearbyCells *nearby,
                          float front)
{
    Vec2 route[PATROL_WAYPOINTS];
    float start = front + (float)(type - TYPE_GUARD);
    bool stored = true;
    for (int guard = count_guards(def, type, camp, false); guard < wanted && stored; guard++) {
        for (int i = 0; i < PATROL_WAYPOINTS; i++)
            route[i] = rim_waypoint(
                nearby,
                start + 2.0f * PI * ((float)guard / (float)wanted + (float)i / PATROL_WAYPOINTS));
        stored = match_def_add_guard(def, type, camp, route, PATROL_WAYPOINTS);
    }
    return stored;
}

static bool place_sentries(MatchDef *def, Camp camp, int wanted, const NearbyCells *nearby,
                           float front)
{
    Vec2 route[2];
    bool stored = true;
    for (int sentry = count_guards(def, TYPE_GUARD, camp, true); sentry < wanted && stored;
         sentry++) {
        for (int i = 0; i < 2; i++)
            route[i] = rim_waypoint(nearby, front + 2.0f * PI * (float)sentry / (float)wanted +
                                                (float)i - 0.5f);
        stored = match_def_add_guard(def, TYPE_GUARD, camp, route, 2);
    }
    return stored;
}

static bool place_drones(Layout *layout, int type, Camp camp, int wanted, const PointDef *home)
{
    MatchDef *def = layout->def;
    Rect map = rect_inset(terrain_bounds(&def->terrain), 0.1f);
    Rect around = rect_around(home->position, 2.0f * home->radius_m);
    Rect area = {rect_clamp(map, around.min), rect_clamp(map, around.max)};
    bool stored = true;
    for (int drone = match_def_count_posts(def, type, camp); drone < wanted && stored; drone++)
        stored =
            match_def_add_post(def, (PostDef){.type = type,
                                              .camp = camp,
                                              .position = random_in_rect(&layout->random, area),
                                              .area = area});
    return stored;
}

bool place_guards_and_drones(Layout *layout, Camp camp, const Forces *forces)
{
    MatchDef *def = layout->def;
    const PointDef *home = home_point(layout, camp);
    float front =
        vec2_bearing(home->position, layout_next_base(layout, camp_opponent(camp), NULL)->position);
    NearbyCells nearby = find_nearby_cells(layout, home);
    bool stored = nearby.spots != NULL;
    for (int type = 0; type < def->rules.type_count && stored; type++) {
        if (def->rules.types[type].kind == KIND_GUARD)
            stored = place_patrols(def, type, camp, forces->of_type[type], &nearby, front);
        else if (def->rules.types[type].kind == KIND_DRONE)
            stored = place_drones(layout, type, camp, forces->of_type[type], home);
        if (type == TYPE_GUARD && stored)
            stored = place_sentries(def, camp, forces->sentries, &nearby, front);
    }
    free(nearby.spots);
    return stored;
}
