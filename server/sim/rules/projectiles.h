/* Shells and missiles: they travel, burst and splash. */
#pragma once

#include "world.h"

/* Both return false when the pool is full. A shell bursts at `range_m` if it meets nothing. */
bool projectile_fire_shell(World *world, const Entity *tank, float range_m);

/* It takes as its target the enemy vehicle nearest the aim; from the air, failing that, any enemy.
 */
bool projectile_launch_missile(World *world, const Entity *shooter, const MissileDef *def,
                               float aim, float range_m);

void projectiles_fly(World *world);
