/* How far a layout of bases and points favours one camp. */
#pragma once

#include "sim/definition.h"
#include "walks.h"

#define BALANCE_MAX_POINTS 9

/* Compares the camps' ways to the points, from their bases and from the points that they start
 * with: how long those are, and how narrow. It is 0 on a symmetric map, and otherwise in metres of
 * walking. The walks must reach `limit_m`, which stands for any longer way. `from_homes` has one
 * for each camp, or is NULL. `corridor` is scratch space. */
float balance_gap_m(const MatchDef *def, const Walks from_bases[CAMP_COUNT],
                    const Walks *from_homes, float limit_m, Walks *corridor);

/* Compares how much ground the camps have round their bases, and on their own sides of the front.
 * It is in shares of the walk between the bases, weighed by how each swayed matches between bots.
 */
float balance_room_gap(const Walks from_bases[CAMP_COUNT]);
