#include "pilot.h"

#include "flight.h"
#include "steering.h"

#define MISSILES_PER_RUN 2
#define GO_HOME_BELOW_SHARE 0.5f
#define MAX_EXTEND_S 5.0f

/* Enemies further than this from the team's target are somebody else's. */
#define HUNTING_GROUND_M 60.0f
#define ATTACK_CONE 0.3f

/* A place inside the turning circle can never be pointed at, only circled. */
static bool is_inside_turn(const Bot *bot, Vec2 place)
{
    float radius_m = bot->rules->aircraft.turn_radius_m;
    Vec2 right = vec2_right(vec2_from_angle(bot->self->heading));
    float side = vec2_dot(right, vec2_sub(place, bot->self->position)) < 0.0f ? -1.0f : 1.0f;
    return vec2_within(vec2_mul_add(bot->self->position, right, side * radius_m), place,
                       0.95f * radius_m);
}

static Vec2 fly_on(const Bot *bot, float speed_mps)
{
    return vec2_scale(vec2_from_angle(bot->self->heading), speed_mps);
}

static Vec2 fly_to(const Bot *bot, Vec2 place, float speed_mps)
{
    return is_inside_turn(bot, place) ? fly_on(bot, speed_mps)
                                      : steer_seek(bot->self->position, place, speed_mps);
}

static bool is_ready(const Bot *bot)
{
    const AircraftDef *def = &bot->rules->aircraft;
    if (!entity_is_airborne(bot->self))
        return bot->self->missiles == def->missile.carried && bot->self->hp == def->body.hp;
    return bot_gear(bot)->flight_phase != FLIGHT_LANDING && bot->self->missiles > 0 &&
           (float)bot->self->hp > GO_HOME_BELOW_SHARE * (float)def->body.hp;
}

static Intent return_to_rearm(const Bot *bot)
{
    const AircraftDef *def = &bot->rules->aircraft;
    Vec2 pad = bot_post(bot)->position;
    bot_declare(bot, STATE_REARM, pad, def->body.radius_m);
    if (!entity_is_airborne(bot->self))
        return (Intent){0};
    return (Intent){.move = fly_to(bot, pad, def->body.speed_mps),
                    .use = bot_gear(bot)->flight_phase == FLIGHT_CRUISING};
}

static void break_off(Pilot *pilot, const Bot *bot)
{
    pilot->extending = true;
    pilot->extend_until_tick = bot_after(bot, MAX_EXTEND_S);
}

static Intent attack(Pilot *pilot, const Bot *bot, const Entity *enemy)
{
    const AircraftDef *def = &bot->rules->aircraft;
    Vec2 mark = steer_lead(bot->self->position, enemy, def->missile.ordnance.speed_mps);
    Intent intent = bot_aim(bot, (Intent){.move = fly_to(bot, mark, def->min_speed_mps)}, mark,
                            bot_gear(bot)->missile_ready_tick);
    intent.fire &=
        vec2_within(bot->self->position, enemy->position, def->missile.ordnance.range_m) &&
        fabsf(angle_wrap(intent.aim - bot->self->heading)) < ATTACK_CONE;
    if (pilot->missiles_at_run_start - bot->self->missiles >= MISSILES_PER_RUN) {
        intent.fire = false;
        break_off(pilot, bot);
    }
    bot->self->state = STATE_ATTACK;
    return intent;
}

Intent pilot_think(Pilot *pilot, const Bot *bot)
{
    const AircraftDef *def = &bot->rules->aircraft;
    Objective objective = bot_objective(bot, &pilot->progress, 2.0f * def->turn_radius_m);
    if (!is_ready(bot) || !objective.exists)
        return return_to_rearm(bot);

    float distance_m = vec2_distance(bot->self->position, objective.position);
    bot_declare(bot, STATE_ADVANCE, objective.position,
                flight_approach_m(def) + def->turn_radius_m);
    if (pilot->extending || !entity_is_airborne(bot->self) ||
        pilot->missiles_at_run_start < bot->self->missiles) {
        pilot->missiles_at_run_start = bot->self->missiles;
        pilot->extending &= !bot_is_past(bot, pilot->extend_until_tick);
        return (Intent){.move = fly_on(bot, def->body.speed_mps)};
    }

    const Entity *enemy = bot_enemy(bot);
    if (enemy &&
        (!objective.stays || vec2_within(enemy->position, objective.position, HUNTING_GROUND_M)))
        return attack(pilot, bot, enemy);
    if (objective.stays && distance_m < 0.5f * def->turn_radius_m) {
        break_off(pilot, bot);
        pilot->extend_until_tick = bot_after(bot, 0.5f * MAX_EXTEND_S);
    }
    return (Intent){.move = fly_to(bot, objective.position, def->body.speed_mps)};
}
