#include "flow_costs.h"
#include "flow_frontier.h"

#include <stdlib.h>
#include <string.h>

/* Keeps units off walls and corners where there is room. */
#define WALL_COST 2u

/* A field grows this far past the cell that was wanted, for the rest of that unit's team. */
#define OVERSHOOT_COST (12 * FLOW_STRAIGHT_COST)

/* A field's last steps, and the neighbours that are read, lie no further than this past its reach.
 */
#define FRINGE_CELLS 6

static int tiles_to_cover(int cells)
{
    return (cells + FLOW_TILE_SIDE - 1) / FLOW_TILE_SIDE;
}

/* Along one axis of the map, which is `map_cells` long. */
static int window_tiles(int reach_cells, int map_cells)
{
    return int_min(tiles_to_cover(2 * (reach_cells + FRINGE_CELLS)) + 1, tiles_to_cover(map_cells));
}

static int window_start(int reach_cells, int map_cells, int goal)
{
    return int_min(int_max(goal - reach_cells - FRINGE_CELLS, 0) / FLOW_TILE_SIDE,
                   tiles_to_cover(map_cells) - window_tiles(reach_cells, map_cells));
}

/* With the sizes of its pools, but without their memory. */
static Flow plan_flow(const Terrain *terrain, int key_count, int reach_cells)
{
    int tiles_across = window_tiles(reach_cells, terrain->width);
    int tiles_down = window_tiles(reach_cells, terrain->height);
    int tiles_per_field = tiles_across * tiles_down;
    return (Flow){
        .field_count = key_count * REGIONS_PER_KEY,
        .reach_cells = reach_cells,
        .tiles_across = tiles_across,
        .tiles_down = tiles_down,
        .tile_capacity = 128 + int_min(key_count, 32) * tiles_per_field +
                         int_min(tiles_per_field + 16, 128) * key_count,
        .tiles_touched = 1,
        .chunk_capacity =
            256 + tiles_per_field * FLOW_TILE_SIDE * FLOW_TILE_SIDE / 16 + 256 * key_count,
        .chunks_touched = 1,
    };
}

double flow_reserved_bytes(const Terrain *terrain, int key_count, int reach_cells)
{
    Flow flow = plan_flow(terrain, key_count, reach_cells);
    return (double)flow.tile_capacity * sizeof(FlowTile) +
           (double)flow.chunk_capacity * sizeof(FlowChunk) +
           (double)flow.field_count * flow.tiles_across * flow.tiles_down * sizeof(int32_t);
}

void flow_init(Flow *flow, Arena *arena, const Terrain *terrain, int key_count, int reach_cells)
{
    *flow = plan_flow(terrain, key_count, reach_cells);
    int tiles_per_field = flow->tiles_across * flow->tiles_down;
    flow->fields = arena_take(arena, flow->field_count, sizeof *flow->fields);
    flow->tiles = arena_take(arena, flow->tile_capacity, sizeof *flow->tiles);
    flow->spare_tiles = arena_take(arena, flow->tile_capacity, sizeof *flow->spare_tiles);
    flow->chunks = arena_take(arena, flow->chunk_capacity, sizeof *flow->chunks);
    int32_t *directories =
        arena_take(arena, flow->field_count, (size_t)tiles_per_field * sizeof *directories);
    for (int i = 0; i < flow->field_count && !arena->exhausted; i++)
        flow->fields[i].tiles = directories + (size_t)i * (size_t)tiles_per_field;
}

static void set_cost(Flow *flow, FlowField *field, int x, int y, uint32_t cost)
{
    int32_t *tile = tile_at(flow, field, x, y);
    if (!*tile)
        *tile = flow->spare_tile_count ? flow->spare_tiles[--flow->spare_tile_count]
                                       : flow->tiles_touched++;
    *cost_at(flow, field, x, y) = (uint16_t)cost;
}

static void empty(Flow *flow, FlowFrontier *frontier)
{
    while (frontier->chunk_count > 0)
        frontier_pop(flow, frontier);
}

static void release(Flow *flow, FlowField *field)
{
    empty(flow, &field->edge);
    empty(flow, &field->repairs);
    for (int i = 0; i < flow->tiles_across * flow->tiles_down; i++) {
        if (!field->tiles[i])
            continue;
        memset(&flow->tiles[field->tiles[i]], 0, sizeof(FlowTile));
        flow->spare_tiles[flow->spare_tile_count++] = field->tiles[i];
        field->tiles[i] = 0;
    }
    field->clearance = NULL;
}

/* Room to expand a chunk. Each of its cells adds at most three tiles and two chunks. */
static bool has_room(const Flow *flow)
{
    return flow->tiles_touched - flow->spare_tile_count + 3 * CHUNK_PLACES <= flow->tile_capacity &&
           flow->chunks_in_use + 2 * CHUNK_PLACES < flow->chunk_capacity;
}

