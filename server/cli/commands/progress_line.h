/* A soak's progress, on the last line of a terminal. Elsewhere it prints nothing. */
#pragma once

#include "soak/soak.h"

typedef struct ProgressLine {
    bool enabled, showing;
} ProgressLine;

ProgressLine progress_line_create(bool wanted);
void progress_line_show(ProgressLine *line, const SoakProgress *progress, uint64_t failed);

/* Before anything else is printed. */
void progress_line_hide(ProgressLine *line);
