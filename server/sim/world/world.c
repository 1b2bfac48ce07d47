#include "world.h"

static int camp_team_count(const CampDef *camp)
{
    return int_min(camp->teams, camp->soldiers);
}

static void form_teams(World *world, Camp camp)
{
    const MatchDef *def = world->def;
    int base = -1;
    for (int team = world->first_team[camp]; team < world->first_team[camp + 1]; team++) {
        do
            base = (base + 1) % def->base_count;
        while (def->bases[base].camp != camp);
        world->teams[team] = (Team){.camp = camp,
                                    .number = team - world->first_team[camp],
                                    .base = base,
                                    .order.point = NO_POINT};
    }
}

/* Fills a team's slots, and returns the next free one. */
static int enlist(World *world, Camp camp, int number, int slot)
{
    int soldiers = world->rules->camps[camp].soldiers;
    int teams = camp_team_count(&world->rules->camps[camp]);
    if (number >= teams)
        return slot;
    float share = world->rules->soldier.launcher_share;
    int first = (int)((int64_t)soldiers * number / teams);
    int end = (int)((int64_t)soldiers * (number + 1) / teams);
    for (int rank = first; rank < end; rank++, slot++) {
        world->slots[slot].team = (int16_t)(world->first_team[camp] + number);
        world->slots[slot].has_launcher =
            int_round((float)(rank + 1) * share) > int_round((float)rank * share);
    }
    return slot;
}

static int assign_posts(World *world, int slot, bool crates)
{
    for (int i = 0; i < world->def->post_count; i++) {
        const PostDef *post = &world->def->posts[i];
        if ((post->kind == KIND_CRATE) == crates)
            world->slots[slot++] = (Slot){.post = post, .team = NO_TEAM};
    }
    return slot;
}

static void assign_slots(World *world)
{
    int slot = 1;
    for (int number = 0; number < world->team_count; number++) {
        slot = enlist(world, CAMP_RED, number, slot);
        slot = enlist(world, CAMP_BLUE, number, slot);
    }
    slot = assign_posts(world, slot, false);
    assign_posts(world, slot, true);
}

/* How many slots one weapon can keep occupied or resting. */
static int slots_per_weapon(const OrdnanceDef *ordnance, float flight_s)
{
    float held_s = flight_s + (float)(BLAST_TICKS + SLOT_REST_TICKS + 2) * TICK_S;
    return int_floor(held_s / ordnance->interval_s) + 1;
}

static int count_posts(const MatchDef *def, Kind kind)
{
    return match_def_count_posts(def, kind, CAMP_RED) +
           match_def_count_posts(def, kind, CAMP_BLUE) +
           match_def_count_posts(def, kind, CAMP_NONE);
}

static int projectile_pool_size(const MatchDef *def, int soldiers)
{
    const MissileDef *launcher = &def->rules.soldier.launcher;
    const MissileDef *missile = &def->rules.aircraft.missile;
    const OrdnanceDef *cannon = &def->rules.tank.cannon;
    int64_t launchers = int_round((float)soldiers * def->rules.soldier.launcher_share) + CAMP_COUNT;
    int64_t size = launchers * slots_per_weapon(&launcher->ordnance, launcher->lifetime_s) +
                   (int64_t)count_posts(def, KIND_AIRCRAFT) *
                       slots_per_weapon(&missile->ordnance, missile->lifetime_s) +
                   (int64_t)count_posts(def, KIND_TANK) *
                       slots_per_weapon(cannon, cannon->range_m / cannon->speed_mps);
    int64_t room = (1 << ENTITY_SLOT_BITS) - 1 - soldiers - def->post_count;
    return (int)(size < room ? size : room);
}

static void take_arrays(World *world, Arena *arena)
{
    const MatchDef *def = world->def;
    int crates = world->crate_end - world->unit_end;
    world->terrain.cells = arena_take(arena, terrain_cell_count(&def->terrain), 1);
    world->entities = arena_take(arena, world->slot_end, sizeof(Entity));
    world->slots = arena_take(arena, world->slot_end, sizeof(Slot));
    world->intents = arena_take(arena, world->slot_end, sizeof(Intent));
    world->goals = arena_take(arena, world->slot_end, sizeof(Goal));
    world->gear = arena_take(arena, world->unit_end, sizeof(Gear));
    world->wounds = arena_take(arena, world->crate_end, sizeof(Wound));
    world->projectiles = arena_take(arena, world->slot_end - world->crate_end, sizeof(Projectile));
    world->opened_cells = arena_take(arena, crates, sizeof(int32_t));
    world->points = arena_take(arena, def->point_count, sizeof(Point));
    world->point_zones = arena_take(arena, def->point_count, sizeof(Zone));
    world->base_zones = arena_take(arena, def->base_count, sizeof(Zone));
    world->teams = arena_take(arena, world->team_count, sizeof(Team));
    world->events = arena_take(arena, world->event_capacity, sizeof(Event));
    for (int i = 0; i < HISTORY_TICKS; i++)
        world->history[i] = arena_take(arena, world->unit_end, sizeof(Vec2));

    slot_set_init(&world->wounded, arena, world->slot_end);
    slot_set_init(&world->fallen, arena, world->slot_end);
    slot_set_init(&world->in_flight, arena, world->slot_end);

    Rect bounds = terrain_bounds(&def->terrain);
    crowd_init(&world->crowd, arena, world->rules, &world->hulls, world->unit_end, bounds);
    grid_init(&world->hulls, arena, world->unit_end - world->soldier_end, 16.0f, bounds);
    grid_init(&world->camps[CAMP_RED], arena, world->unit_end, 16.0f, bounds);
    grid_init(&world->camps[CAMP_BLUE], arena, world->unit_end, 16.0f, bounds);
    grid_init(&world->crates, arena, crates, 8.0f, bounds);
    grid_init(&world->point_grid, arena, def->point_count, 64.0f, bounds);
}

