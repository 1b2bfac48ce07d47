#include "doctrine.h"

#include "carrier.h"
#include "patience.h"
#include "weapon_choice.h"

#define DECIDE_EVERY_S 0.4f
#define KNOWN_S 2.0f

/* It backs away from anyone this near, and drives no nearer than this share of its reach. */
#define TOO_CLOSE_M 16.0f
#define STAND_OFF_SHARE 0.6f
#define BACK_AWAY_S 1.5f

/* It is outmatched when those who can reach it could take this share of its health in one go. */
#define OUTMATCHED_SHARE 0.9f
#define REACH_MARGIN_M 2.5f

/* It drives this far toward, or away from, fire that it cannot see the source of. */
#define UNSEEN_FIRE_S 0.5f
#define ANSWER_M 14.0f
#define ANSWER_S 4.0f
#define HURT_SHARE 0.4f

/* Infantry within the first is company, and it drives back to infantry within the second. */
#define COMPANY_M 9.0f
#define FETCH_M 45.0f

/* It wants company only this near a known enemy, and it does not wait for ever. */
#define FRONT_M 60.0f
#define WAIT_S 14.0f
#define WAIT_REST_S 5.0f

#define HUNT_M 150.0f
#define HUNT_S 40.0f

static bool choose(Doctrine *doctrine, const Bot *bot, Manoeuvre manoeuvre, Vec2 place,
                   Reason reason, float seconds)
{
    doctrine->manoeuvre = manoeuvre;
    doctrine->place = place;
    doctrine->reason = reason;
    doctrine->until_tick = bot_after(bot, seconds);
    return true;
}

/* The enemies that the camp has just seen round the vehicle. */
typedef struct Survey {
    float volley;       /* the damage to expect from those who can reach it */
    float next_volley;  /* and from those who could if it drove on a little */
    Vec2 volley_centre; /* where they are, weighed by that */
    const Contact *nearest;
    float nearest_m;
} Survey;

/* Who carries a launcher cannot be told from afar, so each counts for its type's share. */
static void count_enemy(Survey *survey, const Bot *bot, const Contact *contact, const TypeDef *type)
{
    float distance_m = vec2_distance(contact->position, bot->self->position);
    for (int i = 0; i < type->weapons.count; i++) {
        const WeaponDef *weapon = &bot->rules->weapons[type->weapons.items[i]];
        bool is_shared = type->kind == KIND_SOLDIER && weapon->delivery == DELIVERY_MISSILE;
        float harm = weapon_harm(weapon, bot->type, false, distance_m) *
                     (is_shared ? type->launcher_share : 1.0f);
        if (harm == 0.0f || distance_m > weapon->range_m + 2.0f * REACH_MARGIN_M)
            continue;
        survey->volley += distance_m <= weapon->range_m + REACH_MARGIN_M ? harm : 0.0f;
        survey->next_volley += harm;
        survey->volley_centre =
            vec2_lerp(survey->volley_centre, contact->position, harm / survey->next_volley);
    }
    if (distance_m < survey->nearest_m) {
        survey->nearest = contact;
        survey->nearest_m = distance_m;
    }
}

static Survey survey_enemies(const Bot *bot)
{
    Survey survey = {.nearest_m = INFINITY};
    const Grid *alarms = &bot->alarms->raised[bot->self->camp];
    GridQuery query = grid_near(alarms, bot->self->position, FRONT_M);
    for (IndexBatch near, fresh; grid_next_batch(&query, &near);) {
        fresh.count = 0;
        for (int i = 0; i < near.count; i++)
            index_batch_offer(
                &fresh, near.kept[i],
                bot_is_recent(bot, bot->alarms->contacts[alarms->entries[near.kept[i]].slot].tick,
                              KNOWN_S));
        for (int i = 0; i < fresh.count; i++) {
            const GridEntry *entry = &alarms->entries[fresh.kept[i]];
            count_enemy(&survey, bot, &bot->alarms->contacts[entry->slot],
                        &bot->rules->types[entry->type]);
        }
    }
    return survey;
}

