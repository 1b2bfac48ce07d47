#include "progress_line.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"

ProgressLine progress_line_create(bool wanted)
{
    const char *terminal = getenv("TERM");
    return (ProgressLine){wanted && isatty(STDERR_FILENO) &&
                          !(terminal && strcmp(terminal, "dumb") == 0)};
}

static void format_time(double seconds, char *text, size_t size)
{
    long long whole = llround(fmin(seconds, 1e12));
    if (whole < 3600)
        snprintf(text, size, "%lld:%02lld", whole / 60, whole % 60);
    else
        snprintf(text, size, "%lld:%02lld:%02lld", whole / 3600, whole / 60 % 60, whole % 60);
}

void progress_line_show(ProgressLine *line, const SoakProgress *progress, uint64_t failed)
{
    if (!line->enabled)
        return;
    char total[32] = "";
    char elapsed[32];
    char left[32];
    char text[160];
    if (progress->total > 0)
        snprintf(total, sizeof total, " of %" PRIu64, progress->total);
    format_time(progress->elapsed_s, elapsed, sizeof elapsed);
    format_time(fmax(progress->left_s, 0.0), left, sizeof left);
    int length = snprintf(text, sizeof text, "%" PRIu64 "%s matches, %" PRIu64 " failed, %s gone",
                          progress->finished, total, failed, elapsed);
    if (progress->left_s >= 0)
        length += snprintf(text + length, sizeof text - (size_t)length, ", about %s left", left);
    /* A line that wrapped could not be cleared. */
    struct winsize window = {0};
    if (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0)
        length = int_min(length, window.ws_col - 1);
    fprintf(stderr, CLEAR_LINE "%.*s", length, text);
    line->showing = true;
}

void progress_line_hide(ProgressLine *line)
{
    if (line->showing)
        fputs(CLEAR_LINE, stderr);
    line->showing = false;
}
