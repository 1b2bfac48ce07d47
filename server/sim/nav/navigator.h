/* Finds units their way: by flow field to a capture point, and by A* to any other spot. Both work
 * under a budget per tick, counted in cells, so an answer can be "not yet". */
#pragma once

#include "flow.h"
#include "sim/search.h"
#include "sim/sizes.h"
#include "world.h"

#define TRIP_WAYPOINTS 10

typedef enum WayStatus {
    WAY_UNPLANNED,
    WAY_PENDING, /* ask again next time */
    WAY_OPEN,
    WAY_NONE,
} WayStatus;

/* What to do next about a destination. */
typedef struct Way {
    WayStatus status;
    Vec2 move;        /* a wanted velocity that allows for people and vehicles; zero unless open */
    Vec2 end;         /* as close to the destination as this unit can get */
    float distance_m; /* to the end: walking for a point, in a straight line for a spot */
} Way;

typedef struct Trip {
    EntityId owner;
    uint32_t impatient_until_tick;
    WayStatus status;
    int point; /* or NO_POINT on the way to a spot */
    Vec2 destination, end;
    float limit_m;
    float onward_m; /* from the waypoint to the point */
    int count, next;
    bool partial; /* the waypoints stop short of the end */
    uint32_t review_tick;
    Vec2 progress_position;
    uint32_t progress_tick, steered_tick;
    Vec2 waypoints[TRIP_WAYPOINTS]; /* last, as most trips use only the first */
} Trip;

/* Each camp has its own, so that no order from one commander can hold up the other's units. */
typedef struct SearchQueue {
    Search *search;
    int32_t *slots; /* that wait for A* */
    int start, count;
    bool first_under_way;
} SearchQueue;

typedef struct Navigator {
    World *world;
    Sizes sizes;
    Flow flow;
    Trip *trips;  /* by slot */
    bool *queued; /* by slot */
    Rect *rooms;  /* by slot: where a person can walk without looking at the map */
    SearchQueue queues[CAMP_COUNT];
    Search *sound_search;
    int sound_budgets[CAMP_COUNT];
} Navigator;

/* Also works out the world's zones. Returns false when memory runs out. */
bool navigator_init(Navigator *nav, Arena *arena, World *world);
void navigator_free(Navigator *nav);

/* Takes in the cells that have opened, and spends this tick's budgets. */
void navigator_work(Navigator *nav);

/* `lane_m` shifts the unit to its right, where there is room, so that a team fans out. */
Way navigator_to_point(Navigator *nav, const Entity *unit, int point, float speed_mps,
                       float lane_m);

/* Straight there if the line is clear, and otherwise by a path of at most `limit_m`. */
Way navigator_to_spot(Navigator *nav, const Entity *unit, Vec2 spot, float speed_mps,
                      float limit_m);

/* On foot. Negative where the point's field has not come so far. */
float navigator_point_distance_m(Navigator *nav, int point, Vec2 from);

/* Whether `listener` is less than `radius_m` of walking from `source`. False once its camp's budget
 * is spent. */
bool navigator_sound_carries(Navigator *nav, const Entity *listener, Vec2 source, float radius_m);

/* A unit that has been getting nowhere stops giving way for a while, and squeezes through. */
static inline bool navigator_is_impatient(const Navigator *nav, const Entity *unit)
{
    const Trip *trip = &nav->trips[entity_slot(unit->id)];
    return nav->world->tick < trip->impatient_until_tick && trip->owner == unit->id;
}

static inline const Clearance *navigator_clearance(const Navigator *nav, const Entity *unit)
{
    return sizes_clearance(&nav->sizes, unit->type);
}
