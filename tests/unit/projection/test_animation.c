#include "field.h"

#include "projection/projection.h"

static Projection projection;

static void tear_down(void)
{
    projection_free(&projection);
    field_end();
}

TestSuite(animation, .fini = tear_down);

static SalientEntity as_sent(const Entity *unit)
{
    const SalientScene *scene =
        projection_scene(&projection, match_frame(field.match), SALIENT_NO_CAMP);
    SalientEntity entity;
    cr_assert(salient_scene_find_entity(scene, salient_scene_tick(scene), unit->id, &entity));
    return entity;
}

Test(animation, a_client_gets_speed_signed_turn_rate_and_enemy_in_sight)
{
    field_open(120, 60);
    field_soldiers(1, 1);
    field_start();
    cr_assert(projection_init(&projection, &field.def, match_frame(field.match),
                              &(MatchLabels){1, 1, "", "", "", {"", ""}}));
    const Entity *walker = put(soldier(CAMP_RED, 0), 30, 30, 0);
    Entity *enemy = puppet(soldier(CAMP_BLUE, 0));

    order_route(CAMP_RED, &(Vec2){30, 59}, 1, false, false);
    RUN_UNTIL(as_sent(walker).turn_rate > 90, 0.5f);
    RUN_UNTIL(as_sent(walker).turn_rate == 0 && fabsf(as_sent(walker).vy - 4) < 0.2f, 1.5f);
    order_route(CAMP_RED, &(Vec2){110, walker->position.y}, 1, false, false);
    RUN_UNTIL(as_sent(walker).turn_rate < -90, 0.5f);

    HOLDS_FOR(!as_sent(walker).enemy_in_sight, 1);
    put(enemy, walker->position.x + 10, walker->position.y, 0);
    RUN_UNTIL(as_sent(walker).enemy_in_sight, 0.3f);
    RUN_UNTIL(as_sent(walker).vx == 0 && as_sent(walker).vy == 0, 1.5f);
}
