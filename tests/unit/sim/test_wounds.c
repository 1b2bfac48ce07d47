#include "field.h"

#include "damage.h"

static Entity *rider, *tank;

static void set_up(void)
{
    field_open(200, 20);
    field_soldiers(1, 3);
    field_vehicle(TYPE_TANK, CAMP_RED, 10, 10, 0);
    field_start();
    tank = post(TYPE_TANK, 0);
    rider = puppet(put(soldier(CAMP_RED, 0), 10, 10, 0));
    rider->hp = 100;
}

TestSuite(wounds, .init = set_up, .fini = field_end);

static void hit(const Entity *victim, int damage, int attacker)
{
    damage_deal(field.world, victim, damage, party_of(soldier(CAMP_BLUE, attacker)), WEAPON_RIFLE,
                (Vec2){0});
}

static void press_use(const Entity *unit)
{
    puppet_press(unit, BUTTON_USE);
    step();
}

Test(wounds, a_lethal_hit_kills_one_who_boards_in_that_tick)
{
    hit(rider, 100, 0);
    press_use(rider);
    cr_assert(rider->state == STATE_DEAD && tank->seat == NO_ENTITY && entity_is_alive(tank));
}

Test(wounds, a_lesser_hit_goes_aboard_with_its_victim)
{
    hit(rider, 30, 0);
    press_use(rider);
    cr_assert(rider->state == STATE_RIDE && rider->hp == 70);
}

Test(wounds, a_driver_cannot_get_out_in_the_tick_that_destroys_its_vehicle)
{
    press_use(rider);
    run_for(1);
    hit(tank, tank->hp, 0);
    press_use(tank);
    cr_assert(tank->state == STATE_DEAD && rider->state == STATE_DEAD);
}

Test(wounds, a_kill_goes_to_whoever_did_most_in_the_tick)
{
    hit(rider, 5, 0);
    hit(rider, 94, 1);
    hit(rider, 1, 2);
    step();
    const Frame *frame = match_frame(field.match);
    cr_assert_eq(frame->event_count, 1);
    cr_assert_eq(frame->events[0].killer.id, soldier(CAMP_BLUE, 1)->id);
}
