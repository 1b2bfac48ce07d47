#include "drone.h"

#include "steering.h"

static Intent chase(Drone *drone, const Bot *bot, const Entity *enemy)
{
    drone->wait_until_tick = 0;
    bot_declare(bot, STATE_CHASE, enemy->position, bot->rules->drone.box_m);
    return (Intent){.move =
                        steer_pursue(bot->self->position, enemy, bot->rules->drone.body.speed_mps),
                    .fire = true};
}

static Intent roam(Drone *drone, const Bot *bot)
{
    const DroneDef *def = &bot->rules->drone;
    if (!drone->has_spot ||
        (drone->wait_until_tick != 0 && bot_is_past(bot, drone->wait_until_tick))) {
        Vec2 spot = random_in_rect(&bot->world->random, bot_post(bot)->area);
        *drone = (Drone){
            true, rect_clamp(rect_inset(terrain_bounds(&bot->world->terrain), 0.1f), spot), 0};
    }
    if (drone->wait_until_tick == 0 && vec2_within(bot->self->position, drone->spot, def->arrive_m))
        drone->wait_until_tick = bot_after(bot, def->wait_s);
    bool waiting = drone->wait_until_tick != 0;
    bot_declare(bot, STATE_WANDER, waiting ? bot->self->position : drone->spot, def->arrive_m);
    return (Intent){
        .move = waiting ? (Vec2){0}
                        : steer_arrive(bot->self->position, drone->spot, def->body.speed_mps)};
}

Intent drone_think(Drone *drone, const Bot *bot)
{
    const Entity *enemy = bot_enemy(bot);
    return enemy ? chase(drone, bot, enemy) : roam(drone, bot);
}
