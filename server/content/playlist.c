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
    if (playlist->map_path && !scenario_use_map(scenario, playlist->map_path, problem))
        return false;

    MatchDef def;
    Warnings warnings;
    bool built =
        scenario_build(scenario, playlist_seed(playlist, match_index), &def, &warnings, problem);
    match_def_free(&def);
    return built;
}

bool playlist_refresh(Playlist *playlist, uint64_t match_index, Problem *problem)
{
    Scenario *kept = &playlist->scenarios[playlist_turn(playlist, match_index)];
    Scenario fresh;
    bool read = read_scenario(playlist, match_index, &fresh, problem);
    scenario_free(read ? kept : &fresh);
    if (read)
        *kept = fresh;
    return read;
}

bool playlist_load(Playlist *playlist, Problem *problem)
{
    playlist->scenarios = calloc((size_t)playlist->count, sizeof *playlist->scenarios);
    if (!playlist->scenarios)
        return problem_out_of_memory(problem);
    bool loaded = true;
    for (int i = 0; i < playlist->count && loaded; i++)
        loaded = playlist_refresh(playlist, (uint64_t)i, problem);
    return loaded;
}

void playlist_free(Playlist *playlist)
{
    for (int i = 0; playlist->scenarios && i < playlist->count; i++)
        scenario_free(&playlist->scenarios[i]);
    free(playlist->scenarios);
    playlist->scenarios = NULL;
}
