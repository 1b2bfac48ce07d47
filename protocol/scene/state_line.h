/* The one JSON form of a world: {"match":1,"tick":90,"tickets":[…],"entities":[…]}. */
#pragma once

#include "salient/types.h"

#include <stdio.h>

/* Either may be NULL, and is then left out. */
typedef struct EntityNames {
    const char *type, *weapon;
} EntityNames;

void state_line_begin(FILE *file, uint32_t match, uint32_t tick, const SalientScore *score);

/* Writes an entity up to its closing brace, so that the caller can add keys. */
void state_line_open_entity(FILE *file, const SalientEntity *entity, EntityNames names, bool first);

/* Returns false when any write has failed. */
bool state_line_end(FILE *file);
