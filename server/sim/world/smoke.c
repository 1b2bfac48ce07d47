#include "world.h"

/* How far anyone sees into smoke, or through it. */
#define SEEN_DEPTH_M 2.0f

bool world_smoke_hides(const World *world, Vec2 from, Vec2 to)
{
    float length_m = vec2_distance(from, to);
    Vec2 direction = vec2_direction(from, to);
    float depth_m = 0.0f;
    GridQuery query = grid_near(&world->smoke, vec2_lerp(from, to, 0.5f),
                                0.5f * length_m + world->profiles.widest_smoke_m);
    for (const GridEntry *cloud = grid_next(&query); cloud; cloud = grid_next(&query)) {
        float radius_m = world->rules->weapons[world->entities[cloud->slot].weapon].smoke_m;
        Vec2 offset = vec2_sub(cloud->position, from);
        float along_m = vec2_dot(offset, direction);
        float aside_m = vec2_cross(direction, offset);
        float half_chord_m = sqrtf(float_max(radius_m * radius_m - aside_m * aside_m, 0.0f));
        depth_m += float_clamp(along_m + half_chord_m, 0.0f, length_m) -
                   float_clamp(along_m - half_chord_m, 0.0f, length_m);
    }
    return depth_m > SEEN_DEPTH_M;
}
