/* The built-in commanders: keeps each camp's intelligence, describes the situation to them and
 * passes on their orders.
 */
#pragma once

#include "menaces.h"
#include "situation.h"
#include "squad.h"

typedef struct TeamReport {
    float strength;
    Vec2 centre;
    Vec2 position; /* of the member nearest the centre, which may itself be in a wall */
    int on_foot;
} TeamReport;

typedef struct Commanders {
    Navigator *nav;
    const Alarms *alarms;
    Squads *squads;
    const Menaces *menaces;
    TeamReport *teams;
    float *enemy_strength[CAMP_COUNT]; /* by point, as each camp knows it */
    float *committed[CAMP_COUNT];
} Commanders;

void commanders_init(Commanders *commanders, Arena *arena, Squads *squads, const Menaces *menaces);
void commanders_think(Commanders *commanders);

/* Returns false when the team can reach no point. */
bool commanders_describe(Commanders *commanders, int team, Situation *situation);
