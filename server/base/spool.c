#include "base/spool.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

#define FLUSH_NS 200000000u

struct Spool {
    int file_descriptor;
    size_t capacity;
    uv_thread_t thread;
    uv_mutex_t mutex; /* guards all below */
    uv_cond_t changed;
    char *filling, *draining;
    size_t size;
    int error;
    bool closing, finished;
};

/* Returns an errno, or 0. */
static int write_all(int file_descriptor, const char *bytes, size_t size)
{
    while (size > 0) {
        ssize_t written = write(file_descriptor, bytes, size);
        if (written < 0 && errno == EAGAIN)
            poll(&(struct pollfd){.fd = file_descriptor, .events = POLLOUT}, 1, -1);
        else if (written < 0 && errno != EINTR)
            return errno;
        bytes += written > 0 ? written : 0;
        size -= written > 0 ? (size_t)written : 0;
    }
    return 0;
}

static void drain(void *argument)
{
    Spool *spool = argument;
    uv_mutex_lock(&spool->mutex);
    while (spool->size > 0 || !spool->closing) {
        if (spool->size == 0) {
            uv_cond_wait(&spool->changed, &spool->mutex);
            continue;
        }
        char *full = spool->filling;
        size_t size = spool->size;
        spool->filling = spool->draining;
        spool->draining = full;
        spool->size = 0;
        uv_mutex_unlock(&spool->mutex);
        int error = write_all(spool->file_descriptor, full, size);
        uv_mutex_lock(&spool->mutex);
        spool->error = error != 0 ? error : spool->error;
    }
    spool->finished = true;
    uv_cond_broadcast(&spool->changed);
    uv_mutex_unlock(&spool->mutex);
}

Spool *spool_create(int file_descriptor, size_t capacity)
{
    Spool *spool = calloc(1, sizeof *spool + 2 * capacity);
    if (!spool)
        return NULL;
    char *buffers = (char *)(spool + 1);
    *spool = (Spool){file_descriptor, capacity, .filling = buffers, .draining = buffers + capacity};
    if (uv_mutex_init(&spool->mutex) == 0 && uv_cond_init(&spool->changed) == 0 &&
        uv_thread_create(&spool->thread, drain, spool) == 0)
        return spool;
    free(spool);
    return NULL;
}

void spool_destroy(Spool *spool)
{
    if (!spool)
        return;
    uv_mutex_lock(&spool->mutex);
    spool->closing = true;
    uv_cond_broadcast(&spool->changed);
    while (!spool->finished && uv_cond_timedwait(&spool->changed, &spool->mutex, FLUSH_NS) == 0)
        continue;
    bool finished = spool->finished;
    uv_mutex_unlock(&spool->mutex);
    /* A thread that is stuck in a write keeps the spool until the process ends. */
    if (!finished)
        return;
    uv_thread_join(&spool->thread);
    uv_cond_destroy(&spool->changed);
    uv_mutex_destroy(&spool->mutex);
    free(spool);
}

bool spool_add(Spool *spool, const char *bytes, size_t size)
{
    uv_mutex_lock(&spool->mutex);
    bool fits = size <= spool->capacity - spool->size;
    if (fits) {
        memcpy(spool->filling + spool->size, bytes, size);
        spool->size += size;
        uv_cond_broadcast(&spool->changed);
    }
    uv_mutex_unlock(&spool->mutex);
    return fits;
}

int spool_error(Spool *spool)
{
    uv_mutex_lock(&spool->mutex);
    int error = spool->error;
    uv_mutex_unlock(&spool->mutex);
    return error;
}
