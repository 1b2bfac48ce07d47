/* The state of the squads. A squad is about four soldiers of one team who are near one another. It
 * forms wherever they meet, so the dead come back into another. It makes one plan, and gives each
 * member a role in it. */
#pragma once

#include "analysis.h"
#include "danger.h"
#include "menaces.h"
#include "reasons.h"
#include "senses.h"
#include "sim/plan.h"

#define NO_SQUAD 0
#define MAX_DETOUR_WAYPOINTS 12
#define MAX_ATTEMPTS 3

/* A squad that is sent to a place or to a carrier spreads this far round it. */
#define PLACE_RADIUS_M 7.0f

typedef enum Task {
    TASK_ORDER,
    TASK_GUARD,
    TASK_RAID,
    TASK_HUNT,
    TASK_FETCH,
    TASK_SUPPORT,
    TASK_CALL
} Task;

/* What a commander or a player wants of one squad, in place of its team's order. */
typedef struct Mission {
    Task task;
    int point; /* to guard or support; otherwise NO_POINT */
    Vec2 place;
    uint32_t until_tick; /* a commander's lapses unless it is renewed */
    EntityId subject;    /* that is hunted or fetched */
    float defenders;     /* that are known of the point to raid */
} Mission;

/* Where a mission or an order wants a unit now. */
typedef struct Objective {
    bool exists;
    bool fresh; /* the order is new to this unit */
    int point;  /* or NO_POINT on a route */
    bool stays; /* false for a waypoint on the way to another */
    Vec2 position;
    float radius_m;
    Want want;  /* the camp's, of a point */
    bool moves; /* with a carrier */
} Objective;

static inline Objective objective_at_point(const World *world, int index, Camp camp)
{
    const Point *point = &world->points[index];
    bool moves = point->carrier != NO_ENTITY;
    return (Objective){.exists = true,
                       .point = index,
                       .stays = true,
                       .position = point->position,
                       .radius_m = float_max(point->radius_m, moves ? PLACE_RADIUS_M : 0.0f),
                       .want = point->purposes[camp].want,
                       .moves = moves};
}

/* The enemy that matters most to a squad. */
typedef struct Threat {
    Vec2 position;
    uint32_t tick;       /* when it was last seen, or last fired on them; 0 for none */
    uint32_t since_tick; /* when this fight began */
    bool in_sight;
    bool is_armour;
    bool is_deadly; /* a person who has killed many from there */
    float odds;     /* friends near the squad, to known enemies near the threat */
    float friends;
} Threat;

/* A way other than the shortest, which all the members share. */
typedef struct Detour {
    int count, next;
    uint32_t progress_tick;
    Vec2 waypoints[MAX_DETOUR_WAYPOINTS];
} Detour;

/* How near a soldier or a vehicle has come to its point, and when it last came nearer or fought. */
typedef struct Headway {
    float best_m;
    uint32_t tick, push_until_tick;
} Headway;

typedef enum Role {
    ROLE_MOVE,  /* along the squad's way, and on to the objective */
    ROLE_FIGHT, /* from where it stands */
    ROLE_COVER, /* at `spot` */
    ROLE_GO,    /* to `place` */
    ROLE_HIDE,  /* out of sight of `watch` */
} Role;

/* A soldier's part in its squad's plan. The soldier itself writes only the last two. */
typedef struct Member {
    EntityId owner;
    int32_t squad;
    Role role;
    Reason reason;
    uint32_t role_tick;
    int32_t spot;
    Vec2 place;
    Vec2 watch;
    int32_t failed_spot;           /* which it is not given again */
    uint32_t next_seek_tick;       /* before which no spot is sought for it */
    uint8_t scan_turn, scan_turns; /* its own among those that the members take; 0 of 0 alone */
    bool has_failed;               /* to find a way to its spot or place */
    Reason own_reason;             /* for what it does on its own account, or REASON_NONE */
} Member;

/* Where a unit has been, without a fight, since `tick`. */
typedef struct Idleness {
    Vec2 place;
    uint32_t tick, move_until_tick;
    uint32_t calm_tick; /* when it last had no enemy */
} Idleness;

