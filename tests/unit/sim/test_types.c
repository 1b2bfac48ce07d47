#include "field.h"

TestSuite(types, .fini = field_end);

static TypeDef *add_soldiers(const char *name, Camp camp, int count)
{
    TypeDef *type = field_type(name, TYPE_SOLDIER);
    field.def.rules.camps[camp].soldiers += count;
    field.def.rules.camps[camp].of_type[type_id(type)] = count;
    return type;
}

Test(types, each_team_gets_a_like_mix_and_each_soldier_its_own_numbers)
{
    field_open(200, 40);
    field_soldiers(6, 0);
    field_point(190, 20, 5, CAMP_NONE);
    field.def.rules.camps[CAMP_RED].teams = 3;
    TypeDef *scout = add_soldiers("scout", CAMP_RED, 3);
    scout->speed_mps = 7;
    scout->hp = 60;
    field_start();
    int scouts[3] = {0};
    for (int team = 0; team < 3; team++)
        order_point(CAMP_RED, team, ORDER_ATTACK, 0);
    run_for(12);
    for (int i = 0; i < 9; i++) {
        const Entity *unit = soldier(CAMP_RED, i);
        bool is_scout = unit->type == type_id(scout);
        scouts[unit->team] += is_scout;
        cr_assert(unit->kind == KIND_SOLDIER && unit->hp == (is_scout ? 60 : 100));
        ASSERT_NEAR(speed_of(unit), is_scout ? 7 : 4, 0.5);
    }
    cr_assert(scouts[0] == 1 && scouts[1] == 1 && scouts[2] == 1);
}

Test(types, a_bot_picks_the_weapon_that_suits_the_range_and_the_target)
{
    field_open(120, 20);
    field_soldiers(0, 2);
    TypeDef *sniper = add_soldiers("sniper", CAMP_RED, 1);
    WeaponDef *pistol = field_weapon("pistol", DELIVERY_BULLET);
    WeaponDef *long_rifle = field_weapon("long_rifle", DELIVERY_BULLET);
    pistol->range_m = 15;
    pistol->interval_s = 0.2f;
    long_rifle->range_m = sniper->sight_m = 70;
    long_rifle->interval_s = 2;
    long_rifle->base_damage = 80;
    sniper->weapons = (WeaponList){3, {weapon_id(pistol), weapon_id(long_rifle), WEAPON_LAUNCHER}};
    sniper->launcher_share = 1;
    sniper->hp = 1000000;
    field_vehicle(TYPE_TANK, CAMP_BLUE, 115, 10, 0);
    field_start();
    Entity *tank = post(TYPE_TANK, 0);
    seat(soldier(CAMP_BLUE, 1), tank);
    const Entity *bot = put(soldier(CAMP_RED, 0), 5, 10, 0);
    Entity *enemy = puppet(put(soldier(CAMP_BLUE, 0), 70, 10, 0));
    RUN_UNTIL(bot->weapon == weapon_id(long_rifle) && bot->shots == 1, 1.5f);
    put(enemy, 12, 10, 0);
    RUN_UNTIL(bot->weapon == weapon_id(pistol) && bot->shots == 3, 1.5f);
    put(enemy, 115, 1, 0);
    put(tank, 35, 10, 0);
    RUN_UNTIL(bot->weapon == WEAPON_LAUNCHER && tank->hp < 900, 3);
}

Test(types, a_soldier_with_only_a_weapon_of_contact_runs_at_an_enemy_close_by)
{
    field_open(40, 20);
    field_soldiers(0, 1);
    add_soldiers("brawler", CAMP_RED, 1)->weapons = (WeaponList){1, {WEAPON_STING}};
    field_start();
    put(soldier(CAMP_RED, 0), 5, 10, 0);
    const Entity *enemy = puppet(put(soldier(CAMP_BLUE, 0), 15, 10, 0));
    RUN_UNTIL(enemy->hp == 1000000 - 30, 7);
}

Test(types, rifles_fire_on_a_light_vehicle_and_a_machine_gun_ignores_armour)
{
    field_open(100, 20);
    field_soldiers(2, 1);
    TypeDef *jeep = field_type("jeep", TYPE_TANK);
    jeep->bullet_share = 0.5f;
    jeep->weapons = (WeaponList){1, {WEAPON_RIFLE}};
    field.def.rules.types[TYPE_TANK].weapons.count = 0;
    field_vehicle(TYPE_TANK, CAMP_RED, 10, 10, 0);
    field_vehicle(type_id(jeep), CAMP_BLUE, 40, 10, 180);
    field_start();
    const Entity *vehicle = post(type_id(jeep), 0);
    put(soldier(CAMP_RED, 1), 99, 1, 0);
    seat(soldier(CAMP_RED, 0), post(TYPE_TANK, 0));
    seat(soldier(CAMP_BLUE, 0), post(type_id(jeep), 0));
    HOLDS_FOR(vehicle->shots == 0, 3);
    cr_assert(vehicle->enemy_in_sight);
    const Entity *rifleman = put(soldier(CAMP_RED, 1), 55, 10, 180);
    RUN_UNTIL(vehicle->hp < jeep->hp && rifleman->hp < 100, 6);
}

