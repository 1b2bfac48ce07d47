#include "sim/stencil.h"

#include "cell_walk.h"

/* A window is 64 cells of one line, from any whole byte. Blank bytes before and after each line let
 * it start ahead of the first cell and end past the last. */
#define BYTES_BEFORE 1
#define BYTES_AFTER 8
#define MAX_SWEEP_CELLS 54.0f

/* Places in a window are whole numbers, with this many to a cell. */
#define PARTS 65536

/* Rounding moves no crossing of a swept line this far. */
#define DOUBT (PARTS / 200)

typedef enum Verdict { VERDICT_CLEAR, VERDICT_MET, VERDICT_UNSURE } Verdict;

static bool plane_init(StencilPlane *plane, int length, int line_count)
{
    int line_bytes = BYTES_BEFORE + length / 8 + BYTES_AFTER;
    *plane = (StencilPlane){calloc((size_t)line_count, (size_t)line_bytes), line_bytes};
    return plane->bytes != NULL;
}

bool stencil_init(Stencil *stencil, const Terrain *terrain)
{
    *stencil = (Stencil){.terrain = terrain};
    return plane_init(&stencil->rows, terrain->width, terrain->height) &&
           plane_init(&stencil->columns, terrain->height, terrain->width);
}

void stencil_free(Stencil *stencil)
{
    free(stencil->rows.bytes);
    free(stencil->columns.bytes);
    *stencil = (Stencil){0};
}

static inline uint8_t *byte_at(StencilPlane plane, int line, int along)
{
    return &plane.bytes[line * plane.line_bytes + (int)((unsigned)(along + 8 * BYTES_BEFORE) / 8)];
}

static void plane_set(StencilPlane plane, int line, int along, bool marked)
{
    uint8_t *byte = byte_at(plane, line, along);
    unsigned bit = 1u << along % 8;
    *byte = (uint8_t)(marked ? *byte | bit : *byte & ~bit);
}

void stencil_set(Stencil *stencil, int cell, bool marked)
{
    int x = cell % stencil->terrain->width;
    int y = cell / stencil->terrain->width;
    plane_set(stencil->rows, y, x, marked);
    plane_set(stencil->columns, x, y, marked);
}

/* Compilers make this one load. */
static inline uint64_t window_at(const uint8_t *b)
{
    return (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 |
           (uint64_t)b[4] << 32 | (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 |
           (uint64_t)b[7] << 56;
}

static inline bool run_is_marked(uint64_t window, unsigned first, unsigned last)
{
    return window << (63 - last) >> (63 - last + first) != 0;
}

static inline unsigned parts_of(float cells)
{
    return (unsigned)(cells * PARTS);
}

/* Tests the whole run of cells that the line has in each row at once. Here x is along the plane's
 * lines, in cells, and the line is no steeper than a diagonal. */
static inline Verdict sweep(StencilPlane plane, Vec2 a, Vec2 b)
{
    Vec2 from = {float_min(a.x, b.x), a.x < b.x ? a.y : b.y};
    Vec2 to = {float_max(a.x, b.x), a.x < b.x ? b.y : a.y};
    float length = to.x - from.x;
    if (length > MAX_SWEEP_CELLS)
        return VERDICT_UNSURE;
    float slope = length / float_max(fabsf(to.y - from.y), 1e-9f);
    bool rises = to.y < from.y;
    float first_run = fabsf((float)((int)from.y + !rises) - from.y) * slope;

    /* The window starts at least a cell before the line. */
    int origin = ((int)from.x + 7) / 8 * 8 - 8;
    const uint8_t *row = byte_at(plane, (int)from.y, origin);
    const uint8_t *last_row = byte_at(plane, (int)to.y, origin);
    int row_step = rises ? -plane.line_bytes : plane.line_bytes;

    /* Each run is first taken a little too long, and then, if that meets a mark, too short. */
    unsigned start = parts_of(from.x - (float)origin);
    unsigned end = start + parts_of(length) + DOUBT;
    unsigned stride = parts_of(float_min(slope, length));
    unsigned enter = start - DOUBT;
    unsigned leave = start + parts_of(float_min(first_run, length)) + DOUBT;
    while (!run_is_marked(window_at(row), enter / PARTS, leave / PARTS)) {
        if (row == last_row)
            return VERDICT_CLEAR;
        row += row_step;
        enter = leave - 2 * DOUBT;
        leave = leave + stride < end ? leave + stride : end;
    }
    unsigned first = (enter + 2 * DOUBT) / PARTS;
    unsigned last = (leave - 2 * DOUBT) / PARTS;
    return first <= last && run_is_marked(window_at(row), first, last) ? VERDICT_MET
                                                                       : VERDICT_UNSURE;
}

RayHit stencil_cast(const Stencil *stencil, Vec2 from, Vec2 to)
{
    CellWalk walk = cell_walk_begin(stencil->terrain, from, to);
    do {
        if (!terrain_contains(stencil->terrain, walk.x, walk.y) ||
            *byte_at(stencil->rows, walk.y, walk.x) >> (walk.x & 7) & 1)
            return cell_walk_hit(&walk, stencil->terrain);
    } while (cell_walk_next(&walk));
    return (RayHit){1.0f, NO_CELL};
}

/* A sweep settles nearly all. A line that grazes a corner is walked cell by cell. */
bool stencil_meets_line(const Stencil *stencil, Vec2 from, Vec2 to)
{
    Vec2 a = terrain_in_cells(stencil->terrain, from);
    Vec2 b = terrain_in_cells(stencil->terrain, to);
    if (!terrain_covers(stencil->terrain, a) || !terrain_covers(stencil->terrain, b))
        return true;
    bool steep = fabsf(b.y - a.y) > fabsf(b.x - a.x);
    Verdict verdict = sweep(steep ? stencil->columns : stencil->rows, steep ? (Vec2){a.y, a.x} : a,
                            steep ? (Vec2){b.y, b.x} : b);
    return verdict == VERDICT_UNSURE ? stencil_cast(stencil, from, to).fraction < 1.0f
                                     : verdict == VERDICT_MET;
}

bool stencil_may_meet_square(const Stencil *stencil, Vec2 centre, float half_m)
{
    Rect square = rect_around(centre, half_m);
    Vec2 min = terrain_in_cells(stencil->terrain, square.min);
    Vec2 max = terrain_in_cells(stencil->terrain, square.max);
    if (!terrain_covers(stencil->terrain, min) || !terrain_covers(stencil->terrain, max) ||
        (int)max.y - (int)min.y > 1)
        return true;
    int origin = (int)min.x & ~7;
    unsigned first = (unsigned)((int)min.x - origin);
    unsigned last = (unsigned)((int)max.x - origin);
    return run_is_marked(window_at(byte_at(stencil->rows, (int)min.y, origin)), first, last) ||
           run_is_marked(window_at(byte_at(stencil->rows, (int)max.y, origin)), first, last);
}
