/* What must hold for any file that a reader of scenarios or maps accepts or refuses. */
#pragma once

#include "base/text_file.h"
#include "content/scenario.h"
#include "target.h"

#include <msgpack.h>
#include <stdlib.h>
#include <string.h>

/* The readers take a path to this folder, so nothing beside an input is ever found on the disk. */
#define NOWHERE "/nonexistent/"

static inline void require(bool holds)
{
    if (!holds)
        abort();
}

static inline void require_sound_terrain(const Terrain *terrain)
{
    require(terrain->width >= 1 && terrain->width <= TERRAIN_MAX_SIDE);
    require(terrain->height >= 1 && terrain->height <= TERRAIN_MAX_SIDE);
    /* The largest maps are sampled, so that they do not slow the search. */
    int count = terrain_cell_count(terrain);
    for (int cell = count - 1; cell >= 0; cell -= 1 + count / 4096)
        require(terrain->cells[cell] <= GROUND_CRATE);
}

static inline void require_one_msgpack_value(const char *bytes, size_t size)
{
    msgpack_unpacked value;
    size_t used = 0;
    msgpack_unpacked_init(&value);
    require(!bytes || (msgpack_unpack_next(&value, bytes, size, &used) > 0 && used == size));
    msgpack_unpacked_destroy(&value);
}

/* Only small matches are built, as a large one takes as long as thousands of other inputs. */
static inline void require_that_it_builds_or_says_why(const Scenario *scenario)
{
    bool is_small =
        scenario->map.terrain.cells && terrain_cell_count(&scenario->map.terrain) <= 1024;
    for (const Forces *forces = scenario->forces; forces < scenario->forces + CAMP_COUNT; forces++)
        is_small &= forces->guards + forces->sentries + forces->drones <= 32;
    for (int type = 0; type < scenario->rules.type_count; type++)
        is_small &=
            scenario->forces[CAMP_RED].of_type[type] + scenario->forces[CAMP_BLUE].of_type[type] <=
            64;
    if (!is_small)
        return;
    MatchDef def;
    Warnings warnings;
    Problem problem = {""};
    bool built = scenario_build(scenario, 1, &def, &warnings, &problem);
    require(built ? def.point_count > 0 && def.base_count >= CAMP_COUNT : *problem.message != '\0');
    for (int i = 0; built && i < def.base_count; i++)
        require(terrain_is_open(&def.terrain, def.bases[i].position));
    match_def_free(&def);
}
