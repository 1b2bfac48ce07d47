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
    grid->entries = arena_take(arena, capacity + LANES, sizeof *grid->entries);
    grid->added = arena_take(arena, capacity, sizeof *grid->added);
    grid->added_cells = arena_take(arena, capacity, sizeof *grid->added_cells);
}

void grid_clear(Grid *grid)
{
    grid->count = 0;
}

/* A counting sort: `starts` goes from counts, to ends, to starts. */
void grid_sort_runs(Grid *grid, const int *ends, int run_count, int stride)
{
    const Grid copy = *grid; /* whose pointers no store can change */
    int cell_count = copy.side * copy.side;
    memset(copy.starts, 0, ((size_t)cell_count + 1) * sizeof *copy.starts);
    for (int run = 0; run < run_count; run++)
        for (int i = run * stride, end = ends[run]; i < end; i++)
            copy.starts[copy.added_cells[i]]++;
    int32_t total = 0;
#pragma GCC unroll 8
    for (int cell = 0; cell <= cell_count; cell++) {
        total += copy.starts[cell];
        copy.starts[cell] = total;
    }
    for (int run = run_count - 1; run >= 0; run--)
        for (int i = ends[run] - 1; i >= run * stride; i--)
            copy.entries[--copy.starts[copy.added_cells[i]]] = copy.added[i];
    grid->count = total;
}

void grid_sort(Grid *grid)
{
    grid_sort_runs(grid, &(int){grid->count}, 1, 0);
}

void grid_seal(Grid *grid, Arena *arena)
{
    grid_sort(grid);
    arena_give_back(arena, grid->added);
    arena_give_back(arena, grid->added_cells);
    grid->added = NULL;
    grid->added_cells = NULL;
}

bool grid_next_batch(GridQuery *query, IndexBatch *batch)
{
    GridQuery rest = *query; /* a copy, which stays in registers while the batch is written */
    const GridEntry *entries = rest.grid->entries;
    batch->count = 0;
    do {
        for (; rest.next < rest.end && batch->count <= BATCH_SIZE - LANES; rest.next += LANES) {
            Floats squared =
                vec2s_length_squared(vec2s_sub(grid_positions(rest.next), rest.centre));
            index_batch_offer_four(batch, (int)(rest.next - entries),
                                   lanes_where(squared <= rest.radius_squared) &
                                       lanes_first(rest.end - rest.next));
        }
    } while (rest.next >= rest.end && grid_next_span(&rest));
    *query = rest;
    return batch->count > 0;
}
