#include "field.h"

TestSuite(soldier, .fini = field_end);

Test(soldier, heals_with_a_medkit_only_out_of_the_enemys_sight)
{
    field_open(60, 10);
    field_soldiers(1, 1);
    field_start();
    Entity *hurt = put(soldier(CAMP_RED, 0), 5, 5, 0);
    Entity *enemy = puppet(put(soldier(CAMP_BLUE, 0), 15, 5, 0));
    run_for(0.3f);
    hurt->hp = 40;
    HOLDS_FOR(hurt->state == STATE_ATTACK && hurt->weapon == WEAPON_RIFLE && hurt->hp == 40, 5);
    kill_now(enemy);
    RUN_UNTIL(hurt->state == STATE_HEAL && hurt->weapon == WEAPON_MEDKIT, 2);
    HOLDS_FOR(hurt->hp == 40, 2.8f);
    RUN_UNTIL(hurt->hp == 90 && hurt->weapon == WEAPON_RIFLE, 0.5f);
    cr_assert_eq(*ammo(hurt, ITEM_MEDKIT), field.def.rules.weapons[WEAPON_MEDKIT].carried - 1);
}

Test(soldier, heals_a_team_mate_that_has_no_medkit)
{
    field_open(20, 10);
    field_soldiers(2, 0);
    field_start();
    const Entity *medic = put(soldier(CAMP_RED, 0), 5, 5, 0);
    Entity *mate = put(soldier(CAMP_RED, 1), 11, 5, 0);
    mate->hp = 30;
    *ammo(mate, ITEM_MEDKIT) = 0;
    RUN_UNTIL(mate->hp == 80, 7);
    cr_assert_eq(*ammo(medic, ITEM_MEDKIT), field.def.rules.weapons[WEAPON_MEDKIT].carried - 1);
}

Test(soldier, holds_a_launcher_for_a_tank_and_its_corpse_keeps_what_it_held)
{
    field_open(100, 10);
    field_soldiers(2, 1);
    field.def.rules.types[TYPE_SOLDIER].launcher_share = 1;
    field_vehicle(TYPE_TANK, CAMP_BLUE, 95, 5, 0);
    field_start();
    seat(soldier(CAMP_BLUE, 0), post(TYPE_TANK, 0));
    puppet(post(TYPE_TANK, 0));
    Entity *gunner = put(soldier(CAMP_RED, 0), 60, 5, 0);
    Entity *medic = put(soldier(CAMP_RED, 1), 2, 5, 180);
    medic->hp = 10;
    cr_assert_eq(gunner->weapon, WEAPON_RIFLE);
    RUN_UNTIL(gunner->weapon == WEAPON_LAUNCHER && medic->weapon == WEAPON_MEDKIT, 1);
    kill_now(gunner);
    kill_now(medic);
    HOLDS_FOR(gunner->state == STATE_DEAD && gunner->weapon == WEAPON_LAUNCHER &&
                  medic->weapon == WEAPON_MEDKIT,
              5);
}

/* Marches past an enemy tank that an ally is watching, and that is too far from the gap to be seen
 * through it. Returns how long anyone spent hiding. */
static float time_hiding_from_a_tank(int marchers)
{
    field_open(120, 40);
    field_wall(40, 0, 41, 18);
    field_wall(40, 22, 41, 40);
    field_soldiers(marchers + 1, 1);
    field_point(110, 20, 5, CAMP_NONE);
    field_vehicle(TYPE_TANK, CAMP_BLUE, 86, 20, 0);
    field_start();
    seat(soldier(CAMP_BLUE, 0), post(TYPE_TANK, 0));
    puppet(post(TYPE_TANK, 0));
    puppet(put(soldier(CAMP_RED, marchers), 86, 2, 90));
    for (int i = 0; i < marchers; i++)
        put(soldier(CAMP_RED, i), 20, 5.0f + i, 0);
    order_point(CAMP_RED, 0, ORDER_ATTACK, 0);
    float hiding_s = 0;
    for (; soldier(CAMP_RED, 0)->position.x < 45 && now_s() < 40; step())
        hiding_s += plan_of(soldier(CAMP_RED, 0)).plan == PLAN_GATHER ? TICK_S : 0;
    cr_assert_lt(now_s(), 40, "it must go on in the end");
    field_end();
    return hiding_s;
}

Test(soldier, waits_for_company_instead_of_walking_alone_into_a_tank)
{
    cr_assert_gt(time_hiding_from_a_tank(1), 8);
    cr_assert_eq(time_hiding_from_a_tank(6), 0);
}

static bool looks_into_an_alarm_at(float y)
{
    field_open(100, 60);
    field_soldiers(2, 1);
    field_point(95, 5, 3, CAMP_NONE);
    field.def.rules.types[TYPE_SOLDIER].flank_share = 0;
    field_start();
    const Entity *walker = put(soldier(CAMP_RED, 0), 5, 5, 180);
    puppet(put(soldier(CAMP_RED, 1), 60, y, 180));
    Entity *enemy = puppet(put(soldier(CAMP_BLUE, 0), 55, y, 0));
    run_for(0.5f);
    put(enemy, 1, 59, 0);
    order_point(CAMP_RED, 0, ORDER_ATTACK, 0);
    bool looked = false;
    for (; now_s() < 35; step())
        looked |= walker->state == STATE_CHASE && vec2_within(walker->position, (Vec2){55, y}, 3);
    field_end();
    return looked;
}

Test(soldier, looks_into_alarms_near_its_route_and_no_others)
{
    cr_assert(looks_into_an_alarm_at(16));
    cr_assert(!looks_into_an_alarm_at(30));
}

static int damage_in_ten_minutes(Skill skill)
{
    field_open(40, 10);
    field_soldiers(1, 1);
    field.def.rules.camps[CAMP_RED].skill = skill;
    field_start();
    const Entity *shooter = put(soldier(CAMP_RED, 0), 5, 5, 0);
    const Entity *target = puppet(put(soldier(CAMP_BLUE, 0), 35, 5, 0));
    int before = target->hp;
    RUN_UNTIL(shooter->shots == 1, 2);
    ASSERT_NEAR(now_s(), field.def.rules.skills[skill].reaction_s + 0.15, 0.16);
    run_for(600);
    int damage = before - target->hp;
    field_end();
    return damage;
}

Test(soldier, a_better_skill_reacts_sooner_and_hits_more)
{
    int normal = damage_in_ten_minutes(SKILL_NORMAL);
    cr_assert(damage_in_ten_minutes(SKILL_EASY) < normal &&
              damage_in_ten_minutes(SKILL_HARD) > normal);
}

Test(soldier, two_that_fire_in_the_same_tick_both_die)
{
    field_open(20, 4);
    field_soldiers(1, 1);
    field_start();
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT; camp++) {
        command((Command){.kind = COMMAND_JOIN, .camp = camp, .player = 1 + camp});
        put(soldier(camp, 0), 5.0f + 5 * camp, 2, 180.0f * camp)->hp = 1;
        field.world->player_intents[1 + camp].aim = PI * camp;
    }
    run_for(0.5f);
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT; camp++)
        field.world->player_intents[1 + camp].fire = true;
    step();
    cr_assert(soldier(CAMP_RED, 0)->state == STATE_DEAD &&
              soldier(CAMP_BLUE, 0)->state == STATE_DEAD);
}
