/* The guards, sentries and drones around a camp's home point, unless the map places them. */
#pragma once

#include "layout.h"

/* Returns false when memory runs out. */
bool place_guards_and_drones(Layout *layout, Camp camp, const Forces *forces);
