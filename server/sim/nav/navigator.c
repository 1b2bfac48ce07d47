#include "navigator.h"

#include "stages.h"
#include "steering.h"
#include "zones.h"

#include <limits.h>
#include <string.h>

/* Each kind of search may expand this many cells a tick, and one more for each unit. */
#define BASE_BUDGET_NODES 2000

/* With no more points than this, the walk from each base to each is known before the match starts.
 */
#define MAX_PREPARED_POINTS 16

/* A camp may have all its listeners' turns in one tick, so it can save up for this many. */
#define SOUND_SAVING_TICKS 6

/* From this close, a unit makes for a moving point itself, and not for its anchor. */
#define PURSUIT_M 35.0f

#define LOOK_AHEAD_CELLS 16
#define REVIEW_TICKS 45

/* A unit that looks at a field says that it is in use, unless another has done so this lately. */
#define RESTAMP_TICKS 10
static_assert(REVIEW_TICKS + RESTAMP_TICKS < FLOW_IN_USE_TICKS,
              "a field in use would seem to be idle");

/* A unit that is outside its point's field looks this often for whether it has come into it. */
#define FAR_REVIEW_TICKS 15

/* A trip that nobody has steered by for this long has been dropped. */
#define STALE_TICKS 10

static int key_of(const Navigator *nav, int point, int size)
{
    return point * nav->sizes.count + size;
}

static Vec2 target_of(const Navigator *nav, int point)
{
    return world_break_tie(nav->world, nav->world->points[point].anchor);
}

static const FlowField *want_field(Navigator *nav, int point, int size, int cell)
{
    FlowField *field =
        flow_field_for(&nav->flow, key_of(nav, point, size), &nav->sizes.clearances[size],
                       target_of(nav, point), cell, nav->world->tick);
    if (field && flow_cost(&nav->flow, field, cell) == FLOW_UNKNOWN &&
        flow_may_reach(&nav->flow, field, cell))
        field->wanted = cell;
    return field;
}

static void prepare_fields(Navigator *nav)
{
    const MatchDef *def = nav->world->def;
    for (int point = 0; point < def->point_count && def->point_count <= MAX_PREPARED_POINTS;
         point++) {
        for (int base = 0; base < def->base_count; base++) {
            const FlowField *field = want_field(
                nav, point, SIZE_FOOT, terrain_cell_at(&def->terrain, def->bases[base].position));
            flow_grow(&nav->flow, INT_MAX, 0);
            if (field && nav->is_large)
                stages_prepare(nav, field->goal);
        }
    }
}

bool navigator_init(Navigator *nav, Arena *arena, World *world)
{
    *nav = (Navigator){.world = world,
                       .is_large = terrain_cell_count(&world->terrain) > MAX_ORDINARY_CELLS};
    if (!sizes_init(&nav->sizes, world->rules, &world->terrain))
        return false;
    int key_count = world->point_capacity * nav->sizes.count;
    flow_init(&nav->flow, arena, &world->terrain, key_count, navigator_reach_cells(nav->is_large));
    if (nav->is_large && !stages_init(nav, arena))
        return false;
    nav->point_serials = arena_take(arena, world->point_capacity, sizeof *nav->point_serials);
    nav->trips = arena_take(arena, world->unit_end, sizeof *nav->trips);
    nav->requests = arena_take(arena, world->unit_end, sizeof *nav->requests);
    nav->has_request = arena_take(arena, world->unit_end, sizeof *nav->has_request);
    nav->queued = arena_take(arena, world->unit_end, sizeof *nav->queued);
    nav->rooms = arena_take(arena, world->unit_end, sizeof *nav->rooms);
    for (SearchQueue *queue = nav->queues; queue < nav->queues + CAMP_COUNT; queue++) {
        queue->slots = arena_take(arena, world->unit_end, sizeof *queue->slots);
        queue->search = search_create_capped(&world->terrain, MAX_ORDINARY_CELLS);
        if (!queue->search)
            return false;
    }
    nav->sound_search = search_create_capped(&world->terrain, MAX_ORDINARY_CELLS);
    if (arena->exhausted || !nav->sound_search ||
        !zones_find(world, arena, sizes_on_foot(&nav->sizes), nav->sound_search))
        return false;
    for (int point = 0; point < world->point_count; point++)
        nav->point_serials[point] = world->points[point].serial;
    prepare_fields(nav);
    return true;
}

