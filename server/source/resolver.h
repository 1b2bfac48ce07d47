/* Looks a host name up on a thread of its own, because a slow name server must not stop a relay. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define RESOLVER_NAME_SIZE 256

typedef struct Resolver Resolver;

/* NULL without memory or a thread. */
Resolver *resolver_start(const char *name);

/* False until it is done. Then `fault` is NULL, and `ipv4` in network order, or it says why not. */
bool resolver_answer(const Resolver *resolver, uint32_t *ipv4, const char **fault);

/* At any time. */
void resolver_release(Resolver *resolver);
