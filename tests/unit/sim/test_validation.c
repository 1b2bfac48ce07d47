#include "field.h"

#include <string.h>

static MatchDef *const def = &field.def;

static void set_up(void)
{
    field_open(40, 20);
    field_wall(30, 0, 31, 5);
    field_soldiers(4, 4);
    field_point(20, 10, 3, CAMP_NONE);
    field_vehicle(TYPE_TANK, CAMP_RED, 10, 10, 0);
    field_guard(CAMP_BLUE, (Vec2[]){{25, 10}, {28, 10}}, 2);
    match_def_add_base(def, (BaseDef){CAMP_RED, {2, 2}});
    match_def_add_base(def, (BaseDef){CAMP_BLUE, {38, 18}});
}

TestSuite(validation, .init = set_up, .fini = field_end);

static void assert_refused(const char *cause)
{
    DefFault fault;
    cr_assert(!match_def_check(def, &fault), "it lacks the fault \"%s\"", cause);
    cr_assert(strstr(fault.message, cause), "\"%s\" does not say \"%s\"", fault.message, cause);
    cr_assert_null(match_create(def, 1));
}

#define ASSERT_REFUSED_WITH(member, value, cause)                                                  \
    do {                                                                                           \
        __typeof__(member) sound = (member);                                                       \
        (member) = (value);                                                                        \
        assert_refused(cause);                                                                     \
        (member) = sound;                                                                          \
    } while (0)

Test(validation, no_match_is_made_from_a_definition_with_a_fault)
{
    ASSERT_REFUSED_WITH(def->posts[0].camp, CAMP_NONE, "neither red nor blue");
    ASSERT_REFUSED_WITH(def->posts[0].type, TYPE_SOLDIER, "can have a post");
    ASSERT_REFUSED_WITH(def->posts[0].type, TYPE_CRATE, "a crate has a camp");
    ASSERT_REFUSED_WITH(def->posts[0].position.x, NAN, "off the map");
    ASSERT_REFUSED_WITH(def->posts[0].heading, NAN, "heading");
    ASSERT_REFUSED_WITH(def->posts[0].area.max.x, 1e30f, "area");
    ASSERT_REFUSED_WITH(def->posts[1].waypoint_count, 0, "no route");
    ASSERT_REFUSED_WITH(def->posts[1].first_waypoint, 1, "do not exist");
    ASSERT_REFUSED_WITH(def->waypoints[1].y, -1, "off the map");
    ASSERT_REFUSED_WITH(def->points[0].radius_m, 4000, "radius");
    ASSERT_REFUSED_WITH(def->points[0].owner, 3, "owner");
    ASSERT_REFUSED_WITH(def->bases[1].camp, CAMP_RED, "no base");
    ASSERT_REFUSED_WITH(def->bases[0].position.x, 30.5f, "in a wall");
    ASSERT_REFUSED_WITH(def->terrain.cells[0], GROUND_CRATE, "a cell");
    ASSERT_REFUSED_WITH(def->terrain.cell_m, 0, "cell_m");
    ASSERT_REFUSED_WITH(def->posts[0].type, BUILT_IN_TYPES, "can have a post");
    ASSERT_REFUSED_WITH(def->rules.type_count, MAX_TYPES + 1, "too many");
    ASSERT_REFUSED_WITH(def->rules.camps[0].skill, SKILL_COUNT, "camps.red.skill");
    ASSERT_REFUSED_WITH(def->rules.match.wave_s, NAN, "match.wave_s");
    ASSERT_REFUSED_WITH(def->rules.types[TYPE_TANK].seats, 0, "tank.seats");
    ASSERT_REFUSED_WITH(def->rules.types[TYPE_TANK].kind, KIND_SHELL, "of no kind");
    ASSERT_REFUSED_WITH(def->rules.types[TYPE_TANK].weapons.items[0], BUILT_IN_WEAPONS,
                        "tank.weapons");
    ASSERT_REFUSED_WITH(def->rules.types[TYPE_TANK].weapons.items[0], WEAPON_MEDKIT,
                        "only a soldier");
    ASSERT_REFUSED_WITH(def->rules.weapons[WEAPON_CANNON].delivery, DELIVERY_COUNT, "no delivery");
    ASSERT_REFUSED_WITH(def->rules.weapons[WEAPON_CANNON].speed_mps, 0, "tank.cannon.speed_mps");
    int added = rules_extend_type(&def->rules, "scout", TYPE_SOLDIER);
    ASSERT_REFUSED_WITH(def->rules.camps[0].of_type[added], 5, "cannot have 5");
    ASSERT_REFUSED_WITH(def->rules.types[added].row.name[0], '<', "name");
    DefFault fault;
    cr_assert(match_def_check(def, &fault), "%s", fault.message);
    field_vehicle(TYPE_CRATE, CAMP_NONE, 2, 2, 0);
    assert_refused("in a crate");
}

static float any_float(Random *random)
{
    static const float ODD[] = {NAN, INFINITY, -INFINITY, 1e30f, -1e30f, 0, 40, 20};
    return random_chance(random, 0.2f) ? ODD[random_below(random, 8)] : random_range(random, 0, 20);
}

static Command any_command(Random *random)
{
    Command any = {.kind = random_between(random, 0, 9)};
    int *numbers[] = {&any.type,
                      &any.player,
                      &any.team,
                      &any.order.point,
                      &any.order.waypoint_count,
                      (int *)&any.camp,
                      (int *)&any.order.kind};
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++)
        *numbers[i] =
            random_chance(random, 0.1f) ? (int)random_next(random) : random_between(random, -1, 4);
    float *floats[] = {&any.intent.move.x,       &any.intent.move.y, &any.intent.aim,
                       &any.intent.aim_range_m,  &any.seen_tick,     &any.order.waypoints[0].x,
                       &any.order.waypoints[0].y};
    for (size_t i = 0; i < sizeof floats / sizeof floats[0]; i++)
        *floats[i] = any_float(random);
    any.item = random_between(random, 0, 5);
    any.intent.weapon = random_below(random, random_chance(random, 0.5f) ? 256 : 8);
    any.intent.seat = random_below(random, 5);
    any.picks_type = random_chance(random, 0.5f);
    any.intent.fire = random_chance(random, 0.5f);
    any.intent.use = random_chance(random, 0.5f);
    any.append = random_chance(random, 0.5f);
    memset(any.order.reason, 'x', sizeof any.order.reason);
    return any;
}

Test(validation, no_command_leaves_a_unit_off_the_map_or_a_team_with_a_broken_order)
{
    Random random = random_from_seed(1);
    field_start();
    const World *world = field.world;
    bool sound = true;
    while (world->tick < 30000 && sound) {
        command(any_command(&random));
        for (int slot = 1; slot < world->slot_end; slot++)
            sound &= rect_contains(terrain_bounds(&def->terrain), world->entities[slot].position);
        for (int team = 0; team < world->team_count; team++) {
            const Order *order = &world->teams[team].order;
            sound &= order->kind < ORDER_KIND_COUNT && order->point < def->point_count &&
                     order->reason[ORDER_REASON_SIZE - 1] == '\0';
        }
    }
    cr_assert(sound, "in tick %u", world->tick);
    cr_assert_gt(world->counts.orders, 0);
}
