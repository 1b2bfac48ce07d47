#include "sim/bit_grid.h"

#include "cell_walk.h"

#include <stddef.h>

/* A window is 64 cells of one line, from any whole byte. Blank bytes before and after each line let
 * it start ahead of the first cell and end past the last. */
#define BYTES_BEFORE 1
#define BYTES_AFTER 8
#define MAX_SWEEP_CELLS 54

#define PREFETCH_ROWS 4

/* Rounding moves no crossing of a swept line this far. */
#define DOUBT (CELL_PARTS / 200)

typedef enum Verdict { VERDICT_CLEAR, VERDICT_MET, VERDICT_UNSURE } Verdict;

static bool plane_init(BitPlane *plane, int length, int line_count)
{
    int line_bytes = BYTES_BEFORE + length / 8 + BYTES_AFTER;
    *plane = (BitPlane){calloc((size_t)line_count, (size_t)line_bytes), line_bytes};
    return plane->bytes != NULL;
}

bool bit_grid_init(BitGrid *grid, const Terrain *terrain)
{
    *grid = (BitGrid){.terrain = terrain};
    return plane_init(&grid->planes[BIT_PLANE_ROWS], terrain->width, terrain->height) &&
           plane_init(&grid->planes[BIT_PLANE_COLUMNS], terrain->height, terrain->width);
}

void bit_grid_free(BitGrid *grid)
{
    free(grid->planes[BIT_PLANE_ROWS].bytes);
    free(grid->planes[BIT_PLANE_COLUMNS].bytes);
    *grid = (BitGrid){0};
}

static inline uint8_t *byte_at(BitPlane plane, int line, int along)
{
    return &plane.bytes[line * plane.line_bytes + (int)((unsigned)(along + 8 * BYTES_BEFORE) / 8)];
}

static void plane_set(BitPlane plane, int line, int along, bool marked)
{
    uint8_t *byte = byte_at(plane, line, along);
    unsigned bit = 1u << along % 8;
    *byte = (uint8_t)(marked ? *byte | bit : *byte & ~bit);
}

void bit_grid_set(BitGrid *grid, int cell, bool marked)
{
    int x = cell % grid->terrain->width;
    int y = cell / grid->terrain->width;
    plane_set(grid->planes[BIT_PLANE_ROWS], y, x, marked);
    plane_set(grid->planes[BIT_PLANE_COLUMNS], x, y, marked);
}