void navigator_free(Navigator *nav)
{
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT; camp++)
        search_destroy(nav->queues[camp].search);
    search_destroy(nav->sound_search);
    stages_free(nav);
    sizes_free(&nav->sizes);
}

void navigator_follow_points(Navigator *nav)
{
    World *world = nav->world;
    for (int point = 0; point < world->point_count && world->def->is_editable; point++) {
        if (nav->point_serials[point] == world->points[point].serial)
            continue;
        nav->point_serials[point] = world->points[point].serial;
        zone_fill_point(world, sizes_on_foot(&nav->sizes), nav->sound_search, point);
        for (int size = 0; size < nav->sizes.count; size++)
            flow_forget(&nav->flow, key_of(nav, point, size));
    }
}

static void serve_requests(Navigator *nav)
{
    const bool *end = nav->has_request + nav->world->unit_end;
    for (bool *flag = nav->has_request; (flag = memchr(flag, true, (size_t)(end - flag)));) {
        int slot = (int)(flag - nav->has_request);
        WayRequest *request = &nav->requests[slot];
        if (request->wants_field)
            want_field(nav, request->point, request->size, request->cell);
        if (request->used_field > 0)
            nav->flow.fields[request->used_field - 1].used_tick = nav->world->tick;
        if (request->wants_search)
            trips_enqueue(nav, slot);
        *request = (WayRequest){0};
        *flag = false;
    }
}

static int budget_nodes_of(const World *world)
{
    return BASE_BUDGET_NODES + world->unit_end;
}

void navigator_work(Navigator *nav)
{
    World *world = nav->world;
    serve_requests(nav);
    navigator_follow_points(nav);
    for (int i = 0; i < world->opened_count; i++) {
        sizes_open_cell(&nav->sizes, world->opened_cells[i]);
        flow_open_cell(&nav->flow, world->opened_cells[i]);
        if (nav->is_large)
            stages_open_cell(nav, world->opened_cells[i]);
    }
    world->opened_count = 0;

    int share = budget_nodes_of(world) / CAMP_COUNT;
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT; camp++)
        nav->sound_budgets[camp] =
            int_min(int_max(nav->sound_budgets[camp], 0) + share, SOUND_SAVING_TICKS * share);
    world->counts.pool_overflows += nav->flow.overflows;
    nav->flow.overflows = 0;
}

void navigator_search(Navigator *nav, int index)
{
    if (index == 0)
        flow_grow(&nav->flow, budget_nodes_of(nav->world), nav->world->tick);
    else
        trips_search(nav, &nav->queues[index - 1], budget_nodes_of(nav->world));
}

/* The farthest place down the field that the unit can go straight to. */
static Vec2 look_down_field(const Navigator *nav, const FlowField *field, const Entity *unit,
                            float lane_m)
{
    Vec2 position = unit->position;
    int leaning = (int)((unit->id + nav->world->salt) % DIRECTION_COUNT);
    const Clearance *clearance = field->clearance;
    const Terrain *terrain = clearance->terrain;
    int cells[LOOK_AHEAD_CELLS + 1] = {terrain_cell_at(terrain, position)};
    int steps = 0;
    while (steps < LOOK_AHEAD_CELLS) {
        int next = flow_next_cell(&nav->flow, field, cells[steps], leaning);
        if (next == NO_CELL)
            break;
        cells[++steps] = next;
    }

    int reach = steps;
    while (reach > 1 &&
           !clearance_line_is_clear(clearance, position, terrain_centre_of(terrain, cells[reach])))
        reach = reach * 2 / 3;
    Vec2 ahead = terrain_centre_of(terrain, cells[reach]);
    if (reach < LOOK_AHEAD_CELLS || lane_m == 0.0f)
        return ahead;

    Vec2 in_lane = vec2_mul_add(ahead, vec2_right(vec2_direction(position, ahead)), lane_m);
    uint32_t cost = flow_cost(&nav->flow, field, terrain_cell_at(terrain, in_lane));
    bool gains = cost != FLOW_UNKNOWN && cost < flow_cost(&nav->flow, field, cells[reach / 2]);
    return gains && clearance_line_is_clear(clearance, position, in_lane) ? in_lane : ahead;
}

