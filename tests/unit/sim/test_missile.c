#include "field.h"

#include "homing.h"
#include "projectiles.h"

TestSuite(missile, .fini = field_end);

static const WeaponDef REFERENCE = {.lock_m = 10, .release_m = 0.5f};

static bool launch_east(void)
{
    Shot shot = {soldier(CAMP_RED, 0), &field.def.rules.weapons[WEAPON_LAUNCHER], 0, 40};
    return projectile_launch_missile(field.world, &shot);
}

static Projectile launched_east(void)
{
    return (Projectile){
        .weapon = &REFERENCE, .target = 7, .launch_direction = {1, 0}, .direction = {1, 0}};
}

static void steer(Projectile *missile, float target_x, float target_y)
{
    homing_steer(missile, (Vec2){0, 0}, &(Entity){.position = {target_x, target_y}});
}

#define ASSERT_DIRECTION(missile, dx, dy)                                                          \
    do {                                                                                           \
        ASSERT_NEAR((missile).direction.x, dx, 1e-4);                                              \
        ASSERT_NEAR((missile).direction.y, dy, 1e-4);                                              \
    } while (0)

Test(missile, flies_straight_with_no_target_or_before_it_is_within_lock)
{
    Projectile missile = launched_east();
    steer(&missile, 0, 10.2f);
    ASSERT_DIRECTION(missile, 1, 0);
    homing_steer(&missile, (Vec2){0, 0}, NULL);
    ASSERT_DIRECTION(missile, 1, 0);
}

Test(missile, blends_its_launch_direction_with_the_direction_to_the_target)
{
    Projectile missile = launched_east();
    /* At 8 m the weight is (10 − 7.5) ÷ 10 = 0.25, and (0.75, 0.25) normalises to this. */
    steer(&missile, 0, 8);
    ASSERT_DIRECTION(missile, 0.94868, 0.31623);
    /* At 5 m it is 0.55: 0.45 × (1, 0) + 0.55 × (0.6, −0.8) = (0.78, −0.44). */
    steer(&missile, 3, -4);
    ASSERT_DIRECTION(missile, 0.87098, -0.49132);
}

Test(missile, stays_locked_when_the_target_gets_further_than_lock_again)
{
    Projectile missile = launched_east();
    steer(&missile, 0, 9);
    /* At 10.25 m the weight is 0.025, and from 10.5 m it is clamped to 0. */
    steer(&missile, 0, 10.25f);
    ASSERT_DIRECTION(missile, 0.99967, 0.02563);
    steer(&missile, 0, 30);
    ASSERT_DIRECTION(missile, 1, 0);
}

Test(missile, a_zero_blend_keeps_the_last_direction)
{
    Projectile missile = launched_east();
    steer(&missile, 0, 8);
    steer(&missile, -5.5f, 0);
    ASSERT_DIRECTION(missile, 0.94868, 0.31623);
}

Test(missile, drops_its_target_at_release_and_flies_straight_on)
{
    Projectile missile = launched_east();
    steer(&missile, 0, 8);
    cr_assert_eq(missile.target, 7);
    steer(&missile, 0, -0.5f);
    cr_assert_eq(missile.target, NO_ENTITY);
    ASSERT_DIRECTION(missile, 0.94868, 0.31623);
}

static Entity *fire_east_past_a_tank(void)
{
    field_soldiers(1, 0);
    field.def.rules.types[TYPE_SOLDIER].launcher_share = 1;
    field_vehicle(TYPE_TANK, CAMP_BLUE, 45, 18, 0);
    field_start();
    puppet(put(soldier(CAMP_RED, 0), 5, 10, 0));
    run_for(0.3f);
    cr_assert(launch_east());
    return &field.world->entities[field.world->crate_end];
}

Test(missile, keeps_its_speed_and_height_as_it_turns_and_flies_straight_once_its_target_dies)
{
    field_open(120, 60);
    const Entity *missile = fire_east_past_a_tank();
    HOLDS_FOR(fabsf(speed_of(missile) - 40) < 0.001f && missile->altitude == 0, 0.5f);
    float heading = missile->heading;
    cr_assert_gt(heading, 0.05f);
    kill_now(post(TYPE_TANK, 0));
    HOLDS_FOR(missile->heading == heading, 1);
    RUN_UNTIL(missile->state == STATE_DEAD, 0.6f);
    ASSERT_NEAR(now_s(), 0.3 + field.def.rules.weapons[WEAPON_LAUNCHER].lifetime_s, 0.07);
}

Test(missile, passes_through_neither_a_wall_nor_a_target_between_two_ticks)
{
    field_open(120, 60);
    field_wall(20, 0, 21, 12);
    field.def.rules.weapons[WEAPON_LAUNCHER].speed_mps = 500;
    const Entity *missile = fire_east_past_a_tank();
    step();
    cr_assert(missile->state == STATE_DEAD && missile->position.x < 20);

    put(post(TYPE_TANK, 0), 12, 10, 0);
    launch_east();
    step();
    cr_assert_eq(post(TYPE_TANK, 0)->hp, field.def.rules.types[TYPE_TANK].hp -
                                             field.def.rules.weapons[WEAPON_LAUNCHER].damage);
}

Test(missile, hits_a_tank_that_crosses_in_the_open_four_times_in_five)
{
    enum { SHOTS = 100 };
    int hits = 0;
    for (int shot = 0; shot < SHOTS; shot++) {
        field_open(80, 80);
        field.seed = shot;
        field_soldiers(1, 1);
        field.def.rules.types[TYPE_SOLDIER].launcher_share = 1;
        field_vehicle(TYPE_TANK, CAMP_BLUE, 20 + 0.28f * shot, 25, 90);
        field_start();
        Entity *tank = post(TYPE_TANK, 0);
        Entity *shooter = put(soldier(CAMP_RED, 0), 5, 35, 180);
        seat(soldier(CAMP_BLUE, 0), tank);
        puppet_walk(puppet(tank), 0, 6);
        int before = tank->hp;
        run_for(0.7f);
        put(shooter, 5, 35, 0);
        RUN_UNTIL(shooter->shots == 1, 3);
        cr_assert_gt(speed_of(tank), 5.9f);
        run_for(2.5f);
        hits += tank->hp < before;
        field_end();
    }
    cr_log_info("%d of %d missiles hit", hits, SHOTS);
    cr_assert_geq(hits, 80, "only %d hit", hits);
}
