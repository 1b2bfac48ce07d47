/* Day and night alternate. Dawn opens the day and dusk closes it, so the night is wholly dark. */
#pragma once

#include "world.h"

void daylight_step(World *world);

/* How far people see in the present light. */
float daylight_sight_m(const World *world);
