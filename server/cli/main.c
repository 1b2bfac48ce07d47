#include "arguments.h"

#include "content/spelling.h"
#include "salient/types.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

static const Subcommand *const SUBCOMMANDS[] = {
    &SERVE_COMMAND,    &SOAK_COMMAND, &CHECK_COMMAND, &MAP_COMMAND, &PATH_COMMAND,
    &SCENARIO_COMMAND, NULL};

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

static void print_overview(FILE *file)
{
    fputs("Usage: salient COMMAND [flags]\n\nA headless, authoritative battlefield server.\n\n",
          file);
    for (const Subcommand *const *subcommand = SUBCOMMANDS; *subcommand; subcommand++)
        fprintf(file, "  %-10s%s\n", (*subcommand)->name, (*subcommand)->summary);
    fputs(
        "\n\"salient COMMAND --help\" lists a command's flags, and --version prints the version.\n"
        "Exit codes: 0 success, 1 failure at run time, 2 bad arguments or file, 3 a check "
        "failed.\n\n"
        "Examples:\n  salient serve\n  salient soak --matches 20 --scenario skirmish\n",
        file);
}

static ExitCode print_version(void)
{
    printf("salient %s (protocol %d)\n", SALIENT_VERSION, SALIENT_PROTOCOL_VERSION);
    return EXIT_OK;
}

static ExitCode run(const Subcommand *subcommand, int count, char **words)
{
    static Arguments arguments;
    if (!arguments_parse(&arguments, subcommand, count, words))
        return fail(EXIT_BAD_INPUT, &arguments.problem);
    if (arguments.wants_help)
        arguments_print_help(subcommand, stdout);
    else
        return arguments.wants_version ? print_version() : subcommand->run(&arguments);
    return EXIT_OK;
}

static ExitCode dispatch(int count, char **words)
{
    if (count == 0 || strcmp(words[0], "--help") == 0 || strcmp(words[0], "-h") == 0 ||
        strcmp(words[0], "help") == 0) {
        print_overview(count == 0 ? stderr : stdout);
        return count == 0 ? EXIT_BAD_INPUT : EXIT_OK;
    }
    if (strcmp(words[0], "--version") == 0)
        return print_version();
    Spelling spelling = spelling_begin(words[0]);
    spelling_offer(&spelling, "--help", strlen("--help"));
    spelling_offer(&spelling, "--version", strlen("--version"));
    for (const Subcommand *const *subcommand = SUBCOMMANDS; *subcommand; subcommand++) {
        if (strcmp((*subcommand)->name, words[0]) == 0)
            return run(*subcommand, count - 1, words + 1);
        spelling_offer(&spelling, (*subcommand)->name, strlen((*subcommand)->name));
    }
    Problem problem;
    problem_set(&problem, "there is no command \"%.60s\"; did you mean \"%s\"?", words[0],
                spelling.nearest);
    return fail(EXIT_BAD_INPUT, &problem);
}

int main(int argc, char **argv)
{
    /* A closed socket or pipe is an error to handle, not a reason to die. */
    signal(SIGPIPE, SIG_IGN);
    ExitCode code = dispatch(argc - 1, argv + 1);
    if (code != EXIT_OK || (fflush(stdout) == 0 && !ferror(stdout)))
        return (int)code;
    Problem problem;
    problem_set(&problem, "cannot write the output: %s", strerror(errno));
    return (int)fail(EXIT_RUN_FAILED, &problem);
}
