/* The soldier's brain: soldier.c ranks its duties, combat.c fights, march.c walks and ride.c
 * travels as a passenger. */
#pragma once

#include "bot.h"

typedef enum Approach {
    APPROACH_UNDECIDED,
    APPROACH_FLANK, /* by way of `spot` */
    APPROACH_DIRECT,
    APPROACH_SPREAD, /* to `spot`, on the point */
    APPROACH_SETTLED,
} Approach;

typedef struct Soldier {
    OrderProgress progress;
    int point;
    Approach approach;
    Vec2 spot;
    uint32_t spot_deadline_tick;
    float flank_limit_m;
    float gaze;
    uint32_t gaze_until_tick;
    Vec2 cover;
    bool waits_for_company;
    uint32_t cover_until_tick, next_cover_tick, company_until_tick;
    Vec2 lead; /* an alarm or a sound that it is looking into */
    uint32_t lead_until_tick, next_lead_tick;
    EntityId patient;
    uint32_t patient_until_tick, next_patient_tick;
    uint32_t board_until_tick, next_vehicle_tick;
    EntityId ride; /* the vehicle that it is running to catch */
    uint32_t next_ride_tick;
    uint32_t
        ride_until_tick; /* it gives up catching a ride then, or leaves one that stands still */
} Soldier;

Intent soldier_think(Soldier *soldier, const Bot *bot);

/* In place of soldier_think, for a passenger. */
Intent soldier_ride(Soldier *soldier, const Bot *bot);

/* Each of these returns false when it has nothing to do. */
bool soldier_take_cover(Soldier *soldier, const Bot *bot, Intent *intent);
bool soldier_catch_ride(Soldier *soldier, const Bot *bot, Intent *intent);
bool soldier_look_into_lead(Soldier *soldier, const Bot *bot, Intent *intent);

Intent soldier_fight(Soldier *soldier, const Bot *bot, const Entity *enemy);
Intent soldier_follow_order(Soldier *soldier, const Bot *bot);
