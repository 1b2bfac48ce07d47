/* Draws the capture points, the bases, and the path of the unit that is followed. */
#ifndef LANDMARKS_H
#define LANDMARKS_H

#include "plot.h"

#include <salient/scene.h>

void landmarks_draw(const Plot *plot, const SalientScene *scene);
void landmarks_draw_goal(const Plot *plot, const SalientGoal *goal, const SalientEntity *unit);

#endif
