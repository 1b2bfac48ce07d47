#include "soldier.h"

#include "steering.h"
#include "weapon_choice.h"

/* Further off than suits their weapon, soldiers close in by bounds: half move while the others
 * shoot. */
#define BOUND_TICKS (5 * TICKS_PER_SECOND / 2)

/* Nearer than this, turning to run is worse than fighting on. */
#define CORNERED_M 12.0f
#define BADLY_HURT_SHARE 0.35f

#define COVER_SEARCH_M 8.0f
#define COVER_TRIES 10
#define RETREAT_S 2.5f

/* A soldier waits this long for company before it goes on toward a tank regardless. */
#define REGROUP_S 10.0f
#define COMPANY_M 14.0f
#define COMPANY_SIZE 5

/* One who has company counts on it for this long before it looks round again. */
#define COMPANY_S 1.0f

static bool is_hidden_from(const Bot *bot, Vec2 spot, Vec2 threat)
{
    return !world_line_of_sight(bot->world, threat, spot);
}

static bool find_cover(const Bot *bot, Vec2 threat, Vec2 *cover)
{
    const Clearance *clearance = navigator_clearance(bot->nav, bot->self);
    Vec2 position = bot->self->position;
    float nearest_m = is_hidden_from(bot, position, threat) ? 0.0f : INFINITY;
    *cover = position;
    for (int i = 0; i < COVER_TRIES && nearest_m > 0.0f; i++) {
        Vec2 spot = random_in_rect(&bot->world->random, rect_around(position, COVER_SEARCH_M));
        float distance_m = vec2_distance(position, spot);
        if (distance_m < nearest_m && clearance_line_is_clear(clearance, position, spot) &&
            is_hidden_from(bot, spot, threat)) {
            *cover = spot;
            nearest_m = distance_m;
        }
    }
    return nearest_m < INFINITY;
}

/* Enough to take on a tank: a tank of their own, a crowd, or a pair with a launcher. */
static bool has_company(const Bot *bot)
{
    int mates = 0;
    bool launcher = false;
    GridQuery query =
        grid_near(&bot->world->camps[bot->self->camp], bot->self->position, COMPANY_M);
    for (const GridEntry *mate = grid_next(&query); mate; mate = grid_next(&query)) {
        if (!mate->active || mate->airborne)
            continue;
        mates += bot->world->profiles.of[mate->type].is_armour ? COMPANY_SIZE : 1;
        launcher |= world_can_pierce(bot->world, &bot->world->entities[mate->slot]);
        if (mates >= COMPANY_SIZE || (launcher && mates >= 2))
            return true;
    }
    return false;
}

static const Contact *outmatching_tank(Soldier *soldier, const Bot *bot)
{
    if (!bot_is_past(bot, soldier->company_until_tick))
        return NULL;
    const Contact *tank = alarms_find(bot->alarms, bot->world, bot->senses->armour);
    if (!tank || (world_can_pierce(bot->world, bot->self) && bot->senses->enemy == tank->enemy))
        return NULL;
    if (!has_company(bot))
        return tank;
    soldier->company_until_tick = bot_after(bot, COMPANY_S);
    return NULL;
}

static bool should_retreat(const Bot *bot, const Entity *enemy)
{
    return enemy && !entity_is_airborne(enemy) && world_can_heal(bot->world, bot->self) &&
           (float)bot->self->hp <= BADLY_HURT_SHARE * (float)bot->type->hp;
}

static void consider_cover(Soldier *soldier, const Bot *bot, const Entity *enemy,
                           const Contact *tank)
{
    if (!tank && !should_retreat(bot, enemy))
        return;
    Vec2 threat = tank ? tank->position : enemy->position;
    bool found = find_cover(bot, threat, &soldier->cover);
    if (!found && !tank) {
        soldier->next_cover_tick = bot_after(bot, RETREAT_S);
        return;
    }
    if (!found) {
        const Clearance *clearance = navigator_clearance(bot->nav, bot->self);
        Vec2 away = steer_off_walls(clearance, bot->self->position,
                                    steer_flee(bot->self->position, threat, COVER_SEARCH_M));
        soldier->cover = clearance_slide(clearance, bot->self->position, away);
    }
    soldier->waits_for_company = tank != NULL;
    soldier->cover_until_tick = bot_after(bot, tank && found ? REGROUP_S : RETREAT_S);
    soldier->next_cover_tick = bot_after(bot, tank && found ? 3.0f * REGROUP_S : 4.0f * RETREAT_S);
}

bool soldier_take_cover(Soldier *soldier, const Bot *bot, Intent *intent)
{
    const Entity *enemy = bot_enemy(bot);
    bool hiding = !bot_is_past(bot, soldier->cover_until_tick);
    if (!hiding && !bot_is_past(bot, soldier->next_cover_tick))
        return false;
    if (enemy && vec2_within(bot->self->position, enemy->position, CORNERED_M) &&
        kind_is_person(enemy->kind))
        return false;
    const Contact *tank = outmatching_tank(soldier, bot);
    if (!hiding)
        consider_cover(soldier, bot, enemy, tank);
    else if (soldier->waits_for_company && !tank)
        soldier->cover_until_tick = 0;
    bool arrived = vec2_within(bot->self->position, soldier->cover, 0.4f);
    if (bot_is_past(bot, soldier->cover_until_tick) || (arrived && enemy))
        return false;

    /* It keeps its goal: hiding is no excuse for never getting there. */
    bot->self->state = STATE_EVADE;
    *intent = arrived && tank ? intent_face(bot->self->position, tank->position) : (Intent){0};
    if (!arrived)
        intent->move = navigator_to_spot(bot->nav, bot->self, soldier->cover, bot->type->speed_mps,
                                         3.0f * COVER_SEARCH_M)
                           .move;
    return true;
}

static bool is_its_turn_to_move(const Bot *bot)
{
    return (bot->world->tick / BOUND_TICKS + (uint32_t)entity_slot(bot->self->id)) % 2 == 0;
}

Intent soldier_fight(Soldier *soldier, const Bot *bot, const Entity *enemy)
{
    Choice choice = weapon_choose(bot, enemy);
    float distance_m = vec2_distance(bot->self->position, enemy->position);
    bool in_range = distance_m <= choice.reach_m;
    Intent intent = {.weapon = choice.weapon};

    /* A short weapon is worth a dash at an enemy who is close by. */
    if (!in_range && distance_m <= bot->type->detour_m && !entity_is_airborne(enemy)) {
        Way way = navigator_to_spot(bot->nav, bot->self, enemy->position, bot->type->speed_mps,
                                    2.0f * bot->type->detour_m);
        intent.move = way.move;
        if (way.status != WAY_NONE && vec2_within(way.end, enemy->position, choice.reach_m)) {
            bot_declare(bot, STATE_CHASE, enemy->position, bot->type->detour_m);
            return intent;
        }
    }
    if (!in_range || type_is_aircraft(world_type(bot->world, enemy)) ||
        (distance_m > weapon_preferred_range_m(&choice) && is_its_turn_to_move(bot)))
        intent.move = soldier_follow_order(soldier, bot).move;
    if (!in_range)
        return intent;
    bot->self->state = STATE_ATTACK;
    return weapon_fire_at(bot, intent, &choice, enemy);
}