/* How near a soldier had come to a point when it was sent elsewhere. */
typedef struct Attempt {
    int point;
    float best_m; /* 0 for none */
} Attempt;

/* What a soldier has to show for its time. It outlasts a change of squad. */
typedef struct Patience {
    EntityId owner;
    int point; /* that the headway is toward */
    Headway headway;
    Idleness idleness;
    Attempt attempts[MAX_ATTEMPTS]; /* since it last fought or arrived, the latest first */
} Patience;

typedef struct Squad {
    int player; /* whose call it obeys, or NO_PLAYER */
    int count;
    int32_t members[MAX_SQUAD_SIZE]; /* slots, the leader's first */
    Camp camp;
    int team, number;
    Call call;
    Mission mission;
    Objective objective;

    Vec2 position; /* the leader's */
    float strength;
    bool can_pierce;
    Threat threat;

    Plan plan;
    Reason reason;
    uint32_t plan_tick;
    uint32_t next_look_tick, next_route_tick, next_gather_tick, next_flank_tick, next_smoke_tick;
    Detour detour;
    EntityId vehicle; /* that it escorts */
    int smoker;       /* the slot of a member who is to screen the next bound, or 0 */
} Squad;

/* A camp's squads share nothing that changes with the other's, so the two can think at once. */
typedef struct CampSquads {
    int first, end; /* in Squads.items, up to the last that has been used */
    int32_t *spares;
    int spare_count;
    Router router;
    SlotSet due; /* the leaders of those that have yet to think in this tick */
} CampSquads;

typedef struct Squads {
    World *world;
    Navigator *nav;
    const Alarms *alarms;
    const Menaces *menaces;
    const Senses *senses; /* by slot */
    Analysis analysis;
    Danger danger;
    Member *members;       /* by slot */
    Patience *patience;    /* by slot */
    Squad *items;          /* from 1; one with no members and no player is spare */
    uint32_t *think_ticks; /* when each of those next does; NEVER for a spare */
    CampSquads camps[CAMP_COUNT];
    uint8_t *last_numbers; /* by team */
    int32_t *escorts;      /* by slot: the squad that last took up with that vehicle */
    int32_t of_player[MAX_PLAYERS + 1];
} Squads;

/* NO_SQUAD, or NULL, for a soldier who has not joined one yet, and for anything else. */
static inline int squad_index_of(const Squads *squads, const Entity *unit)
{
    int slot = entity_slot(unit->id);
    const Member *member = &squads->members[slot < squads->world->soldier_end ? slot : 0];
    return member->owner == unit->id ? member->squad : NO_SQUAD;
}

static inline Squad *squad_of(const Squads *squads, const Entity *unit)
{
    int index = squad_index_of(squads, unit);
    return index == NO_SQUAD ? NULL : &squads->items[index];
}

/* Whether a squad-mate looks round in this turn, so that the unit can keep its eyes on its target.
 */
static inline bool squad_scans_for(const Squads *squads, const Entity *unit)
{
    int slot = entity_slot(unit->id);
    const Member *member = &squads->members[slot < squads->world->soldier_end ? slot : 0];
    return member->owner == unit->id && member->scan_turns > 1 && unit->player == NO_PLAYER &&
           squads->world->tick / SENSE_EVERY_TICKS % member->scan_turns != member->scan_turn;
}

/* NULL unless the unit in that slot leads one. */
static inline Squad *squad_led_by(const Squads *squads, int slot)
{
    const Member *member = &squads->members[slot < squads->world->soldier_end ? slot : 0];
    Squad *squad = &squads->items[member->squad];
    return squad->members[0] == slot && member->owner == squads->world->entities[slot].id ? squad
                                                                                          : NULL;
}

static inline bool squad_has_waypoint(const Squad *squad)
{
    return squad->detour.next < squad->detour.count;
}

static inline float squad_plan_age_s(const Squad *squad, const World *world)
{
    return (float)(world->tick - squad->plan_tick) * TICK_S;
}
