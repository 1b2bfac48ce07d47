#include "players.h"

#include "seats.h"

/* A newcomer would like to be alive, on foot, out of the fight and well equipped, in that order. */
static int condition(const World *world, int slot)
{
    const Entity *soldier = &world->entities[slot];
    if (!entity_is_alive(soldier))
        return 0;
    if (soldier->seat != NO_ENTITY)
        return 1;
    return 2 + 4 * !soldier->enemy_in_sight + 2 * world->slots[slot].has_launcher +
           (soldier->hp == world_type(world, soldier)->hp);
}

/* Being of the wanted type outweighs any condition. */
static int appeal(const World *world, int slot, int type)
{
    const Entity *soldier = &world->entities[slot];
    int present_type = entity_is_alive(soldier) ? soldier->type : world->slots[slot].type;
    return condition(world, slot) + 16 * (present_type == type);
}

static void hand_over(World *world, int slot, int player)
{
    Entity *soldier = &world->entities[slot];
    world->slots[slot].player = (uint8_t)player;
    if (soldier->id == NO_ENTITY)
        return;
    soldier->player = (uint8_t)player;
    world->goals[slot] = (Goal){0};
    seats_cancel_reservation(world, soldier);
    Entity *vehicle = world_living(world, soldier->seat);
    if (vehicle && vehicle->seat == soldier->id) {
        vehicle->player = (uint8_t)player;
        world->goals[world_slot_of(world, vehicle)] = (Goal){0};
    }
}

static void enrol(World *world, int player, Camp camp, int type)
{
    int best = 0;
    for (int slot = 1; slot < world->soldier_end; slot++) {
        const Slot *record = &world->slots[slot];
        if (!record->kept && world->teams[record->team].camp == camp &&
            (!best || appeal(world, slot, type) > appeal(world, best, type)))
            best = slot;
    }
    if (!best)
        return;
    if (world->player_count++ == 0)
        world->history_since_tick = world->tick;
    world->slots[best].kept = true;
    world->players[player] = (Player){
        .slot = best, .camp = camp, .type = world->slots[best].type, .spawn = SPAWN_AT_FRONT};
}

void players_pick_type(World *world, int player, int type)
{
    Player *record = &world->players[player];
    if (record->slot && rules_soldiers_of_type(world->rules, record->camp, type) > 0)
        record->type = type;
}

void players_join(World *world, int player, Camp camp, int type)
{
    if (!world->players[player].slot)
        enrol(world, player, camp, type);
    int slot = world->players[player].slot;
    if (!slot)
        return;
    world->players[player].respawn_tick = world->slots[slot].return_tick;
    world->player_intents[player] =
        (Intent){.aim = world->entities[slot].heading, .face_aim = true};
    world->player_items[player] = ITEM_NONE;
    players_pick_type(world, player, type);
    hand_over(world, slot, player);
}

void players_step_away(World *world, int player)
{
    if (world->players[player].slot)
        hand_over(world, world->players[player].slot, NO_PLAYER);
}

void players_leave(World *world, int player)
{
    if (!world->players[player].slot)
        return;
    players_step_away(world, player);
    world->slots[world->players[player].slot].kept = false;
    world->players[player] = (Player){0};
    world->player_count--;
}

static float finite_within(float value, float limit)
{
    return isfinite(value) ? float_clamp(value, -limit, limit) : 0.0f;
}

void players_set_intent(World *world, int player, Intent intent, Item item, float seen_tick)
{
    intent.move = vec2_limit(
        (Vec2){finite_within(intent.move.x, 1e9f), finite_within(intent.move.y, 1e9f)}, 1.0f);
    intent.aim = angle_wrap(finite_within(intent.aim, 4.0f * PI));
    intent.aim_range_m = fabsf(finite_within(intent.aim_range_m, 1000.0f));
    intent.face_aim = true;
    intent.seat = intent.seat <= PASSENGER_SEAT ? intent.seat : ANY_SEAT;
    world->player_items[player] = item;
    world->player_intents[player] = intent;
    world->player_seen_ticks[player] = isfinite(seen_tick) ? seen_tick : (float)world->tick;
}

/* The weapon in hand if that looks like `item`, or else the first such that is loaded. */
static uint8_t weapon_like(const World *world, const Entity *soldier, Item item)
{
    const WeaponList *weapons = &world_type(world, soldier)->weapons;
    uint8_t found = NO_WEAPON;
    for (int i = 0; i < weapons->count; i++)
        if (soldier->ammo[i] > 0 &&
            DELIVERIES[world->rules->weapons[weapons->items[i]].delivery].item == item &&
            (found == NO_WEAPON || weapons->items[i] == soldier->weapon))
            found = weapons->items[i];
    return found;
}

static State state_of(const World *world, const Entity *unit, const Intent *intent)
{
    if (intent->fire)
        return entity_item(world->rules, unit) == ITEM_MEDKIT ? STATE_HEAL : STATE_ATTACK;
    return vec2_is_zero(intent->move) ? STATE_HOLD : STATE_ADVANCE;
}

void players_act(World *world)
{
    for (int player = 1; player <= MAX_PLAYERS && world->player_count > 0; player++) {
        Entity *soldier = &world->entities[world->players[player].slot];
        if (!entity_is_alive(soldier) || soldier->player != player)
            continue;
        const Intent *wish = &world->player_intents[player];
        if (entity_is_passenger(world->entities, soldier)) {
            world_set_intent(world, world_slot_of(world, soldier),
                             (Intent){.seat = wish->seat, .use = wish->use});
            continue;
        }
        Entity *unit =
            soldier->seat == NO_ENTITY ? soldier : &world->entities[entity_slot(soldier->seat)];
        Intent intent = *wish;
        if (unit == soldier && intent.weapon == NO_WEAPON)
            intent.weapon = weapon_like(world, soldier, world->player_items[player]);
        intent.move = vec2_scale(intent.move, world_type(world, unit)->speed_mps);
        world_set_intent(world, world_slot_of(world, unit), intent);
        unit->state = (uint8_t)state_of(world, unit, &intent);
    }
}

void players_remember_positions(World *world)
{
    Vec2 *positions = world->history[world->tick % HISTORY_TICKS];
    for (int slot = 1; slot < world->unit_end && world->player_count > 0; slot++)
        positions[slot] = world->entities[slot].position;
}

/* Shots are fired before anyone moves, so the newest positions are those of the tick before. */
Vec2 players_rewind(const World *world, int player, int slot)
{
    uint32_t newest = world->tick - 1;
    if (newest < world->history_since_tick)
        return world->entities[slot].position;
    float max_age = float_min((float)(newest - world->history_since_tick), MAX_REWIND_TICKS);
    float age = float_clamp((float)newest - world->player_seen_ticks[player], 0.0f, max_age);
    uint32_t later = newest - (uint32_t)int_floor(age);
    Vec2 from = world->history[later % HISTORY_TICKS][slot];
    Vec2 to = world->history[(later + HISTORY_TICKS - 1) % HISTORY_TICKS][slot];
    return vec2_lerp(from, to, age - (float)int_floor(age));
}
