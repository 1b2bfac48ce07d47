/* Talks to the Agones sidecar on a thread of its own, so that no tick ever waits for it. The
 * sidecar may start after us, fail or hang: whatever it has not taken is sent again. */
#pragma once

#include "base/log.h"

typedef struct Agones Agones;

/* Tells it that we are ready. NULL without memory. All the others allow NULL. */
Agones *agones_start(int port, Log *log);

/* It is told that we are healthy only while this keeps being called. */
void agones_note_health(Agones *agones);

bool agones_has_allocated(Agones *agones);
void agones_ask_for_shutdown(Agones *agones);

/* Does not wait. `destroy` does, for at most a second after that. */
void agones_stop(Agones *agones);
void agones_destroy(Agones *agones);
