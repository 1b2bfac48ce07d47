#include "sim/stencil.h"

#include "cell_walk.h"

#define WORD_STEP 32

/* Places along a line are whole numbers, with this many to a cell. */
#define PARTS 65536

/* On a line of up to MAX_SWEEP_CELLS, rounding moves no crossing as far as DOUBT. */
#define MAX_SWEEP_CELLS 128.0f
#define DOUBT (PARTS / 100)
#define MAX_RUN_CELLS (WORD_STEP - 2.0f)

typedef enum Verdict { VERDICT_CLEAR, VERDICT_MET, VERDICT_UNSURE } Verdict;

static bool plane_init(StencilPlane *plane, int length, int line_count)
{
    size_t word_count = (size_t)(length / WORD_STEP + 1) * (size_t)line_count;
    *plane = (StencilPlane){calloc(word_count, sizeof *plane->words), line_count};
    return plane->words != NULL;
}

bool stencil_init(Stencil *stencil, const Terrain *terrain)
{
    *stencil = (Stencil){.terrain = terrain};
    return plane_init(&stencil->rows, terrain->width, terrain->height) &&
           plane_init(&stencil->columns, terrain->height, terrain->width);
}

void stencil_free(Stencil *stencil)
{
    free(stencil->rows.words);
    free(stencil->columns.words);
    *stencil = (Stencil){0};
}

static void plane_set(StencilPlane *plane, int line, int along, bool marked)
{
    for (int word = int_max(along / WORD_STEP - 1, 0); word <= along / WORD_STEP; word++) {
        uint64_t *bits = &plane->words[word * plane->line_count + line];
        uint64_t bit = (uint64_t)1 << (along - word * WORD_STEP);
        *bits = marked ? *bits | bit : *bits & ~bit;
    }
}

void stencil_set(Stencil *stencil, int cell, bool marked)
{
    int x = cell % stencil->terrain->width;
    int y = cell / stencil->terrain->width;
    plane_set(&stencil->rows, y, x, marked);
    plane_set(&stencil->columns, x, y, marked);
}

static inline bool run_is_marked(StencilPlane plane, int line, uint32_t first, uint32_t last)
{
    uint64_t word = plane.words[(int)(first / WORD_STEP) * plane.line_count + line];
    return word >> first % WORD_STEP << (63 - (last - first)) != 0;
}

static inline uint32_t cell_of(int place)
{
    return (uint32_t)int_max(place, 0) / PARTS;
}

/* Tests the whole run of cells that the line has in each row at once. Here x is along the plane's
 * lines, in cells, and the line is no steeper than a diagonal. */
static Verdict sweep(StencilPlane plane, Vec2 a, Vec2 b)
{
    Vec2 from = {float_min(a.x, b.x), a.x < b.x ? a.y : b.y};
    Vec2 to = {float_max(a.x, b.x), a.x < b.x ? b.y : a.y};
    float length = to.x - from.x;
    float slope = length / float_max(fabsf(to.y - from.y), 1e-9f);
    float run = float_min(slope, length);
    if (length > MAX_SWEEP_CELLS || run > MAX_RUN_CELLS)
        return VERDICT_UNSURE;

    int line = (int)from.y;
    int last_line = (int)to.y;
    int step = to.y < from.y ? -1 : 1;
    float first_run = float_min(fabsf((float)(line + (step > 0)) - from.y) * slope, length);
    int enter = (int)(from.x * PARTS);
    int end = (int)(to.x * PARTS);
    int stride = (int)(run * PARTS);
    int leave = int_min(enter + (int)(first_run * PARTS), end);
    while (!run_is_marked(plane, line, cell_of(enter - DOUBT), (uint32_t)(leave + DOUBT) / PARTS)) {
        if (line == last_line)
            return VERDICT_CLEAR;
        line += step;
        enter = leave;
        leave = int_min(leave + stride, end);
    }
    uint32_t first = cell_of(enter + DOUBT);
    uint32_t last = cell_of(leave - DOUBT);
    return first <= last && run_is_marked(plane, line, first, last) ? VERDICT_MET : VERDICT_UNSURE;
}

static bool walk_meets(const Stencil *stencil, Vec2 from, Vec2 to)
{
    CellWalk walk = cell_walk_begin(stencil->terrain, from, to);
    do {
        if (run_is_marked(stencil->rows, walk.y, (uint32_t)walk.x, (uint32_t)walk.x))
            return true;
    } while (cell_walk_next(&walk));
    return false;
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
    return verdict == VERDICT_UNSURE ? walk_meets(stencil, from, to) : verdict == VERDICT_MET;
}

bool stencil_may_meet_square(const Stencil *stencil, Vec2 centre, float half_m)
{
    Rect square = rect_around(centre, half_m);
    Vec2 min = terrain_in_cells(stencil->terrain, square.min);
    Vec2 max = terrain_in_cells(stencil->terrain, square.max);
    if (!terrain_covers(stencil->terrain, min) || !terrain_covers(stencil->terrain, max) ||
        (int)max.y - (int)min.y > 1)
        return true;
    return run_is_marked(stencil->rows, (int)min.y, (uint32_t)min.x, (uint32_t)max.x) |
           run_is_marked(stencil->rows, (int)max.y, (uint32_t)min.x, (uint32_t)max.x);
}