Test(types, strength_follows_from_health_and_firepower)
{
    field_open(20, 20);
    TypeDef *same = field_type("same", TYPE_TANK);
    TypeDef *heavy = field_type("heavy", TYPE_TANK);
    TypeDef *truck = field_type("truck", TYPE_TANK);
    heavy->hp *= 4;
    truck->weapons.count = 0;
    field_start();
    const Profile *profiles = field.world->profiles.of;
    cr_assert(profiles[TYPE_TANK].strength == 5 && profiles[type_id(same)].strength == 5);
    ASSERT_NEAR(profiles[type_id(heavy)].strength, 10, 0.01);
    cr_assert_lt(profiles[type_id(truck)].strength, 1);
}

Test(types, a_low_crate_stops_walking_but_not_sight_or_bullets_and_can_be_blown_up)
{
    field_draw("########################\n"
               "..........x.............\n"
               "########################\n");
    field_soldiers(1, 1);
    field.def.rules.types[TYPE_CRATE].blocks_sight = false;
    WeaponDef *frag = field_weapon("frag", DELIVERY_THROWN);
    frag->splash_damage = 500;
    field_arm(&field.def.rules.types[TYPE_SOLDIER], frag);
    field_start();
    const Entity *enemy = puppet(put(soldier(CAMP_BLUE, 0), 22, 1.5f, 0));
    const Entity *me = put(join_as(1, CAMP_RED), 5, 1.5f, 0);
    press(1, (Intent){.move = {1, 0}, .fire = true});
    HOLDS_FOR(me->position.x < 10 && post(TYPE_CRATE, 0)->hp == 120, 4);
    cr_assert(me->enemy_in_sight && enemy->hp < 1000000);
    press(1, (Intent){.move = {1, 0}, .weapon = weapon_id(frag), .aim_range_m = 1, .fire = true});
    RUN_UNTIL(me->position.x > 12, 3);
}

Test(types, a_player_picks_a_type_on_joining_and_between_lives)
{
    field_open(40, 20);
    field_soldiers(4, 1);
    int medic = type_id(add_soldiers("medic", CAMP_RED, 1));
    int theirs = type_id(add_soldiers("theirs", CAMP_BLUE, 1));
    field_start();
    Entity *mine[3];
    for (int player = 1; player <= 2; player++) {
        command(
            (Command){.kind = COMMAND_JOIN, .player = player, .picks_type = true, .type = medic});
        mine[player] = &field.world->entities[field.world->players[player].slot];
    }
    cr_assert(mine[1]->type == medic && mine[2]->type == TYPE_SOLDIER,
              "there was one medic to take over");
    const int picks[] = {TYPE_SOLDIER, theirs, TYPE_TANK, -1, 1000};
    for (int i = 0; i < 5; i++)
        command((Command){.kind = COMMAND_PICK_TYPE, .player = 1, .type = picks[i]});
    cr_assert_eq(mine[1]->type, medic);
    kill_now(mine[1]);
    kill_now(mine[2]);
    RUN_UNTIL(entity_is_alive(mine[1]) && entity_is_alive(mine[2]), 20);
    cr_assert(mine[1]->type == TYPE_SOLDIER && mine[2]->type == medic);

    command((Command){.kind = COMMAND_LEAVE, .player = 1});
    kill_now(mine[1]);
    RUN_UNTIL(entity_is_alive(mine[1]), 20);
    cr_assert_eq(mine[1]->type, medic, "a bot returns as what its camp was given");
}

