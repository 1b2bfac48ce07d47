#include "field.h"

#include "damage.h"

#include <string.h>

#define PUPPETEER MAX_PLAYERS

Field field;

void field_open(int width, int height)
{
    field = (Field){.def.rules = rules_defaults(), .seed = 1};
    cr_assert(terrain_init(&field.def.terrain, width, height, 1.0f));
    Rules *rules = &field.def.rules;
    rules->daylight.night_s = 0;
    rules->match.time_limit_s = 86400;
    rules->types[TYPE_SOLDIER].launcher_share = 0;
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT; camp++) {
        rules->camps[camp].teams = 1;
        rules->camps[camp].tickets = 100000;
    }
    field_soldiers(0, 0);
}

void field_draw(const char *rows)
{
    int width = (int)strcspn(rows, "\n");
    if (width <= 0)
        abort();
    field_open(width, (int)strlen(rows) / (width + 1));
    Terrain *terrain = &field.def.terrain;
    for (int cell = 0; cell < terrain_cell_count(terrain); cell++) {
        char symbol = rows[cell + cell / width];
        terrain->cells[cell] = symbol == '#'   ? GROUND_WALL
                               : symbol == '~' ? GROUND_WATER
                                               : GROUND_OPEN;
        if (symbol == 'x')
            match_def_add_post(&field.def, (PostDef){.type = TYPE_CRATE,
                                                     .camp = CAMP_NONE,
                                                     .position = terrain_centre_of(terrain, cell)});
    }
}

void field_wall(int left, int top, int right, int bottom)
{
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++)
            field.def.terrain.cells[y * field.def.terrain.width + x] = GROUND_WALL;
}

void field_soldiers(int red, int blue)
{
    field.def.rules.camps[CAMP_RED].soldiers = red;
    field.def.rules.camps[CAMP_BLUE].soldiers = blue;
}

void field_point(float x, float y, float radius_m, Camp owner)
{
    match_def_add_point(&field.def, (PointDef){"Point", {x, y}, radius_m, owner});
}

void field_vehicle(int type, Camp camp, float x, float y, float heading_deg)
{
    match_def_add_post(&field.def,
                       (PostDef){type, camp, {x, y}, radians_from_degrees(heading_deg)});
}

void field_guard(Camp camp, const Vec2 *route, int waypoint_count)
{
    match_def_add_guard(&field.def, TYPE_GUARD, camp, route, waypoint_count);
}

TypeDef *field_type(const char *name, int parent)
{
    TypeDef *type = &field.def.rules.types[rules_extend_type(&field.def.rules, name, parent)];
    type->row.given = UINT64_MAX;
    return type;
}

WeaponDef *field_weapon(const char *name, Delivery delivery)
{
    return &field.def.rules.weapons[rules_add_weapon(&field.def.rules, name, delivery)];
}

void field_arm(TypeDef *type, const WeaponDef *weapon)
{
    type->weapons.items[type->weapons.count++] = (uint8_t)weapon_id(weapon);
}

int type_id(const TypeDef *type)
{
    return (int)(type - field.def.rules.types);
}

int weapon_id(const WeaponDef *weapon)
{
    return (int)(weapon - field.def.rules.weapons);
}

void field_start_with_commanders(void)
{
    if (field.def.base_count == 0) {
        const Terrain *terrain = &field.def.terrain;
        int first = 0;
        int last = terrain_cell_count(terrain) - 1;
        while (terrain->cells[first] != GROUND_OPEN)
            first++;
        while (terrain->cells[last] != GROUND_OPEN)
            last--;
        match_def_add_base(&field.def, (BaseDef){CAMP_RED, terrain_centre_of(terrain, first)});
        match_def_add_base(&field.def, (BaseDef){CAMP_BLUE, terrain_centre_of(terrain, last)});
    }
    rules_inherit(&field.def.rules);
    DefFault fault;
    cr_assert(match_def_check(&field.def, &fault), "%s", fault.message);
    field.match = match_create(&field.def, field.seed);
    cr_assert_not_null(field.match);
    field.world = &field.match->world;
}

void field_start(void)
{
    field_start_with_commanders();
    field.world->commanded_remotely[CAMP_RED] = field.world->commanded_remotely[CAMP_BLUE] = true;
    for (int team = 0; team < field.world->team_count; team++)
        field.world->teams[team].order.kind = ORDER_ROUTE;
}

