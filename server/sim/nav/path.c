#include "path.h"

#include "steering.h"

int path_next_index(Path path, int index)
{
    if (index + 1 < path.count)
        return index + 1;
    return path.loop ? 0 : index;
}

bool path_is_last(Path path, int index)
{
    return path_next_index(path, index) == index;
}

int path_advance(Path path, int index, Vec2 position)
{
    bool reached =
        index < path.count && vec2_within(position, path.waypoints[index], path.threshold_m);
    return reached ? path_next_index(path, index) : index;
}

Vec2 path_follow(Path path, int *index, Vec2 position, float speed_mps)
{
    if (path.count == 0)
        return (Vec2){0};
    *index = path_advance(path, *index, position);
    if (path_is_last(path, *index))
        return steer_arrive(position, path.waypoints[*index], speed_mps);
    return steer_seek(position, path.waypoints[*index], speed_mps);
}
