/* Sets up a match. On a large map that takes seconds, so all but the first are set up on a thread
 * of their own, which shares nothing with the rest of the server. */
#pragma once

#include "content/playlist.h"
#include "game/game.h"

#include <limits.h>
#include <stdatomic.h>
#include <uv.h>

typedef struct Setup {
    Playlist playlist; /* of this one scenario */
    char name[PATH_MAX];
    Scenario scenario; /* its last good version, if it has had one */
    bool has_played;
    uint64_t match_index;
    uv_thread_t thread;
    atomic_bool done;

    /* Once it is done. A game can come with a problem: then it is of the last good version. */
    Game *game;
    Problem problem;
} Setup;

/* From files that have only just been read. NULL comes with a problem. */
Game *setup_first_game(const Playlist *playlist, Problem *problem);

/* Plays the scenario `name` on the map of `turn`. Takes over `*last_good` unless that is NULL, and
 * leaves it empty. NULL without memory. */
Setup *setup_begin(const Playlist *playlist, int turn, const char *name, Scenario *last_good,
                   uint64_t match_index);

/* Frees whatever has not been taken from it. One that is still at work is left to end with the
 * process, as nothing can hurry it. NULL is allowed. */
void setup_destroy(Setup *setup);

void game_destroy(Game *game);
