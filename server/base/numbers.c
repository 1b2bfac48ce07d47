#include "base/numbers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_LENGTH 100
#define DIGITS "0123456789"

/* "1.000" is a thousand in much of the world. Where a fraction is allowed, it is taken for one. */
static bool may_be_thousands(const char *text)
{
    size_t digits = strspn(text, DIGITS);
    return digits >= 1 && digits <= 3 && *text != '0' && text[digits] == '.' &&
           strspn(text + digits + 1, DIGITS) == 3;
}

bool number_read(const char *text, double min, double max, bool whole, double *value,
                 Problem *problem)
{
    if (strnlen(text, MAX_LENGTH) == MAX_LENGTH)
        return problem_set(problem, "\"%.40s...\" is too long for a number", text);
    const char *start = text + strspn(text, " \t");
    size_t length = strspn(start, DIGITS "+-.eE");
    char *end = NULL;
    *value = strtod(start, &end);
    bool is_number = length > 0 && end == start + length && end[strspn(end, " \t")] == '\0';
    bool has_comma = length > 0 && start[length] == ',' && strspn(start + length + 1, DIGITS) > 0;
    if (has_comma || (whole && may_be_thousands(start)))
        return problem_set(problem,
                           "\"%.40s\" is ambiguous: write a decimal point as \".\", and thousands "
                           "without a separator",
                           text);
    if (is_number && *value >= min && *value <= max && (!whole || *value == floor(*value)))
        return true;
    return problem_set(problem, "found \"%.40s\", but it must be a %snumber from %.15g to %.15g",
                       text, whole ? "whole " : "", min, max);
}
