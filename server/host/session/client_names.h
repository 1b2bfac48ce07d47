/* Makes each client's name visible, and unlike the server's and every other client's. */
#pragma once

#include "host_state.h"

/* What an administrator says comes under this name, which no client can take. */
#define SERVER_CHAT_NAME "Server"

typedef struct ClientName {
    char text[SALIENT_NAME_SIZE];
    uint64_t key; /* the same for names that look alike */
} ClientName;

/* False without memory. */
bool client_names_start(Host *host);
void client_names_free(Host *host);

/* `otherwise` stands in for a wish that has nothing to see. A name that looks like another gets the
 * client's id after it. */
ClientName client_names_choose(const Host *host, const char *wish, const char *otherwise,
                               uint64_t id);
