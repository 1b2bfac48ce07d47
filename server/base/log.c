#include "base/log.h"

#include "base/plural.h"
#include "base/spool.h"
#include "base/token_bucket.h"
#include "salient/types.h"

#include <jansson.h>
#include <stdarg.h>
#include <stdlib.h>
#include <time.h>
#include <uv.h>

#define BUFFER_BYTES (256 * 1024)
#define LINE_BYTES 2048
#define SENTENCE_BYTES 768
#define NOTES_PER_SECOND 0.2

static const struct {
    double per_second, burst;
} TOPIC_LIMITS[LOG_TOPIC_COUNT] = {
    [LOG_CLIENTS] = {20, 200},
    [LOG_BATTLE] = {20, 200},
    [LOG_REFUSALS] = {1, 50},
    [LOG_TROUBLE] = {1.0 / 60, 10},
};

struct Log {
    LogFormat format;
    Spool *spool;
    uv_mutex_t mutex; /* guards all below */
    TokenBucket topic_buckets[LOG_TOPIC_COUNT];
    TokenBucket notes; /* about lines that were left out */
    uint64_t left_out, left_out_noted;
};

Log *log_create(int file_descriptor, LogFormat format)
{
    Log *log = calloc(1, sizeof *log);
    if (log && uv_mutex_init(&log->mutex) == 0) {
        log->format = format;
        log->spool = spool_create(file_descriptor, (size_t)BUFFER_BYTES);
        if (log->spool)
            return log;
    }
    free(log);
    return NULL;
}

void log_destroy(Log *log)
{
    if (!log)
        return;
    spool_destroy(log->spool);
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
    if (size == 0 || size >= LINE_BYTES)
        return false;
    line[size] = '\n';
    return spool_add(log->spool, line, size + 1);
}

static uint64_t now_ms(void)
{
    return uv_hrtime() / 1000000;
}

static void note_lines_left_out(Log *log)
{
    char sentence[SENTENCE_BYTES];
    int64_t count = (int64_t)(log->left_out - log->left_out_noted);
    if (count == 0 || !token_bucket_take(&log->notes, now_ms(), NOTES_PER_SECOND, 1.0))
        return;
    snprintf(sentence, sizeof sentence, "The log left out %s.", plural(count, "line").text);
    if (queue_line(log, "lines_left_out", LOG_FIELDS({"count", .number = count}), sentence))
        log->left_out_noted = log->left_out;
}

void log_event(Log *log, const char *event, const LogField *fields, const char *format, ...)
{
    char sentence[SENTENCE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    uv_mutex_lock(&log->mutex);
    note_lines_left_out(log);
    log->left_out += !queue_line(log, event, fields, sentence);
    uv_mutex_unlock(&log->mutex);
}

bool log_admits(Log *log, LogTopic topic)
{
    uv_mutex_lock(&log->mutex);
    bool admitted = token_bucket_take(&log->topic_buckets[topic], now_ms(),
                                      TOPIC_LIMITS[topic].per_second, TOPIC_LIMITS[topic].burst);
    log->left_out += !admitted;
    uv_mutex_unlock(&log->mutex);
    return admitted;
}

uint64_t log_lines_left_out(Log *log)
{
    uv_mutex_lock(&log->mutex);
    uint64_t count = log->left_out;
    uv_mutex_unlock(&log->mutex);
    return count;
}
