/* How an aircraft takes off, flies and lands, whoever is at the controls. */
#pragma once

#include "world.h"

/* `use` lands it when its pad is within this distance. */
float flight_approach_m(const AircraftDef *def);

/* Moves it for one tick. It keeps its minimum speed and turn radius, and stays over the map. */
void flight_move(World *world, Entity *aircraft, const Intent *intent);
