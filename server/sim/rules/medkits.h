/* A medkit heals whoever is worst hurt within reach, its holder included, after unbroken work. */
#pragma once

#include "world.h"

/* Call each tick. Letting go, or walking off, loses the work done so far. */
void medkit_work(World *world, Entity *medic, bool applied);
