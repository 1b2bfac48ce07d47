/* The live source from the inside: live.c plays a match, live_matches.c says which comes next and
 * when, live_seats.c has the people in it, and live_log.c and live_trace.c say what happens. */
#pragma once

#include "base/spool.h"
#include "input_queue.h"
#include "live_setup.h"
#include "source/live.h"

#define LIVE_MAX_COMMANDS 2048

typedef struct Seat {
    bool taken, away;
    bool vacated; /* since the last tick, so the number cannot be given out yet */
    bool changed; /* and the match is yet to be told */
    Camp camp;
    InputQueue inputs;
} Seat;

struct Live {
    LiveDef def;
    uint64_t match_index;
    uint64_t matches_played; /* to their end, before this one */
    int turn;                /* of this match in the playlist */
    Game *game;
    Spool *trace_spool; /* NULL when the trace goes to a file */

    Setup *setup; /* of the next match, or NULL */
    int setup_turn;
    Problem setup_problem;
    const char *restart_code;   /* NULL while the setup is one that the host asked for */
    char chosen_name[PATH_MAX]; /* of a scenario that has taken the place of the rotation */

    Seat seats[MAX_PLAYERS + 1]; /* by player number */
    bool commanded[CAMP_COUNT], told_commanded[CAMP_COUNT];
    Command commands[LIVE_MAX_COMMANDS]; /* for the next tick */
    int command_count;

    Writer roster; /* the latest, for the start of the next recording */
};

extern const SourceSeats LIVE_SEATS;
extern const SourceMatches LIVE_MATCHES;

/* Returns true, with the result, if this step goes to changing matches and not to playing. */
bool live_matches_take_step(Live *live, SourceStep *step);

/* Adds this tick's commands for who has come and gone, and for the players' inputs. */
void live_seats_command(Live *live);

/* The next match has been told of nobody yet. */
void live_seats_start_match(Live *live);

void live_log_match_start(const Live *live);
void live_log_tick(const Live *live);
void live_log_recordings(const Live *live);

/* False without memory. */
bool live_trace_open(Live *live);
void live_trace(Live *live);
