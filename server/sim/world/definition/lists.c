#include "sim/definition.h"

#include <stdlib.h>
#include <string.h>

/* A list's capacity is the next power of two, so it needs no field of its own. */
static void *list_append(void *items, int *count, const void *item, size_t item_size)
{
    size_t used = (size_t)*count;
    if ((used & (used - 1)) == 0) {
        items = realloc(items, (used ? 2 * used : 1) * item_size);
        if (!items)
            return NULL;
    }
    memcpy((char *)items + used * item_size, item, item_size);
    ++*count;
    return items;
}

bool match_def_add_base(MatchDef *def, BaseDef base)
{
    BaseDef *bases = list_append(def->bases, &def->base_count, &base, sizeof base);
    if (bases)
        def->bases = bases;
    return bases != NULL;
}

bool match_def_add_point(MatchDef *def, PointDef point)
{
    PointDef *points = list_append(def->points, &def->point_count, &point, sizeof point);
    if (points)
        def->points = points;
    return points != NULL;
}

bool match_def_add_post(MatchDef *def, PostDef post)
{
    PostDef *posts = list_append(def->posts, &def->post_count, &post, sizeof post);
    if (posts)
        def->posts = posts;
    return posts != NULL;
}

bool match_def_add_guard(MatchDef *def, int type, Camp camp, const Vec2 *route, int waypoint_count)
{
    PostDef post = {
        .type = type,
        .camp = camp,
        .position = route[0],
        .heading = waypoint_count > 1 ? vec2_bearing(route[0], route[1]) : 0.0f,
        .first_waypoint = def->waypoint_count,
        .waypoint_count = waypoint_count,
    };
    for (int i = 0; i < waypoint_count; i++) {
        Vec2 *waypoints =
            list_append(def->waypoints, &def->waypoint_count, &route[i], sizeof route[i]);
        if (!waypoints)
            return false;
        def->waypoints = waypoints;
    }
    return match_def_add_post(def, post);
}

int match_def_count_kind(const MatchDef *def, Kind kind, Camp camp)
{
    int count = 0;
    for (int i = 0; i < def->post_count; i++)
        count += def->rules.types[def->posts[i].type].kind == kind && def->posts[i].camp == camp;
    return count;
}

int match_def_count_posts(const MatchDef *def, int type, Camp camp)
{
    int count = 0;
    for (int i = 0; i < def->post_count; i++)
        count += def->posts[i].type == type && def->posts[i].camp == camp;
    return count;
}

void match_def_free(MatchDef *def)
{
    terrain_free(&def->terrain);
    free(def->bases);
    free(def->points);
    free(def->posts);
    free(def->waypoints);
    *def = (MatchDef){0};
}
