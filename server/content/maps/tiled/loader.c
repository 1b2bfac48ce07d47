#include "loader.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BLOCK_BYTES 65536

typedef struct Block {
    struct Block *older;
    size_t used;
    alignas(double) char bytes[];
} Block;

void *loader_take(Loader *loader, size_t size)
{
    if (loader->failed)
        return NULL;
    size = (size + alignof(double) - 1) / alignof(double) * alignof(double);
    if (!loader->memory || loader->memory->used + size > BLOCK_BYTES) {
        bool is_large = size > BLOCK_BYTES / 16;
        Block *block = calloc(1, sizeof *block + (is_large ? size : BLOCK_BYTES));
        if (!block) {
            loader_out_of_memory(loader);
            return NULL;
        }
        /* A large piece has a block of its own, behind the one that is being filled. */
        Block **link = is_large && loader->memory ? &loader->memory->older : &loader->memory;
        block->older = *link;
        block->used = is_large ? BLOCK_BYTES : size;
        *link = block;
        return block->bytes;
    }
    loader->memory->used += size;
    return loader->memory->bytes + loader->memory->used - size;
}

const char *loader_copy(Loader *loader, const char *text, size_t length)
{
    char *copy = loader_take(loader, length + 1);
    return copy ? memcpy(copy, text, length) : "";
}

void loader_free(Loader *loader)
{
    while (loader->memory) {
        Block *block = loader->memory;
        loader->memory = block->older;
        free(block);
    }
}

__attribute__((format(printf, 2, 0))) static Problem describe(Place place, const char *format,
                                                              va_list arguments)
{
    Problem problem;
    vsnprintf(problem.message, sizeof problem.message, format, arguments);
    problem_prefix(&problem, "%s:%d:%d", place.path, place.line, place.column);
    return problem;
}

bool loader_refuse(Loader *loader, Place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!loader->failed) {
        *loader->problem = describe(place, format, arguments);
        loader->failed_path = place.path;
    }
    va_end(arguments);
    loader->failed = true;
    return false;
}

void loader_warn(Loader *loader, Place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    warnings_add(loader->warnings, "%s", describe(place, format, arguments).message);
    va_end(arguments);
}

bool loader_out_of_memory(Loader *loader)
{
    if (!loader->failed)
        problem_out_of_memory(loader->problem);
    loader->failed = true;
    return false;
}