void field_end(void)
{
    match_destroy(field.match);
    match_def_free(&field.def);
    field = (Field){0};
}

Entity *soldier(Camp camp, int index)
{
    const World *world = field.world;
    for (int slot = 1; slot < world->soldier_end; slot++)
        if (world->teams[world->slots[slot].team].camp == camp && index-- == 0)
            return &world->entities[slot];
    abort();
}

Entity *post(int type, int index)
{
    const World *world = field.world;
    for (int slot = world->soldier_end; slot < world->crate_end; slot++)
        if (world->slots[slot].post->type == type && index-- == 0)
            return &world->entities[slot];
    abort();
}

Entity *put(Entity *unit, float x, float y, float heading_deg)
{
    unit->position = (Vec2){x, y};
    unit->heading = angle_wrap(radians_from_degrees(heading_deg));
    world_index_afresh(field.world);
    return unit;
}

uint8_t *ammo(const Entity *unit, Item item)
{
    const Rules *rules = &field.def.rules;
    const WeaponList *weapons = &rules->types[unit->type].weapons;
    for (int i = 0; i < weapons->count; i++)
        if (DELIVERIES[rules->weapons[weapons->items[i]].delivery].item == item)
            return &field.world->entities[entity_slot(unit->id)].ammo[i];
    abort();
}

Entity *puppet(Entity *unit)
{
    unit->player = PUPPETEER;
    unit->hp = 1000000;
    puppet_walk(unit, 0, 0);
    return unit;
}

void puppet_walk(Entity *unit, float vx, float vy)
{
    world_set_intent(field.world, entity_slot(unit->id),
                     (Intent){.move = {vx, vy}, .aim = unit->heading, .face_aim = true});
}

void puppet_press(const Entity *unit, Button button)
{
    Intent intent = field.world->intents[entity_slot(unit->id)];
    intent.fire |= button == BUTTON_FIRE;
    intent.use |= button == BUTTON_USE;
    world_set_intent(field.world, entity_slot(unit->id), intent);
}

void seat(Entity *driver, Entity *vehicle)
{
    put(driver, vehicle->position.x, vehicle->position.y, 0);
    driver->player = PUPPETEER;
    puppet_press(driver, BUTTON_USE);
    step();
    cr_assert_eq(vehicle->seat, driver->id);
    driver->player = vehicle->player = NO_PLAYER;
}

void kill_now(Entity *unit)
{
    damage_deal(field.world, unit, unit->hp, (Party){0}, WEAPON_RIFLE, unit->position);
    damage_land(field.world);
    world_index_afresh(field.world);
}

void command(Command command)
{
    match_step(field.match, &command, 1);
}

Entity *join_as(int player, Camp camp)
{
    command((Command){.kind = COMMAND_JOIN, .camp = camp, .player = player});
    return &field.world->entities[field.world->players[player].slot];
}

void press(int player, Intent intent)
{
    command((Command){.kind = COMMAND_INTENT,
                      .player = player,
                      .intent = intent,
                      .seen_tick = (float)field.world->tick});
}

void order_point(Camp camp, int team, OrderKind kind, int point)
{
    command((Command){.kind = COMMAND_ORDER,
                      .camp = camp,
                      .team = team,
                      .order = {.kind = kind, .point = point}});
}

void order_route(Camp camp, const Vec2 *waypoints, int count, bool loop, bool append)
{
    Command route = {.kind = COMMAND_ORDER,
                     .camp = camp,
                     .append = append,
                     .order = {.kind = ORDER_ROUTE, .loop = loop, .waypoint_count = count}};
    for (int i = 0; i < count; i++)
        route.order.waypoints[i] = waypoints[i];
    command(route);
}

void step(void)
{
    match_step(field.match, NULL, 0);
}

void run_for(float seconds)
{
    for (uint32_t ticks = ticks_from_seconds(seconds); ticks > 0; ticks--)
        step();
}

float now_s(void)
{
    return (float)field.world->tick * TICK_S;
}

float speed_of(const Entity *unit)
{
    return vec2_length(unit->velocity);
}

float degrees_off(float angle, float degrees)
{
    return fabsf(degrees_from_radians(angle_wrap(angle - radians_from_degrees(degrees))));
}

UnitPlan plan_of(const Entity *unit)
{
    UnitPlan plan = {0};
    match_unit_plan(field.match, unit->id, &plan);
    return plan;
}
