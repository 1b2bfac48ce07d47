#include "grid.h"

#include <string.h>

void grid_init(Grid *grid, Arena *arena, int capacity, float cell_m, Rect bounds)
{
    float map_cells = float_max(bounds.max.x, bounds.max.y) / cell_m;
    int side = 4;
    while ((float)side < map_cells && side * side < capacity)
        side *= 2;
    *grid = (Grid){.cells_per_m = 1.0f / cell_m, .side = side};
    grid->starts = arena_take(arena, side * side + 1, sizeof *grid->starts);
    grid->entries = arena_take(arena, capacity, sizeof *grid->entries);
    grid->added = arena_take(arena, capacity, sizeof *grid->added);
    grid->added_cells = arena_take(arena, capacity, sizeof *grid->added_cells);
}

void grid_clear(Grid *grid)
{
    grid->count = 0;
    memset(grid->starts, 0, ((size_t)grid->side * (size_t)grid->side + 1) * sizeof *grid->starts);
}

/* A counting sort: `starts` goes from counts, to ends, to starts. */
void grid_sort(Grid *grid)
{
    int cell_count = grid->side * grid->side;
    int32_t total = 0;
#pragma GCC unroll 8
    for (int cell = 0; cell <= cell_count; cell++) {
        total += grid->starts[cell];
        grid->starts[cell] = total;
    }
    const Grid copy = *grid; /* whose pointers no store can change */
    for (int i = copy.count - 1; i >= 0; i--)
        copy.entries[--copy.starts[copy.added_cells[i]]] = copy.added[i];
}

static inline void unflag_partners(const GridEntry *entry, const GridEntry *first,
                                   const GridEntry *end, float distance_m, bool *flags)
{
    for (const GridEntry *other = first; other != end; other++)
        if (vec2_within(other->position, entry->position, distance_m) && other != entry)
            flags[entry->slot] = flags[other->slot] = false;
}

/* A pair in one cell is found by the first of the two. Of a pair in two cells, one is near the east
 * or south edge of its own. */
void grid_unflag_pairs(const Grid *grid, float distance_m, bool *flags)
{
    Vec2 reach = {1.01f * distance_m, 1.01f * distance_m};
    for (int i = 0; i < grid->count; i++) {
        const GridEntry *entry = &grid->entries[i];
        int cell = grid_cell_at(grid, vec2_add(entry->position, reach));
        if (i >= grid->starts[cell] && i < grid->starts[cell + 1]) {
            unflag_partners(entry, entry + 1, grid->entries + grid->starts[cell + 1], distance_m,
                            flags);
            continue;
        }
        GridQuery query = grid_near(grid, entry->position, reach.x);
        while (grid_next_span(&query))
            unflag_partners(entry, query.next, query.end, distance_m, flags);
    }
}
