/* The live source from the inside: live.c runs the matches, live_seats.c has the people in them,
 * and live_log.c says what happens. */
#pragma once

#include "game/game.h"
#include "input_queue.h"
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
    Game *game;

    Seat seats[MAX_PLAYERS + 1]; /* by player number */
    bool commanded[CAMP_COUNT], told_commanded[CAMP_COUNT];
    Command commands[LIVE_MAX_COMMANDS]; /* for the next tick */
    int command_count;

    Writer roster; /* the latest, for the start of the next recording */
};

extern const SourceSeats LIVE_SEATS;

/* Adds this tick's commands for who has come and gone, and for the players' inputs. */
void live_seats_command(Live *live);

/* The next match has been told of nobody yet. */
void live_seats_start_match(Live *live);

void live_log_match_start(const Live *live);
void live_log_tick(const Live *live);
void live_log_recordings(const Live *live);
