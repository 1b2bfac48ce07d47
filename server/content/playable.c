#include "playable.h"

#include "content/settings.h"

#define UNFAIR_RATIO 1.25f

/* With more points than this, each camp has many fronts, and one walk says little about fairness.
 */
#define MAX_COMPARED_POINTS 16

/* Notes where a file gave what the problem is about. Returns false. */
static bool accuse(Survey *survey, const char *key, Vec2 position)
{
    survey->culprit = citations_find(&survey->scenario->citations, key, position);
    return false;
}

static bool stands_clear(const Survey *survey, const Clearance *clearance, Vec2 position, Camp camp,
                         const char *what)
{
    static const char *const FAULTS[] = {[GROUND_OPEN] = "has too little room",
                                         [GROUND_WALL] = "is in a wall",
                                         [GROUND_WATER] = "is in water",
                                         [GROUND_CRATE] = "is in a crate"};
    const Terrain *terrain = &survey->def->terrain;
    int cell = terrain_cell_at(terrain, position);
    if (clearance ? clearance_fits(clearance, cell) : cell != NO_CELL)
        return true;
    return problem_set(survey->problem, "the %s %s at (%g, %g) %s", CAMP_NAMES[camp], what,
                       (double)position.x, (double)position.y,
                       cell == NO_CELL ? "is off the map" : FAULTS[terrain->cells[cell]]);
}

static bool post_stands_clear(const Survey *survey, const PostDef *post)
{
    if (post->kind == KIND_DRONE)
        return stands_clear(survey, NULL, post->position, post->camp, "drone");
    if (kind_is_vehicle(post->kind))
        return stands_clear(survey, post->kind == KIND_TANK ? &survey->tank : &survey->foot,
                            post->position, post->camp,
                            post->kind == KIND_TANK ? "tank" : "aircraft");
    for (int i = 0; i < post->waypoint_count; i++) {
        Vec2 waypoint = survey->def->waypoints[post->first_waypoint + i];
        if (!stands_clear(survey, &survey->foot, waypoint, post->camp, "guard's waypoint"))
            return false;
        if (clearance_region_at(&survey->foot, waypoint) !=
            clearance_region_at(&survey->foot, post->position))
            return problem_set(survey->problem,
                               "the %s guard cannot walk to its waypoint at (%g, %g)",
                               CAMP_NAMES[post->camp], (double)waypoint.x, (double)waypoint.y);
    }
    return true;
}

bool playable_placements(Survey *survey)
{
    const MatchDef *def = survey->def;
    for (int i = 0; i < def->base_count; i++)
        if (!stands_clear(survey, &survey->foot, def->bases[i].position, def->bases[i].camp,
                          "base"))
            return accuse(survey, CITED_BASE, def->bases[i].position);
    for (int i = 0; i < def->post_count; i++)
        if (!post_stands_clear(survey, &def->posts[i]))
            return accuse(survey, CITED_POST, def->posts[i].position);
    for (int i = 0; i < def->point_count; i++) {
        const PointDef *point = &def->points[i];
        if (terrain_cell_at(&def->terrain, point->position) == NO_CELL ||
            clearance_nearest(&survey->foot, point->position, NO_REGION, point->radius_m) ==
                NO_CELL)
            return problem_set(survey->problem,
                               "the point \"%s\" at (%g, %g) is not on open ground", point->name,
                               (double)point->position.x, (double)point->position.y) ||
                   accuse(survey, CITED_POINT, point->position);
    }
    return true;
}

static int point_cell(const Survey *survey, const PointDef *point)
{
    return clearance_nearest(&survey->foot, point->position, NO_REGION, point->radius_m);
}