static const GridEntry *nearest_infantry(const Bot *bot)
{
    const GridEntry *nearest = NULL;
    GridQuery query = grid_near(&bot->world->camps[bot->self->camp], bot->self->position, FETCH_M);
    for (const GridEntry *entry = grid_next(&query); entry; entry = grid_next(&query)) {
        if (entry->active && entry->slot < bot->world->soldier_end) {
            nearest = entry;
            query.radius_squared = vec2_distance_squared(entry->position, bot->self->position);
        }
    }
    return nearest;
}

static bool backs_away(Doctrine *doctrine, const Bot *bot, const Survey *survey)
{
    if (survey->nearest && survey->nearest_m < TOO_CLOSE_M)
        return choose(doctrine, bot, MANOEUVRE_BACK_AWAY, survey->nearest->position,
                      REASON_TOO_CLOSE, BACK_AWAY_S);
    bool is_in_fight =
        bot->self->enemy_in_sight || bot_is_recent(bot, bot_wound(bot)->tick, KNOWN_S);
    return is_in_fight && survey->volley >= OUTMATCHED_SHARE * (float)bot->self->hp &&
           choose(doctrine, bot, MANOEUVRE_BACK_AWAY, survey->volley_centre, REASON_OUTMATCHED,
                  DECIDE_EVERY_S);
}

static bool answers_unseen_fire(Doctrine *doctrine, const Bot *bot)
{
    const Wound *wound = bot_wound(bot);
    if (!bot_is_recent(bot, wound->tick, UNSEEN_FIRE_S) || bot->self->enemy_in_sight ||
        type_flies(&bot->rules->types[wound->attacker.type]))
        return false;
    bool is_bold = bot_health(bot) > HURT_SHARE && bot->profile->harms;
    return choose(doctrine, bot, is_bold ? MANOEUVRE_GO : MANOEUVRE_BACK_AWAY,
                  vec2_mul_add(bot->self->position, wound->direction, ANSWER_M), REASON_UNSEEN_FIRE,
                  ANSWER_S);
}

void doctrine_give_up_hunt(Doctrine *doctrine, const Bot *bot)
{
    doctrine->next_hunt_tick = bot_after(bot, 2.0f * HUNT_S);
}

static bool hunts(Doctrine *doctrine, const Bot *bot)
{
    const Menace *menace = bot->profile->pierces && bot_health(bot) > HURT_SHARE
                               ? menaces_nearest_armour(bot->menaces, bot->self, HUNT_M)
                               : NULL;
    if (!menace || !bot_is_past(bot, doctrine->next_hunt_tick)) {
        doctrine->hunt_since_tick = 0;
        return false;
    }
    if (doctrine->hunt_since_tick == 0 || bot->self->state == STATE_ATTACK)
        doctrine->hunt_since_tick = bot->world->tick;
    if (!bot_is_recent(bot, doctrine->hunt_since_tick, HUNT_S))
        doctrine_give_up_hunt(doctrine, bot);
    return bot->senses->enemy != menace->enemy &&
           !vec2_within(menace->position, bot->self->position, TOO_CLOSE_M) &&
           choose(doctrine, bot, MANOEUVRE_GO, menace->position, REASON_HUNT, DECIDE_EVERY_S);
}

static bool keeps_near_infantry(Doctrine *doctrine, const Bot *bot, const Objective *objective,
                                const Survey *survey)
{
    bool is_fighting = bot->self->state == STATE_ATTACK;
    bool is_at_front = survey->nearest || is_fighting;
    const GridEntry *mate = bot->profile->is_armour && is_at_front ? nearest_infantry(bot) : NULL;
    if (!mate || vec2_within(mate->position, bot->self->position, COMPANY_M) ||
        (!is_fighting && !bot_is_past(bot, doctrine->next_wait_tick)))
        return false;
    if (doctrine->wait_since_tick == 0 || is_fighting)
        doctrine->wait_since_tick = bot->world->tick;
    if (!bot_is_recent(bot, doctrine->wait_since_tick, WAIT_S)) {
        doctrine->wait_since_tick = 0;
        doctrine->next_wait_tick = bot_after(bot, WAIT_REST_S);
        return false;
    }
    bool is_ahead = vec2_distance_squared(mate->position, objective->position) <
                    vec2_distance_squared(bot->self->position, objective->position);
    if (is_ahead && !is_fighting)
        return false;
    return choose(doctrine, bot, is_fighting ? MANOEUVRE_GO : MANOEUVRE_HALT, mate->position,
                  REASON_INFANTRY, DECIDE_EVERY_S);
}

