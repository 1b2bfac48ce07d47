#include "soldier.h"

#include "seats.h"
#include "weapon_choice.h"

/* Out of sight and unhurt for this long, a soldier dares to put its weapon down. */
#define CALM_S 1.5f

#define PATIENT_SEARCH_M 8.0f
#define PATIENT_PATIENCE_S 8.0f
#define BOARDING_PATIENCE_S 25.0f

static bool needs_healing(const Bot *bot, const Entity *person)
{
    return (float)person->hp <=
           bot->type->heal_below_share * (float)world_type(bot->world, person)->hp;
}

static bool is_calm(const Bot *bot)
{
    return !bot_is_recent(bot, bot->senses->sighting_tick, CALM_S) &&
           !bot_is_recent(bot, bot->world->wounds[entity_slot(bot->self->id)].tick, CALM_S);
}

/* A hurt mate close by who is not seeing to it alone. */
static EntityId find_patient(const Bot *bot)
{
    GridQuery query =
        grid_near(&bot->world->camps[bot->self->camp], bot->self->position, PATIENT_SEARCH_M);
    for (const GridEntry *entry = grid_next(&query); entry; entry = grid_next(&query)) {
        const Entity *mate = &bot->world->entities[entry->slot];
        bool helpless = !world_can_heal(bot->world, mate) || mate->player != NO_PLAYER;
        if (world_is_on_foot(bot->world, entry) && helpless && needs_healing(bot, mate) &&
            clearance_line_is_clear(navigator_clearance(bot->nav, bot->self), bot->self->position,
                                    mate->position))
            return mate->id;
    }
    return NO_ENTITY;
}

static const Entity *choose_patient(Soldier *soldier, const Bot *bot)
{
    if (!world_can_heal(bot->world, bot->self) || !is_calm(bot))
        return NULL;
    if (needs_healing(bot, bot->self))
        return bot->self;
    if (bot_is_past(bot, soldier->next_patient_tick)) {
        soldier->patient = find_patient(bot);
        soldier->patient_until_tick = bot_after(bot, PATIENT_PATIENCE_S);
        soldier->next_patient_tick =
            bot_after(bot, soldier->patient == NO_ENTITY ? 1.0f : 2.5f * PATIENT_PATIENCE_S);
    }
    const Entity *mate = world_living(bot->world, soldier->patient);
    return mate && mate->seat == NO_ENTITY && needs_healing(bot, mate) &&
                   !bot_is_past(bot, soldier->patient_until_tick)
               ? mate
               : NULL;
}

static Intent heal(const Bot *bot, const Entity *patient)
{
    const TypeDef *def = bot->type;
    uint8_t medkit =
        def->weapons.items[weapons_first(weapons_loaded(bot->self, bot->profile->heals))];
    float reach_m = bot->rules->weapons[medkit].range_m;
    bot_declare(bot, STATE_HEAL, patient->position, reach_m);
    if (vec2_within(bot->self->position, patient->position, 0.9f * reach_m))
        return (Intent){.weapon = medkit, .fire = true};
    Way way = navigator_to_spot(bot->nav, bot->self, patient->position, def->speed_mps,
                                2.0f * PATIENT_SEARCH_M);
    return (Intent){.move = way.move, .weapon = medkit};
}

static const Entity *choose_vehicle(Soldier *soldier, const Bot *bot)
{
    const TypeDef *def = bot->type;
    /* Newcomers look at different moments, or the first team would get every vehicle. */
    if (soldier->next_vehicle_tick == 0)
        soldier->next_vehicle_tick =
            bot_after(bot, random_range(&bot->world->random, 0.0f, def->board_search_s));
    if (bot->self->reservation != NO_ENTITY || !bot_is_past(bot, soldier->next_vehicle_tick))
        return world_living(bot->world, bot->self->reservation);
    soldier->next_vehicle_tick = bot_after(bot, def->board_search_s);
    soldier->board_until_tick = bot_after(bot, BOARDING_PATIENCE_S);
    return seats_reserve_nearest(bot->world, bot->self, def->board_search_m);
}

/* Frees the vehicle for somebody better placed. */
static void give_up_vehicle(Soldier *soldier, const Bot *bot)
{
    seats_cancel_reservation(bot->world, bot->self);
    soldier->next_vehicle_tick = bot_after(bot, BOARDING_PATIENCE_S);
}

static Intent board(Soldier *soldier, const Bot *bot, const Entity *vehicle)
{
    const TypeDef *def = bot->type;
    bot_declare(bot, STATE_BOARD, vehicle->position,
                def->board_reach_m + world_type(bot->world, vehicle)->radius_m);
    Way way = navigator_to_spot(bot->nav, bot->self, vehicle->position, def->speed_mps,
                                3.0f * def->board_search_m);
    if (way.status == WAY_NONE)
        give_up_vehicle(soldier, bot);
    return (Intent){.move = way.move, .use = seats_within_reach(bot->world, bot->self, vehicle)};
}

/* Staying alive outranks shooting, and everything outranks the march. */
static Intent choose_duty(Soldier *soldier, const Bot *bot)
{
    Intent intent = {0};
    if (bot->self->reservation != NO_ENTITY && bot_is_past(bot, soldier->board_until_tick))
        give_up_vehicle(soldier, bot);
    if (soldier_take_cover(soldier, bot, &intent))
        return intent;
    if (bot->profile->smokes && weapon_throw_smoke(bot, &intent))
        return intent;

    const Entity *enemy = bot_enemy(bot);
    if (enemy)
        return soldier_fight(soldier, bot, enemy);

    const Entity *patient = choose_patient(soldier, bot);
    if (patient)
        return heal(bot, patient);

    const Entity *vehicle = choose_vehicle(soldier, bot);
    if (vehicle)
        return board(soldier, bot, vehicle);

    if (bot->world->profiles.has_carriers && soldier_catch_ride(soldier, bot, &intent))
        return intent;
    if (soldier_look_into_lead(soldier, bot, &intent))
        return intent;
    return soldier_follow_order(soldier, bot);
}

Intent soldier_think(Soldier *soldier, const Bot *bot)
{
    Intent intent = choose_duty(soldier, bot);
    if (intent.weapon == NO_WEAPON)
        intent.weapon = bot->profile->main_weapon;
    return intent;
}
