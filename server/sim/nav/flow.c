#include "flow_costs.h"

#include <string.h>

/* Keeps units off walls and corners where there is room. */
#define WALL_COST 2u

/* A field grows this far past the cell that was wanted, for the rest of that unit's team. */
#define OVERSHOOT_COST (24 * FLOW_STRAIGHT_COST)

typedef struct FlowNode {
    int32_t next; /* node 0 ends a list */
    uint32_t cost;
    int16_t x, y;
} FlowNode;

void flow_init(Flow *flow, Arena *arena, const Terrain *terrain, int key_count)
{
    int tiles_across = (terrain->width + FLOW_TILE_SIDE - 1) / FLOW_TILE_SIDE;
    int tiles_down = (terrain->height + FLOW_TILE_SIDE - 1) / FLOW_TILE_SIDE;
    int tiles_per_field = tiles_across * tiles_down;
    *flow = (Flow){
        .field_count = key_count * REGIONS_PER_KEY,
        .tiles_across = tiles_across,
        .tiles_per_field = tiles_per_field,
        .tile_capacity = 16 + int_min(key_count, 32) * tiles_per_field + 128 * key_count,
        .tiles_touched = 1,
        .node_capacity = 1024 + terrain_cell_count(terrain) + 4096 * key_count,
        .nodes_touched = 1,
    };
    flow->fields = arena_take(arena, flow->field_count, sizeof *flow->fields);
    flow->tiles = arena_take(arena, flow->tile_capacity, sizeof *flow->tiles);
    flow->spare_tiles = arena_take(arena, flow->tile_capacity, sizeof *flow->spare_tiles);
    flow->nodes = arena_take(arena, flow->node_capacity, sizeof *flow->nodes);
    int32_t *directories =
        arena_take(arena, flow->field_count, (size_t)tiles_per_field * sizeof *directories);
    for (int i = 0; i < flow->field_count && !arena->exhausted; i++)
        flow->fields[i].tiles = directories + (size_t)i * (size_t)tiles_per_field;
}

static void push_frontier(Flow *flow, FlowField *field, int x, int y, uint32_t buckets_ahead)
{
    int node = flow->spare_node;
    if (node)
        flow->spare_node = flow->nodes[node].next;
    else
        node = flow->nodes_touched++;
    int32_t *bucket = &field->buckets[(field->bucket + buckets_ahead) % FLOW_BUCKETS];
    flow->nodes[node] = (FlowNode){*bucket, *cost_at(flow, field, x, y), (int16_t)x, (int16_t)y};
    *bucket = node;
    field->frontier_count++;
    flow->nodes_in_use++;
}

static FlowNode pop_frontier(Flow *flow, FlowField *field)
{
    while (!field->buckets[field->bucket])
        field->bucket = (field->bucket + 1) % FLOW_BUCKETS;
    int node = field->buckets[field->bucket];
    FlowNode popped = flow->nodes[node];
    field->buckets[field->bucket] = popped.next;
    flow->nodes[node].next = flow->spare_node;
    flow->spare_node = node;
    field->frontier_count--;
    flow->nodes_in_use--;
    return popped;
}

static void set_cost(Flow *flow, FlowField *field, int x, int y, uint32_t cost)
{
    int32_t *tile = tile_at(flow, field, x, y);
    if (!*tile)
        *tile = flow->spare_tile_count ? flow->spare_tiles[--flow->spare_tile_count]
                                       : flow->tiles_touched++;
    *cost_at(flow, field, x, y) = cost;
}

static void release(Flow *flow, FlowField *field)
{
    while (field->frontier_count > 0)
        pop_frontier(flow, field);
    for (int i = 0; i < flow->tiles_per_field; i++) {
        if (!field->tiles[i])
            continue;
        memset(&flow->tiles[field->tiles[i]], 0, sizeof(FlowTile));
        flow->spare_tiles[flow->spare_tile_count++] = field->tiles[i];
        field->tiles[i] = 0;
    }
    field->clearance = NULL;
}

/* Room to expand one cell, which touches at most four tiles. */
static bool has_room(const Flow *flow)
{
    return flow->tiles_touched - flow->spare_tile_count + 4 <= flow->tile_capacity &&
           flow->nodes_in_use + DIRECTION_COUNT < flow->node_capacity;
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
        flow->overflows += !stalest || (tick > 0 && tick - stalest->used_tick < TICKS_PER_SECOND);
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
    field->wanted = NO_CELL;
    set_cost(flow, field, field->goal % terrain->width, field->goal / terrain->width, 1);
    push_frontier(flow, field, field->goal % terrain->width, field->goal / terrain->width, 0);
}

