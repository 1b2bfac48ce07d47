#include "field.h"

#include "damage.h"

static WeaponDef *thrown;

/* Every soldier has a rifle and something to throw. */
static void set_up(void)
{
    field_open(80, 30);
    field_soldiers(1, 3);
    thrown = field_weapon("thrown", DELIVERY_THROWN);
    field_arm(&field.def.rules.types[TYPE_SOLDIER], thrown);
    field.def.rules.skills[SKILL_NORMAL].aim_error_deg = 0;
}

TestSuite(thrown, .init = set_up, .fini = field_end);

static Entity *enemy_at(int index, float x, float y)
{
    return puppet(put(soldier(CAMP_BLUE, index), x, y, 180));
}

static void make_it_smoke(void)
{
    thrown->splash_damage = 0;
    thrown->smoke_m = 4;
    thrown->smoke_s = 6;
}

static const Entity *throw_east(float range_m)
{
    put(join_as(1, CAMP_RED), 10, 15, 0);
    press(1, (Intent){.weapon = weapon_id(thrown), .aim_range_m = range_m, .fire = true});
    press(1, (Intent){0});
    return &field.world->entities[field.world->crate_end];
}

static int thrown_left(void)
{
    return soldier(CAMP_RED, 0)->ammo[3];
}

Test(thrown, passes_over_people_lands_at_the_mark_and_bursts_after_its_fuse)
{
    thrown->fuse_s = 1;
    field_start();
    const Entity *between = enemy_at(0, 15, 15);
    const Entity *beside = enemy_at(1, 30, 17);
    const Entity *grenade = throw_east(20);
    cr_assert(grenade->weapon == weapon_id(thrown) && thrown_left() == 1);
    RUN_UNTIL(speed_of(grenade) == 0, 1.2f);
    ASSERT_NEAR(grenade->position.x, 30, 0.01);
    HOLDS_FOR(beside->hp == between->hp, 0.95f);
    RUN_UNTIL(grenade->state == STATE_DEAD, 0.15f);
    cr_assert(between->hp == 1000000 && beside->hp == 1000000 - 50);
}

Test(thrown, goes_no_further_than_its_range_or_a_wall)
{
    field_wall(40, 0, 41, 30);
    field_start();
    const Entity *grenade = throw_east(1000);
    RUN_UNTIL(grenade->state == STATE_DEAD, 3);
    ASSERT_NEAR(grenade->position.x, 35, 0.01);
    run_for(3);
    const Entity *behind = enemy_at(0, 41.5f, 15);
    put(soldier(CAMP_RED, 0), 30, 15, 0);
    press(1, (Intent){.aim_range_m = 12, .fire = true});
    HOLDS_FOR(behind->hp == 1000000 && thrown_left() == 0, 3);
}

Test(thrown, a_bot_saves_it_for_a_group)
{
    field_start();
    const Entity *bot = put(soldier(CAMP_RED, 0), 10, 15, 0);
    enemy_at(0, 30, 15);
    RUN_UNTIL(bot->shots >= 4, 4);
    cr_assert_eq(thrown_left(), 2);
    const Entity *mate = enemy_at(1, 30, 17);
    RUN_UNTIL(thrown_left() == 1, 1.5f);
    RUN_UNTIL(bot->weapon == WEAPON_RIFLE, 0.5f);
    RUN_UNTIL(mate->hp < 1000000 - 40, 3);
}

Test(thrown, smoke_hides_what_is_behind_it_for_a_while_but_stops_no_bullet)
{
    make_it_smoke();
    field_start();
    const Entity *enemy = enemy_at(0, 40, 15);
    const Entity *aside = enemy_at(1, 35, 28);
    const Entity *smoke = throw_east(15);
    RUN_UNTIL(entity_is_smoke(smoke), 2);
    cr_assert(entity_is_seen_by(enemy, CAMP_RED, field.world->tick));
    run_for(1.3f);
    press(1, (Intent){.weapon = WEAPON_RIFLE, .fire = true});
    HOLDS_FOR(!entity_is_seen_by(enemy, CAMP_RED, field.world->tick) && !enemy->enemy_in_sight &&
                  entity_is_seen_by(aside, CAMP_RED, field.world->tick) &&
                  entity_is_seen_by(smoke, CAMP_BLUE, field.world->tick),
              4.5f);
    cr_assert_lt(enemy->hp, 1000000);
    RUN_UNTIL(smoke->id == NO_ENTITY && entity_is_seen_by(enemy, CAMP_RED, field.world->tick),
              0.5f);
}

Test(thrown, a_bot_who_is_losing_a_fight_at_long_range_throws_smoke)
{
    make_it_smoke();
    field_start();
    const Entity *bot = put(soldier(CAMP_RED, 0), 10, 15, 0);
    const Entity *enemy = enemy_at(0, 45, 15);
    HOLDS_FOR(thrown_left() == 2, 1);
    damage_deal(field.world, bot, 20, party_of(enemy), WEAPON_RIFLE, enemy->position);
    HOLDS_FOR(thrown_left() == 2, 1);
    damage_deal(field.world, bot, 20, party_of(enemy), WEAPON_RIFLE, enemy->position);
    RUN_UNTIL(thrown_left() == 1, 0.5f);
    RUN_UNTIL(!enemy->enemy_in_sight && !bot->enemy_in_sight, 2);
}

static void assert_screens_itself(const Entity *unit)
{
    const Entity *enemy = enemy_at(0, 45, 15);
    run_for(1);
    damage_deal(field.world, unit, unit->hp / 2, party_of(enemy), WEAPON_CANNON, enemy->position);
    RUN_UNTIL(world_smoke_hides(field.world, unit->position, enemy->position), 3);
}

static void assert_vehicle_screens_itself(int other_weapons)
{
    make_it_smoke();
    field.def.rules.types[TYPE_TANK].weapons.count = other_weapons;
    field_arm(&field.def.rules.types[TYPE_TANK], thrown);
    field_vehicle(TYPE_TANK, CAMP_RED, 10.5f, 15.5f, 0);
    field_start();
    seat(soldier(CAMP_RED, 0), post(TYPE_TANK, 0));
    assert_screens_itself(post(TYPE_TANK, 0));
}

Test(thrown, so_does_a_tank)
{
    assert_vehicle_screens_itself(1);
}

Test(thrown, so_does_a_vehicle_that_has_nothing_else)
{
    assert_vehicle_screens_itself(0);
}

Test(thrown, so_does_a_guard)
{
    make_it_smoke();
    field_arm(&field.def.rules.types[TYPE_GUARD], thrown);
    field_guard(CAMP_RED, &(Vec2){10.5f, 15.5f}, 1);
    field_start();
    puppet(soldier(CAMP_RED, 0));
    assert_screens_itself(put(post(TYPE_GUARD, 0), 10.5f, 15.5f, 0));
}
