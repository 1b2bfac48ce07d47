/* An array that grows. Zero is an empty one. */
#pragma once

#include <stdbool.h>
#include <stdlib.h>

#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        int count, capacity;                                                                       \
    }

/* Evaluates to false, and leaves the list as it was, when memory runs out. */
#define LIST_ADD(list, ...)                                                                        \
    (((list).items =                                                                               \
          list_grow((list).items, (list).count, &(list).capacity, sizeof *(list).items)),          \
     (list).count < (list).capacity && ((list).items[(list).count++] = (__VA_ARGS__), true))

static inline void *list_grow(void *items, int count, int *capacity, size_t item_size)
{
    if (count < *capacity)
        return items;
    void *grown = realloc(items, (size_t)(2 * count + 4) * item_size);
    if (!grown)
        return items;
    *capacity = 2 * count + 4;
    return grown;
}
