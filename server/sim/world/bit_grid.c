#include "sim/bit_grid.h"

#include "cell_walk.h"
#include "lanes.h"

/* A window is 64 cells of one line, from any whole byte. Blank bytes after each line let it end
 * past the last cell. */
#define BYTES_AFTER 8
#define MAX_SWEEP_CELLS 55.0f

/* In cells. This is more than a sweep's rounding can add up to, and less than the least by which a
 * line can miss a corner. */
#define TIE_BREAK 0x1p-40

static bool plane_init(BitPlane *plane, int length, int line_count)
{
    int line_bytes = length / 8 + BYTES_AFTER;
    *plane = (BitPlane){calloc((size_t)line_count, (size_t)line_bytes), line_bytes};
    return plane->bytes != NULL;
}

bool bit_grid_init(BitGrid *grid, const Terrain *terrain)
{
    float width = (float)terrain->width, height = (float)terrain->height;
    *grid = (BitGrid){.terrain = terrain, .sides = {width, height, width, height}};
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
    return &plane.bytes[line * plane.line_bytes + (int)((unsigned)along / 8)];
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

/* A line that is ready to be tested row by row. For a steep one, the columns stand in for rows. */
typedef struct Sweep {
    Ints ends;          /* along and across at its start, and then at its end, in parts of a cell */
    const uint8_t *row; /* NULL for a line that is too long, or that leaves the map */
    int row_step, rows_to_go;
    int plane;
    int origin;      /* the cell at which the window starts */
    int first, last; /* these three are in cells from there */
    double crossing; /* into the next row */
    double slope;    /* cells along for each row */
} Sweep;

/* It has no branch on which way the line runs, as no processor could guess that. */
__attribute__((always_inline)) static inline Sweep plan_sweep(const BitGrid *grid, Vec2 from,
                                                              Vec2 to)
{
    Floats xys = (Floats){from.x, from.y, to.x, to.y} / grid->terrain->cell_m;
    Floats extents = floats_abs(xys - (Floats){xys[2], xys[3], xys[0], xys[1]});
    if (lanes_where((xys >= 0.0f) & (xys < floats_load(grid->sides)) &
                    (extents < MAX_SWEEP_CELLS)) != ALL_LANES)
        return (Sweep){.row = NULL};
    Ints is_steep = floats_repeat(extents[1]) > floats_repeat(extents[0]);
    Floats turned = floats_select(is_steep, (Floats){xys[1], xys[0], xys[3], xys[2]}, xys);
    int plane = (int)(lanes_where(is_steep) & 1);

    Ints ends = __builtin_convertvector(turned * CELL_PARTS, Ints) | 1;
    int start = ends[0], top = ends[1], end = ends[2], bottom = ends[3];
    int sign = (bottom - top) >> 31 | 1;
    int origin = int_min(start, end) >> CELL_PART_BITS & ~7;
    /* The 1 changes only a drop of 0, with which the line crosses into no other row. */
    double slope = (double)(end - start) / int_max((bottom - top) * sign, 1);
    int to_next_row = (-top * sign) & (CELL_PARTS - 1);

    /* Through a corner, it goes along y first, as a cell walk does. */
    static const double TIES[2] = {-TIE_BREAK, TIE_BREAK};
    return (Sweep){
        .ends = ends,
        .row = byte_at(grid->planes[plane], top >> CELL_PART_BITS, origin),
        .row_step = grid->planes[plane].line_bytes * sign,
        .rows_to_go = ((bottom >> CELL_PART_BITS) - (top >> CELL_PART_BITS)) * sign,
        .plane = plane,
        .origin = origin,
        .first = (start >> CELL_PART_BITS) - origin,
        .last = (end >> CELL_PART_BITS) - origin,
        .crossing = (start - origin * CELL_PARTS + to_next_row * slope) / CELL_PARTS +
                    TIES[plane ^ (end < start)],
        .slope = slope,
    };
}

/* Tests the whole run of cells that the line has in each row at once. Returns the marks in the
 * first run that has any, and leaves `rows_to_go` at that row. */
static inline uint64_t run_sweep(Sweep *sweep)
{
    /* Shifted to the two ends of a run, these differ in just its cells. */
    uint64_t behind = UINT64_MAX - (sweep->last < sweep->first);
    uint64_t ahead = behind ^ 1;
    uint64_t entry = behind << sweep->first;
    const uint8_t *row = sweep->row;
    double crossing = sweep->crossing;
    for (; sweep->rows_to_go > 0; sweep->rows_to_go--) {
        int cell = (int)crossing;
        uint64_t marks = window_at(row) & (entry ^ ahead << cell);
        if (marks != 0)
            return marks;
        entry = behind << cell;
        row += sweep->row_step;
        crossing += sweep->slope;
    }
    return window_at(row) & (entry ^ ahead << sweep->last);
}

static RayHit walk_cells(const BitGrid *grid, Vec2 from, Vec2 to)
{
    CellWalk walk = cell_walk_begin(grid->terrain, from, to);
    do {
        if (!terrain_contains(grid->terrain, walk.x.cell, walk.y.cell) ||
            *byte_at(grid->planes[BIT_PLANE_ROWS], walk.y.cell, walk.x.cell) >> (walk.x.cell & 7) &
                1)
            return cell_walk_hit(walk.x, walk.y, grid->terrain);
    } while (cell_walk_next(&walk));
    return (RayHit){1.0f, NO_CELL};
}

RayHit bit_grid_cast(const BitGrid *grid, Vec2 from, Vec2 to)
{
    Sweep sweep = plan_sweep(grid, from, to);
    if (!sweep.row)
        return walk_cells(grid, from, to);
    uint64_t marks = run_sweep(&sweep);
    if (marks == 0)
        return (RayHit){1.0f, NO_CELL};
    WalkAxis axes[2] = {cell_walk_axis(sweep.ends[0], sweep.ends[2]),
                        cell_walk_axis(sweep.ends[1], sweep.ends[3])};
    axes[0].cell = sweep.origin + (sweep.last < sweep.first ? 63 - __builtin_clzll(marks)
                                                            : __builtin_ctzll(marks));
    axes[1].cell = (sweep.ends[3] >> CELL_PART_BITS) - sweep.rows_to_go * axes[1].step;
    return cell_walk_hit(axes[sweep.plane], axes[1 - sweep.plane], grid->terrain);
}

static inline bool meets_mark(const BitGrid *grid, Sweep sweep, Vec2 from, Vec2 to)
{
    return sweep.row ? run_sweep(&sweep) != 0 : walk_cells(grid, from, to).fraction < 1.0f;
}

bool bit_grid_meets_line(const BitGrid *grid, Vec2 from, Vec2 to)
{
    return meets_mark(grid, plan_sweep(grid, from, to), from, to);
}

/* A processor guesses wrongly where most sweeps end. With all planned first, none of the divisions
 * is thrown away when it does. */
unsigned bit_grid_meets_lines(const BitGrid *grid, Vec2 from, const Vec2 *ends, int count)
{
    assert(count <= BIT_GRID_MAX_LINES);
    Sweep sweeps[BIT_GRID_MAX_LINES];
    for (int i = 0; i < count; i++)
        sweeps[i] = plan_sweep(grid, from, ends[i]);
    unsigned met = 0;
    for (int i = 0; i < count; i++)
        met |= (unsigned)meets_mark(grid, sweeps[i], from, ends[i]) << i;
    return met;
}
