#include "base/subcommand.h"

#include <string.h>

#define HELP_COLUMN 32

const Flag *subcommand_next_flag(const Subcommand *subcommand, int *list, const Flag *flag)
{
    flag = flag ? flag + 1 : subcommand->flags[*list];
    while (flag && !flag->name)
        flag = subcommand->flags[++*list];
    return flag;
}

const Flag *subcommand_find_flag(const Subcommand *subcommand, const char *name)
{
    int list = 0;
    const Flag *flag = subcommand_next_flag(subcommand, &list, NULL);
    while (flag && strcmp(flag->name, name) != 0)
        flag = subcommand_next_flag(subcommand, &list, flag);
    return flag;
}

const char *subcommand_word(const Subcommand *subcommand)
{
    const char *space = strrchr(subcommand->name, ' ');
    return space ? space + 1 : subcommand->name;
}

static void print_actions(const Program *program, const Subcommand *group, FILE *file)
{
    const char *space = *group->name ? " " : "";
    fprintf(file, "Usage: %s%s%s COMMAND [flags]\n\n%s\n\n", program->name, space, group->name,
            group->summary);
    for (const Subcommand *const *action = group->actions; *action; action++)
        fprintf(file, "  %-10s%s\n", subcommand_word(*action), (*action)->summary);
    fprintf(file,
            "\n\"%s%s%s COMMAND --help\" lists a command's flags, and --version prints the "
            "version.\nExit codes: %s\n\n",
            program->name, space, group->name, program->exit_codes);
}

static void print_flags(const Program *program, const Subcommand *subcommand, FILE *file)
{
    fprintf(file, "Usage: %s %s", program->name, subcommand->name);
    if (subcommand->operand)
        fprintf(file, subcommand->operand_is_optional ? " [%s]%s" : " %s%s", subcommand->operand,
                subcommand->operand_repeats ? "..." : "");
    fprintf(file, " [flags]\n\n%s\n\n", subcommand->summary);
    if (subcommand->details)
        fprintf(file, "%s\n\n", subcommand->details);
    int list = 0;
    for (const Flag *flag = subcommand_next_flag(subcommand, &list, NULL); flag;
         flag = subcommand_next_flag(subcommand, &list, flag)) {
        int width =
            fprintf(file, "  --%s %s", flag->name, flag->value_name ? flag->value_name : "");
        fprintf(file, "%*s%s%s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 1, "", flag->help,
                flag->repeats ? "; repeatable" : "");
    }
    if (subcommand->reads_environment)
        fputs("\nEach flag has a twin in the environment, such as SALIENT_SCENARIO, and the flag "
              "wins.\nCommas separate the values of a repeatable one.\n",
              file);
    fputs(subcommand->flags[0] ? "\n" : "", file);
}

void subcommand_print_help(const Program *program, const Subcommand *subcommand, FILE *file)
{
    if (subcommand->actions)
        print_actions(program, subcommand, file);
    else
        print_flags(program, subcommand, file);
    fprintf(file, "Examples:\n%s", subcommand->examples);
}
