#include "world.h"

#include "roster.h"

/* A prime larger than any zone, so that stepping by it visits every cell once, well scattered. */
#define SCATTER_STRIDE 16777259

#define BASE_SEARCH_M 128.0f

static void take_arrays(World *world, Arena *arena)
{
    const MatchDef *def = world->def;
    int crates = world->crate_end - world->unit_end;
    world->terrain.cells = arena_take(arena, terrain_cell_count(&def->terrain), 1);
    world->near_low_cover = arena_take(
        arena, world_block_at(world, def->terrain.width, def->terrain.height) + 1, sizeof(bool));
    world->entities = arena_take(arena, world->slot_end, sizeof(Entity));
    world->slots = arena_take(arena, world->slot_end, sizeof(Slot));
    world->intents = arena_take(arena, world->slot_end, sizeof(Intent));
    world->goals = arena_take(arena, world->slot_end, sizeof(Goal));
    world->gear = arena_take(arena, world->unit_end, sizeof(Gear));
    world->suppressions = arena_take(arena, world->unit_end, sizeof(Suppression));
    world->wounds = arena_take(arena, world->crate_end, sizeof(Wound));
    world->projectiles = arena_take(arena, world->slot_end - world->crate_end, sizeof(Projectile));
    world->opened_cells = arena_take(arena, crates, sizeof(int32_t));
    world->points = arena_take(arena, world->point_capacity, sizeof(Point));
    world->point_zones = arena_take(arena, world->point_capacity, sizeof(Zone));
    world->base_zones = arena_take(arena, def->base_count, sizeof(Zone));
    world->teams = arena_take(arena, world->team_count, sizeof(Team));
    world->events = arena_take(arena, world->event_capacity, sizeof(Event));
    for (int i = 0; i < HISTORY_TICKS; i++)
        world->history[i] = arena_take(arena, world->unit_end, sizeof(Vec2));

    slot_set_init(&world->handling, arena, world->unit_end);
    slot_set_init(&world->using_seats, arena, world->unit_end);
    slot_set_init(&world->wounded, arena, world->slot_end);
    slot_set_init(&world->fallen, arena, world->slot_end);
    slot_set_init(&world->in_flight, arena, world->slot_end);

    Rect bounds = terrain_bounds(&def->terrain);
    crowd_init(&world->crowd, arena, world->rules, &world->hulls, world->unit_end, bounds);
    grid_init(&world->hulls, arena, world->unit_end - world->soldier_end, 16.0f, bounds);
    grid_init(&world->camps[CAMP_RED], arena, world->unit_end, 16.0f, bounds);
    grid_init(&world->camps[CAMP_BLUE], arena, world->unit_end, 16.0f, bounds);
    grid_init(&world->crates, arena, crates, 8.0f, bounds);
    grid_init(&world->smoke, arena, world->slot_end - world->crate_end, 32.0f, bounds);
    grid_init(&world->point_grid, arena, world->point_capacity, 64.0f, bounds);
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT; camp++) {
        grid_init(&world->bases[camp], arena, def->base_count, BASE_SEARCH_M, bounds);
        world->listed_ends[camp] = arena_take(arena, parts_count(world->unit_end), sizeof(int));
    }
}

static void index_bases(World *world)
{
    for (const BaseDef *base = world->def->bases; base < world->def->bases + world->def->base_count;
         base++)
        grid_add(&world->bases[base->camp], (GridEntry){base->position});
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT; camp++)
        grid_sort(&world->bases[camp]);
}

Vec2 world_nearest_base(const World *world, Camp camp, Vec2 place)
{
    if (world->bases[camp].count == 0)
        return place;
    const GridEntry *nearest = NULL;
    for (int reach = 1; !nearest; reach *= 2) {
        GridQuery query = grid_near(&world->bases[camp], place, (float)reach * BASE_SEARCH_M);
        for (const GridEntry *base = grid_next(&query); base; base = grid_next(&query)) {
            nearest = base;
            query.radius_squared = vec2_distance_squared(base->position, place);
        }
    }
    return nearest->position;
}

float world_depth(const World *world, Camp camp, Vec2 place)
{
    if (world->bases[camp_opponent(camp)].count == 0)
        return 0.0f;
    float own_m = 1.0f + vec2_distance(place, world_nearest_base(world, camp, place));
    float enemy_m =
        1.0f + vec2_distance(place, world_nearest_base(world, camp_opponent(camp), place));
    return own_m / (own_m + enemy_m);
}

bool world_init(World *world, Arena *arena, const MatchDef *def, uint64_t seed)
{
    *world = (World){.def = def,
                     .rules = &def->rules,
                     .terrain = def->terrain,
                     .random = random_from_seed(seed),
                     .point_capacity = def->point_count + (def->is_editable ? SPARE_POINTS : 0),
                     .keeps_tickets = true};
    world->salt = random_next(&world->random);
    roster_count(world);
    world->event_capacity = world->unit_end + world->point_capacity + 2 * world->team_count + 256;

    take_arrays(world, arena);
    profiles_init(&world->profiles, arena, world->rules);
    if (arena->exhausted || !bit_grid_init(&world->opaque, &world->terrain))
        return false;

    for (int cell = 0; cell < terrain_cell_count(&def->terrain); cell++)
        if (def->terrain.cells[cell] != GROUND_OPEN)
            world_set_ground(world, cell, (Ground)def->terrain.cells[cell]);
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT; camp++)
        world->tickets[camp] = def->rules.camps[camp].tickets;
    roster_assign(world);
    index_bases(world);
    return true;
}

