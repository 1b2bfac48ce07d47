/* A scenario: the rules, the forces and the map, from which a seed makes a match definition. */
#pragma once

#include "content/problem.h"
#include "sim/definition.h"

#include <stdio.h>

#define SCENARIO_NAME_SIZE 64
#define SCENARIO_MAX_SOLDIERS 100000

/* How many of each a camp has. Those that the map places count toward it, and always play. */
typedef struct Forces {
    int tanks, aircraft, guards, sentries, drones;
} Forces;

typedef struct TownSettings {
    int size;
    int seed;
    int soldiers_per_front;
} TownSettings;

typedef struct PlacementSettings {
    int points;
    float point_radius_m;
    float base_distance_m;
} PlacementSettings;

typedef struct Scenario {
    char name[SCENARIO_NAME_SIZE];
    char description[256];
    Rules rules;
    Forces forces[CAMP_COUNT];
    int forces_per_soldiers;
    float cell_m;
    TownSettings town;
    PlacementSettings placement;
    char map_name[SCENARIO_NAME_SIZE];
    MatchDef map; /* the terrain and what it places; without cells, a town is generated */
    char *meta;   /* one msgpack value, or NULL */
    size_t meta_size;
} Scenario;

/* The names of the built-in scenarios, ending with NULL. */
extern const char *const SCENARIO_NAMES[];

/* Whatever they return, the scenario needs scenario_free afterwards. */
bool scenario_load(Scenario *scenario, const char *name_or_path, Problem *problem);
bool scenario_parse(Scenario *scenario, const char *path, const char *text, size_t size,
                    Problem *problem);
void scenario_free(Scenario *scenario);

bool scenario_set(Scenario *scenario, const char *key, const char *value, Problem *problem);

/* Replaces the map, and with it all that the old one placed. */
bool scenario_use_map(Scenario *scenario, const char *path, Problem *problem);

/* Places what the map does not, and checks that the match can be played. `def` needs
 * match_def_free. */
bool scenario_build(const Scenario *scenario, uint64_t seed, MatchDef *def, Warnings *warnings,
                    Problem *problem);

/* As a commented file that reads back to the same scenario. */
void scenario_write(const Scenario *scenario, FILE *file);
