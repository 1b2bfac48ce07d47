#include "field.h"

#include <jansson.h>

TestSuite(players, .fini = field_end);

static Entity *join(Camp camp, int player)
{
    command((Command){.kind = COMMAND_JOIN, .camp = camp, .player = player});
    return &field.world->entities[field.world->players[player].slot];
}

static void control(Intent intent, float seen_tick)
{
    command(
        (Command){.kind = COMMAND_INTENT, .player = 1, .intent = intent, .seen_tick = seen_tick});
}

static float item(json_t *array, size_t index)
{
    return (float)json_number_value(json_array_get(array, index));
}

static void play_movement_case(const char *rows, json_t *vector)
{
    field_draw(rows);
    field_soldiers(1, 0);
    field.def.rules.types[TYPE_SOLDIER].speed_mps = (float)json_number_value(
        json_object_get(json_object_get(vector, "rules"), "soldier.speed_mps"));
    field_start();
    json_t *start = json_object_get(vector, "start");
    const Entity *me = put(join(CAMP_RED, 1), item(start, 0), item(start, 1), 0);
    for (size_t i = 0; i < json_array_size(json_object_get(vector, "inputs")); i++) {
        json_t *input = json_array_get(json_object_get(vector, "inputs"), i);
        json_t *expected = json_array_get(json_object_get(vector, "expect"), i);
        for (int tick = 0; tick < (int)item(input, 0); tick++)
            control((Intent){.move = {item(input, 1), item(input, 2)},
                             .aim = radians_from_degrees(item(input, 3))},
                    0);
        const float actual[] = {me->position.x, me->position.y, me->drive.x, me->drive.y};
        for (size_t value = 0; value < 4; value++)
            ASSERT_NEAR(actual[value], item(expected, value), 0.005);
        ASSERT_NEAR(degrees_off(me->heading, item(expected, 4)), 0, 0.05);
    }
    field_end();
}

Test(players, move_as_the_published_vectors_say)
{
    json_t *vectors = json_load_file(VECTORS "movement.json", 0, NULL);
    json_t *map = json_object_get(vectors, "map");
    char rows[1024] = "";
    for (size_t i = 0, used = 0; i < json_array_size(map); i++)
        used += snprintf(rows + used, sizeof rows - used, "%s\n",
                         json_string_value(json_array_get(map, i)));
    cr_assert_geq(json_array_size(json_object_get(vectors, "cases")), 7);
    for (size_t i = 0; i < json_array_size(json_object_get(vectors, "cases")); i++)
        play_movement_case(rows, json_array_get(json_object_get(vectors, "cases"), i));
    json_decref(vectors);
}

Test(players, huge_or_non_finite_numbers_gain_nothing)
{
    field_open(100, 10);
    field_soldiers(1, 0);
    field_start();
    const Entity *me = put(join(CAMP_RED, 1), 5, 5, 0);
    control(
        (Intent){
            .move = {3e38f, 0}, .aim = 3e38f, .aim_range_m = 3e38f, .weapon = 200, .fire = true},
        3e38f);
    HOLDS_FOR(speed_of(me) <= 4.001f && me->weapon == WEAPON_RIFLE, 2);
    cr_assert(speed_of(me) > 3.99f && me->shots <= 5);
    control((Intent){.move = {NAN, INFINITY}, .aim = NAN, .aim_range_m = NAN, .fire = true}, NAN);
    run_for(1);
    cr_assert(speed_of(me) == 0 && isfinite(me->heading + me->shot_range_m));
}

/* Fires at where a running enemy was `aimed_ticks` ago, claiming to have seen `claimed_ticks` ago.
 */
static bool hits_a_runner(int aimed_ticks, int claimed_ticks)
{
    field_open(40, 60);
    field_soldiers(1, 1);
    field_start();
    const Entity *me = put(join(CAMP_RED, 1), 5, 20, 0);
    Entity *runner = puppet(put(soldier(CAMP_BLUE, 0), 20, 12, 0));
    puppet_walk(runner, 0, 4);
    control((Intent){0}, 0);
    run_for(2);
    Vec2 seen = runner->position;
    for (int tick = 0; tick < aimed_ticks; tick++)
        step();
    int before = runner->hp;
    control((Intent){.aim = vec2_bearing(me->position, seen), .fire = true},
            (float)field.world->tick - (float)claimed_ticks);
    cr_assert_eq(me->shots, 1);
    bool hit = runner->hp < before;
    field_end();
    return hit;
}

Test(players, a_shot_is_judged_against_what_the_shooter_saw_at_most_200_ms_ago)
{
    cr_assert(hits_a_runner(0, 0) && hits_a_runner(6, 6));
    cr_assert(!hits_a_runner(6, 0), "without rewinding, that shot is behind the runner");
    cr_assert(!hits_a_runner(12, 12));
}

