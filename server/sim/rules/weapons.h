/* Carries out the firing part of every intent: what a unit holds decides what the trigger does. */
#pragma once

#include "world.h"

void weapons_fire(World *world);