/* An enemy to one side does not stop it, as the turret sees to that one. */
static bool stands_off(Doctrine *doctrine, const Bot *bot, const Survey *survey, Vec2 way)
{
    const Entity *enemy = bot_enemy(bot);
    if (bot->self->passengers > 0 && bot->self->enemy_in_sight &&
        carrier_is_near_enemy(bot->world, bot->alarms, bot->self))
        return choose(doctrine, bot, MANOEUVRE_HALT, bot->self->position, REASON_UNLOAD,
                      DECIDE_EVERY_S);
    if (!enemy || entity_is_airborne(enemy) ||
        vec2_dot(way, vec2_direction(bot->self->position, enemy->position)) <
            0.5f * vec2_length(way))
        return false;
    Choice choice = weapon_choose(bot, enemy);
    float distance_m = vec2_distance(bot->self->position, enemy->position);
    bool is_near_enough = distance_m < STAND_OFF_SHARE * choice.reach_m ||
                          (distance_m < choice.reach_m &&
                           survey->next_volley >= OUTMATCHED_SHARE * (float)bot->self->hp);
    return is_near_enough && choose(doctrine, bot, MANOEUVRE_HALT, bot->self->position,
                                    REASON_STAND_OFF, DECIDE_EVERY_S);
}

static bool is_out_of_patience(Doctrine *doctrine, const Bot *bot, const Objective *objective,
                               bool is_at_end_of_way)
{
    Vec2 position = bot->self->position;
    bool has_arrived = !objective->exists ||
                       (is_at_end_of_way && doctrine->manoeuvre == MANOEUVRE_NONE) ||
                       vec2_within(position, objective->position, objective->radius_m);
    bool is_excused = has_arrived || bot->self->state == STATE_ATTACK;
    /* The walk is not known where no soldier has been, such as behind the base. */
    float distance_m = vec2_distance(position, objective->position);
    if (objective->point != NO_POINT)
        distance_m =
            float_max(distance_m, navigator_point_distance_m(bot->nav, objective->point, position));
    bool is_idle = patience_must_move(&doctrine->idleness, bot->world, bot->self, has_arrived);
    bool is_stalled = patience_runs_out(&doctrine->headway, bot->world, distance_m,
                                        is_excused || objective->fresh);
    return !is_excused && (is_stalled || is_idle);
}

void doctrine_decide(Doctrine *doctrine, const Bot *bot, const Objective *objective, Vec2 way,
                     bool is_at_end_of_way)
{
    bool has_found_shooter = doctrine->reason == REASON_UNSEEN_FIRE &&
                             doctrine->manoeuvre == MANOEUVRE_GO && bot->self->enemy_in_sight;
    if (!bot_is_past(bot, doctrine->until_tick) && !has_found_shooter)
        return;
    if (is_out_of_patience(doctrine, bot, objective, is_at_end_of_way)) {
        choose(doctrine, bot, MANOEUVRE_NONE, bot->self->position, REASON_IMPATIENT,
               DECIDE_EVERY_S);
        return;
    }
    Survey survey = survey_enemies(bot);
    if (backs_away(doctrine, bot, &survey) || answers_unseen_fire(doctrine, bot) ||
        hunts(doctrine, bot) || keeps_near_infantry(doctrine, bot, objective, &survey) ||
        stands_off(doctrine, bot, &survey, way))
        return;
    if (!vec2_is_zero(way) && vec2_length(bot->self->velocity) > 1.0f)
        doctrine->wait_since_tick = 0;
    choose(doctrine, bot, MANOEUVRE_NONE, bot->self->position, REASON_ORDER, DECIDE_EVERY_S);
}
