/* The sentences that the text summary and the page share. They are not yet escaped. */
#pragma once

#include "summary_state.h"

typedef struct Sentence {
    char text[8192];
} Sentence;

/* With control characters replaced. */
__attribute__((format(printf, 1, 2))) Sentence sentence(const char *format, ...);

Sentence say_totals(const Summary *summary);
Sentence say_share(uint64_t count, uint64_t total);
Sentence say_clock(double ticks);

/* Each is empty when there is nothing to say. */
Sentence say_missing(const Summary *summary);
Sentence say_repeated(const Summary *summary);
Sentence say_viewing_command(const json_t *line, size_t failure_index);

Sentence say_failure(const json_t *failure);