/* Fields are too large to stay in the cache, so a trip keeps what it needs until its next look. */
static void start_leg(const Navigator *nav, const FlowField *field, const Entity *unit, Trip *trip,
                      float lane_m)
{
    const Terrain *terrain = &nav->world->terrain;
    trip->status = WAY_OPEN;
    trip->end = terrain_centre_of(terrain, field->goal);
    trip->waypoints[0] = look_down_field(nav, field, unit, lane_m);
    trip->count = 1;
    trip->next = 0;
    trip->onward_m =
        flow_distance_m(&nav->flow, field, terrain_cell_at(terrain, trip->waypoints[0]));
    trip->review_tick = nav->world->tick + REVIEW_TICKS;
}

static void request_field(const Navigator *nav, const Entity *unit, int point, int cell)
{
    WayRequest *request = navigator_request(nav, unit);
    *request =
        (WayRequest){request->wants_search, true, nav->sizes.of_type[unit->type], point, cell};
}

/* `field` is NULL until it has been started. */
static Way wait_for_field(const Navigator *nav, const Entity *unit, int point,
                          const FlowField *field)
{
    const Clearance *clearance = navigator_clearance(nav, unit);
    int goal = field ? field->goal
                     : clearance_nearest(clearance, target_of(nav, point),
                                         clearance_region_at(clearance, unit->position), INFINITY);
    Vec2 end = terrain_centre_of(clearance->terrain, goal);
    return (Way){WAY_PENDING, {0, 0}, end, vec2_distance(unit->position, end)};
}

/* A single trip to where the point's field leads. */
static Way go_toward_field(const Navigator *nav, const Entity *unit, int point, Vec2 goal,
                           float speed_mps, uint32_t until_tick)
{
    Trip *trip = trip_of(nav, unit);
    if (!vec2_within(trip->destination, goal, 0.0f) || trip->limit_m < SEARCH_NO_LIMIT)
        trip_drop(trip);
    Way way = navigator_to_spot(nav, unit, goal, speed_mps, SEARCH_NO_LIMIT);
    trip->far_point = point;
    trip->far_until_tick = until_tick;
    if (way.status == WAY_OPEN)
        way.distance_m = stages_remaining_m(trip, unit->position);
    return way;
}