/* Compilers make this one load. */
static inline uint64_t window_at(const uint8_t *b)
{
    return (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
           (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 |
           (uint64_t)b[7] << 56;
}

/* Whether any cell is marked between two places in the window, given in parts of a cell. The two
 * shifts drop the bits before the first cell and after the last. */
static inline bool run_is_marked(uint64_t window, int64_t from, int64_t to)
{
    int64_t first = from >> CELL_PART_BITS;
    int64_t last = to >> CELL_PART_BITS;
    return window >> first << (63 - last + first) != 0;
}

/* A place in parts of a cell, as a plane has it. */
typedef struct Spot {
    int32_t along, across;
} Spot;

/* A line that is ready to be tested row by row. Places are in parts of a cell, from the start of
 * the window. */
typedef struct Sweep {
    const uint8_t *row; /* NULL for a line that is too long, or that leaves the map */
    int row_step, rows_to_go;
    int64_t enter, leave; /* of the first row */
    int64_t stride, end;
} Sweep;

/* The line goes forward along the rows, and is no steeper than a diagonal. */
static inline Sweep plan_along(BitPlane plane, Spot from, Spot to)
{
    int length = to.along - from.along;
    if (length > MAX_SWEEP_CELLS * CELL_PARTS)
        return (Sweep){0};
    int drop = to.across - from.across;
    int sign = 1 - 2 * (drop < 0);
    int to_next_row = (-from.across * sign) & (CELL_PARTS - 1);
    float slope = (float)length / (float)int_max(abs(drop), 1);

    /* The window starts at least a cell before the line. */
    int origin = (((from.along >> CELL_PART_BITS) + 7) & ~7) - 8;
    int64_t start = from.along - origin * CELL_PARTS;
    return (Sweep){
        .row = byte_at(plane, from.across >> CELL_PART_BITS, origin),
        .row_step = plane.line_bytes * sign,
        .rows_to_go = abs((to.across >> CELL_PART_BITS) - (from.across >> CELL_PART_BITS)),
        .enter = start - DOUBT,
        .leave = start + (int64_t)(slope * (float)to_next_row) + DOUBT,
        .stride = (int64_t)(slope * CELL_PARTS),
        .end = start + length + DOUBT,
    };
}

__attribute__((always_inline)) static inline Sweep plan_sweep(const BitGrid *grid, Vec2 from,
                                                              Vec2 to)
{
    Vec2 a = terrain_in_cells(grid->terrain, from);
    Vec2 b = terrain_in_cells(grid->terrain, to);
    if (!terrain_covers(grid->terrain, a) || !terrain_covers(grid->terrain, b))
        return (Sweep){0};

    /* Indexed and not branched on, as no processor can guess which way a line runs. */
    int32_t ends[2][2] = {{cell_parts_on_map(a.x), cell_parts_on_map(a.y)},
                          {cell_parts_on_map(b.x), cell_parts_on_map(b.y)}};
    int along = abs(ends[1][1] - ends[0][1]) > abs(ends[1][0] - ends[0][0]);
    int first = ends[1][along] < ends[0][along];
    return plan_along(grid->planes[along], (Spot){ends[first][along], ends[first][!along]},
                      (Spot){ends[!first][along], ends[!first][!along]});
}

/* Tests the whole run of cells that the line has in each row at once. Each run is first taken a
 * little too long, and then, if that meets a mark, too short. */
static inline Verdict run_sweep(Sweep sweep)
{
    if (!sweep.row)
        return VERDICT_UNSURE;
    for (;; sweep.row += sweep.row_step, sweep.enter = sweep.leave - 2 * DOUBT,
                                         sweep.leave += sweep.stride) {
        sweep.leave = sweep.leave < sweep.end ? sweep.leave : sweep.end;
        if (run_is_marked(window_at(sweep.row), sweep.enter, sweep.leave))
            break;
        if (sweep.rows_to_go-- == 0)
            return VERDICT_CLEAR;
    }
    int64_t enter = sweep.enter + 2 * DOUBT;
    int64_t leave = sweep.leave - 2 * DOUBT;
    return enter <= leave && run_is_marked(window_at(sweep.row), enter, leave) ? VERDICT_MET
                                                                               : VERDICT_UNSURE;
}

RayHit bit_grid_cast(const BitGrid *grid, Vec2 from, Vec2 to)
{
    CellWalk walk = cell_walk_begin(grid->terrain, from, to);
    do {
        if (!terrain_contains(grid->terrain, walk.x.cell, walk.y.cell) ||
            *byte_at(grid->planes[BIT_PLANE_ROWS], walk.y.cell, walk.x.cell) >> (walk.x.cell & 7) &
                1)
            return cell_walk_hit(&walk, grid->terrain);
    } while (cell_walk_next(&walk));
    return (RayHit){1.0f, NO_CELL};
}

/* A sweep settles nearly all. A line that grazes a corner is walked cell by cell. */
static inline bool settle(const BitGrid *grid, Sweep sweep, Vec2 from, Vec2 to)
{
    Verdict verdict = run_sweep(sweep);
    return verdict == VERDICT_UNSURE ? bit_grid_cast(grid, from, to).fraction < 1.0f
                                     : verdict == VERDICT_MET;
}

bool bit_grid_meets_line(const BitGrid *grid, Vec2 from, Vec2 to)
{
    return settle(grid, plan_sweep(grid, from, to), from, to);
}

/* A processor guesses wrongly where most sweeps end. With all planned first, none of the divisions
 * or the waits for memory is thrown away when it does. */
unsigned bit_grid_meets_lines(const BitGrid *grid, Vec2 from, const Vec2 *ends, int count)
{
    assert(count <= BIT_GRID_MAX_LINES);
    Sweep sweeps[BIT_GRID_MAX_LINES];
    for (int i = 0; i < count; i++) {
        sweeps[i] = plan_sweep(grid, from, ends[i]);
        for (int row = 0; row < PREFETCH_ROWS && sweeps[i].row; row++)
            __builtin_prefetch(sweeps[i].row +
                               (ptrdiff_t)int_min(row, sweeps[i].rows_to_go) * sweeps[i].row_step);
    }
    unsigned met = 0;
    for (int i = 0; i < count; i++)
        met |= (unsigned)settle(grid, sweeps[i], from, ends[i]) << i;
    return met;
}
