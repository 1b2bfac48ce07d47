/* Answers "who is near". Entries are copies sorted by cell, so a query reads memory in order and
 * everyone sees the same positions throughout a tick.
 *
 * The table wraps around. Its size follows the number of entries, not the size of the map. */
#pragma once

#include "arena.h"
#include "index_batch.h"

#define GRID_FLAG_VALUES 8

typedef struct GridEntry {
    Vec2 position;
    int32_t slot;
    uint8_t type;
    union {
        struct {
            bool active : 1; /* alive and, for a vehicle, driven */
            bool airborne : 1;
            bool holds_launcher : 1; /* or anything else that pierces armour */
            unsigned char unused : 5;
        };
        uint8_t flags; /* all of those, as a number under GRID_FLAG_VALUES */
    };
    union {
        uint16_t
            exposed_ticks;  /* of a unit: how long the other camp will see it, from the next tick */
        uint16_t age_ticks; /* of an alarm, when the grid was filled */
    };
} GridEntry;

typedef struct Grid {
    float cells_per_m;
    int side; /* a power of two */
    int count;
    int32_t *starts; /* of each cell's entries, and one more for the end */
    GridEntry *entries;
    GridEntry *added;
    int32_t *added_cells;
} Grid;

typedef struct GridQuery {
    const Grid *grid;
    Vec2 centre;
    float radius_squared;
    int first_column, column_count;
    int row, last_row;
    int wrapped_columns; /* of this row that are still to visit, from column 0 */
    const GridEntry *next, *end;
} GridQuery;

void grid_init(Grid *grid, Arena *arena, int capacity, float cell_m, Rect bounds);

/* To fill it: clear, add up to its capacity, sort. */
void grid_clear(Grid *grid);
void grid_sort(Grid *grid);

/* Or several tasks can each put a run of entries: run i is from i × `stride` up to ends[i]. */
void grid_sort_runs(Grid *grid, const int *ends, int run_count, int stride);

/* Sorts a grid that will never be filled again, and frees what filling it took. */
void grid_seal(Grid *grid, Arena *arena);

/* Nothing is kept at a negative coordinate, so truncating is rounding down. */
static inline int grid_cell_at(const Grid *grid, Vec2 position)
{
    int column = (int)(position.x * grid->cells_per_m) & (grid->side - 1);
    int row = (int)(position.y * grid->cells_per_m) & (grid->side - 1);
    return row * grid->side + column;
}

static inline void grid_put(const Grid *grid, int index, GridEntry entry)
{
    grid->added_cells[index] = grid_cell_at(grid, entry.position);
    grid->added[index] = entry;
}

static inline void grid_add(Grid *grid, GridEntry entry)
{
    grid_put(grid, grid->count++, entry);
}

static inline GridQuery grid_query(const Grid *grid, Vec2 centre, float radius_m, Rect area)
{
    int first_column = (int)(area.min.x * grid->cells_per_m);
    int last_column = (int)(area.max.x * grid->cells_per_m);
    int first_row = (int)(area.min.y * grid->cells_per_m);
    int last_row = (int)(area.max.y * grid->cells_per_m);
    return (GridQuery){
        .grid = grid,
        .centre = centre,
        .radius_squared = radius_m * radius_m,
        .first_column = first_column & (grid->side - 1),
        .column_count = int_min(last_column - first_column + 1, grid->side),
        .row = first_row - 1,
        .last_row = int_min(last_row, first_row + grid->side - 1),
    };
}

static inline GridQuery grid_near(const Grid *grid, Vec2 centre, float radius_m)
{
    return grid_query(grid, centre, radius_m, rect_around(centre, radius_m));
}

/* Like grid_near, and in the same order, but it may leave out entries that are outside `area`. */
static inline GridQuery grid_near_within(const Grid *grid, Vec2 centre, float radius_m, Rect area)
{
    Rect around = rect_around(centre, radius_m);
    bool laps_the_table = 2.0f * radius_m * grid->cells_per_m >= (float)(grid->side - 2);
    Rect shared = {rect_clamp(around, area.min), rect_clamp(around, area.max)};
    return grid_query(grid, centre, radius_m, laps_the_table ? around : shared);
}

static inline bool grid_next_span(GridQuery *query)
{
    const Grid *grid = query->grid;
    int first = 0;
    int end = query->wrapped_columns;
    query->wrapped_columns = 0;
    if (end == 0) {
        if (query->row == query->last_row)
            return false;
        query->row++;
        first = query->first_column;
        end = int_min(first + query->column_count, grid->side);
        query->wrapped_columns = first + query->column_count - end;
    }
    int row_start = (query->row & (grid->side - 1)) * grid->side;
    query->next = grid->entries + grid->starts[row_start + first];
    query->end = grid->entries + grid->starts[row_start + end];
    return true;
}

/* Of four entries in a row. Those past the end of a span are there to be read, and to be ignored.
 */
static inline Vec2s grid_positions(const GridEntry *first)
{
    return vec2s_of(&first[0].position, &first[1].position, &first[2].position, &first[3].position);
}

static inline bool grid_reaches(const GridQuery *query, const GridEntry *entry)
{
    return vec2_distance_squared(entry->position, query->centre) <= query->radius_squared;
}

/* The next entry within the radius, or NULL. */
static inline const GridEntry *grid_next(GridQuery *query)
{
    do {
        while (query->next != query->end) {
            const GridEntry *entry = query->next++;
            if (grid_reaches(query, entry))
                return entry;
        }
    } while (grid_next_span(query));
    return NULL;
}

/* Like grid_next, and faster where there are many: it lists a batch of them, as places in the
 * grid's entries. Returns false when none was left. */
bool grid_next_batch(GridQuery *query, IndexBatch *batch);
