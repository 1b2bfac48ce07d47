#include "content/numbers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool number_read(const char *text, double min, double max, bool whole, double *value,
                 Problem *problem)
{
    const char *start = text + strspn(text, " \t");
    size_t length = strspn(start, "0123456789+-.eE");
    char *end = NULL;
    *value = strtod(start, &end);
    bool is_number = length > 0 && end == start + length && end[strspn(end, " \t")] == '\0';
    if (is_number && *value >= min && *value <= max && (!whole || *value == floor(*value)))
        return true;
    if (length > 0 && start[length] == ',' && strspn(start + length + 1, "0123456789") > 0)
        return problem_set(problem,
                           "\"%.40s\" is ambiguous: write a decimal point as \".\", and thousands "
                           "without a separator",
                           text);
    return problem_set(problem, "found \"%.40s\", but it must be a %snumber from %.15g to %.15g",
                       text, whole ? "whole " : "", min, max);
}
