#include "sim/terrain_cast.h"

#include "cell_walk.h"

RayHit terrain_cast(const Terrain *terrain, Vec2 from, Vec2 to)
{
    CellWalk walk = cell_walk_begin(terrain, from, to);
    do {
        if (ground_is_opaque(terrain_ground(terrain, walk.x.cell, walk.y.cell)))
            return cell_walk_hit(walk.x, walk.y, terrain);
    } while (cell_walk_next(&walk));
    return (RayHit){1.0f, NO_CELL};
}
