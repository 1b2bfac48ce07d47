/* Steering behaviours. Each gives a wanted velocity. */
#pragma once

#include "sim/clearance.h"
#include "world.h"

Vec2 steer_seek(Vec2 position, Vec2 target, float speed_mps);
Vec2 steer_arrive(Vec2 position, Vec2 target, float speed_mps);
Vec2 steer_flee(Vec2 position, Vec2 threat, float speed_mps);
Vec2 steer_pursue(Vec2 position, const Entity *quarry, float speed_mps);

/* Lets `*direction` drift a little, and goes that way. */
Vec2 steer_wander(Random *random, float *direction, float speed_mps);

/* Where to aim so that something flying at `speed_mps` meets the quarry. */
Vec2 steer_lead(Vec2 position, const Entity *quarry, float speed_mps);

/* These three bend a wanted velocity. */
Vec2 steer_keep_apart(const World *world, const Entity *person, Vec2 wanted);
Vec2 steer_round_vehicles(const World *world, const Clearance *clearance, const Entity *unit,
                          Vec2 wanted, Vec2 toward);
Vec2 steer_off_walls(const Clearance *clearance, Vec2 position, Vec2 wanted);
