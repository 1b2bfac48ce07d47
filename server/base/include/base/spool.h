/* Writes to a file on a thread of its own, so that a blocked pipe never holds up a tick. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct Spool Spool;

/* NULL without memory. */
Spool *spool_create(int file_descriptor, size_t capacity);

/* Waits a moment for what is still to be written. NULL is allowed. */
void spool_destroy(Spool *spool);

/* Takes all of the bytes or, when they do not fit, none. */
bool spool_add(Spool *spool, const char *bytes, size_t size);

/* The errno of the last write that failed, or 0. */
int spool_error(Spool *spool);
