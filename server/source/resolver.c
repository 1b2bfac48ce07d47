#include "resolver.h"

#include <netdb.h>
#include <netinet/in.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Resolver {
    atomic_int owners; /* the caller and the thread; the last one out frees it */
    atomic_bool done;
    int error;
    uint32_t ipv4;
    char name[RESOLVER_NAME_SIZE];
};

static void *look_up(void *argument)
{
    Resolver *resolver = argument;
    struct addrinfo *found = NULL;
    resolver->error =
        getaddrinfo(resolver->name, NULL,
                    &(struct addrinfo){.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM}, &found);
    if (resolver->error == 0) {
        struct sockaddr_in address;
        memcpy(&address, found->ai_addr, sizeof address);
        resolver->ipv4 = address.sin_addr.s_addr;
        freeaddrinfo(found);
    }
    resolver->done = true;
    resolver_release(resolver);
    return NULL;
}

Resolver *resolver_start(const char *name)
{
    Resolver *resolver = calloc(1, sizeof *resolver);
    if (!resolver)
        return NULL;
    resolver->owners = 2;
    snprintf(resolver->name, sizeof resolver->name, "%s", name);
    pthread_t thread;
    if (pthread_create(&thread, NULL, look_up, resolver) != 0) {
        free(resolver);
        return NULL;
    }
    pthread_detach(thread);
    return resolver;
}

bool resolver_answer(const Resolver *resolver, uint32_t *ipv4, const char **fault)
{
    if (!resolver->done)
        return false;
    *ipv4 = resolver->ipv4;
    *fault = resolver->error != 0 ? gai_strerror(resolver->error) : NULL;
    return true;
}

void resolver_release(Resolver *resolver)
{
    if (resolver && atomic_fetch_sub(&resolver->owners, 1) == 1)
        free(resolver);
}