bool world_init(World *world, Arena *arena, const MatchDef *def, uint64_t seed)
{
    const CampDef *camps = def->rules.camps;
    int soldiers = camps[CAMP_RED].soldiers + camps[CAMP_BLUE].soldiers;
    *world = (World){.def = def,
                     .rules = &def->rules,
                     .terrain = def->terrain,
                     .random = random_from_seed(seed)};
    world->salt = random_next(&world->random);
    world->soldier_end = 1 + soldiers;
    world->crate_end = world->soldier_end + def->post_count;
    world->unit_end = world->crate_end - count_posts(def, KIND_CRATE);
    world->slot_end = world->crate_end + projectile_pool_size(def, soldiers);
    world->first_team[CAMP_BLUE] = camp_team_count(&camps[CAMP_RED]);
    world->team_count = world->first_team[CAMP_BLUE] + camp_team_count(&camps[CAMP_BLUE]);
    world->first_team[CAMP_COUNT] = world->team_count;
    world->event_capacity = world->unit_end + def->point_count + 2 * world->team_count + 256;

    take_arrays(world, arena);
    if (arena->exhausted || !bit_grid_init(&world->opaque, &world->terrain))
        return false;

    for (int cell = 0; cell < terrain_cell_count(&def->terrain); cell++)
        if (def->terrain.cells[cell] != GROUND_OPEN)
            world_set_ground(world, cell, (Ground)def->terrain.cells[cell]);
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT; camp++) {
        world->tickets[camp] = camps[camp].tickets;
        form_teams(world, camp);
    }
    assign_slots(world);
    for (int point = 0; point < def->point_count; point++)
        grid_add(&world->point_grid,
                 (GridEntry){.position = def->points[point].position, .slot = point});
    grid_sort(&world->point_grid);
    return true;
}

void world_free(World *world)
{
    bit_grid_free(&world->opaque);
}

void world_set_ground(World *world, int cell, Ground ground)
{
    world->terrain.cells[cell] = (uint8_t)ground;
    bit_grid_set(&world->opaque, cell, ground_is_opaque(ground));
}

static void refill_grids(World *world)
{
    Grid *grids[] = {&world->hulls, &world->camps[CAMP_RED], &world->camps[CAMP_BLUE]};
    int grid_count = sizeof grids / sizeof grids[0];
    for (int i = 0; i < grid_count; i++)
        grid_clear(grids[i]);

    for (int slot = 1; slot < world->unit_end; slot++) {
        const Entity *unit = &world->entities[slot];
        bool inside_vehicle = unit->kind == KIND_SOLDIER && unit->seat != NO_ENTITY;
        world->crowd.places[slot] = CROWD_NOWHERE;
        if (unit->id == NO_ENTITY || inside_vehicle)
            continue;
        GridEntry entry = {unit->position,
                           slot,
                           unit->kind,
                           entity_is_active(unit),
                           entity_is_airborne(unit),
                           unit->item == ITEM_LAUNCHER};
        grid_add(&world->camps[unit->camp], entry);
        if (kind_is_person(unit->kind) && entry.active)
            world->crowd.places[slot] = unit->position;
        if (kind_is_vehicle(unit->kind) && !entry.airborne)
            grid_add(&world->hulls, entry);
    }

    for (int i = 0; i < grid_count; i++)
        grid_sort(grids[i]);
}

void world_index(World *world)
{
    refill_grids(world);
    crowd_update(&world->crowd, world->tick);
}

void world_index_afresh(World *world)
{
    refill_grids(world);
    crowd_list_pairs(&world->crowd);
}

Entity *world_spawn(World *world, int slot, Kind kind, Camp camp, Vec2 position)
{
    Slot *record = &world->slots[slot];
    Entity *entity = &world->entities[slot];
    *entity = (Entity){
        .id = record->generation << ENTITY_SLOT_BITS | (uint32_t)slot,
        .kind = (uint8_t)kind,
        .camp = (uint8_t)camp,
        .position = position,
        .hp = rules_full_hp(world->rules, kind),
        .team = NO_TEAM,
    };
    record->generation = (record->generation + 1) % ENTITY_GENERATIONS;
    record->vanish_tick = NEVER;
    record->return_tick = NEVER;
    world->intents[slot] = (Intent){0};
    world->goals[slot] = (Goal){0};
    if (slot < world->unit_end) {
        world->gear[slot] = (Gear){0};
        world->wounds[slot] = (Wound){0};
        for (int i = 0; i < HISTORY_TICKS && world->player_count > 0; i++)
            world->history[i][slot] = position;
    }
    return entity;
}

void world_emit(World *world, Event event)
{
    if (world->event_count == world->event_capacity)
        world->counts.pool_overflows++;
    else
        world->events[world->event_count++] = event;
}
