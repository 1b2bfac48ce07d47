/* Gives every unit its senses, and every bot its turn to think. */
#pragma once

#include "driver.h"
#include "drone.h"
#include "guard.h"
#include "hover_pilot.h"
#include "pilot.h"
#include "sightings.h"
#include "soldier.h"

typedef struct Mind {
    EntityId owner;
    union {
        Soldier soldier;
        Guard guard;
        Drone drone;
        Driver driver;
        Pilot pilot;
        HoverPilot hover_pilot;
    };
} Mind;

typedef struct Minds {
    Navigator *nav;
    Alarms alarms;
    Menaces menaces;
    Squads squads;
    Sightings sightings;
    Senses *senses;   /* these four are by slot */
    bool *is_waiting; /* it stands still, and its weapon will not be ready by its next turn */
    Mind *minds;
    BotRequest *requests;
    SlotSet requesting;
    SlotSet listening; /* to a sound behind a wall */
} Minds;

void minds_init(Minds *minds, Arena *arena, Navigator *nav);
void minds_sense(Minds *minds);

/* Finds out which of the sounds behind walls are heard. */
void minds_listen(Minds *minds);

void minds_think(Minds *minds);

/* Notes what the kills of this tick tell each camp. */
void minds_learn(Minds *minds);
