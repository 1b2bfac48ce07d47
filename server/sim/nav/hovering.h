/* How an aircraft that hovers takes off, flies and lands, whoever is at the controls. */
#pragma once

#include "navigator.h"

/* Within this distance of its pad, `use` lands it there. Elsewhere it lands on open ground below.
 */
#define HOVERING_PAD_M 10.0f

/* Moves it for one tick. Any wish to move lifts it off, and it faces its aim or its way.
 */
void hovering_move(const Navigator *nav, Entity *aircraft, const Intent *intent);

/* The velocity that brings it to rest over a place without swinging past. */
Vec2 hovering_approach(const Entity *aircraft, Vec2 place, float speed_mps);
