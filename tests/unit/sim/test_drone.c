#include "field.h"

TestSuite(drone, .fini = field_end);

static const Rect AREA = {{10, 10}, {30, 30}};

static Entity *launch_drones(int count)
{
    field_open(120, 60);
    field_soldiers(0, 1);
    for (int i = 0; i < count; i++)
        match_def_add_post(&field.def, (PostDef){TYPE_DRONE, CAMP_RED, {20, 20}, .area = AREA});
    field_start();
    puppet(put(soldier(CAMP_BLUE, 0), 119, 59, 0));
    step();
    return post(TYPE_DRONE, 0);
}

static Vec2 spot_of(const Entity *drone)
{
    return field.match->minds.minds[entity_slot(drone->id)].drone.spot;
}

Test(drone, flies_to_a_spot_in_its_rectangle_waits_there_and_picks_another)
{
    const Entity *drone = launch_drones(1);
    for (int trip = 0; trip < 8; trip++) {
        Vec2 spot = spot_of(drone);
        cr_assert(rect_contains(AREA, spot));
        RUN_UNTIL(vec2_within(drone->position, spot, 0.1f), 12);
        HOLDS_FOR(vec2_within(drone->position, spot, 0.1f) && drone->state == STATE_WANDER, 2);
        RUN_UNTIL(!vec2_within(spot_of(drone), spot, 0), 0.1f);
    }
}

Test(drone, detects_in_a_box_that_moves_with_it)
{
    Entity *drone = puppet(put(launch_drones(1), 60, 30, 0));
    Entity *enemy = put(soldier(CAMP_BLUE, 0), 68.5f, 30, 0);
    HOLDS_FOR(!drone->enemy_in_sight, 1);
    put(enemy, 52.5f, 22.5f, 0);
    RUN_UNTIL(drone->enemy_in_sight, 0.3f);
}

Test(drone, chases_beyond_its_rectangle_at_the_same_speed_and_then_goes_on_to_its_old_spot)
{
    const Entity *drone = launch_drones(1);
    Vec2 spot = spot_of(drone);
    Entity *enemy = put(soldier(CAMP_BLUE, 0), 27, 20, 0);
    puppet_walk(enemy, 4, 0);
    RUN_UNTIL(drone->state == STATE_CHASE, 0.3f);
    run_for(5);
    ASSERT_NEAR(speed_of(drone), field.def.rules.types[TYPE_DRONE].speed_mps, 0.01);
    cr_assert_gt(drone->position.x, AREA.max.x + 5);
    puppet(put(enemy, 119, 59, 0));
    RUN_UNTIL(drone->state == STATE_WANDER, 0.3f);
    run_for(1.5f);
    ASSERT_NEAR(speed_of(drone), field.def.rules.types[TYPE_DRONE].speed_mps, 0.01);
    RUN_UNTIL(vec2_within(drone->position, spot, 0.1f), 15);
}

Test(drone, hurts_on_contact_and_not_before)
{
    const Entity *drone = launch_drones(1);
    const Entity *enemy = put(soldier(CAMP_BLUE, 0), 26, 20, 0);
    int before = enemy->hp;
    RUN_UNTIL(enemy->hp < before, 4);
    cr_assert(vec2_within(drone->position, enemy->position, 1));
    cr_assert_eq(before - enemy->hp, field.def.rules.weapons[WEAPON_STING].damage);
}

Test(drone, each_decides_alone)
{
    const Entity *near = launch_drones(2);
    Entity *far = put(post(TYPE_DRONE, 1), 20, 45, 0);
    cr_assert(!vec2_within(spot_of(near), spot_of(far), 0));
    put(soldier(CAMP_BLUE, 0), 26, 20, 0);
    run_for(0.3f);
    HOLDS_FOR(near->state == STATE_CHASE && far->state == STATE_WANDER, 2);
}
