#include "driver.h"

#include "weapon_choice.h"

#define WAYPOINT_M 6.0f

/* It stops this far into a point, and starts again only when it has been pushed to the rim. */
#define STOP_SHARE 0.65f

/* A vehicle whose turn at full speed is wider than this would overshoot every corner of an alley.
 * So while it is off course, it slows until it can turn tightly. */
#define WIDE_TURN_M 6.0f
#define TIGHT_TURN_M 2.0f
#define OFF_COURSE 0.5f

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
    if (carrier_waits(&driver->carrier, bot, objective))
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

static Intent engage(Driver *driver, const Bot *bot, Intent intent, const Entity *enemy)
{
    const SkillDef *skill = bot_skill(bot);
    Choice choice = weapon_choose(bot, enemy);
    Vec2 mark = weapon_mark(bot, &choice, enemy);
    bool loaded = bot_is_past(bot, choice.ready_tick);
    if (loaded && !driver->laid) {
        driver->aim_error =
            random_error(&bot->world->random, radians_from_degrees(skill->aim_error_deg));
        driver->range_error =
            random_error(&bot->world->random, 2.0f * radians_from_degrees(skill->aim_error_deg));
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
    bot->self->state = STATE_ATTACK;
    return intent;
}

Intent driver_think(Driver *driver, const Bot *bot)
{
    Objective objective = bot_objective(bot, &driver->progress, WAYPOINT_M);
    Intent intent = {.move = drive(driver, bot, &objective), .aim = bot->self->turret};
    if (weapon_throw_smoke(bot, &intent))
        return intent;
    const Entity *enemy = bot_enemy(bot);
    if (enemy)
        return engage(driver, bot, intent, enemy);
    if (objective.exists)
        intent.aim = vec2_bearing(bot->self->position, objective.position);
    return intent;
}
