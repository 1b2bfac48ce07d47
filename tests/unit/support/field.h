/* A small battle to stage a test on. Criterion runs each test in its own process, so there is one.
 *
 * Draw the map, change `field.def`, start, and then place the units. It is always day, nobody runs
 * out of tickets, and teams stay where they are until they are given an order. */
#pragma once

#include "match_state.h"

#include <criterion/criterion.h>

typedef struct Field {
    MatchDef def;
    uint64_t seed;
    Match *match;
    World *world;
} Field;

extern Field field;

/* Rows of "." open, "#" wall, "~" water and "x" crate, each ending with a newline. */
void field_draw(const char *rows);
void field_open(int width, int height);
void field_wall(int left, int top, int right, int bottom);

void field_soldiers(int red, int blue);
void field_point(float x, float y, float radius_m, Camp owner);
void field_vehicle(int type, Camp camp, float x, float y, float heading_deg);
void field_guard(Camp camp, const Vec2 *route, int waypoint_count);

/* Each adds a row, and returns it to be changed. */
TypeDef *field_type(const char *name, int parent);
WeaponDef *field_weapon(const char *name, Delivery delivery);
void field_arm(TypeDef *type, const WeaponDef *weapon);
int type_id(const TypeDef *type);
int weapon_id(const WeaponDef *weapon);

void field_start(void);
void field_start_with_commanders(void);
void field_end(void);

Entity *soldier(Camp camp, int index);
Entity *post(int type, int index);
Entity *put(Entity *unit, float x, float y, float heading_deg);

/* Of the first of its weapons that looks like `item`. */
uint8_t *ammo(const Entity *unit, Item item);

/* Takes a unit from its bot and makes it very hard to kill. It stands still until told to walk. */
Entity *puppet(Entity *unit);
void puppet_walk(Entity *unit, float vx, float vy);

typedef enum Button { BUTTON_FIRE, BUTTON_USE } Button;
void puppet_press(const Entity *unit, Button button);

/* Seats a soldier through the ordinary rules. Takes a tick. */
void seat(Entity *driver, Entity *vehicle);
void kill_now(Entity *unit);

/* Each of these takes a tick. */
void command(Command command);
Entity *join_as(int player, Camp camp);
void press(int player, Intent intent);
void order_point(Camp camp, int team, OrderKind kind, int point);
void order_route(Camp camp, const Vec2 *waypoints, int count, bool loop, bool append);

void step(void);
void run_for(float seconds);
float now_s(void);
float speed_of(const Entity *unit);
UnitPlan plan_of(const Entity *unit);

/* How far an angle in radians is from one in degrees. */
float degrees_off(float angle, float degrees);

#define RUN_UNTIL(condition, seconds)                                                              \
    do {                                                                                           \
        uint32_t deadline_tick = field.world->tick + ticks_from_seconds(seconds);                  \
        while (!(condition) && field.world->tick < deadline_tick)                                  \
            step();                                                                                \
        cr_assert(condition, "%s did not come true within %g s", #condition, (double)(seconds));   \
    } while (0)

#define HOLDS_FOR(condition, seconds)                                                              \
    do {                                                                                           \
        for (uint32_t ticks_left = ticks_from_seconds(seconds); ticks_left > 0; ticks_left--) {    \
            step();                                                                                \
            cr_assert(condition, "%s was false at %g s", #condition, (double)now_s());             \
        }                                                                                          \
    } while (0)

#define ASSERT_NEAR(value, expected, tolerance)                                                    \
    do {                                                                                           \
        double actual_value = (double)(value);                                                     \
        cr_assert(fabs(actual_value - (double)(expected)) <= (double)(tolerance),                  \
                  "%s is %g, not %g", #value, actual_value, (double)(expected));                   \
    } while (0)
