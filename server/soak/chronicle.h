/* Keeps what a report draws: the tickets, and where units die and where they are held up. */
#pragma once

#include "soak/result.h"

typedef struct Chronicler Chronicler;

/* NULL without memory. */
Chronicler *chronicler_create(const MatchDef *def, const Frame *first, Chronicle *chronicle);
void chronicler_destroy(Chronicler *chronicler);

void chronicler_watch(Chronicler *chronicler, const Frame *frame);
