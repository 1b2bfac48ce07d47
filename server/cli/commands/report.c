#include "flags/output_files.h"
#include "flags/report_file.h"
#include "json_output.h"

static const Flag REPORT_FLAGS[] = {
    {"json", NULL, "print the summary as one JSON object"},
    {0},
};

static ExitCode merge(Arguments *arguments, Summary *summary)
{
    Problem problem;
    if (!report_file_check(arguments, &problem))
        return fail(EXIT_RUN_FAILED, &problem);
    if (!output_files_check(arguments, NULL))
        return fail(EXIT_BAD_INPUT, &arguments->problem);
    for (int i = 0; i < arguments->operand_count; i++) {
        Warnings warnings = {0};
        if (!summary_add_file(summary, arguments->operands[i], &warnings, &problem))
            return fail(EXIT_BAD_INPUT, &problem);
        warn(&warnings);
    }
    if (summary_match_count(summary) == 0) {
        problem_set(&problem, "there are no results to report");
        return fail(EXIT_BAD_INPUT, &problem);
    }
    summary_finish(summary, true);
    if (arguments_find(arguments, "json")) {
        json_print(summary_json(summary));
    } else {
        summary_print_failures(summary, stdout);
        summary_print_text(summary, stdout);
    }
    if (!report_file_write(arguments, summary, &problem))
        return fail(EXIT_RUN_FAILED, &problem);
    return summary_is_clean(summary) ? EXIT_OK : EXIT_CHECK_FAILED;
}

static ExitCode run(Arguments *arguments)
{
    Summary *summary = summary_create();
    problem_out_of_memory(&arguments->problem);
    ExitCode code =
        summary ? merge(arguments, summary) : fail(EXIT_RUN_FAILED, &arguments->problem);
    summary_destroy(summary);
    return code;
}

const Subcommand REPORT_COMMAND = {
    .name = "report",
    .operand = "FILE",
    .operand_repeats = true,
    .summary = "Merge the --json output of soaks, and name any missing or repeated seed.",
    .examples =
        "  salient report shard-*.jsonl\n  salient report night.jsonl --report night.html\n",
    .flags = {REPORT_FLAGS, REPORT_FILE_FLAGS},
    .run = run,
};
