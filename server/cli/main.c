#include "arguments.h"

#include "base/spelling.h"
#include "salient/types.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static const Subcommand *const SUBCOMMANDS[] = {&SERVE_COMMAND,  &RELAY_COMMAND,  &SOAK_COMMAND,
                                                &REPORT_COMMAND, &REPLAY_COMMAND, &CHECK_COMMAND,
                                                &MAP_COMMAND,    &PATH_COMMAND,   &SCENARIO_COMMAND,
                                                &CTL_COMMAND,    &HEALTH_COMMAND, NULL};

static const Subcommand SALIENT = {
    .name = "",
    .summary = "A headless, authoritative battlefield server.",
    .examples = "  salient serve\n  salient soak --matches 20 --scenario skirmish\n",
    .actions = SUBCOMMANDS,
};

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

/* A command is the last word of its name. */
static const char *word_of(const Subcommand *subcommand)
{
    const char *space = strrchr(subcommand->name, ' ');
    return space ? space + 1 : subcommand->name;
}

static void print_overview(const Subcommand *group, FILE *file)
{
    const char *space = group == &SALIENT ? "" : " ";
    fprintf(file, "Usage: salient%s%s COMMAND [flags]\n\n%s\n\n", space, group->name,
            group->summary);
    for (const Subcommand *const *action = group->actions; *action; action++)
        fprintf(file, "  %-10s%s\n", word_of(*action), (*action)->summary);
    fprintf(file,
            "\n\"salient%s%s COMMAND --help\" lists a command's flags, and --version prints the "
            "version.\n"
            "Exit codes: 0 success, 1 failure at run time, 2 bad arguments or file, 3 a check "
            "failed.\n\nExamples:\n%s",
            space, group->name, group->examples);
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

static ExitCode dispatch(const Subcommand *group, int count, char **words)
{
    if (group->run)
        return run(group, count, words);
    if (count == 0 || strcmp(words[0], "--help") == 0 || strcmp(words[0], "-h") == 0 ||
        strcmp(words[0], "help") == 0) {
        print_overview(group, count == 0 ? stderr : stdout);
        return count == 0 ? EXIT_BAD_INPUT : EXIT_OK;
    }
    if (strcmp(words[0], "--version") == 0)
        return print_version();
    Spelling spelling = spelling_begin(words[0]);
    spelling_offer(&spelling, "--help", strlen("--help"));
    spelling_offer(&spelling, "--version", strlen("--version"));
    for (const Subcommand *const *action = group->actions; *action; action++) {
        if (strcmp(word_of(*action), words[0]) == 0)
            return dispatch(*action, count - 1, words + 1);
        spelling_offer(&spelling, word_of(*action), strlen(word_of(*action)));
    }
    Problem problem;
    if (group != &SALIENT && access(words[0], F_OK) == 0) {
        problem_set(&problem, "a command must come before \"%.60s\"; see salient %s --help",
                    words[0], group->name);
        return fail(EXIT_BAD_INPUT, &problem);
    }
    problem_set(&problem, "there is no %s%scommand \"%.60s\"; did you mean \"%s\"?", group->name,
                group == &SALIENT ? "" : " ", words[0], spelling.nearest);
    return fail(EXIT_BAD_INPUT, &problem);
}

/* If one of the three is closed, the next socket or recording would get its number, and the log
 * with it. What stands in is read-only, so writing still fails. */
static void hold_standard_descriptors(void)
{
    int descriptor = 0;
    do
        descriptor = open("/dev/null", O_RDONLY);
    while (descriptor >= 0 && descriptor <= STDERR_FILENO);
    if (descriptor >= 0)
        close(descriptor);
}

int main(int argc, char **argv)
{
    hold_standard_descriptors();
    /* A closed pipe, or a file at its size limit, is an error to handle and no reason to die. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    ExitCode code = dispatch(&SALIENT, argc - 1, argv + 1);
    if (code != EXIT_OK || (fflush(stdout) == 0 && !ferror(stdout)))
        return (int)code;
    Problem problem;
    problem_set(&problem, "cannot write the output: %s", strerror(errno));
    return (int)fail(EXIT_RUN_FAILED, &problem);
}