/* Releases the stalest fields other than `keep`. The pools hold any one field whole. */
static bool make_room(Flow *flow, const FlowField *keep, uint32_t tick)
{
    while (!has_room(flow)) {
        FlowField *stalest = NULL;
        for (int i = 0; i < flow->field_count; i++) {
            FlowField *field = &flow->fields[i];
            if (field->clearance && field != keep &&
                (!stalest || field->used_tick < stalest->used_tick))
                stalest = field;
        }
        flow->overflows += !stalest || (tick > 0 && tick - stalest->used_tick < FLOW_IN_USE_TICKS);
        if (!stalest)
            return false;
        release(flow, stalest);
    }
    return true;
}

static void start_field(Flow *flow, FlowField *field, const Clearance *clearance, Vec2 target,
                        int region, uint32_t tick)
{
    const Terrain *terrain = clearance->terrain;
    if (field->clearance)
        release(flow, field);
    make_room(flow, field, tick);
    field->clearance = clearance;
    field->goal = clearance_nearest(clearance, target, region, INFINITY);
    field->falls_short =
        !vec2_within(target, terrain_centre_of(terrain, field->goal), terrain->cell_m);
    field->left = window_start(flow->reach_cells, terrain->width, field->goal % terrain->width);
    field->top = window_start(flow->reach_cells, terrain->height, field->goal / terrain->width);
    field->wanted = NO_CELL;
    field->reached_cost = 0;
    set_cost(flow, field, field->goal % terrain->width, field->goal / terrain->width, 1);
    frontier_push(flow, &field->edge, field->goal % terrain->width, field->goal / terrain->width,
                  0);
}

static FlowField *stalest_of_key(Flow *flow, int key)
{
    FlowField *fields = &flow->fields[(size_t)key * REGIONS_PER_KEY];
    FlowField *stalest = fields;
    for (FlowField *field = fields; field < fields + REGIONS_PER_KEY; field++)
        if (stalest->clearance && (!field->clearance || field->used_tick < stalest->used_tick))
            stalest = field;
    return stalest;
}

FlowField *flow_field_for(Flow *flow, int key, const Clearance *clearance, Vec2 target, int cell,
                          uint32_t tick)
{
    const FlowField *found = flow_find(flow, key, cell);
    FlowField *field = found ? &flow->fields[found - flow->fields] : stalest_of_key(flow, key);
    if (!found && !clearance_fits(clearance, cell))
        return NULL;
    if (!found)
        start_field(flow, field, clearance, target, clearance_region(clearance, cell), tick);
    field->used_tick = tick;
    return field;
}

void flow_forget(Flow *flow, int key)
{
    for (int i = key * REGIONS_PER_KEY; i < (key + 1) * REGIONS_PER_KEY; i++)
        if (flow->fields[i].clearance)
            release(flow, &flow->fields[i]);
}

static void expand_across_tiles(Flow *flow, FlowField *field, FlowFrontier *frontier,
                                FlowPlace place, unsigned exits, uint32_t here)
{
    uint32_t wall_cost = exits == ALL_EXITS ? 0 : WALL_COST;
    while (exits != 0) {
        int direction = directions_take_first(&exits);
        int x = place.x + DIRECTION_X[direction];
        int y = place.y + DIRECTION_Y[direction];
        uint32_t step = wall_cost + step_cost(direction);
        if (is_cheaper(here + step, *cost_at(flow, field, x, y))) {
            set_cost(flow, field, x, y, here + step);
            frontier_push(flow, frontier, x, y, step);
        }
    }
}

/* The four straight or diagonal neighbours. Which of them gain cannot be predicted, so each is
 * written, and then counted or not. */
static inline void expand_four(Flow *flow, FlowFrontier *frontier, FlowPlace place, unsigned exits,
                               uint16_t *here, int first)
{
    uint32_t step = (exits == ALL_EXITS ? 0 : WALL_COST) + step_cost(first);
    uint32_t cost = *here + step;
    FlowChunk *chunk = frontier_chunk(flow, frontier, step, 4);
    size_t count = (size_t)chunk->count;
#pragma GCC unroll 4
    for (int direction = first; direction < first + 4; direction++) {
        uint16_t *there = here + DIRECTION_Y[direction] * FLOW_TILE_SIDE + DIRECTION_X[direction];
        unsigned gains = exits >> direction & is_cheaper(cost, *there);
        *there = (uint16_t)(*there + (cost - *there) * gains);
        chunk->places[count] = (FlowPlace){(int16_t)(place.x + DIRECTION_X[direction]),
                                           (int16_t)(place.y + DIRECTION_Y[direction])};
        count += gains;
    }
    chunk->count = (int32_t)count;
}

