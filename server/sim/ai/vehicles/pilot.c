#include "pilot.h"

#include "air_targets.h"
#include "flight.h"
#include "steering.h"
#include "view.h"
#include "weapon_choice.h"
#include "weapons.h"

#define MISSILES_PER_RUN 2
#define GO_HOME_BELOW_SHARE 0.25f
#define MAX_EXTEND_S 5.0f

/* Enemies further than this from the team's target are somebody else's. */
#define HUNTING_GROUND_M 60.0f
#define ATTACK_CONE 0.3f

#define CHOOSE_EVERY_TICKS 15

/* It fires at this share of the range. */
#define RELEASE_SHARE 0.65f

/* A place inside the turning circle can never be pointed at, only circled. */
static bool is_inside_turn(const Bot *bot, Vec2 place)
{
    float radius_m = bot->type->turn_radius_m;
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

static int missiles_left(const Bot *bot)
{
    return entity_supplies(bot->rules, bot->self, ITEM_LAUNCHER);
}

bool pilot_is_fit(const Bot *bot)
{
    if (world_is_on_pad(bot->world, bot->self))
        return unit_is_replenished(bot->world, bot->self);
    return (bot->profile->harms == 0 || weapons_loaded(bot->self, bot->profile->harms) != 0) &&
           (float)bot->self->hp > GO_HOME_BELOW_SHARE * (float)bot->type->hp;
}

const Entity *pilot_quarry(const Bot *bot, const Objective *objective)
{
    const Entity *enemy = bot_enemy(bot);
    return enemy && (!objective->stays ||
                     vec2_within(enemy->position, objective->position, HUNTING_GROUND_M))
               ? enemy
               : NULL;
}

static Intent return_to_rearm(const Bot *bot)
{
    const TypeDef *def = bot->type;
    Vec2 pad = bot_post(bot)->position;
    bot_declare(bot, STATE_REARM, pad, def->radius_m);
    if (!entity_is_airborne(bot->self))
        return (Intent){0};
    return (Intent){.move = fly_to(bot, pad, def->speed_mps),
                    .use = bot_gear(bot)->flight_phase == FLIGHT_CRUISING};
}

static void break_off(Pilot *pilot, const Bot *bot)
{
    pilot->extending = true;
    pilot->target = NO_ENTITY;
    pilot->extend_until_tick = bot_after(bot, MAX_EXTEND_S);
}

static Intent attack(Pilot *pilot, const Bot *bot, const Entity *enemy)
{
    const TypeDef *def = bot->type;
    Choice choice = weapon_choose(bot, enemy);
    Vec2 move = fly_to(bot, weapon_mark(bot, &choice, enemy), def->min_speed_mps);
    Intent intent = weapon_fire_at(bot, (Intent){.move = move}, &choice, enemy);
    intent.fire &= vec2_within(bot->self->position, enemy->position, choice.reach_m) &&
                   fabsf(angle_wrap(intent.aim - bot->self->heading)) < ATTACK_CONE;
    if (pilot->missiles_at_run_start - missiles_left(bot) >= MISSILES_PER_RUN) {
        intent.fire = false;
        break_off(pilot, bot);
    }
    bot->request->state = STATE_ATTACK;
    return intent;
}

static bool is_hunted(const Bot *bot, const Entity *enemy)
{
    const Menace *menace = menaces_nearest_armour(bot->menaces, bot->self, INFINITY);
    return menace && menace->enemy == enemy->id && menace_is_settled(menace, bot->world);
}

/* One missile is enough for people, and hunted armour gets all that there is time for. */
static bool has_fired_enough(const Pilot *pilot, const Bot *bot, const Entity *enemy)
{
    int fired = pilot->missiles_at_run_start - missiles_left(bot);
    if (is_hunted(bot, enemy))
        return fired > 0 &&
               vec2_within(bot->self->position, enemy->position, bot->type->turn_radius_m);
    return fired >= (kind_is_vehicle(enemy->kind) ? MISSILES_PER_RUN : 1);
}

/* It closes before it fires, but not for a salvo, nor where the map's edge would turn it first. */
static float release_m(const Bot *bot, const Choice *choice, const Entity *enemy)
{
    Rect clear = rect_inset(terrain_bounds(&bot->world->terrain), bot->type->turn_radius_m);
    bool closes = choice->def->delivery == DELIVERY_MISSILE && !is_hunted(bot, enemy) &&
                  rect_contains(clear, enemy->position);
    return choice->reach_m * (closes ? RELEASE_SHARE : 1.0f);
}

/* It turns in on what its camp has seen, and the attack begins once that is in its own view. */
static Intent make_run(Pilot *pilot, const Bot *bot, const Contact *target)
{
    const Entity *enemy = &bot->world->entities[entity_slot(target->enemy)];
    Vec2 position = bot->self->position;
    float off = fabsf(angle_wrap(vec2_bearing(position, target->position) - bot->self->heading));
    float sight_m = view_range_m(bot->world, bot->type);
    bool is_in_view = off <= 0.5f * radians_from_degrees(bot->rules->senses.cone_deg) &&
                      vec2_within(position, target->position, sight_m);
    /* It slows early for a salvo, to have time for all of it. */
    bool is_slow = is_in_view || (is_hunted(bot, enemy) &&
                                  vec2_within(position, target->position, 2.0f * sight_m));
    Intent intent = {.move = fly_to(bot, target->position,
                                    is_slow ? bot->type->min_speed_mps : bot->type->speed_mps)};
    if (!is_in_view) {
        pilot->blind_tick = bot->world->tick;
        return intent;
    }
    bot->request->state = STATE_ATTACK;
    if (has_fired_enough(pilot, bot, enemy)) {
        pilot->target = NO_ENTITY;
        pilot->missiles_at_run_start = missiles_left(bot);
        return intent;
    }
    if (!entity_is_seen_by(enemy, bot->self->camp, bot->world->tick))
        return intent;
    /* It reacts to its own target, which is seldom the one that its senses put first. */
    Choice choice = weapon_choose(bot, enemy);
    bool fires = bot_is_past(bot, choice.ready_tick) &&
                 !bot_is_recent(bot, pilot->blind_tick, bot_reaction_s(bot)) && off < ATTACK_CONE &&
                 vec2_within(position, enemy->position, release_m(bot, &choice, enemy));
    intent.weapon = choice.weapon;
    return bot_point(bot, intent, weapon_mark(bot, &choice, enemy), fires);
}

static const Contact *choose_target(Pilot *pilot, const Bot *bot, const Objective *objective)
{
    const Contact *target = air_target_find(bot, pilot->target);
    if (target && !is_inside_turn(bot, target->position))
        return target;
    pilot->blind_tick = bot->world->tick;
    if (world_is_turn_of(bot->world, entity_slot(bot->self->id), CHOOSE_EVERY_TICKS))
        pilot->target = air_target_choose(bot, objective);
    return air_target_find(bot, pilot->target);
}

Intent pilot_think(Pilot *pilot, const Bot *bot)
{
    const TypeDef *def = bot->type;
    Objective objective = bot_objective(bot, &pilot->progress, 2.0f * def->turn_radius_m);
    if (!pilot_is_fit(bot) || bot_gear(bot)->flight_phase == FLIGHT_LANDING || !objective.exists)
        return return_to_rearm(bot);

    float distance_m = vec2_distance(bot->self->position, objective.position);
    bot_declare(bot, STATE_ADVANCE, objective.position,
                flight_approach_m(def) + def->turn_radius_m);
    if (pilot->extending || !entity_is_airborne(bot->self) ||
        pilot->missiles_at_run_start < missiles_left(bot)) {
        pilot->missiles_at_run_start = missiles_left(bot);
        pilot->extending &= !bot_is_past(bot, pilot->extend_until_tick);
        return (Intent){.move = fly_on(bot, def->speed_mps)};
    }

    const Contact *target = bot_has_tactics(bot) ? choose_target(pilot, bot, &objective) : NULL;
    if (target)
        return make_run(pilot, bot, target);
    const Entity *enemy = pilot_quarry(bot, &objective);
    if (enemy && (!bot_has_tactics(bot) || entity_is_airborne(enemy)))
        return attack(pilot, bot, enemy);
    const Menace *menace =
        bot_has_tactics(bot) ? menaces_nearest_armour(bot->menaces, bot->self, INFINITY) : NULL;
    if (menace && objective.stays && menace_is_settled(menace, bot->world)) {
        objective.position = menace->position;
        distance_m = vec2_distance(bot->self->position, objective.position);
        bot->world->goals[entity_slot(bot->self->id)].position = objective.position;
    }
    if (objective.stays && distance_m < 0.5f * def->turn_radius_m) {
        break_off(pilot, bot);
        pilot->extend_until_tick = bot_after(bot, 0.5f * MAX_EXTEND_S);
    }
    return (Intent){.move = fly_to(bot, objective.position, def->speed_mps)};
}
