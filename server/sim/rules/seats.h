/* Reserving, boarding and leaving vehicles. A seat and a reservation always point both ways. */
#pragma once

#include "world.h"

/* Reserves the nearest empty, unreserved vehicle of the soldier's camp. NULL when there is none. */
Entity *seats_reserve_nearest(World *world, Entity *soldier, float radius_m);

/* Of a soldier or a vehicle; nothing happens if it has none. */
void seats_cancel_reservation(World *world, Entity *holder);

bool seats_within_reach(const World *world, const Entity *soldier, const Entity *vehicle);

/* Carries out the `use` of every intent. Nobody escapes a hit of this tick by changing seats. */
void seats_use(World *world);
