/* Turns an intent into a heading and a drive, within what the body can do. */
#pragma once

#include "sim/frame.h"
#include "sim/rules.h"

/* The share of what remains that an eased value covers in one tick. */
float locomotion_ease(float ease_s);

/* Walks or drives where it faces, and turns on the spot when the way is more than 90° off. */
void locomotion_march(Entity *unit, Vec2 wanted, float turn_dps, float ease);

/* Faces `facing` and moves in any direction. */
void locomotion_strafe(Entity *unit, Vec2 wanted, float facing, float turn_dps, float ease);
