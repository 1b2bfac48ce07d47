/* Moves the people on foot. They are nearly everyone, so they go in batches, and each step picks
 * out those whom it concerns. */
#pragma once

#include "navigator.h"

void walking_step(const Navigator *nav, int first, int end);
