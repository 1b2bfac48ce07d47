/* The navigator's state, which its flow fields and its single trips share. */
#pragma once

#include "flow.h"
#include "path_trees.h"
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
    float onward_m; /* from the last waypoint: to the point, or to the end of a trip in stages */
    int count, next;
    bool partial;          /* there was no room for all the waypoints that were found */
    bool is_staged;        /* the waypoints are those of a stage, and another will follow */
    bool wants_next_stage; /* it has been asked for, and the unit walks on meanwhile */
    uint32_t stage_cost;   /* the stage ends where its path tree is no dearer than this */
    int far_point; /* whose field the unit is outside of, so that it is making a trip to it */
    uint32_t far_until_tick; /* when it looks for that field again */
    Vec2 refused_spot;       /* to which no way was found, just before that trip */
    uint32_t refused_until_tick;
    uint32_t review_tick;
    Vec2 progress_position;
    uint32_t progress_tick, steered_tick;
    Vec2 waypoints[TRIP_WAYPOINTS]; /* last, as most trips use only the first */
} Trip;

/* What a unit's brain wants of the shared state. Requests are served at the start of the next tick,
 * in slot order, so brains can think in any order or at once. */
typedef struct WayRequest {
    bool wants_search; /* for its trip */
    bool wants_field;  /* of `point` and `size`, as far as `cell` */
    uint8_t size;
    int32_t point, cell;
    int32_t used_field; /* that is to be kept, counted from 1; 0 for none */
} WayRequest;

/* The part of a trip that one search is for. On an ordinary map that is all of it. */
typedef struct Stage {
    Vec2 from, to;
    bool is_last;
    float onward_m;
} Stage;

/* Each camp has its own, so that no order from one commander can hold up the other's units. */
typedef struct SearchQueue {
    Search *search;
    int32_t *slots; /* that wait for A* */
    int start, count;
    bool first_under_way;
    Stage stage; /* of the first, while it is under way */
    PathTrees trees;
    struct SharedStage *shared_stages; /* lately found, for those who come behind */
    int shared_stage_count;
} SearchQueue;

typedef struct Navigator {
    World *world;
    Sizes sizes;
    Flow flow;
    bool is_large; /* the map is: fields reach only a little way, and long trips go in stages */
    PatchGraph graphs[MAX_SIZES]; /* only on a large map, as are the trees and shared stages */
    uint32_t *point_serials;      /* by point: the Point.serial that its zone and fields are of */
    Trip *trips;                  /* by slot */
    WayRequest *requests;         /* by slot */
    bool *has_request;            /* by slot */
    bool *queued;                 /* by slot */
    Rect *rooms;                  /* by slot: where a person can walk without looking at the map */
    SearchQueue queues[CAMP_COUNT];
    Search *sound_search;
    int sound_budgets[CAMP_COUNT];
} Navigator;

static inline WayRequest *navigator_request(const Navigator *nav, const Entity *unit)
{
    nav->has_request[entity_slot(unit->id)] = true;
    return &nav->requests[entity_slot(unit->id)];
}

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
