/* Bullets arrive at once. They pass friends, and stop at the first enemy or wall. */
#pragma once

#include "world.h"

int firearm_damage(const FirearmDef *def, float distance_m);
void firearm_shoot(World *world, Entity *shooter, const FirearmDef *def, const Intent *intent);

/* How far along a ray it enters a circle: 0 from inside, and negative when it misses. */
float ray_circle_entry_m(Vec2 origin, Vec2 direction, Vec2 centre, float radius_m);
