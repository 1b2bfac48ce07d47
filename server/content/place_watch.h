/* The guards, sentries and drones around a camp's home point, unless the map places them. */
#pragma once

#include "survey.h"

/* Returns false when memory runs out. */
bool place_watch(Survey *survey, Camp camp, const Forces *forces);
