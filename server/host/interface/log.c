#include "host/log.h"

#include "host/allowance.h"
#include "salient/types.h"

#include <errno.h>
#include <jansson.h>
#include <poll.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#include <uv.h>

#define BUFFER_BYTES (256 * 1024)
#define LINE_BYTES 2048
#define SENTENCE_BYTES 768
#define FLUSH_NS 300000000u

#define LIMITED_LINES_PER_SECOND 20.0
#define LIMITED_BURST 200.0
#define NOTES_PER_SECOND 0.2

struct Log {
    int file_descriptor;
    LogFormat format;
    Allowance allowances[LOG_TOPIC_COUNT];
    Allowance notes; /* about lines that were left out */
    long long left_out;

    uv_thread_t thread;
    uv_mutex_t mutex; /* guards all below */
    uv_cond_t changed;
    char *filling, *draining;
    size_t size;
    bool closing, finished;
};

static void write_all(int file_descriptor, const char *bytes, size_t size)
{
    while (size > 0) {
        ssize_t written = write(file_descriptor, bytes, size);
        if (written < 0 && errno == EAGAIN)
            poll(&(struct pollfd){.fd = file_descriptor, .events = POLLOUT}, 1, -1);
        else if (written < 0 && errno != EINTR)
            return;
        bytes += written > 0 ? written : 0;
        size -= written > 0 ? (size_t)written : 0;
    }
}

static void drain(void *argument)
{
    Log *log = argument;
    uv_mutex_lock(&log->mutex);
    while (log->size > 0 || !log->closing) {
        if (log->size == 0) {
            uv_cond_wait(&log->changed, &log->mutex);
            continue;
        }
        char *full = log->filling;
        size_t size = log->size;
        log->filling = log->draining;
        log->draining = full;
        log->size = 0;
        uv_mutex_unlock(&log->mutex);
        write_all(log->file_descriptor, full, size);
        uv_mutex_lock(&log->mutex);
    }
    log->finished = true;
    uv_cond_broadcast(&log->changed);
    uv_mutex_unlock(&log->mutex);
}

Log *log_create(int file_descriptor, LogFormat format)
{
    Log *log = calloc(1, sizeof *log + 2 * (size_t)BUFFER_BYTES);
    if (!log)
        return NULL;
    char *buffers = (char *)(log + 1);
    *log = (Log){file_descriptor, format, .filling = buffers,
                 .draining = buffers + (size_t)BUFFER_BYTES};
    if (uv_mutex_init(&log->mutex) == 0 && uv_cond_init(&log->changed) == 0 &&
        uv_thread_create(&log->thread, drain, log) == 0)
        return log;
    free(log);
    return NULL;
}

void log_destroy(Log *log)
{
    if (!log)
        return;
    uv_mutex_lock(&log->mutex);
    log->closing = true;
    uv_cond_broadcast(&log->changed);
    while (!log->finished && uv_cond_timedwait(&log->changed, &log->mutex, FLUSH_NS) == 0)
        continue;
    bool finished = log->finished;
    uv_mutex_unlock(&log->mutex);
    /* A thread that is stuck in a write keeps the log until the process ends. */
    if (!finished)
        return;
    uv_thread_join(&log->thread);
    uv_cond_destroy(&log->changed);
    uv_mutex_destroy(&log->mutex);
    free(log);
}

static json_t *clean_string(const char *text)
{
    char clean[SENTENCE_BYTES];
    snprintf(clean, sizeof clean, "%s", text);
    salient_text_clean(clean);
    return json_string(clean);
}

static size_t format_line(const Log *log, char *line, const char *event, const LogField *fields,
                          char *sentence)
{
    char stamp[32];
    struct tm utc;
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&(time_t){time(NULL)}, &utc));
    salient_text_clean(sentence);
    if (log->format == LOG_TEXT)
        return (size_t)snprintf(line, LINE_BYTES, "%s %s", stamp, sentence);

    json_t *object = json_pack("{s:s}", "event", event);
    for (; fields && fields->key; fields++)
        json_object_set_new(object, fields->key,
                            fields->text ? clean_string(fields->text)
                                         : json_integer(fields->number));
    json_object_set_new(object, "time", json_string(stamp));
    json_object_set_new(object, "message", json_string(sentence));
    size_t size = json_dumpb(object, line, LINE_BYTES, JSON_COMPACT);
    json_decref(object);
    return size;
}

static bool queue_line(Log *log, const char *event, const LogField *fields, char *sentence)
{
    char line[LINE_BYTES];
    size_t size = format_line(log, line, event, fields, sentence);
    uv_mutex_lock(&log->mutex);
    bool fits = size > 0 && size < LINE_BYTES && log->size + size < (size_t)BUFFER_BYTES;
    if (fits) {
        memcpy(log->filling + log->size, line, size);
        log->filling[log->size + size] = '\n';
        log->size += size + 1;
        uv_cond_broadcast(&log->changed);
    }
    uv_mutex_unlock(&log->mutex);
    return fits;
}

static uint64_t now_ms(void)
{
    return uv_hrtime() / 1000000;
}

void log_event(Log *log, const char *event, const LogField *fields, const char *format, ...)
{
    char sentence[SENTENCE_BYTES];
    if (log->left_out > 0 && allowance_take(&log->notes, now_ms(), NOTES_PER_SECOND, 1.0)) {
        snprintf(sentence, sizeof sentence, "%lld lines were left out of the log.", log->left_out);
        if (queue_line(log, "lines_left_out", LOG_FIELDS({"count", .number = log->left_out}),
                       sentence))
            log->left_out = 0;
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    log->left_out += !queue_line(log, event, fields, sentence);
}

bool log_admits(Log *log, LogTopic topic)
{
    bool admitted =
        allowance_take(&log->allowances[topic], now_ms(), LIMITED_LINES_PER_SECOND, LIMITED_BURST);
    log->left_out += !admitted;
    return admitted;
}