void world_free(World *world)
{
    bit_grid_free(&world->opaque);
}

static void note_low_cover(World *world, int x, int y)
{
    const Terrain *terrain = &world->terrain;
    int reach = int_floor(world->rules->cover.reach_m / terrain->cell_m) + 2;
    for (int row = int_max(y - reach, 0); row <= int_min(y + reach, terrain->height - 1); row++)
        for (int column = int_max(x - reach, 0); column <= int_min(x + reach, terrain->width - 1);
             column++)
            world->near_low_cover[world_block_at(world, column, row)] = true;
}

void world_set_ground(World *world, int cell, Ground ground)
{
    world->terrain.cells[cell] = (uint8_t)ground;
    bit_grid_set(&world->opaque, cell, ground_is_opaque(ground));
    if (ground == GROUND_LOW_CRATE)
        note_low_cover(world, cell % world->terrain.width, cell / world->terrain.width);
}

void world_list_units(World *world, Part part)
{
    bool begins_part = part.first % PART_SLOTS == 0;
    int ends[CAMP_COUNT];
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT; camp++)
        ends[camp] = begins_part ? part.first : world->listed_ends[camp][part.index];
    for (int slot = part.first; slot < part.end; slot++) {
        const Entity *unit = &world->entities[slot];
        Vec2 place = CROWD_NOWHERE;
        if (unit->id != NO_ENTITY && (unit->kind != KIND_SOLDIER || unit->seat == NO_ENTITY)) {
            grid_put(&world->camps[unit->camp], ends[unit->camp]++, world_entry_of(world, unit));
            place = kind_is_person(unit->kind) && entity_is_alive(unit) ? unit->position : place;
        }
        world->crowd.places[slot] = place;
    }
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT; camp++)
        world->listed_ends[camp][part.index] = ends[camp];
}

static void list_part(void *world, Part part)
{
    world_list_units(world, part);
}

static void sort_camp(void *context, int camp)
{
    World *world = context;
    grid_sort_runs(&world->camps[camp], world->listed_ends[camp], parts_count(world->unit_end),
                   PART_SLOTS);
}

static void refill_grids(World *world)
{
    parallel_for(world->threads, sort_camp, world, CAMP_COUNT);
    grid_clear(&world->hulls);
    for (const Entity *unit = world->entities + world->soldier_end;
         unit < world->entities + world->unit_end; unit++)
        if (unit->id != NO_ENTITY && kind_is_vehicle(unit->kind) && !entity_is_airborne(unit))
            grid_add(&world->hulls, world_entry_of(world, unit));
    grid_sort(&world->hulls);
}

void world_index(World *world)
{
    refill_grids(world);
    world->crowd_is_stale = true;
}

void world_update_crowd(World *world)
{
    if (world->crowd_is_stale)
        crowd_update(&world->crowd, world->tick - 1);
    world->crowd_is_stale = false;
}

void world_index_afresh(World *world)
{
    world->index_is_stale = world->crowd_is_stale = false;
    parallel_for_parts(world->threads, list_part, world, world->unit_end);
    refill_grids(world);
    crowd_list_pairs(&world->crowd);
}

void world_arm(const World *world, Entity *unit)
{
    const WeaponList *weapons = &world_type(world, unit)->weapons;
    for (int i = 0; i < weapons->count; i++) {
        const WeaponDef *weapon = &world->rules->weapons[weapons->items[i]];
        unit->ammo[i] =
            DELIVERIES[weapon->delivery].counted ? (uint8_t)weapon->carried : AMMO_UNLIMITED;
    }
}

Entity *world_spawn(World *world, int slot, int type, Camp camp, Vec2 position)
{
    Slot *record = &world->slots[slot];
    Entity *entity = &world->entities[slot];
    *entity = (Entity){
        .id = record->generation << ENTITY_SLOT_BITS | (uint32_t)slot,
        .type = (uint8_t)type,
        .camp = (uint8_t)camp,
        .position = position,
        .team = NO_TEAM,
    };
    if (type != NO_TYPE) {
        entity->kind = (uint8_t)world_type(world, entity)->kind;
        entity->hp = world_type(world, entity)->hp;
        entity->weapon = world_profile(world, entity)->main_weapon;
        world_arm(world, entity);
    }
    record->generation = (record->generation + 1) % ENTITY_GENERATIONS;
    record->vanish_tick = NEVER;
    record->return_tick = NEVER;
    world->intents[slot] = (Intent){0};
    world->goals[slot] = (Goal){0};
    if (slot < world->unit_end) {
        world->crowd.types[slot] = (uint8_t)type;
        world->gear[slot] = (Gear){0};
        world->suppressions[slot] = (Suppression){0};
        world->wounds[slot] = (Wound){0};
        world_place(world, entity, position);
    }
    return entity;
}

void world_place(World *world, Entity *unit, Vec2 position)
{
    unit->position = position;
    for (int i = 0; i < HISTORY_TICKS && world->player_count > 0; i++)
        world->history[i][world_slot_of(world, unit)] = position;
}

Vec2 zone_take_place(Zone *zone, const Terrain *terrain)
{
    zone->cursor = (zone->cursor + SCATTER_STRIDE) % zone->count;
    return terrain_centre_of(terrain, zone->cells[zone->cursor]);
}

void world_emit(World *world, Event event)
{
    if (world->event_count == world->event_capacity)
        world->counts.pool_overflows++;
    else
        world->events[world->event_count++] = event;
}
