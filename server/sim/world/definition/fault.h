#pragma once

#include "sim/params.h"

#include <stdarg.h>
#include <stdio.h>

/* Words a fault that blames nothing. Returns false. */
__attribute__((format(printf, 2, 3))) static inline bool refuse(DefFault *fault, const char *format,
                                                                ...)
{
    *fault = (DefFault){0};
    va_list values;
    va_start(values, format);
    vsnprintf(fault->message, sizeof fault->message, format, values);
    va_end(values);
    return false;
}
