/* Every comparison here is written so that a NaN fails it. */
#include "sim/definition.h"

#include "fault.h"

/* A drone's area may reach off the map, but not so far that arithmetic on it overflows. */
static const Rect NEAR_ANY_MAP = {{-1e6f, -1e6f}, {1e6f, 1e6f}};

static bool is_fighting_camp(Camp camp)
{
    return camp == CAMP_RED || camp == CAMP_BLUE;
}

static bool check_terrain(const Terrain *terrain, DefFault *fault)
{
    if (terrain->width < 1 || terrain->width > TERRAIN_MAX_SIDE || terrain->height < 1 ||
        terrain->height > TERRAIN_MAX_SIDE || !terrain->cells)
        return refuse(fault, "a map has 1 to %d cells each way", TERRAIN_MAX_SIDE);
    for (int cell = 0; cell < terrain_cell_count(terrain); cell++)
        if (terrain->cells[cell] > GROUND_WATER)
            return refuse(fault, "a cell is not open, wall or water");
    return true;
}

static bool check_place(const MatchDef *def, Vec2 place, DefFault *fault)
{
    return terrain_cell_at(&def->terrain, place) != NO_CELL ||
           refuse(fault, "(%g, %g) is off the map", (double)place.x, (double)place.y);
}

static bool check_point(const MatchDef *def, const PointDef *point, DefFault *fault)
{
    if (!is_fighting_camp(point->owner) && point->owner != CAMP_NONE)
        return refuse(fault, "a point's owner is no camp");
    if (!(point->radius_m > 0.0f && point->radius_m <= POINT_MAX_RADIUS_M))
        return refuse(fault, "a point's radius is out of range");
    return check_place(def, point->position, fault);
}

static bool check_route(const MatchDef *def, const PostDef *post, DefFault *fault)
{
    if (post->first_waypoint < 0 || post->waypoint_count < 0 ||
        post->waypoint_count > def->waypoint_count - post->first_waypoint)
        return refuse(fault, "a route has waypoints that do not exist");
    return def->rules.types[post->type].kind != KIND_GUARD || post->waypoint_count > 0 ||
           refuse(fault, "a guard has no route");
}

static bool check_post(const MatchDef *def, const PostDef *post, DefFault *fault)
{
    if (post->type < 0 || post->type >= def->rules.type_count ||
        def->rules.types[post->type].kind == KIND_SOLDIER)
        return refuse(fault, "only a vehicle, guard, drone or crate can have a post");
    bool is_crate = def->rules.types[post->type].kind == KIND_CRATE;
    if (is_crate ? post->camp != CAMP_NONE : !is_fighting_camp(post->camp))
        return refuse(fault, is_crate ? "a crate has a camp" : "a unit is neither red nor blue");
    if (!(fabsf(post->heading) <= 4.0f * PI))
        return refuse(fault, "a heading is out of range");
    if (!rect_contains(NEAR_ANY_MAP, post->area.min) ||
        !rect_contains(NEAR_ANY_MAP, post->area.max))
        return refuse(fault, "a drone's area is far off the map");
    return check_place(def, post->position, fault) && check_route(def, post, fault);
}

/* Soldiers appear on the open cells nearest to their base, so crates must leave at least one. */
static bool has_open_ground(const MatchDef *def)
{
    const Terrain *terrain = &def->terrain;
    int cell = terrain_cell_at(terrain, def->bases[0].position);
    for (int i = 0; i < def->post_count; i++)
        if (def->rules.types[def->posts[i].type].kind == KIND_CRATE &&
            terrain_cell_at(terrain, def->posts[i].position) == cell)
            return false;
    return true;
}

static bool check_bases(const MatchDef *def, DefFault *fault)
{
    bool has_base[CAMP_COUNT] = {false, false};
    for (int i = 0; i < def->base_count; i++) {
        const BaseDef *base = &def->bases[i];
        if (!is_fighting_camp(base->camp))
            return refuse(fault, "a base is neither red nor blue");
        if (!check_place(def, base->position, fault))
            return false;
        if (!terrain_is_open(&def->terrain, base->position))
            return refuse(fault, "a base is in a wall");
        has_base[base->camp] = true;
    }
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT; camp++)
        if (def->rules.camps[camp].soldiers > 0 && !has_base[camp])
            return refuse(fault, "a camp has no base");
    return def->base_count == 0 || has_open_ground(def) || refuse(fault, "a base is in a crate");
}

bool match_def_check(const MatchDef *def, DefFault *fault)
{
    bool sound = rules_check(&def->rules, def->terrain.cell_m, fault) &&
                 check_terrain(&def->terrain, fault) &&
                 (def->post_count <= MAX_POSTS ||
                  refuse(fault, "a match can have at most %d posts", MAX_POSTS));
    for (int i = 0; i < def->point_count && sound; i++)
        sound = check_point(def, &def->points[i], fault);
    for (int i = 0; i < def->waypoint_count && sound; i++)
        sound = check_place(def, def->waypoints[i], fault);
    for (int i = 0; i < def->post_count && sound; i++)
        sound = check_post(def, &def->posts[i], fault);
    return sound && check_bases(def, fault);
}
