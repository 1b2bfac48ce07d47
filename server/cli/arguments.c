#include "arguments.h"

#include "base/numbers.h"
#include "base/spelling.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define HELP_COLUMN 32

/* Visits every flag of every list. Start `*list` at 0, and `flag` at NULL. */
static const Flag *next_flag(const Subcommand *subcommand, int *list, const Flag *flag)
{
    flag = flag ? flag + 1 : subcommand->flags[*list];
    while (flag && !flag->name)
        flag = subcommand->flags[++*list];
    return flag;
}

static const Flag *find_flag(const Subcommand *subcommand, const char *word, Problem *problem)
{
    char name[64];
    const char *start = word + strspn(word, "-");
    snprintf(name, sizeof name, "%.*s", (int)strcspn(start, "="), start);
    Spelling spelling = spelling_begin(name);
    spelling_offer(&spelling, "help", strlen("help"));
    int list = 0;
    for (const Flag *flag = next_flag(subcommand, &list, NULL); flag;
         flag = next_flag(subcommand, &list, flag)) {
        if (start == word + 2 && strcmp(flag->name, name) == 0)
            return flag;
        spelling_offer(&spelling, flag->name, strlen(flag->name));
    }
    problem_set(problem, "\"%s\" has no flag \"%.*s\"; did you mean --%s?", subcommand->name,
                (int)strcspn(word, "="), word, spelling.nearest);
    return NULL;
}

static bool add(Arguments *arguments, const Flag *flag, const char *value,
                const char *origin_prefix, const char *origin)
{
    if (arguments->count == MAX_GIVEN_FLAGS)
        return problem_set(&arguments->problem, "there are more than %d flags", MAX_GIVEN_FLAGS);
    GivenFlag *given = &arguments->given[arguments->count++];
    *given = (GivenFlag){flag, value};
    snprintf(given->origin, sizeof given->origin, "%s%s", origin_prefix, origin);
    return true;
}

/* Takes the flag at `*index`, and its value. */
static bool parse_flag(Arguments *arguments, const Subcommand *subcommand, int count, char **words,
                       int *index)
{
    const Flag *flag = find_flag(subcommand, words[*index], &arguments->problem);
    if (!flag)
        return false;
    const char *equals = strchr(words[*index], '=');
    if (!flag->value_name)
        return equals ? problem_set(&arguments->problem, "--%s takes no value", flag->name)
                      : add(arguments, flag, "", "--", flag->name);
    if (!equals && (*index + 1 == count || strncmp(words[*index + 1], "--", 2) == 0))
        return problem_set(&arguments->problem, "--%s needs a value: --%s %s", flag->name,
                           flag->name, flag->value_name);
    return add(arguments, flag, equals ? equals + 1 : words[++*index], "--", flag->name);
}

/* Kubernetes sets SALIENT_PORT=tcp://… in every pod beside a Service of that name. */
static bool is_service_link(const char *name, const char *value)
{
    return strstr(name, "PORT") &&
           (strncmp(value, "tcp://", 6) == 0 || strncmp(value, "udp://", 6) == 0 ||
            strncmp(value, "sctp://", 7) == 0);
}

static bool add_each(Arguments *arguments, const Flag *flag, const char *values, const char *name)
{
    char *copy = arguments->environment + arguments->environment_used;
    size_t size = strlen(values) + 1;
    if (size > sizeof arguments->environment - arguments->environment_used)
        return problem_set(&arguments->problem, "%s is too long", name);
    memcpy(copy, values, size);
    arguments->environment_used += size;
    char *rest = NULL;
    for (char *value = strtok_r(copy, ",", &rest); value; value = strtok_r(NULL, ",", &rest))
        if (!add(arguments, flag, value + strspn(value, " "), "", name))
            return false;
    return true;
}

static bool read_twin(Arguments *arguments, const Flag *flag)
{
    static const char *const SWITCH_WORDS[] = {"0", "1", "false", "true", "no", "yes", NULL};
    char name[48];
    snprintf(name, sizeof name, "SALIENT_%s", flag->name);
    for (char *letter = name; *letter; letter++)
        *letter = (char)(*letter == '-' ? '_' : toupper((unsigned char)*letter));
    const char *value = getenv(name);
    if (!value || !*value || is_service_link(name, value) || arguments_find(arguments, flag->name))
        return true;
    if (flag->value_name)
        return flag->repeats ? add_each(arguments, flag, value, name)
                             : add(arguments, flag, value, "", name);
    int word = 0;
    if (!choice_read(value, SWITCH_WORDS, &word, &arguments->problem))
        return problem_prefix(&arguments->problem, "%s", name);
    return word % 2 == 0 || add(arguments, flag, "", "", name);
}

bool arguments_parse(Arguments *arguments, const Subcommand *subcommand, int count, char **words)
{
    for (int i = 0; i < count; i++) {
        arguments->wants_help |= strcmp(words[i], "--help") == 0 || strcmp(words[i], "-h") == 0;
        arguments->wants_version |= strcmp(words[i], "--version") == 0;
    }
    if (arguments->wants_help || arguments->wants_version)
        return true;
    for (int i = 0; i < count; i++) {
        bool is_flag = words[i][0] == '-' && words[i][1];
        if (is_flag && !parse_flag(arguments, subcommand, count, words, &i))
            return false;
        int most = subcommand->operand_repeats ? MAX_OPERANDS : subcommand->operand != NULL;
        if (!is_flag && arguments->operand_count == most)
            return problem_set(&arguments->problem,
                               "\"%s\" did not expect \"%.80s\"; see salient %s --help",
                               subcommand->name, words[i], subcommand->name);
        if (!is_flag)
            arguments->operands[arguments->operand_count++] = words[i];
    }
    arguments->operand = arguments->operands[0];
    if (subcommand->operand && !arguments->operand)
        return problem_set(&arguments->problem, "\"%s\" needs a %s; see salient %s --help",
                           subcommand->name, subcommand->operand, subcommand->name);
    int list = 0;
    for (const Flag *flag = next_flag(subcommand, &list, NULL);
         flag && subcommand->reads_environment; flag = next_flag(subcommand, &list, flag))
        if (!read_twin(arguments, flag))
            return false;
    return true;
}

void arguments_print_help(const Subcommand *subcommand, FILE *file)
{
    fprintf(file, "Usage: salient %s%s%s%s [flags]\n\n%s\n\n", subcommand->name,
            subcommand->operand ? " " : "", subcommand->operand ? subcommand->operand : "",
            subcommand->operand_repeats ? "..." : "", subcommand->summary);
    int list = 0;
    for (const Flag *flag = next_flag(subcommand, &list, NULL); flag;
         flag = next_flag(subcommand, &list, flag)) {
        int width =
            fprintf(file, "  --%s %s", flag->name, flag->value_name ? flag->value_name : "");
        fprintf(file, "%*s%s%s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 1, "", flag->help,
                flag->repeats ? "; repeatable" : "");
    }
    if (subcommand->reads_environment)
        fputs("\nEach flag has a twin in the environment, such as SALIENT_SCENARIO, and the flag "
              "wins.\nCommas separate the values of a repeatable one.\n",
              file);
    fprintf(file, "%sExamples:\n%s", subcommand->flags[0] ? "\n" : "", subcommand->examples);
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
