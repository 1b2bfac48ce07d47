/* One match as others see it: its scenes, its news and its recording. Both serve and soak play
 * their matches through this. */
#pragma once

#include "audience.h"
#include "content/scenario.h"
#include "news.h"
#include "projection/projection.h"
#include "recording/recorder.h"
#include "sim/match.h"

#define GAME_KILLS_PER_MESSAGE 96

/* Changes with any change to the simulation's source. */
extern const char GAME_SIMULATION[];

/* Much points into it, so it must not be moved. Start from zero, and fill in `def`. */
typedef struct Game {
    MatchDef def;
    Warnings warnings;
    Match *match;
    uint64_t seed;
    uint32_t end_tick; /* when the outcome came; 0 before */

    bool has_scenes;
    Projection projection;
    Recorder *recorder;
    WireKill kills[GAME_KILLS_PER_MESSAGE]; /* that are still to be told */
    int kill_count;
    Writer message;
} Game;

/* In this order, each returning false without memory. A game that nobody will watch needs only the
 * first. */
bool game_begin(Game *game, uint64_t seed);
bool game_make_scenes(Game *game, const Scenario *scenario, uint32_t number);
bool game_record(Game *game, Archive *archive);

/* Finishes its recording too. */
void game_free(Game *game);

/* Plays a tick, and is all that need be timed. */
const Frame *game_step(Game *game, const Command *commands, int command_count);

/* Tells and records the tick that these commands made. The audience may be NULL. */
void game_publish(Game *game, const Command *commands, int command_count, const Audience *audience);

const SalientScene *game_scene(Game *game, SalientCamp view);
