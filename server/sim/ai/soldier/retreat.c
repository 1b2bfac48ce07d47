#include "soldier.h"

#include "shelter.h"

#define BADLY_HURT_SHARE 0.5f

/* Nearer than this, an enemy would just follow it round the corner. */
#define CORNERED_M 8.0f

/* It runs only as far as it can hope to get alive. */
#define SHELTER_M 4.0f

#define SEARCH_EVERY_S 0.4f
#define STILL_SEARCH_EVERY_S 1.2f
#define RETREAT_S 2.5f
#define REST_S 3.0f

static bool breaks_off(Soldier *soldier, const Bot *bot)
{
    const Contact *target = senses_recall(bot->senses, bot->world);
    if (bot_health(bot) > BADLY_HURT_SHARE || !bot_has_tactics(bot) || !target ||
        !bot_is_past(bot, soldier->next_retreat_tick) || !world_can_heal(bot->world, bot->self) ||
        entity_is_airborne(&bot->world->entities[entity_slot(target->enemy)]) ||
        vec2_within(bot->self->position, target->position, CORNERED_M))
        return false;
    soldier->shelter.is_found =
        shelter_find(bot, target->position, SHELTER_M, &soldier->shelter.place);
    float again_s = entity_is_moving(bot->self) ? SEARCH_EVERY_S : STILL_SEARCH_EVERY_S;
    soldier->next_retreat_tick =
        bot_after(bot, soldier->shelter.is_found ? RETREAT_S + REST_S : again_s);
    soldier->retreat_until_tick = soldier->shelter.is_found ? bot_after(bot, RETREAT_S) : 0;
    return soldier->shelter.is_found;
}

bool soldier_retreat(Soldier *soldier, const Bot *bot, Intent *intent)
{
    if (bot_is_past(bot, soldier->retreat_until_tick) && !breaks_off(soldier, bot))
        return false;
    const Entity *enemy = bot_enemy(bot);
    if (!enemy && vec2_within(bot->self->position, soldier->shelter.place, 0.5f) &&
        soldier_heal(soldier, bot, intent))
        return true;

    /* It keeps its goal: hiding is no excuse for never getting there. */
    *intent = intent_face(bot->self->position, bot->senses->last_enemy.position);
    intent->move = shelter_dash(bot, soldier->shelter.place);
    if (enemy)
        *intent = soldier_fire(bot, *intent, enemy);
    bot->request->state = STATE_EVADE;
    soldier_explain(bot, REASON_WOUNDED);
    return true;
}
