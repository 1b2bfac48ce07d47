#include "bot.h"

#include "path.h"

/* A unit that comes to an older route than this joins it at the nearest waypoint. */
#define FRESH_ORDER_TICKS (2 * TICKS_PER_SECOND)

/* Bots of one skill differ by up to this share. */
#define SKILL_SPREAD 0.15f

static Path route_of(const Order *order, float waypoint_m)
{
    return (Path){order->waypoints, order->waypoint_count, order->loop, waypoint_m};
}

static int nearest_waypoint(const Order *order, Vec2 position)
{
    int nearest = 0;
    for (int i = 1; i < order->waypoint_count; i++)
        if (vec2_distance(position, order->waypoints[i]) <
            vec2_distance(position, order->waypoints[nearest]))
            nearest = i;
    return nearest;
}

Objective bot_objective(const Bot *bot, OrderProgress *progress, float waypoint_m)
{
    const Team *team = &bot->world->teams[bot->self->team];
    const Order *order = &team->order;
    Objective objective = {.fresh = progress->order_serial != team->order_serial,
                           .point = order->point,
                           .stays = true};
    if (objective.fresh) {
        bool late = bot->world->tick - team->order_tick > FRESH_ORDER_TICKS;
        *progress = (OrderProgress){team->order_serial,
                                    late ? nearest_waypoint(order, bot->self->position) : 0};
    }
    int destination = objective_destination_of(bot->world, bot->self);
    if (destination != NO_POINT || order->point != NO_POINT) {
        bool is_fresh = objective.fresh;
        objective = objective_at_point(
            bot->world, destination != NO_POINT ? destination : order->point, bot->self->camp);
        objective.fresh = is_fresh;
    } else if (order->waypoint_count > 0) {
        Path route = route_of(order, waypoint_m);
        progress->waypoint = path_advance(route, progress->waypoint, bot->self->position);
        objective.exists = true;
        objective.stays = path_is_last(route, progress->waypoint);
        objective.position = order->waypoints[progress->waypoint];
        objective.radius_m = waypoint_m;
    }
    return objective;
}

void bot_skip_waypoint(const Bot *bot, OrderProgress *progress)
{
    progress->waypoint = path_next_index(route_of(&bot->world->teams[bot->self->team].order, 0.0f),
                                         progress->waypoint);
}

static float clumsiness(const Bot *bot)
{
    return 1.0f + SKILL_SPREAD * (2.0f * world_trait(bot->world, 3u * bot->self->id) - 1.0f);
}

float bot_reaction_s(const Bot *bot)
{
    return bot_skill(bot)->reaction_s * clumsiness(bot);
}

float bot_aim_error(const Bot *bot)
{
    return radians_from_degrees(bot_skill(bot)->aim_error_deg) * clumsiness(bot);
}

bool bot_has_reacted(const Bot *bot)
{
    return bot_is_past(bot,
                       bot->senses->enemy_since_tick + ticks_from_seconds(bot_reaction_s(bot)));
}

Intent bot_point(const Bot *bot, Intent intent, Vec2 mark, bool fires)
{
    intent.aim = vec2_bearing(bot->self->position, mark);
    intent.aim_range_m = vec2_distance(bot->self->position, mark);
    intent.face_aim = true;
    intent.fire = fires;
    if (fires)
        intent.aim += random_error(bot->random, bot_aim_error(bot));
    return intent;
}

Intent bot_aim(const Bot *bot, Intent intent, Vec2 mark, uint32_t ready_tick)
{
    bot->request->ready_tick = ready_tick;
    return bot_point(bot, intent, mark, bot_is_past(bot, ready_tick) && bot_has_reacted(bot));
}
