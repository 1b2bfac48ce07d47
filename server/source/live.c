#include "live_state.h"

#include <errno.h>

/* The world stands still for this long after a match, so that everyone sees how it ended. */
#define INTERMISSION_TICKS (5 * TICKS_PER_SECOND)
#define LAST_LOOK_TICKS TICKS_PER_SECOND

/* With the goodbyes and the log, a stop stays within 2 s. */
#define RECORDING_DRAIN_MS 500

static void game_destroy(Game *game)
{
    if (game)
        game_free(game);
    free(game);
}

/* The first match's files have only just been read. */
static bool define(Game *game, const LiveDef *def, uint64_t match_index, Problem *problem)
{
    if (match_index > 0 &&
        playlist_refresh(def->playlist, match_index, &game->def, &game->warnings, problem))
        return true;
    if (match_index > 0)
        log_event(def->log, "warning", NULL,
                  "The last good version of the scenario plays, because of this: %s",
                  problem->message);
    return scenario_build(playlist_scenario(def->playlist, match_index),
                          playlist_seed(def->playlist, match_index), &game->def, &game->warnings,
                          problem);
}

static Game *game_create(const LiveDef *def, uint64_t match_index, Problem *problem)
{
    uint64_t seed = playlist_seed(def->playlist, match_index);
    Game *game = calloc(1, sizeof *game);
    if (game && !define(game, def, match_index, problem)) {
        game_destroy(game);
        return NULL;
    }
    if (game && game_begin(game, seed) &&
        game_stage(game, playlist_scenario(def->playlist, match_index),
                   (uint32_t)(match_index + 1)))
        return game;
    problem_out_of_memory(problem);
    game_destroy(game);
    return NULL;
}

static SourceStep start_next_match(Live *live)
{
    Problem problem;
    if (++live->match_index == live->def.match_limit)
        return SOURCE_FINISHED;
    Game *game = game_create(&live->def, live->match_index, &problem);
    if (!game) {
        log_event(live->def.log, "error", NULL, "The next match cannot start: %s", problem.message);
        return SOURCE_FAILED;
    }
    game_destroy(live->game);
    live->game = game;
    live_seats_start_match(live);
    return SOURCE_NEW_MATCH;
}

/* A trace that cannot be written is no reason to end everybody's match. */
static void trace(Live *live)
{
    if (trace_write(&live->def.trace, live->game->match, (uint32_t)(live->match_index + 1)))
        return;
    log_event(live->def.log, "error", NULL,
              "The trace stops here, because it cannot be written: %s.", strerror(errno));
    live->def.trace.file = NULL;
}

/* It waits for the first step, so that a server which cannot listen leaves no file behind. */
static void record(Live *live)
{
    if (!live->def.archive)
        return;
    if (!game_record(live->game, live->def.archive))
        log_event(live->def.log, "recording_failed", NULL,
                  "There is no memory to record this match.");
    if (live->game->recorder && live->roster.size > 0)
        recorder_add(live->game->recorder, &live->roster);
}

static SourceStep step(void *self, const Audience *audience)
{
    Live *live = self;
    uint32_t tick = match_frame(live->game->match)->tick;
    uint32_t pause_ticks =
        live->match_index + 1 == live->def.match_limit ? LAST_LOOK_TICKS : INTERMISSION_TICKS;
    if (live->game->end_tick != 0 && tick >= live->game->end_tick + pause_ticks)
        return start_next_match(live);
    if (tick == 0) {
        live_log_match_start(live);
        record(live);
        trace(live);
    }

    live_seats_command(live);
    game_step(live->game, live->commands, live->command_count);
    game_publish(live->game, live->commands, live->command_count, audience);
    live->command_count = 0;
    live_log_tick(live);
    live_log_recordings(live);
    trace(live);
    return SOURCE_TICKED;
}

static const Stage *stage(void *self)
{
    return &((Live *)self)->game->projection.stage;
}

static uint32_t tick(void *self)
{
    return match_frame(((Live *)self)->game->match)->tick;
}

static const SalientScene *scene(void *self, SalientCamp view)
{
    return game_scene(((Live *)self)->game, view);
}

static void overhear(void *self, const Writer *message)
{
    Live *live = self;
    if (live->game->recorder)
        recorder_add(live->game->recorder, message);
    if (message_type_of(message) != MESSAGE_ROSTER)
        return;
    writer_clear(&live->roster);
    write_raw(&live->roster, message->bytes, message->size);
}

Source live_source(Live *live)
{
    return (Source){live, step, stage, tick, scene, .seats = &LIVE_SEATS, .overhear = overhear};
}

Live *live_create(const LiveDef *def, Problem *problem)
{
    Game *game = game_create(def, 0, problem);
    Live *live = game ? calloc(1, sizeof *live) : NULL;
    if (!live) {
        game_destroy(game);
        return NULL;
    }
    live->def = *def;
    live->game = game;
    return live;
}

void live_destroy(Live *live)
{
    if (!live)
        return;
    game_destroy(live->game);
    if (live->def.archive && !archive_drain(live->def.archive, RECORDING_DRAIN_MS))
        log_event(live->def.log, "recording_failed", NULL,
                  "The disk is too slow to wait for, so the recording is unfinished.");
    live_log_recordings(live);
    writer_free(&live->roster);
    free(live);
}