Test(types, a_player_changes_weapon_by_its_row_or_by_what_it_looks_like)
{
    field_open(40, 20);
    TypeDef *grenadier = add_soldiers("grenadier", CAMP_RED, 1);
    int frag = weapon_id(field_weapon("frag", DELIVERY_THROWN));
    grenadier->weapons = (WeaponList){3, {frag, WEAPON_RIFLE, WEAPON_GUARD_RIFLE}};
    field_start();
    const Entity *me = join_as(1, CAMP_RED);
    cr_assert_eq(me->weapon, WEAPON_RIFLE);
    press(1, (Intent){.weapon = WEAPON_GUARD_RIFLE});
    press(1, (Intent){.weapon = WEAPON_CANNON});
    command((Command){.kind = COMMAND_INTENT, .player = 1, .item = ITEM_RIFLE});
    cr_assert_eq(me->weapon, WEAPON_GUARD_RIFLE);
    command((Command){.kind = COMMAND_INTENT, .player = 1, .item = ITEM_LAUNCHER});
    cr_assert(me->weapon == frag && entity_supplies(&field.def.rules, me, ITEM_LAUNCHER) == 2);
}

static void assert_guard_hurts_one_who_stands_off(Delivery delivery, float range_m,
                                                  float distance_m)
{
    field_open(60, 30);
    field_soldiers(0, 1);
    WeaponDef *weapon = field_weapon("short", delivery);
    weapon->range_m = range_m;
    field.def.rules.types[TYPE_GUARD].weapons.count = 0;
    field_arm(&field.def.rules.types[TYPE_GUARD], weapon);
    field_guard(CAMP_RED, &(Vec2){10.5f, 15.5f}, 1);
    field_start();
    put(post(TYPE_GUARD, 0), 10.5f, 15.5f, 0);
    const Entity *enemy = puppet(put(soldier(CAMP_BLUE, 0), 10.5f + distance_m, 15.5f, 180));
    int hp = enemy->hp;
    RUN_UNTIL(enemy->hp < hp, 8);
}

Test(types, a_guard_that_bites_runs_right_up_to_an_enemy)
{
    assert_guard_hurts_one_who_stands_off(DELIVERY_CONTACT, 0.3f, 12);
}

Test(types, a_guard_with_a_short_gun_comes_into_range_before_it_fires)
{
    assert_guard_hurts_one_who_stands_off(DELIVERY_BULLET, 10, 12);
}

Test(types, a_bullet_from_the_air_passes_over_a_wall)
{
    field_open(60, 30);
    field_wall(24, 0, 26, 30);
    field_soldiers(1, 1);
    TypeDef *gunship = field_type("gunship", TYPE_AIRCRAFT);
    gunship->min_speed_mps = 0;
    gunship->weapons = (WeaponList){1, {WEAPON_RIFLE}};
    field_vehicle(type_id(gunship), CAMP_RED, 10.5f, 15.5f, 0);
    field_start();
    Entity *aircraft = post(type_id(gunship), 0);
    seat(soldier(CAMP_RED, 0), aircraft);
    join_as(1, CAMP_RED);
    const Entity *enemy = puppet(put(soldier(CAMP_BLUE, 0), 30, 15.5f, 180));
    int hp = enemy->hp;
    press(1, (Intent){.move = {0.02f, 0}, .aim_range_m = 20, .fire = true});
    RUN_UNTIL(enemy->hp < hp, 6);
    cr_assert_lt(aircraft->position.x, 24);
}

Test(types, a_bot_keeps_a_missile_that_would_burn_out_on_the_way)
{
    field_open(80, 30);
    field_soldiers(1, 1);
    field.def.rules.types[TYPE_SOLDIER].launcher_share = 1;
    field.def.rules.weapons[WEAPON_LAUNCHER].speed_mps = 15;
    field_vehicle(TYPE_TANK, CAMP_BLUE, 50.5f, 15.5f, 0);
    field_start();
    Entity *tank = post(TYPE_TANK, 0);
    seat(soldier(CAMP_BLUE, 0), tank);
    int hp = puppet(tank)->hp;
    Entity *bot = put(soldier(CAMP_RED, 0), 10, 15.5f, 0);
    HOLDS_FOR(*ammo(bot, ITEM_LAUNCHER) == 3, 3);
    put(bot, 25, 15.5f, 0);
    RUN_UNTIL(tank->hp < hp, 5);
}

Test(types, a_fast_vehicle_slows_for_a_sharp_turn_and_then_speeds_up)
{
    field_open(60, 120);
    field_soldiers(1, 0);
    field_point(20.5f, 110.5f, 5, CAMP_NONE);
    field.def.rules.types[TYPE_TANK].speed_mps = 12;
    field_vehicle(TYPE_TANK, CAMP_RED, 20.5f, 10.5f, 0);
    field_start();
    Entity *vehicle = post(TYPE_TANK, 0);
    seat(soldier(CAMP_RED, 0), vehicle);
    order_point(CAMP_RED, 0, ORDER_ATTACK, 0);
    HOLDS_FOR(vehicle->position.x < 22.5f, 4);
    ASSERT_NEAR(speed_of(vehicle), 12, 0.2);
}
