/* Where a body of one size can stand and step.
 *
 * Whole cells of its radius are taken off the open ground, and the rest is kept as a margin. So a
 * tank moves on its narrower map exactly as a soldier does on the whole one. */
#pragma once

#include "sim/bit_grid.h"
#include "sim/regions.h"

#define ALL_EXITS 0xFF

typedef enum Direction {
    EAST,
    SOUTH,
    WEST,
    NORTH,
    SOUTH_EAST,
    SOUTH_WEST,
    NORTH_WEST,
    NORTH_EAST,
    DIRECTION_COUNT
} Direction;

static const int8_t DIRECTION_X[DIRECTION_COUNT] = {1, 0, -1, 0, 1, -1, -1, 1};
static const int8_t DIRECTION_Y[DIRECTION_COUNT] = {0, 1, 0, -1, 1, 1, -1, -1};

typedef struct Clearance {
    const Terrain *terrain; /* borrowed */
    int erosion_cells;
    float margin_m;
    int steps[DIRECTION_COUNT]; /* what each direction adds to a cell's number */
    uint8_t *exits;             /* a bit per direction; a diagonal needs both of its sides */
    BitGrid closed;             /* the cells where nothing fits */
    Regions regions;            /* of the other cells */
} Clearance;

/* The whole cells that a body of this radius takes off the open ground. */
static inline int clearance_erosion_cells(float radius_m, float cell_m)
{
    return int_max(0, int_floor(radius_m / cell_m + 0.54f));
}

bool clearance_init(Clearance *clearance, const Terrain *terrain, float radius_m);
void clearance_free(Clearance *clearance);

/* Call after the terrain's cell has become open. */
void clearance_open_cell(Clearance *clearance, int cell);

/* Two cells are connected when their regions are equal and not NO_REGION. */
int clearance_region(const Clearance *clearance, int cell);

/* The closest cell in a straight line that is in `region`, or in any for NO_REGION. May give
 * NO_CELL. */
int clearance_nearest(const Clearance *clearance, Vec2 position, int region, float max_distance_m);

/* Whether the body's centre can follow the line. It may still brush a corner, and slide round it.
 */
bool clearance_line_passes(const Clearance *clearance, Vec2 from, Vec2 to);

/* Whether the whole body can follow the line without touching anything. */
bool clearance_line_is_clear(const Clearance *clearance, Vec2 from, Vec2 to);

/* Where a body ends up when it tries to move by `step`, sliding along what it meets. */
Vec2 clearance_slide(const Clearance *clearance, Vec2 position, Vec2 step);

/* A few cells around `position` in which a body meets nothing. As no cell ever closes, that stays
 * true. It may be empty, or leave out `position` itself. */
Rect clearance_room_at(const Clearance *clearance, Vec2 position);

static inline bool direction_is_diagonal(int direction)
{
    return direction >= SOUTH_EAST;
}

/* Removes the lowest from a set that has a bit for each direction, and is not empty. */
static inline int directions_take_first(unsigned *directions)
{
    int first = __builtin_ctz(*directions);
    *directions &= *directions - 1;
    return first;
}

static inline bool clearance_fits(const Clearance *clearance, int cell)
{
    /* The exits nearly always tell, and are likelier to be in the cache. */
    return cell != NO_CELL && (clearance->exits[cell] != 0 || clearance->regions.labels[cell] != 0);
}
/* Asks early for the memory that a body there will need. The place must be on the map. */
static inline void clearance_prefetch(const Clearance *clearance, Vec2 position)
{
    Vec2 cells = terrain_in_cells(clearance->terrain, position);
    __builtin_prefetch(&clearance->exits[(int)cells.y * clearance->terrain->width + (int)cells.x]);
}

static inline int clearance_patch(const Clearance *clearance, int cell)
{
    return regions_patch(&clearance->regions, cell);
}
static inline bool clearance_fits_at(const Clearance *clearance, Vec2 position)
{
    return clearance_fits(clearance, terrain_cell_at(clearance->terrain, position));
}
static inline int clearance_region_at(const Clearance *clearance, Vec2 position)
{
    return clearance_region(clearance, terrain_cell_at(clearance->terrain, position));
}