Test(players, take_a_bots_seat_drive_fire_and_get_out)
{
    field_open(80, 40);
    field_soldiers(2, 0);
    field_vehicle(TYPE_TANK, CAMP_RED, 20, 20, 0);
    field_start();
    const Entity *tank = post(TYPE_TANK, 0);
    seat(soldier(CAMP_RED, 0), post(TYPE_TANK, 0));
    const Entity *me = put(join(CAMP_RED, 1), 18, 20, 0);
    control((Intent){.use = true}, 0);
    cr_assert(tank->seat == me->id && tank->player == 1 && soldier(CAMP_RED, 0)->seat == NO_ENTITY);
    control((Intent){.move = {1, 0}, .aim = 0.5f * PI, .aim_range_m = 10, .fire = true}, 0);
    run_for(3);
    cr_assert(tank->position.x > 30 && me->position.x == tank->position.x && tank->shots == 1);
    control((Intent){.use = true}, 0);
    cr_assert(me->seat == NO_ENTITY && tank->state == STATE_PARKED && tank->player == NO_PLAYER);
}

Test(players, a_missile_locks_on_the_enemy_vehicle_nearest_the_aim)
{
    field_open(80, 60);
    field_soldiers(1, 0);
    field.def.rules.types[TYPE_SOLDIER].launcher_share = 1;
    field_vehicle(TYPE_TANK, CAMP_BLUE, 25, 36, 0);
    field_vehicle(TYPE_TANK, CAMP_BLUE, 40, 26, 0);
    field_start();
    put(join(CAMP_RED, 1), 5, 30, 0);
    control((Intent){0}, 0);
    run_for(0.5f);
    control((Intent){.weapon = WEAPON_LAUNCHER, .fire = true}, 0);
    RUN_UNTIL(post(TYPE_TANK, 1)->hp < post(TYPE_TANK, 0)->hp, 2);
}

Test(players, keep_their_soldier_through_death_and_absence_and_a_bot_takes_over_when_they_leave)
{
    field_open(80, 20);
    field_soldiers(2, 0);
    field_point(70, 10, 3, CAMP_NONE);
    field_start();
    Entity *me = join(CAMP_RED, 1);
    order_point(CAMP_RED, 0, ORDER_DEFEND, 0);
    kill_now(me);
    cr_assert_eq(field.world->players[1].deaths, 1);
    RUN_UNTIL(entity_is_alive(me), 20);
    cr_assert_eq(field.world->tick, field.world->players[1].respawn_tick);
    HOLDS_FOR(me->player == 1 && speed_of(me) == 0, 1);

    command((Command){.kind = COMMAND_STEP_AWAY, .player = 1});
    RUN_UNTIL(speed_of(me) > 1, 1);
    cr_assert_neq(join(CAMP_RED, 2), me);
    cr_assert_eq(join(CAMP_RED, 1), me);
    RUN_UNTIL(speed_of(me) == 0, 1);
    command((Command){.kind = COMMAND_LEAVE, .player = 1});
    RUN_UNTIL(speed_of(me) > 1 && me->player == NO_PLAYER, 1);
}

Test(players, a_rewound_shot_hits_a_soldier_who_is_faster_than_any_aircraft)
{
    Rules *rules = &field.def.rules;
    field_open(60, 60);
    field_soldiers(1, 1);
    rules->types[TYPE_AIRCRAFT].speed_mps = rules->types[TYPE_AIRCRAFT].min_speed_mps = 4;
    rules->types[TYPE_SOLDIER].speed_mps = 12;
    rules->weapons[WEAPON_RIFLE].spread_deg = 0;
    field_start();
    join(CAMP_RED, 1);
    control((Intent){0}, 0);
    const Entity *me = put(soldier(CAMP_RED, 0), 10, 30, 0);
    Entity *runner = puppet(put(soldier(CAMP_BLUE, 0), 20, 15, 90));
    puppet_walk(runner, 0, 12);
    RUN_UNTIL(runner->position.y > 29.9f, 3);
    uint32_t seen_tick = field.world->tick;
    float aim = vec2_bearing(me->position, runner->position);
    int hp = runner->hp;
    run_for(MAX_REWIND_TICKS * TICK_S);
    control((Intent){.aim = aim, .weapon = WEAPON_RIFLE, .fire = true}, seen_tick);
    cr_assert_lt(runner->hp, hp);
}

Test(players, a_driver_who_gets_out_climbs_off_the_hull_whichever_tick_it_is)
{
    for (int delay = 0; delay < 6; delay++) {
        field_open(60, 60);
        field_soldiers(1, 0);
        field_vehicle(TYPE_TANK, CAMP_RED, 30, 30, 0);
        field_start();
        join(CAMP_RED, 1);
        const Entity *me = put(soldier(CAMP_RED, 0), 30, 30, 0);
        control((Intent){.use = true}, 0);
        control((Intent){0}, 0);
        run_for(1 + delay * TICK_S);
        cr_assert_eq(me->state, STATE_RIDE);
        control((Intent){.use = true}, 0);
        control((Intent){.move = {1, 0}}, 0);
        HOLDS_FOR(speed_of(me) < field.def.rules.types[TYPE_SOLDIER].climb_speed_mps + 0.01f, 0.3f);
        cr_assert_gt(speed_of(me), 1);
        field_end();
    }
}
