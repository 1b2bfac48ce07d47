/* The server's log, for any thread. It never blocks: lines that do not fit its spool are left out
 * and counted. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Log Log;
typedef enum LogFormat { LOG_TEXT, LOG_JSON } LogFormat;

/* Has `text` or, if that is NULL, `number`. JSON lines carry the fields; text lines only the
 * sentence. */
typedef struct LogField {
    const char *key;
    const char *text;
    long long number;
} LogField;

/* LOG_FIELDS({"name", name}, {"port", .number = port}) */
#define LOG_FIELDS(...) ((const LogField[]){__VA_ARGS__, {0}})

Log *log_create(int file_descriptor, LogFormat format);

/* Waits a moment for what is still to be written. */
void log_destroy(Log *log);

/* `fields` may be NULL. Control characters in any text are replaced. */
__attribute__((format(printf, 4, 5))) void
log_event(Log *log, const char *event, const LogField *fields, const char *format, ...);

/* What can happen without limit. Each has its own token bucket, so that none drowns another. */
typedef enum LogTopic {
    LOG_CLIENTS,
    LOG_BATTLE,
    LOG_REFUSALS,
    LOG_TROUBLE, /* of our own, that may go on and on */
    LOG_TOPIC_COUNT
} LogTopic;

/* Ask before logging a line on such a topic. */
bool log_admits(Log *log, LogTopic topic);

uint64_t log_lines_left_out(Log *log);
