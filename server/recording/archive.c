#include "recording/archive.h"

#include "base/folders.h"
#include "chunk_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#define MAX_QUEUED_BYTES ((size_t)64 << 20)
#define MAX_NEWS 8
#define NS_PER_MS 1000000u

typedef enum TaskKind { TASK_OPEN, TASK_APPEND, TASK_CLOSE, TASK_ABANDON } TaskKind;

typedef struct Task {
    TaskKind kind;
    uint64_t recording;
    Writer bytes; /* a chunk, or a name */
    struct Task *next;
} Task;

struct Archive {
    char folder[ARCHIVE_PATH_SIZE];
    bool patient;
    uint64_t recording; /* counts them */
    bool accepting;

    /* The thread's own. */
    uv_thread_t thread;
    ChunkFile file;
    bool writing;

    uv_mutex_t mutex; /* guards all below */
    uv_cond_t changed;
    Task *first, *last; /* the first stays until it is done */
    size_t queued_bytes;
    uint64_t failed_recording;
    ArchiveNews news[MAX_NEWS];
    uint64_t news_added, news_taken;
    bool closing;
};

static void add_news(Archive *archive, const Task *task, ArchiveNewsKind kind, int error)
{
    uv_mutex_lock(&archive->mutex);
    archive->news_taken += archive->news_added - archive->news_taken == MAX_NEWS;
    ArchiveNews *news = &archive->news[archive->news_added++ % MAX_NEWS];
    *news = (ArchiveNews){kind, .size = archive->file.size, .error = error};
    memcpy(news->path, archive->file.path, sizeof news->path);
    if (kind == ARCHIVE_FAILED)
        archive->failed_recording = task->recording;
    uv_mutex_unlock(&archive->mutex);
}

static void carry_out(Archive *archive, const Task *task)
{
    int error = 0;
    if (task->kind == TASK_OPEN) {
        if (archive->writing)
            chunk_file_close(&archive->file);
        archive->writing = true;
        error = chunk_file_open(&archive->file, archive->folder, (const char *)task->bytes.bytes);
        if (error == 0)
            add_news(archive, task, ARCHIVE_OPENED, 0);
    } else if (task->kind == TASK_APPEND && archive->writing) {
        error = chunk_file_append(&archive->file, &task->bytes);
    }
    if (!archive->writing || (error == 0 && task->kind != TASK_CLOSE && task->kind != TASK_ABANDON))
        return;
    int close_error = chunk_file_close(&archive->file);
    error = error != 0 ? error : close_error;
    archive->writing = false;
    add_news(archive, task,
             error == 0 && task->kind == TASK_CLOSE ? ARCHIVE_CLOSED : ARCHIVE_FAILED, error);
}

static void work(void *argument)
{
    Archive *archive = argument;
    uv_mutex_lock(&archive->mutex);
    while (archive->first || !archive->closing) {
        Task *task = archive->first;
        if (!task) {
            uv_cond_wait(&archive->changed, &archive->mutex);
            continue;
        }
        uv_mutex_unlock(&archive->mutex);
        carry_out(archive, task);
        uv_mutex_lock(&archive->mutex);
        archive->first = task->next;
        archive->queued_bytes -= task->bytes.capacity;
        writer_free(&task->bytes);
        free(task);
        uv_cond_broadcast(&archive->changed);
    }
    uv_mutex_unlock(&archive->mutex);
}

Archive *archive_create(const char *folder, bool patient)
{
    errno = folder_make(folder, 0777);
    Archive *archive = errno == 0 ? calloc(1, sizeof *archive) : NULL;
    if (!archive)
        return NULL;
    snprintf(archive->folder, sizeof archive->folder, "%s", folder);
    archive->patient = patient;
    if (uv_mutex_init(&archive->mutex) == 0 && uv_cond_init(&archive->changed) == 0 &&
        uv_thread_create(&archive->thread, work, archive) == 0)
        return archive;
    free(archive);
    errno = EAGAIN;
    return NULL;
}

bool archive_drain(Archive *archive, int timeout_ms)
{
    uint64_t deadline_ns = uv_hrtime() + (uint64_t)timeout_ms * NS_PER_MS;
    uv_mutex_lock(&archive->mutex);
    while (archive->first && (archive->patient || uv_hrtime() < deadline_ns))
        (void)uv_cond_timedwait(&archive->changed, &archive->mutex, (uint64_t)10 * NS_PER_MS);
    bool drained = !archive->first;
    uv_mutex_unlock(&archive->mutex);
    return drained;
}

void archive_destroy(Archive *archive)
{
    if (!archive || !archive_drain(archive, 0))
        return;
    uv_mutex_lock(&archive->mutex);
    archive->closing = true;
    uv_cond_broadcast(&archive->changed);
    uv_mutex_unlock(&archive->mutex);
    uv_thread_join(&archive->thread);
    if (archive->writing)
        chunk_file_close(&archive->file);
    uv_cond_destroy(&archive->changed);
    uv_mutex_destroy(&archive->mutex);
    free(archive);
}

/* Takes the bytes either way. */
static bool submit(Archive *archive, TaskKind kind, Writer bytes)
{
    Task *task = malloc(sizeof *task);
    if (!task) {
        writer_free(&bytes);
        return false;
    }
    *task = (Task){kind, archive->recording, bytes};
    uv_mutex_lock(&archive->mutex);
    *(archive->first ? &archive->last->next : &archive->first) = task;
    archive->last = task;
    archive->queued_bytes += bytes.capacity;
    uv_cond_broadcast(&archive->changed);
    uv_mutex_unlock(&archive->mutex);
    return true;
}

void archive_open(Archive *archive, const char *name)
{
    Writer text = {0};
    write_raw(&text, name, strlen(name) + 1);
    archive->recording++;
    archive->accepting = !text.failed && submit(archive, TASK_OPEN, text);
}

bool archive_append(Archive *archive, Writer *chunk)
{
    uv_mutex_lock(&archive->mutex);
    while (archive->patient && archive->queued_bytes > MAX_QUEUED_BYTES)
        uv_cond_wait(&archive->changed, &archive->mutex);
    bool has_room = archive->queued_bytes <= MAX_QUEUED_BYTES;
    archive->accepting &= archive->failed_recording != archive->recording;
    uv_mutex_unlock(&archive->mutex);

    if (!archive->accepting || !has_room)
        writer_free(chunk);
    if (archive->accepting && !(has_room && submit(archive, TASK_APPEND, *chunk))) {
        submit(archive, TASK_ABANDON, (Writer){0});
        archive->accepting = false;
    }
    *chunk = (Writer){0};
    return archive->accepting;
}

void archive_close(Archive *archive)
{
    if (archive->accepting)
        submit(archive, TASK_CLOSE, (Writer){0});
    archive->accepting = false;
}

bool archive_poll(Archive *archive, ArchiveNews *news)
{
    uv_mutex_lock(&archive->mutex);
    bool has_news = archive->news_taken < archive->news_added;
    if (has_news)
        *news = archive->news[archive->news_taken++ % MAX_NEWS];
    uv_mutex_unlock(&archive->mutex);
    return has_news;
}

const char *archive_failure_text(const ArchiveNews *news)
{
    return news->error != 0 ? strerror(news->error) : "The disk does not keep up";
}
