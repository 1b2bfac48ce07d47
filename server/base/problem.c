#include "base/problem.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool problem_set(Problem *problem, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem->message, sizeof problem->message, format, arguments);
    va_end(arguments);
    return false;
}

bool problem_out_of_memory(Problem *problem)
{
    return problem_set(problem, "there is not enough memory");
}

bool problem_prefix(Problem *problem, const char *format, ...)
{
    Problem cause = *problem;
    Problem prefix;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(prefix.message, sizeof prefix.message, format, arguments);
    va_end(arguments);

    /* A long path loses its start, so that the cause is never cut off. */
    size_t length = strlen(prefix.message);
    size_t room = PROBLEM_SIZE / 3;
    return problem_set(problem, "%s%s: %s", length > room ? "..." : "",
                       prefix.message + (length > room ? length - room : 0), cause.message);
}

void warnings_add(Warnings *warnings, const char *format, ...)
{
    if (warnings->count == MAX_WARNINGS) {
        problem_set(&warnings->items[MAX_WARNINGS - 1], "there are more warnings than these");
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warnings->items[warnings->count++].message, PROBLEM_SIZE, format, arguments);
    va_end(arguments);
}
