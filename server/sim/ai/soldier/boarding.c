#include "soldier.h"

#include "seats.h"

#define BOARDING_PATIENCE_S 25.0f

/* The way to a vehicle may be this many times the radius of the search. */
#define LONGEST_WAY 3.0f

/* A slow soldier gets the time for the longest way, or it would turn back short of the vehicle. */
static float patience_s(const TypeDef *type)
{
    return float_max(BOARDING_PATIENCE_S, LONGEST_WAY * type->board_search_m / type->speed_mps);
}

static const Entity *choose_vehicle(Soldier *soldier, const Bot *bot)
{
    const TypeDef *def = bot->type;
    /* Newcomers look at different moments, or the first team would get every vehicle. */
    if (soldier->next_vehicle_tick == 0)
        soldier->next_vehicle_tick =
            bot_after(bot, random_range(bot->random, 0.0f, def->board_search_s));
    if (bot->request->frees_vehicle)
        return NULL;
    if (bot->self->reservation != NO_ENTITY || !bot_is_past(bot, soldier->next_vehicle_tick))
        return world_living(bot->world, bot->self->reservation);
    soldier->next_vehicle_tick = bot_after(bot, def->board_search_s);
    soldier->board_until_tick = bot_after(bot, patience_s(def));
    const Entity *vehicle = seats_find_unreserved(bot->world, bot->self);
    bot->request->reserves_vehicle = vehicle != NULL;
    return vehicle;
}

/* Frees the vehicle for somebody better placed. */
static void give_up_vehicle(Soldier *soldier, const Bot *bot)
{
    bot->request->reserves_vehicle = false;
    bot->request->frees_vehicle = true;
    soldier->next_vehicle_tick = bot_after(bot, BOARDING_PATIENCE_S);
}

static Intent board(Soldier *soldier, const Bot *bot, const Entity *vehicle)
{
    const TypeDef *def = bot->type;
    bot_declare(bot, STATE_BOARD, vehicle->position,
                def->board_reach_m + world_type(bot->world, vehicle)->radius_m);
    Way way = navigator_to_spot(bot->nav, bot->self, vehicle->position, def->speed_mps,
                                LONGEST_WAY * def->board_search_m);
    if (way.status == WAY_NONE)
        give_up_vehicle(soldier, bot);
    return (Intent){.move = way.move, .use = seats_within_reach(bot->world, bot->self, vehicle)};
}

bool soldier_man_vehicle(Soldier *soldier, const Bot *bot, Intent *intent)
{
    /* Those who obey a player's call stay with the player. */
    if (bot->self->reservation == NO_ENTITY && bot->squad && bot->squad->player != NO_PLAYER)
        return false;
    const Entity *vehicle = choose_vehicle(soldier, bot);
    if (vehicle)
        *intent = board(soldier, bot, vehicle);
    return vehicle != NULL;
}

void soldier_review_reservation(Soldier *soldier, const Bot *bot)
{
    if (bot->self->reservation != NO_ENTITY && bot_is_past(bot, soldier->board_until_tick))
        give_up_vehicle(soldier, bot);
}
