/* Numbers as people write them. */
#pragma once

#include "base/problem.h"

/* Takes decimal numbers only, and all of `text`. The problem says what was found and what is
 * allowed. */
bool number_read(const char *text, double min, double max, bool whole, double *value,
                 Problem *problem);
