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
    search_begin_flood(layout->search, &layout->foot,
                       clearance_nearest(&layout->foot, point->position, NO_REGION, INFINITY),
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

static int count_guards(const MatchDef *def, Camp camp, bool sentries)
{
    int count = 0;
    for (int i = 0; i < def->post_count; i++)
        count += def->posts[i].kind == KIND_GUARD && def->posts[i].camp == camp &&
                 (def->posts[i].waypoint_count == 2) == sentries;
    return count;
}

bool place_guards_and_drones(Layout *layout, Camp camp, const Forces *forces)
{
    MatchDef *def = layout->def;
    const PointDef *home = home_point(layout, camp);
    float front =
        vec2_bearing(home->position, layout_next_base(layout, camp_opponent(camp), NULL)->position);
    Vec2 route[PATROL_WAYPOINTS];
    NearbyCells nearby = find_nearby_cells(layout, home);
    bool stored = nearby.spots != NULL;
    for (int guard = count_guards(def, camp, false); guard < forces->guards && stored; guard++) {
        for (int i = 0; i < PATROL_WAYPOINTS; i++)
            route[i] = rim_waypoint(&nearby, front + 2.0f * PI *
                                                         ((float)guard / (float)forces->guards +
                                                          (float)i / PATROL_WAYPOINTS));
        stored = match_def_add_guard(def, camp, route, PATROL_WAYPOINTS);
    }
    for (int sentry = count_guards(def, camp, true); sentry < forces->sentries && stored;
         sentry++) {
        for (int i = 0; i < 2; i++)
            route[i] =
                rim_waypoint(&nearby, front + 2.0f * PI * (float)sentry / (float)forces->sentries +
                                          (float)i - 0.5f);
        stored = match_def_add_guard(def, camp, route, 2);
    }
    free(nearby.spots);
    Rect map = rect_inset(terrain_bounds(&def->terrain), 0.1f);
    Rect around = rect_around(home->position, 2.0f * home->radius_m);
    Rect area = {rect_clamp(map, around.min), rect_clamp(map, around.max)};
    for (int drone = match_def_count_posts(def, KIND_DRONE, camp); drone < forces->drones && stored;
         drone++)
        stored =
            match_def_add_post(def, (PostDef){.kind = KIND_DRONE,
                                              .camp = camp,
                                              .position = random_in_rect(&layout->random, area),
                                              .area = area});
    return stored;
}