FlowField *flow_field_for(Flow *flow, int key, const Clearance *clearance, Vec2 target, int cell,
                          uint32_t tick)
{
    FlowField *ways = &flow->fields[(size_t)key * REGIONS_PER_KEY];
    /* A field that has reached the cell is in its region. */
    if (ways->clearance && flow_cost(flow, ways, cell) != FLOW_UNKNOWN) {
        ways->used_tick = tick;
        return ways;
    }
    int region = clearance_region(clearance, cell);
    if (region == NO_REGION)
        return NULL;
    FlowField *stalest = ways;
    for (FlowField *field = ways; field < ways + REGIONS_PER_KEY; field++) {
        if (field->clearance && clearance_region(clearance, field->goal) == region) {
            field->used_tick = tick;
            return field;
        }
        if (stalest->clearance && (!field->clearance || field->used_tick < stalest->used_tick))
            stalest = field;
    }
    start_field(flow, stalest, clearance, target, region, tick);
    stalest->used_tick = tick;
    return stalest;
}

static void expand(Flow *flow, FlowField *field, FlowNode node)
{
    const Clearance *clearance = field->clearance;
    unsigned exits = clearance->exits[node.y * clearance->terrain->width + node.x];
    uint32_t wall_cost = exits == ALL_EXITS ? 0 : WALL_COST;
    uint32_t costs[DIRECTION_COUNT];
    costs_around(flow, field, node.x, node.y, exits, costs);
    unsigned gains = 0;
#pragma GCC unroll 8
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        gains |=
            (unsigned)is_cheaper(node.cost + wall_cost + step_cost(direction), costs[direction])
            << direction;
    for (gains &= exits; gains != 0;) {
        int direction = directions_take_first(&gains);
        int x = node.x + DIRECTION_X[direction];
        int y = node.y + DIRECTION_Y[direction];
        uint32_t step = wall_cost + step_cost(direction);
        set_cost(flow, field, x, y, node.cost + step);
        push_frontier(flow, field, x, y, step);
    }
}

static int grow_field(Flow *flow, FlowField *field, int budget_nodes, uint32_t tick)
{
    uint32_t wanted_cost = FLOW_UNKNOWN;
    for (; budget_nodes > 0; budget_nodes--) {
        if (field->frontier_count == 0 || !make_room(flow, field, tick)) {
            field->wanted = NO_CELL;
            break;
        }
        FlowNode node = pop_frontier(flow, field);
        if (node.cost == *cost_at(flow, field, node.x, node.y))
            expand(flow, field, node);
        if (wanted_cost == FLOW_UNKNOWN) {
            wanted_cost = flow_cost(flow, field, field->wanted);
        } else if (node.cost > wanted_cost + OVERSHOOT_COST) {
            field->wanted = NO_CELL;
            break;
        }
    }
    return budget_nodes;
}

void flow_grow(Flow *flow, int budget_nodes, uint32_t tick)
{
    for (int visited = 0; visited < flow->field_count && budget_nodes > 0; visited++) {
        FlowField *field = &flow->fields[flow->next_to_grow];
        flow->next_to_grow = (flow->next_to_grow + 1) % flow->field_count;
        if (field->clearance && field->wanted != NO_CELL)
            budget_nodes = grow_field(flow, field, budget_nodes, tick);
    }
}

/* Puts the cells around the opening back on the frontier. Cheaper costs then overwrite old ones. */
static void reopen(Flow *flow, FlowField *field, int cell)
{
    const Terrain *terrain = field->clearance->terrain;
    int reach = field->clearance->erosion_cells + 1;
    for (int y = cell / terrain->width - reach; y <= cell / terrain->width + reach; y++) {
        for (int x = cell % terrain->width - reach; x <= cell % terrain->width + reach; x++) {
            if (!terrain_contains(terrain, x, y) || *cost_at(flow, field, x, y) == FLOW_UNKNOWN)
                continue;
            if (!has_room(flow)) {
                release(flow, field);
                return;
            }
            push_frontier(flow, field, x, y, 0);
            field->wanted = field->wanted == NO_CELL ? y * terrain->width + x : field->wanted;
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
