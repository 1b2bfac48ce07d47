#include "subcommand.h"

#include "base/spelling.h"
#include "content/scenario.h"

static const Flag SCENARIO_FLAGS[] = {{"markdown", NULL, "print its settings as tables instead"},
                                      {0}};

static ExitCode run(Arguments *arguments)
{
    int index = 0;
    Scenario scenario = {0};
    bool loaded = (choice_read(arguments->operand, SCENARIO_NAMES, &index, &arguments->problem) ||
                   problem_prefix(&arguments->problem, "the built-in scenario")) &&
                  scenario_load(&scenario, SCENARIO_NAMES[index], &arguments->problem);
    if (loaded && arguments_find(arguments, "markdown"))
        loaded = scenario_write_reference(&scenario, stdout) ||
                 problem_out_of_memory(&arguments->problem);
    else if (loaded)
        loaded = scenario_write(&scenario, stdout) || problem_out_of_memory(&arguments->problem);
    scenario_free(&scenario);
    return loaded ? EXIT_OK : fail(EXIT_BAD_INPUT, &arguments->problem);
}

const Subcommand SCENARIO_COMMAND = {
    .name = "scenario",
    .operand = "NAME",
    .summary = "Print a built-in scenario as a commented file to start from.",
    .examples = "  salient scenario conquest > my-battle.yaml\n  salient scenario outpost | less\n",
    .flags = {SCENARIO_FLAGS},
    .run = run,
};
