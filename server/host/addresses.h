/* Tells the person who started the server where it can be reached, or why it cannot. */
#pragma once

#include "host_state.h"

void log_listening(Host *host, int port, int http_port);
void log_listen_failure(Host *host, const char *protocol, int port, const char *flag, int error);

bool address_is_loopback(const char *address);