/* Returns the highest cost among them. */
static uint32_t expand_chunk(Flow *flow, FlowField *field, FlowFrontier *frontier,
                             const FlowChunk *chunk)
{
    const Clearance *clearance = field->clearance;
    uint16_t *costs[CHUNK_PLACES];
    uint8_t exits[CHUNK_PLACES];
    uint32_t highest = 0;
    /* Apart from the rest, so that the waits for memory overlap. */
    for (int i = 0; i < chunk->count; i++) {
        FlowPlace place = chunk->places[i];
        costs[i] = cost_at(flow, field, place.x, place.y);
        exits[i] = clearance->exits[place.y * clearance->terrain->width + place.x];
        highest = *costs[i] > highest ? *costs[i] : highest;
    }
    for (int i = 0; i < chunk->count; i++) {
        FlowPlace place = chunk->places[i];
        if (is_inside_tile(place.x, place.y)) {
            expand_four(flow, frontier, place, exits[i], costs[i], EAST);
            expand_four(flow, frontier, place, exits[i], costs[i], SOUTH_EAST);
        } else {
            expand_across_tiles(flow, field, frontier, place, exits[i], *costs[i]);
        }
    }
    return highest;
}

static int grow_field(Flow *flow, FlowField *field, int budget_nodes, uint32_t tick)
{
    while (budget_nodes > 0 && field->wanted != NO_CELL) {
        if (field->edge.chunk_count == 0 || !has_reach_left(flow, field) ||
            !make_room(flow, field, tick)) {
            field->wanted = NO_CELL;
            break;
        }
        FlowChunk chunk = frontier_pop(flow, &field->edge);
        uint32_t reached_cost = expand_chunk(flow, field, &field->edge, &chunk);
        uint32_t wanted_cost = flow_cost(flow, field, field->wanted);
        if (wanted_cost != FLOW_UNKNOWN && reached_cost > wanted_cost + OVERSHOOT_COST)
            field->wanted = NO_CELL;
        if (reached_cost > field->reached_cost)
            field->reached_cost = reached_cost;
        budget_nodes -= chunk.count;
    }
    return budget_nodes;
}

/* A repair goes as far as the field has come. There its cells join the edge. */
static int repair_field(Flow *flow, FlowField *field, int budget_nodes, uint32_t tick)
{
    while (budget_nodes > 0 && field->repairs.chunk_count > 0 && make_room(flow, field, tick)) {
        FlowChunk chunk = frontier_pop(flow, &field->repairs);
        budget_nodes -= chunk.count;
        for (int i = chunk.count - 1; i >= 0; i--) {
            FlowPlace place = chunk.places[i];
            if (*cost_at(flow, field, place.x, place.y) <= field->reached_cost)
                continue;
            frontier_push(flow, &field->edge, place.x, place.y, 0);
            chunk.places[i] = chunk.places[--chunk.count];
        }
        expand_chunk(flow, field, &field->repairs, &chunk);
    }
    return budget_nodes;
}

void flow_grow(Flow *flow, int budget_nodes, uint32_t tick)
{
    for (int visited = 0; visited < flow->field_count && budget_nodes > 0; visited++) {
        FlowField *field = &flow->fields[flow->next_to_grow];
        flow->next_to_grow =
            flow->next_to_grow + 1 == flow->field_count ? 0 : flow->next_to_grow + 1;
        if (!field->clearance)
            continue;
        budget_nodes = repair_field(flow, field, grow_field(flow, field, budget_nodes, tick), tick);
        if (!has_reach_left(flow, field))
            empty(flow, &field->edge);
    }
}

/* Has the cells around the opening expanded again. Cheaper costs then overwrite old ones. */
static void reopen(Flow *flow, FlowField *field, int cell)
{
    const Terrain *terrain = field->clearance->terrain;
    int reach = field->clearance->erosion_cells + 1;
    int across = abs(cell % terrain->width - field->goal % terrain->width);
    int down = abs(cell / terrain->width - field->goal / terrain->width);
    if (int_max(across, down) > flow->reach_cells + FRINGE_CELLS + reach)
        return;
    for (int y = cell / terrain->width - reach; y <= cell / terrain->width + reach; y++) {
        for (int x = cell % terrain->width - reach; x <= cell % terrain->width + reach; x++) {
            if (!terrain_contains(terrain, x, y) || !is_in_window(flow, field, x, y) ||
                *cost_at(flow, field, x, y) == FLOW_UNKNOWN)
                continue;
            if (!has_room(flow)) {
                release(flow, field);
                return;
            }
            frontier_push(flow, &field->repairs, x, y, 0);
        }
    }
}

void flow_open_cell(Flow *flow, int cell)
{
    for (FlowField *field = flow->fields; field < flow->fields + flow->field_count; field++) {
        if (field->clearance && field->falls_short)
            release(flow, field);
        else if (field->clearance)
            reopen(flow, field, cell);
    }
}
