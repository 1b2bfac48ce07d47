#include "live_state.h"

#include "content/settings.h"

#include <errno.h>

/* The world stands still for this long after a match, so that everyone sees how it ended. */
#define INTERMISSION_TICKS (5 * TICKS_PER_SECOND)
#define LAST_LOOK_TICKS TICKS_PER_SECOND

static void game_destroy(Game *game)
{
    if (!game)
        return;
    projection_free(&game->projection);
    match_destroy(game->match);
    match_def_free(&game->def);
    free(game);
}

static bool set_stage(Game *game, const Scenario *scenario, uint32_t number, uint64_t seed)
{
    StageRule *rules = calloc((size_t)SETTING_COUNT, sizeof *rules);
    if (!rules)
        return false;
    const CampDef *camps = game->def.rules.camps;
    Billing billing = {
        number,
        seed,
        scenario->name,
        scenario->description,
        scenario->map_name,
        {COMMANDER_NAMES[camps[CAMP_RED].commander], COMMANDER_NAMES[camps[CAMP_BLUE].commander]},
        rules,
        0,
        scenario->meta,
        scenario->meta_size,
    };
    /* The match's own rules, which may have been scaled to its size. */
    Scenario played = *scenario;
    played.rules = game->def.rules;
    for (const Setting *setting = SETTINGS; setting < SETTINGS + SETTING_COUNT; setting++) {
        if (setting->type == SETTING_CHOICE)
            continue;
        StageRule *rule = &rules[billing.rule_count++];
        snprintf(rule->key, sizeof rule->key, "%s", setting->key);
        rule->value = setting_get(setting, &played);
    }
    bool set = projection_init(&game->projection, &game->def, match_frame(game->match), &billing);
    free(rules);
    return set;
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
    if (game)
        game->match = match_create(&game->def, seed);
    if (game && game->match &&
        set_stage(game, playlist_scenario(def->playlist, match_index), (uint32_t)(match_index + 1),
                  seed))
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
    live->end_tick = 0;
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

static SourceStep step(void *self, const Audience *audience)
{
    Live *live = self;
    uint32_t tick = match_frame(live->game->match)->tick;
    uint32_t pause_ticks =
        live->match_index + 1 == live->def.match_limit ? LAST_LOOK_TICKS : INTERMISSION_TICKS;
    if (live->end_tick != 0 && tick >= live->end_tick + pause_ticks)
        return start_next_match(live);
    if (tick == 0) {
        live_news_start_match(live);
        trace(live);
    }

    live_seats_command(live);
    const Frame *frame = match_step(live->game->match, live->commands, live->command_count);
    live->command_count = 0;
    if (frame->outcome != OUTCOME_UNDECIDED && live->end_tick == 0)
        live->end_tick = frame->tick;
    live_news_tell(live, audience);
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
    Game *game = ((Live *)self)->game;
    return projection_scene(&game->projection, match_frame(game->match), view);
}

Source live_source(Live *live)
{
    return (Source){live, step, stage, tick, scene, .seats = &LIVE_SEATS};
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
    writer_free(&live->message);
    free(live);
}
