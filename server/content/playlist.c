#include "content/playlist.h"

#include <stdlib.h>

static bool read_scenario(const Playlist *playlist, uint64_t match_index, Scenario *scenario,
                          Problem *problem)
{
    if (!scenario_load(scenario, playlist->names[playlist_turn(playlist, match_index)], problem))
        return false;
    for (const Override *override = playlist->overrides;
         override < playlist->overrides + playlist->override_count; override++)
        if (!scenario_set(scenario, override->key, override->value, problem))
            return problem_prefix(problem, "%s", override->origin);
    return !playlist->map_path || scenario_use_map(scenario, playlist->map_path, problem);
}

bool playlist_refresh(Playlist *playlist, uint64_t match_index, MatchDef *def, Warnings *warnings,
                      Problem *problem)
{
    Scenario *kept = &playlist->scenarios[playlist_turn(playlist, match_index)];
    Scenario fresh;
    *def = (MatchDef){0};
    bool good =
        read_scenario(playlist, match_index, &fresh, problem) &&
        scenario_build(&fresh, playlist_seed(playlist, match_index), def, warnings, problem);
    scenario_free(good ? kept : &fresh);
    if (good)
        *kept = fresh;
    else
        match_def_free(def);
    return good;
}

bool playlist_load(Playlist *playlist, Problem *problem)
{
    playlist->scenarios = calloc((size_t)playlist->count, sizeof *playlist->scenarios);
    if (!playlist->scenarios)
        return problem_out_of_memory(problem);
    bool loaded = true;
    for (int i = 0; i < playlist->count && loaded; i++) {
        MatchDef def;
        Warnings warnings;
        loaded = playlist_refresh(playlist, (uint64_t)i, &def, &warnings, problem);
        match_def_free(&def);
    }
    return loaded;
}

void playlist_free(Playlist *playlist)
{
    for (int i = 0; playlist->scenarios && i < playlist->count; i++)
        scenario_free(&playlist->scenarios[i]);
    free(playlist->scenarios);
    playlist->scenarios = NULL;
}
