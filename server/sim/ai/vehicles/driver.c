#include "driver.h"

#include "steering.h"
#include "weapon_choice.h"

#define WAYPOINT_M 6.0f

/* It stops this far into a point, and starts again only when it has been pushed to the rim. */
#define STOP_SHARE 0.65f

/* A vehicle whose turn at full speed is wider than this would overshoot every corner of an alley.
 * So while it is off course, it slows until it can turn tightly. */
#define WIDE_TURN_M 6.0f
#define TIGHT_TURN_M 2.0f
#define OFF_COURSE 0.5f

/* The hull keeps its course for a few ticks, unless it would go further than this in that time. */
#define STEER_EVERY_TICKS 3
#define STEER_EVERY_M 0.7f

/* The way to a place may be this much longer than the straight line. */
#define LONGEST_DETOUR_M 150.0f

#define BACKING_M 8.0f

static Vec2 slow_for_turn(const Bot *bot, Vec2 move)
{
    float rate = radians_from_degrees(bot->type->turn_dps);
    return bot->type->speed_mps > WIDE_TURN_M * rate &&
                   fabsf(angle_wrap(vec2_angle(move) - bot->self->heading)) > OFF_COURSE
               ? vec2_limit(move, TIGHT_TURN_M * rate)
               : move;
}

static Vec2 drive(Driver *driver, const Bot *bot, const Objective *objective)
{
    float speed_mps = bot->type->speed_mps;
    if (!objective->exists) {
        bot_declare(bot, STATE_HOLD, bot->self->position, 0.0f);
        return (Vec2){0};
    }
    if (driver->doctrine.reason != REASON_IMPATIENT &&
        carrier_waits(&driver->carrier, bot, objective))
        return (Vec2){0};
    Way way = objective->point == NO_POINT
                  ? navigator_to_spot(bot->nav, bot->self, objective->position, speed_mps,
                                      SEARCH_NO_LIMIT)
                  : navigator_to_point(bot->nav, bot->self, objective->point, speed_mps, 0.0f);
    float radius_m = float_max(objective->radius_m, WAYPOINT_M);
    bool was_there = driver->arrived && !objective->fresh;
    driver->arrived =
        way.status == WAY_NONE ||
        (way.status == WAY_OPEN && way.distance_m < (was_there ? 1.0f : STOP_SHARE) * radius_m);
    if (driver->arrived && objective->point == NO_POINT)
        bot_skip_waypoint(bot, &driver->progress);
    bool stops = driver->arrived && objective->stays;
    bot_declare(bot, stops ? STATE_HOLD : STATE_ADVANCE,
                way.status == WAY_NONE ? objective->position : way.end, radius_m);
    return stops ? (Vec2){0} : slow_for_turn(bot, way.move);
}

static Vec2 go(Doctrine *doctrine, const Bot *bot)
{
    Way way =
        navigator_to_spot(bot->nav, bot->self, doctrine->place, bot->type->speed_mps,
                          vec2_distance(bot->self->position, doctrine->place) + LONGEST_DETOUR_M);
    if (way.status == WAY_NONE && doctrine->reason == REASON_HUNT)
        doctrine_give_up_hunt(doctrine, bot);
    return way.move;
}

/* It turns its hull no further than it must, so it backs toward what is behind it. */
static Intent carry_out(Doctrine *doctrine, const Bot *bot)
{
    Vec2 position = bot->self->position;
    Vec2 move = {0};
    if (doctrine->manoeuvre == MANOEUVRE_BACK_AWAY)
        move = steer_off_walls(navigator_clearance(bot->nav, bot->self), position,
                               steer_flee(position, doctrine->place, bot->type->speed_mps));
    else if (doctrine->manoeuvre == MANOEUVRE_GO)
        move = go(doctrine, bot);
    if (doctrine->manoeuvre == MANOEUVRE_BACK_AWAY &&
        vec2_dot(move, vec2_direction(position, doctrine->place)) > 0.5f * vec2_length(move))
        move = (Vec2){0};
    bool is_short = doctrine->manoeuvre == MANOEUVRE_BACK_AWAY ||
                    vec2_within(position, doctrine->place, 3.0f * BACKING_M);
    bool reverses = is_short && vec2_dot(move, vec2_from_angle(bot->self->heading)) < 0.0f;
    return (Intent){.move = reverses ? move : slow_for_turn(bot, move), .reverse = reverses};
}

static Intent steer(Driver *driver, const Bot *bot, const Objective *objective)
{
    Doctrine *doctrine = &driver->doctrine;
    if (bot_has_tactics(bot))
        doctrine_decide(doctrine, bot, objective, driver->way, driver->arrived);
    if (doctrine->manoeuvre == MANOEUVRE_NONE) {
        driver->way = drive(driver, bot, objective);
        return (Intent){.move = driver->way};
    }
    driver->arrived &= !objective->fresh;
    State state = doctrine->manoeuvre == MANOEUVRE_BACK_AWAY ? STATE_EVADE
                  : doctrine->manoeuvre == MANOEUVRE_GO      ? STATE_CHASE
                                                             : STATE_HOLD;
    bot_declare(bot, state, objective->position,
                objective->exists ? float_max(objective->radius_m, WAYPOINT_M) : 0.0f);
    return carry_out(doctrine, bot);
}

static Intent engage(Driver *driver, const Bot *bot, Intent intent, const Entity *enemy)
{
    Choice choice = weapon_choose(bot, enemy);
    Vec2 mark = weapon_mark(bot, &choice, enemy);
    bool loaded = bot_is_past(bot, choice.ready_tick);
    if (loaded && !driver->laid) {
        driver->aim_error = random_error(bot->random, bot_aim_error(bot));
        driver->range_error = random_error(bot->random, 2.0f * bot_aim_error(bot));
    }
    driver->laid = loaded;

    /* Against armour only a direct hit counts, so the shell is left to fly on past it. */
    float overshoot =
        world_profile(bot->world, enemy)->is_armour ? 1.2f : 1.0f + driver->range_error;
    intent.aim = vec2_bearing(bot->self->position, mark) + driver->aim_error;
    intent.aim_range_m = vec2_distance(bot->self->position, mark) * overshoot;
    intent.weapon = choice.weapon;
    if (!weapon_nearly_reaches(bot, &choice, enemy))
        return intent;
    intent.fire = bot_has_reacted(bot);
    bot->request->state = STATE_ATTACK;
    return intent;
}

static bool keeps_course(const Bot *bot)
{
    return bot->self->state != STATE_PARKED &&
           !world_is_turn_of(bot->world, entity_slot(bot->self->id), STEER_EVERY_TICKS) &&
           vec2_length(bot->self->velocity) * STEER_EVERY_TICKS * TICK_S < STEER_EVERY_M;
}

Intent driver_think(Driver *driver, const Bot *bot)
{
    if (!keeps_course(bot)) {
        driver->objective = bot_objective(bot, &driver->progress, WAYPOINT_M);
        driver->course = steer(driver, bot, &driver->objective);
        driver->state = bot->request->state;
    }
    bot->request->state = driver->state;
    Intent intent = driver->course;
    intent.aim = bot->self->turret;
    if (weapon_throw_smoke(bot, &intent))
        return intent;
    const Entity *enemy = bot_enemy(bot);
    if (enemy)
        return engage(driver, bot, intent, enemy);
    if (driver->doctrine.reason == REASON_UNSEEN_FIRE)
        intent.aim = vec2_angle(bot_wound(bot)->direction);
    else if (driver->objective.exists)
        intent.aim = vec2_bearing(bot->self->position, driver->objective.position);
    return intent;
}
