#include "base/arguments.h"

#include "base/numbers.h"
#include "base/spelling.h"

#include <stdarg.h>
#include <string.h>

bool arguments_add(Arguments *arguments, const Flag *flag, const char *value, const char *origin)
{
    if (arguments->count == MAX_GIVEN_FLAGS)
        return problem_set(&arguments->problem, "there are more than %d flags", MAX_GIVEN_FLAGS);
    GivenFlag *given = &arguments->given[arguments->count++];
    *given = (GivenFlag){flag, value};
    snprintf(given->origin, sizeof given->origin, "%s", origin);
    return true;
}

const GivenFlag *arguments_next(const Arguments *arguments, const char *name,
                                const GivenFlag *previous)
{
    for (const GivenFlag *given = previous ? previous + 1 : arguments->given;
         given < arguments->given + arguments->count; given++)
        if (strcmp(given->flag->name, name) == 0)
            return given;
    return NULL;
}

const GivenFlag *arguments_find(const Arguments *arguments, const char *name)
{
    const GivenFlag *last = NULL;
    for (const GivenFlag *given = arguments_next(arguments, name, NULL); given;
         given = arguments_next(arguments, name, given))
        last = given;
    return last;
}

bool arguments_refuse(Arguments *arguments, const GivenFlag *given, const char *format, ...)
{
    if (arguments->failed)
        return false;
    va_list values;
    va_start(values, format);
    vsnprintf(arguments->problem.message, sizeof arguments->problem.message, format, values);
    va_end(values);
    arguments->failed = true;
    return problem_prefix(&arguments->problem, "%s", given->origin);
}

const char *arguments_text(const Arguments *arguments, const char *name, const char *otherwise)
{
    const GivenFlag *given = arguments_find(arguments, name);
    return given ? given->value : otherwise;
}

static double read_number(Arguments *arguments, const char *name, double min, double max,
                          bool whole, double otherwise)
{
    const GivenFlag *given = arguments_find(arguments, name);
    Problem problem;
    double value = 0;
    if (!given)
        return otherwise;
    return number_read(given->value, min, max, whole, &value, &problem) ||
                   arguments_refuse(arguments, given, "%s", problem.message)
               ? value
               : otherwise;
}

int64_t arguments_int(Arguments *arguments, const char *name, int64_t min, int64_t max,
                      int64_t otherwise)
{
    return (int64_t)read_number(arguments, name, (double)min, (double)max, true, (double)otherwise);
}

double arguments_number(Arguments *arguments, const char *name, double min, double max,
                        double otherwise)
{
    return read_number(arguments, name, min, max, false, otherwise);
}

int arguments_choice(Arguments *arguments, const char *name, const char *const *choices,
                     int otherwise)
{
    const GivenFlag *given = arguments_find(arguments, name);
    Problem problem;
    if (given && !choice_read(given->value, choices, &otherwise, &problem))
        arguments_refuse(arguments, given, "%s", problem.message);
    return otherwise;
}
