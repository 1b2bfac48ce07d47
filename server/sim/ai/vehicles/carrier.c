#include "carrier.h"

#include "seats.h"

/* A walk is long when it takes more than this, in a straight line. */
#define LONG_WALK_S 15.0f

/* A ride must leave no more than this share of the way to be walked. */
#define WALK_LEFT_SHARE 0.35f

#define UNLOAD_SHORT_M 45.0f
#define UNLOAD_KNOWN_S 3.0f
#define UNLOAD_STRENGTH 2.0f

#define CALL_M 20.0f
#define LOOK_EVERY_TICKS 9
#define REST_S 25.0f

const Point *carrier_destination(const World *world, const Entity *unit)
{
    int point = unit->team == NO_TEAM ? NO_POINT : world->teams[unit->team].order.point;
    return point == NO_POINT ? NULL : &world->points[point];
}

bool carrier_is_badly_hurt(const World *world, const Entity *vehicle)
{
    return 2 * vehicle->hp < world_type(world, vehicle)->hp;
}

bool carrier_is_near_enemy(const World *world, const Alarms *alarms, const Entity *vehicle)
{
    return alarms_strength(alarms, world, vehicle->camp, vehicle->position, UNLOAD_SHORT_M,
                           UNLOAD_KNOWN_S) >= UNLOAD_STRENGTH;
}

bool carrier_suits(const World *world, const Entity *vehicle, const Entity *soldier)
{
    const Point *wanted = carrier_destination(world, soldier);
    const Point *offered = carrier_destination(world, vehicle);
    if (!wanted || carrier_is_badly_hurt(world, vehicle) ||
        world_type(world, vehicle)->speed_mps <= world_type(world, soldier)->speed_mps)
        return false;
    float way_m = vec2_distance(soldier->position, wanted->position) - wanted->radius_m;
    if (way_m < LONG_WALK_S * world_type(world, soldier)->speed_mps)
        return false;
    /* Nobody knows where a player will drive, and one who stops is taken to offer a lift. */
    return vehicle->player != NO_PLAYER ||
           (offered && vec2_within(offered->position, wanted->position, WALK_LEFT_SHARE * way_m));
}

static bool has_takers(const Bot *bot)
{
    const World *world = bot->world;
    GridQuery query = grid_near(&world->camps[bot->self->camp], bot->self->position, CALL_M);
    for (const GridEntry *entry = grid_next(&query); entry; entry = grid_next(&query)) {
        const Entity *mate = &world->entities[entry->slot];
        if (entry->active && mate->kind == KIND_SOLDIER && mate->reservation == NO_ENTITY &&
            !mate->enemy_in_sight && carrier_suits(world, bot->self, mate))
            return true;
    }
    return false;
}

/* Whether the ground lets it come near enough to be worth the ride. */
static bool has_a_way(const Bot *bot, const Objective *objective)
{
    if (type_flies(bot->type))
        return true;
    const Clearance *clearance = navigator_clearance(bot->nav, bot->self);
    return clearance_nearest(clearance, objective->position,
                             clearance_region_at(clearance, bot->self->position),
                             WALK_LEFT_SHARE * vec2_distance(bot->self->position,
                                                             objective->position)) != NO_CELL;
}

bool carrier_waits(Carrier *carrier, const Bot *bot, const Objective *objective)
{
    if (bot->type->seats == 1)
        return false;
    bool waiting = !bot_is_past(bot, carrier->wait_until_tick);
    if ((waiting || bot_is_past(bot, carrier->next_wait_tick)) &&
        world_is_turn_of(bot->world, entity_slot(bot->self->id), LOOK_EVERY_TICKS)) {
        bool worth_it = seats_free_for_passengers(bot->world, bot->self) > 0 &&
                        !bot->self->enemy_in_sight && has_takers(bot);
        if (worth_it && !waiting) {
            *carrier =
                (Carrier){bot_after(bot, CARRIER_WAIT_S), bot_after(bot, CARRIER_WAIT_S + REST_S)};
            worth_it = has_a_way(bot, objective);
        }
        if (!worth_it)
            carrier->wait_until_tick = 0;
        waiting = worth_it;
    }
    if (waiting)
        bot_declare(bot, STATE_BOARD, objective->position, objective->radius_m);
    return waiting;
}
