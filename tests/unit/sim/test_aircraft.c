#include "field.h"

TestSuite(aircraft, .fini = field_end);

static Entity *start_mission(float pad_x, float pad_y, float target_x, float target_y)
{
    field_open(200, 120);
    field_wall(60, 0, 62, 110);
    field_soldiers(1, 1);
    field_point(target_x, target_y, 5, CAMP_NONE);
    field_vehicle(TYPE_AIRCRAFT, CAMP_RED, pad_x, pad_y, 0);
    field_start();
    put(soldier(CAMP_RED, 0), pad_x + 8, pad_y, 0);
    puppet(put(soldier(CAMP_BLUE, 0), target_x, target_y, 0));
    order_point(CAMP_RED, 0, ORDER_ATTACK, 0);
    return post(TYPE_AIRCRAFT, 0);
}

Test(aircraft, is_boarded_and_flown_by_a_bot_that_attacks_returns_and_rearms)
{
    const Entity *aircraft = start_mission(20, 60, 160, 60);
    int before = soldier(CAMP_BLUE, 0)->hp;
    cr_assert_eq(aircraft->state, STATE_PARKED);
    RUN_UNTIL(aircraft->seat == soldier(CAMP_RED, 0)->id, 5);
    RUN_UNTIL(aircraft->altitude == 1, 6);
    RUN_UNTIL(*ammo(aircraft, ITEM_LAUNCHER) == 5, 15);
    cr_assert(!vec2_within(aircraft->position, soldier(CAMP_BLUE, 0)->position, 30));
    RUN_UNTIL(soldier(CAMP_BLUE, 0)->hp < before, 2);
    cr_assert_eq(*ammo(aircraft, ITEM_LAUNCHER), 5, "one missile at a time is enough for a person");
    RUN_UNTIL(*ammo(aircraft, ITEM_LAUNCHER) == 0, 120);
    RUN_UNTIL(aircraft->altitude == 0, 30);
    cr_assert(vec2_within(aircraft->position, (Vec2){20, 60}, 0.01f));
    cr_assert_leq(soldier(CAMP_BLUE, 0)->hp,
                  before - 3 * field.def.rules.weapons[WEAPON_MISSILE].damage);
    HOLDS_FOR(*ammo(aircraft, ITEM_LAUNCHER) == 0, 5.5f);
    RUN_UNTIL(*ammo(aircraft, ITEM_LAUNCHER) == 6 && aircraft->altitude == 1, 8);
}

Test(aircraft, keeps_its_minimum_speed_and_turn_radius_and_stays_over_the_map_even_between_corners)
{
    const Entity *aircraft = start_mission(2, 2, 198, 118);
    const TypeDef *def = &field.def.rules.types[TYPE_AIRCRAFT];
    int sorties = 0;
    for (bool was_flying = false; now_s() < 240; step()) {
        bool flying = aircraft->altitude == 1 &&
                      field.world->gear[entity_slot(aircraft->id)].flight_phase == FLIGHT_CRUISING;
        sorties += flying && !was_flying;
        was_flying = flying;
        if (!flying)
            continue;
        cr_assert_geq(speed_of(aircraft), def->min_speed_mps - 0.01f);
        cr_assert_leq(fabsf(aircraft->turn_rate) * def->turn_radius_m, speed_of(aircraft) + 0.01f);
        cr_assert(rect_contains(rect_inset(terrain_bounds(&field.def.terrain), 0.5f),
                                aircraft->position));
    }
    cr_assert_geq(sorties, 2);
}

Test(aircraft, can_be_shot_down_with_its_pilot)
{
    Entity *aircraft = start_mission(20, 60, 160, 60);
    field.def.rules.weapons[WEAPON_MISSILE].damage =
        field.def.rules.weapons[WEAPON_MISSILE].splash_damage = 0;
    RUN_UNTIL(aircraft->position.x > 80, 20);
    Entity *gunner = put(soldier(CAMP_BLUE, 0), 160, 60, 180);
    gunner->player = NO_PLAYER;
    *ammo(gunner, ITEM_LAUNCHER) = 3;
    field.def.rules.weapons[WEAPON_LAUNCHER].damage = aircraft->hp;
    RUN_UNTIL(aircraft->state == STATE_DEAD, 40);
    cr_assert_eq(soldier(CAMP_RED, 0)->state, STATE_DEAD);
}

Test(aircraft, lands_on_a_pad_that_the_edges_of_the_map_keep_it_from_lining_up_with)
{
    for (int inset = 5; inset < 45; inset += 4) {
        Entity *aircraft = start_mission((float)inset, 117.0f - inset, 45, 25);
        RUN_UNTIL(aircraft->altitude == 1, 10);
        run_for(0.2f * inset);
        *ammo(aircraft, ITEM_LAUNCHER) = 0;
        RUN_UNTIL(aircraft->altitude == 0, 20);
        field_end();
    }
}

Test(aircraft, fires_a_salvo_at_hunted_armour_whatever_else_comes_into_view)
{
    field_open(300, 120);
    field_soldiers(1, 1);
    field_point(220, 60, 5, CAMP_NONE);
    field_vehicle(TYPE_AIRCRAFT, CAMP_RED, 20, 60, 0);
    field_vehicle(TYPE_TANK, CAMP_BLUE, 220, 60, 0);
    field.def.rules.weapons[WEAPON_CANNON].range_m = 1;
    field_start();
    const Entity *aircraft = post(TYPE_AIRCRAFT, 0);
    Entity *tank = post(TYPE_TANK, 0);
    seat(soldier(CAMP_RED, 0), post(TYPE_AIRCRAFT, 0));
    seat(soldier(CAMP_BLUE, 0), tank);
    for (Minds *minds = &field.match->minds; aircraft->position.x < 200 && now_s() < 60; step()) {
        menaces_note(&minds->menaces, field.world, tank, tank->position, false);
        if (field.world->tick == 15 * TICKS_PER_SECOND)
            order_point(CAMP_RED, 0, ORDER_ATTACK, 0);
        /* As when its senses turn from one enemy to another. */
        minds->senses[entity_slot(aircraft->id)].enemy_since_tick = field.world->tick;
    }
    cr_assert_leq(*ammo(aircraft, ITEM_LAUNCHER), 3);
}
