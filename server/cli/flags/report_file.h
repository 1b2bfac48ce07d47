/* The page that --report names, for soak and report. */
#pragma once

#include "report/summary.h"
#include "subcommand.h"

extern const Flag REPORT_FILE_FLAGS[];

/* Before the work, so that a night is not spent on a report that cannot be written. It changes no
 * file that is there. Both do nothing without the flag. */
bool report_file_check(const Arguments *arguments, Problem *problem);
bool report_file_write(const Arguments *arguments, const Summary *summary, Problem *problem);
