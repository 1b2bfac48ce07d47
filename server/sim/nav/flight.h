/* How an aircraft that cannot hover takes off, flies and lands, whoever is at the controls. */
#pragma once

#include "navigator.h"

/* `use` lands it when its pad is within this distance. */
float flight_approach_m(const TypeDef *def);

/* Moves it for one tick. It keeps its minimum speed and turn radius, and stays over the map. */
void flight_move(const Navigator *nav, Entity *aircraft, const Intent *intent);

/* Moves anything that flies by its drive, as far as the edge of the map. */
void flight_drift(const World *world, Entity *aircraft);