static bool reaches_each_point(Survey *survey, const BaseDef *base)
{
    const MatchDef *def = survey->def;
    int region = clearance_region_at(&survey->foot, base->position);
    for (const PointDef *point = def->points; point < def->points + def->point_count; point++)
        if (clearance_region(&survey->foot, point_cell(survey, point)) != region)
            return problem_set(
                       survey->problem,
                       "%s cannot reach the point \"%s\" at (%g, %g) from its base at (%g, %g)",
                       CAMP_NAMES[base->camp], point->name, (double)point->position.x,
                       (double)point->position.y, (double)base->position.x,
                       (double)base->position.y) ||
                   accuse(survey, CITED_POINT, point->position);
    return true;
}

static bool soldiers_fit(Survey *survey, Camp camp, int region)
{
    const Terrain *terrain = &survey->def->terrain;
    int soldiers = survey->def->rules.camps[camp].soldiers;
    int cells = 0;
    for (int cell = 0; cell < terrain_cell_count(terrain); cell++)
        cells += clearance_region(&survey->foot, cell) == region;
    int room = (int)float_min((float)cells * terrain->cell_m * terrain->cell_m / 2.0f, 1e9f);
    return soldiers <= room ||
           problem_set(
               survey->problem,
               "%d %s soldiers do not fit: the ground that they can reach has room for %d a camp",
               soldiers, CAMP_NAMES[camp], room) ||
           accuse(survey, camp == CAMP_RED ? "camps.red.soldiers" : "camps.blue.soldiers",
                  (Vec2){0});
}

static bool camp_can_play(Survey *survey, Camp camp)
{
    const MatchDef *def = survey->def;
    int checked_region = NO_REGION;
    for (const BaseDef *base = def->bases;
         base < def->bases + def->base_count && def->rules.camps[camp].soldiers > 0; base++) {
        int region = clearance_region_at(&survey->foot, base->position);
        if (base->camp != camp || region == checked_region)
            continue;
        checked_region = region;
        if (!reaches_each_point(survey, base) || !soldiers_fit(survey, camp, region))
            return false;
    }
    return true;
}

static void warn_of_points_without_tanks(const Survey *survey, Camp camp)
{
    const MatchDef *def = survey->def;
    const PostDef *tank = NULL;
    for (int i = 0; i < def->post_count && !tank; i++)
        if (def->posts[i].kind == KIND_TANK && def->posts[i].camp == camp)
            tank = &def->posts[i];
    for (int i = 0; i < def->point_count && tank; i++)
        if (!survey_reaches(&survey->tank, clearance_region_at(&survey->tank, tank->position),
                            &def->points[i]))
            warnings_add(survey->warnings, "%s tanks cannot get into the point \"%s\"",
                         CAMP_NAMES[camp], def->points[i].name);
}

static float mean_walk_m(Survey *survey, Camp camp)
{
    const MatchDef *def = survey->def;
    int start = terrain_cell_at(&def->terrain, survey_next_base(survey, camp, NULL)->position);
    double total_m = 0;
    for (int i = 0; i < def->point_count; i++)
        total_m += search_distance_m(survey->search, &survey->foot, start,
                                     point_cell(survey, &def->points[i]), SEARCH_NO_LIMIT);
    return (float)total_m / (float)def->point_count;
}

static void warn_of_unfair_walks(Survey *survey)
{
    const MatchDef *def = survey->def;
    if (def->base_count > CAMP_COUNT || def->point_count > MAX_COMPARED_POINTS ||
        def->rules.camps[CAMP_RED].soldiers == 0 || def->rules.camps[CAMP_BLUE].soldiers == 0)
        return;
    float red_m = mean_walk_m(survey, CAMP_RED);
    float blue_m = mean_walk_m(survey, CAMP_BLUE);
    if (float_max(red_m, blue_m) > UNFAIR_RATIO * float_min(red_m, blue_m))
        warnings_add(survey->warnings,
                     "the walks are unfair: to the average point red has %.0f m and blue %.0f m",
                     (double)red_m, (double)blue_m);
}

bool playable_match(Survey *survey)
{
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT; camp++) {
        if (!camp_can_play(survey, camp))
            return false;
        warn_of_points_without_tanks(survey, camp);
    }
    warn_of_unfair_walks(survey);
    return true;
}
