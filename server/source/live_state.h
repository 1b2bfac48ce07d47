/* The live source from the inside: live.c runs the matches, live_seats.c has the people in them,
 * and live_news.c says what happens. */
#pragma once

#include "input_queue.h"
#include "projection/projection.h"
#include "source/live.h"

#define LIVE_MAX_COMMANDS 2048
#define LIVE_KILLS_PER_MESSAGE 96

/* One match, with all that points into it. */
typedef struct Game {
    MatchDef def;
    Warnings warnings;
    Match *match;
    Projection projection;
} Game;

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
    uint32_t end_tick; /* when the outcome came; 0 before */

    Seat seats[MAX_PLAYERS + 1]; /* by player number */
    bool commanded[CAMP_COUNT], told_commanded[CAMP_COUNT];
    Command commands[LIVE_MAX_COMMANDS]; /* for the next tick */
    int command_count;

    SalientKill kills[LIVE_KILLS_PER_MESSAGE];
    int kill_count;
    Writer message;
};

extern const SourceSeats LIVE_SEATS;

/* Adds this tick's commands for who has come and gone, and for the players' inputs. */
void live_seats_command(Live *live);

/* The next match has been told of nobody yet. */
void live_seats_start_match(Live *live);

void live_news_start_match(Live *live);
void live_news_tell(Live *live, const Audience *audience);
