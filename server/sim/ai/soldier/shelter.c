#include "shelter.h"

#include "steering.h"

#define MAX_OTHER_WATCHERS 3
#define MAX_WATCHER_RAYS 8
#define WATCHING_S 1.5f

#define MAX_CANDIDATES 24
#define MAX_TESTS 6

/* From the face of a wall, and along it from the corner. */
#define OFF_FACE_M 0.45f
#define DEPTH_M 1.1f

#define DASH_S 0.25f
#define THERE_M 0.12f

/* The threat, and then some others who can see the bot. Those are found only when they matter. */
typedef struct Watchers {
    Vec2 threat;
    int count; /* of the others, or −1 until then */
    Vec2 places[MAX_OTHER_WATCHERS];
} Watchers;

static void find_watchers(Watchers *watchers, const Bot *bot)
{
    GridQuery query = grid_near(&bot->alarms->raised[bot->self->camp], bot->self->position,
                                bot->rules->senses.sight_m);
    int rays = 0;
    watchers->count = 0;
    for (const GridEntry *entry = grid_next(&query);
         entry && watchers->count < MAX_OTHER_WATCHERS && rays < MAX_WATCHER_RAYS;
         entry = grid_next(&query)) {
        if (entry->age_ticks >= ticks_from_seconds(WATCHING_S) ||
            vec2_within(entry->position, watchers->threat, 2.0f))
            continue;
        rays++;
        if (world_line_of_sight(bot->world, entry->position, bot->self->position))
            watchers->places[watchers->count++] = entry->position;
    }
}

static bool is_hidden(Watchers *watchers, const Bot *bot, Vec2 place)
{
    if (world_line_of_sight(bot->world, watchers->threat, place))
        return false;
    if (watchers->count < 0)
        find_watchers(watchers, bot);
    for (int i = 0; i < watchers->count; i++)
        if (world_line_of_sight(bot->world, watchers->places[i], place))
            return false;
    return true;
}

/* Places just round the corners that have the threat on their far side. */
static int gather(const Bot *bot, Vec2 threat, float radius_m, Vec2 *places)
{
    int count = 0;
    GridQuery query = grid_near(&bot->spots->grid, bot->self->position, radius_m);
    for (const GridEntry *entry = grid_next(&query); entry && count < MAX_CANDIDATES;
         entry = grid_next(&query)) {
        Spot spot = spot_outline(entry);
        Vec2 facing = spot_facing(&spot);
        Vec2 opening = spot_opening(&spot);
        if (!spot_is_low(&spot) && vec2_dot(vec2_sub(threat, spot.anchor), facing) > 0.0f)
            places[count++] =
                vec2_mul_add(vec2_mul_add(spot.anchor, facing, -OFF_FACE_M), opening, -DEPTH_M);
    }
    return count;
}

bool shelter_find(const Bot *bot, Vec2 threat, float radius_m, Vec2 *place)
{
    Vec2 position = bot->self->position;
    Watchers watchers = {threat, -1};
    *place = position;
    if (is_hidden(&watchers, bot, position))
        return true;
    const Clearance *clearance = navigator_clearance(bot->nav, bot->self);
    Vec2 places[MAX_CANDIDATES];
    int count = gather(bot, threat, radius_m, places);
    for (int tests = 0; tests < MAX_TESTS && count > 0; tests++) {
        Vec2 *nearest = places;
        for (Vec2 *other = places + 1; other < places + count; other++)
            if (vec2_distance_squared(*other, position) < vec2_distance_squared(*nearest, position))
                nearest = other;
        *place = *nearest;
        *nearest = places[--count];
        if (is_hidden(&watchers, bot, *place) && clearance_fits_at(clearance, *place) &&
            clearance_line_passes(clearance, position, *place))
            return true;
    }
    return false;
}

Vec2 shelter_dash(const Bot *bot, Vec2 place)
{
    Vec2 way = vec2_sub(place, bot->self->position);
    return vec2_within(place, bot->self->position, THERE_M)
               ? (Vec2){0}
               : steer_keep_apart(bot->world, bot->self,
                                  vec2_limit(vec2_scale(way, 1.0f / DASH_S), bot->type->speed_mps));
}
