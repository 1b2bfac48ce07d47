/* Answers a hello with a welcome or a refusal. */
#pragma once

#include "host_state.h"

/* The hello is in the host's reader. */
void admission_hear(Host *host, Session *session);
