#include "subcommand.h"

#include "salient/types.h"

static void print_line(const char *prefix, Problem problem)
{
    salient_text_clean(problem.message);
    fprintf(stderr, "salient: %s%s\n", prefix, problem.message);
}

ExitCode fail(ExitCode code, const Problem *problem)
{
    print_line("", *problem);
    return code;
}

void warn(const Warnings *warnings)
{
    for (int i = 0; i < warnings->count; i++)
        print_line("warning: ", warnings->items[i]);
}
