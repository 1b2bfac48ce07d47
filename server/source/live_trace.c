#include "live_state.h"

#include <errno.h>
#include <sys/stat.h>

/* Room for a few state lines, however large the match. */
#define MIN_SPOOL_BYTES (8 << 20)
#define SPOOL_BYTES_PER_SLOT 1024

/* A pipe or a terminal blocks when nobody reads it. A file does not, and loses no line. */
bool live_trace_open(Live *live)
{
    FILE *file = live->def.trace.file;
    struct stat status;
    if (!file || (fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode)))
        return true;
    size_t slots = (size_t)live->game->projection.info.slot_count;
    live->trace_spool = spool_create(fileno(file), MIN_SPOOL_BYTES + slots * SPOOL_BYTES_PER_SLOT);
    return live->trace_spool != NULL;
}

/* Returns an errno, or 0. */
static int spool_line(const Live *live, uint32_t match_number)
{
    char *line = NULL;
    size_t size = 0;
    Trace trace = live->def.trace;
    trace.file = open_memstream(&line, &size);
    if (!trace.file)
        return ENOMEM;
    bool written = trace_write(&trace, live->game->match, match_number);
    fclose(trace.file);
    if (written && !spool_add(live->trace_spool, line, size) &&
        log_admits(live->def.log, LOG_TROUBLE))
        log_event(live->def.log, "trace_gap", NULL,
                  "The trace's reader does not keep up, so lines are left out.");
    free(line);
    return written ? spool_error(live->trace_spool) : ENOMEM;
}

/* A trace that cannot be written is no reason to end everybody's match. */
void live_trace(Live *live)
{
    Trace *trace = &live->def.trace;
    uint32_t match_number = live->game->projection.info.match.number;
    if (!trace->file)
        return;
    int error = live->trace_spool ? spool_line(live, match_number)
                : trace_write(trace, live->game->match, match_number) ? 0
                                                                      : errno;
    if (error == 0)
        return;
    log_event(live->def.log, "error", NULL,
              "The trace stops here, because it cannot be written: %s.", strerror(error));
    trace->file = NULL;
}
