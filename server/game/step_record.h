/* A recording's RECORD_STEP: a tick's commands, exactly, and the hash that they led to. */
#pragma once

#include "reader.h"
#include "sim/match.h"
#include "writer.h"

#define STEP_MAX_COMMANDS 4096

typedef struct Step {
    uint32_t tick, hash;
    int command_count;
    Command commands[STEP_MAX_COMMANDS];
} Step;

/* Half of the match's hash, which is plenty when every tick has one. */
uint32_t step_hash(const Match *match);

void step_record_encode(Writer *writer, const Match *match, const Command *commands,
                        int command_count);
void step_record_decode(Reader *reader, Step *step);