Way navigator_to_point(const Navigator *nav, const Entity *unit, int point, float speed_mps,
                       float lane_m)
{
    const World *world = nav->world;
    const Point *target = &world->points[point];
    bool has_left_anchor = !vec2_within(target->position, target->anchor, 0.0f);
    if ((has_left_anchor || target->carrier != NO_ENTITY) &&
        vec2_within(unit->position, target->position, PURSUIT_M))
        return navigator_to_spot(nav, unit, target->position, speed_mps, SEARCH_NO_LIMIT);
    Trip *trip = trip_of(nav, unit);
    if (world->tick < trip->far_until_tick && trip->far_point == point)
        return go_toward_field(nav, unit, point, trip->destination, speed_mps,
                               trip->far_until_tick);
    bool fresh = trip->status == WAY_OPEN && trip->point == point &&
                 world->tick < trip->review_tick && world->tick < trip->steered_tick + STALE_TICKS;
    if (!fresh || vec2_within(unit->position, trip->waypoints[0], 0.4f * speed_mps)) {
        int cell = terrain_cell_at(&world->terrain, unit->position);
        int size = nav->sizes.of_type[unit->type];
        if (!clearance_fits(&nav->sizes.clearances[size], cell))
            return (Way){.status = WAY_NONE, .end = unit->position};
        const FlowField *field = flow_find(&nav->flow, key_of(nav, point, size), cell);
        bool has_come = field && flow_cost(&nav->flow, field, cell) != FLOW_UNKNOWN;
        if (!has_come)
            request_field(nav, unit, point, cell);
        else if (world->tick - field->used_tick >= RESTAMP_TICKS)
            navigator_request(nav, unit)->used_field = (int32_t)(field - nav->flow.fields) + 1;
        if (!field || (!has_come && !nav->is_large && flow_may_reach(&nav->flow, field, cell)))
            return wait_for_field(nav, unit, point, field);
        if (!has_come)
            return go_toward_field(nav, unit, point,
                                   terrain_centre_of(&world->terrain, field->goal), speed_mps,
                                   world->tick + FAR_REVIEW_TICKS);
        trip->point = point;
        trip->far_until_tick = 0;
        start_leg(nav, field, unit, trip, lane_m);
    }
    Vec2 ahead = trip->waypoints[0];
    bool in_last_cell =
        rect_contains(rect_around(trip->end, 0.5f * world->terrain.cell_m), unit->position);
    Vec2 move = in_last_cell ? steer_arrive(unit->position, trip->end, speed_mps)
                             : steer_seek(unit->position, ahead, speed_mps);
    float distance_m = in_last_cell ? 0.0f : vec2_distance(unit->position, ahead) + trip->onward_m;
    return (Way){WAY_OPEN, trip_avoid(nav, unit, move, ahead), trip->end, distance_m};
}

float navigator_point_distance_m(const Navigator *nav, int point, Vec2 from)
{
    int cell = terrain_cell_at(&nav->world->terrain, from);
    const FlowField *field = flow_find(&nav->flow, key_of(nav, point, SIZE_FOOT), cell);
    if (!field)
        return -1.0f;
    float distance_m = flow_distance_m(&nav->flow, field, cell);
    return distance_m >= 0.0f ? distance_m : stages_distance_m(nav, field->goal, cell);
}

int navigator_trace_to_point(const Navigator *nav, int point, Vec2 from, float spacing_m,
                             Vec2 *places, int capacity)
{
    const Terrain *terrain = &nav->world->terrain;
    int cell = terrain_cell_at(terrain, from);
    const FlowField *field = flow_find(&nav->flow, key_of(nav, point, SIZE_FOOT), cell);
    if (!field)
        return 0;
    if (flow_cost(&nav->flow, field, cell) == FLOW_UNKNOWN)
        return stages_trace(nav, field->goal, cell, spacing_m, places, capacity);
    int leaning = (int)((nav->world->salt + nav->world->tick) % DIRECTION_COUNT);
    int stride = int_max(int_round(spacing_m / terrain->cell_m), 1);
    int count = 0;
    for (int next = cell; next != NO_CELL && count < capacity;) {
        for (int step = 0; step < stride && next != NO_CELL; step++) {
            next = flow_next_cell(&nav->flow, field, cell, leaning);
            cell = next == NO_CELL ? cell : next;
        }
        places[count++] = terrain_centre_of(terrain, cell);
    }
    return count;
}

bool navigator_sound_carries(Navigator *nav, const Entity *listener, Vec2 source, float radius_m)
{
    const Clearance *clearance = sizes_on_foot(&nav->sizes);
    const Terrain *terrain = clearance->terrain;
    int *budget_nodes = &nav->sound_budgets[listener->camp];
    if (vec2_distance(listener->position, source) >= radius_m)
        return false;
    if (clearance_line_passes(clearance, listener->position, source))
        return true;
    if (*budget_nodes <= 0)
        return false;

    /* A search that has begun is finished: its radius bounds it. */
    int unspent = INT_MAX;
    search_begin(nav->sound_search, clearance, terrain_cell_at(terrain, listener->position),
                 terrain_cell_at(terrain, source), radius_m);
    bool carries = search_advance(nav->sound_search, &unspent) == SEARCH_FOUND;
    *budget_nodes -= INT_MAX - unspent;
    return carries;
}
