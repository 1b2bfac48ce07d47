#include "flags.h"

#include "process.h"
#include "spelling.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define WATCH (1u << COMMAND_WATCH)
#define DUMP (1u << COMMAND_DUMP)
#define SWARM (1u << COMMAND_SWARM)
#define ALL (~0u)

#define MIN_BUDGET_BYTES 2000
#define MAX_CLIENTS 20000
#define MAX_SECONDS 1e6
#define MAX_METRES 1e6f

static bool parse_integer(const char *text, int least, int most, int *result)
{
    char *end = NULL;
    long long number = strtoll(text, &end, 10);
    if (end == text || *end || number < least || number > most)
        return false;
    *result = (int)number;
    return true;
}

static bool read_integer(const char *flag, const char *value, int least, int most, int *result)
{
    if (parse_integer(value, least, most, result))
        return true;
    complain("%s takes a whole number from %d to %d, not \"%s\".", flag, least, most, value);
    return false;
}

static bool read_duration(const char *flag, const char *value, double *seconds)
{
    char *end = NULL;
    *seconds = strtod(value, &end);
    if (!*end && *seconds >= 0.1 && *seconds <= MAX_SECONDS)
        return true;
    complain("%s takes a number of seconds from 0.1 to %.0f, not \"%s\".", flag, MAX_SECONDS,
             value);
    return false;
}

static bool read_role(Options *options, const char *flag, const char *value)
{
    static const char *const NAMES[] = {"spectator", "player", "commander"};
    int nearest = spelling_nearest(value, NAMES, COUNT_OF(NAMES));
    options->client.role = (SalientRole)nearest;
    if (strcmp(value, NAMES[nearest]) == 0)
        return true;
    complain("%s is spectator, player or commander, not \"%s\"; did you mean \"%s\"?", flag, value,
             NAMES[nearest]);
    return false;
}

static bool read_camp(Options *options, const char *flag, const char *value)
{
    static const char *const NAMES[] = {"red", "blue", "none"};
    int nearest = spelling_nearest(value, NAMES, COUNT_OF(NAMES));
    options->client.camp = (SalientCamp)nearest;
    if (strcmp(value, NAMES[nearest]) == 0)
        return true;
    complain("%s is red, blue or none, not \"%s\"; did you mean \"%s\"?", flag, value,
             NAMES[nearest]);
    return false;
}

static bool read_rate(Options *options, const char *flag, const char *value)
{
    int *rate = &options->client.view.snapshots_per_second;
    if (parse_integer(value, 5, 30, rate) && (*rate == 5 || *rate == 15 || *rate == 30))
        return true;
    complain("%s is 5, 15 or 30, not \"%s\".", flag, value);
    return false;
}

static bool read_budget(Options *options, const char *flag, const char *value)
{
    int *budget = &options->client.view.bytes_per_second;
    if (parse_integer(value, 0, INT_MAX, budget) && (*budget == 0 || *budget >= MIN_BUDGET_BYTES))
        return true;
    complain("%s takes at least %d bytes a second, or 0 for no limit, not \"%s\".", flag,
             MIN_BUDGET_BYTES, value);
    return false;
}

static bool parse_area(const char *text, SalientArea *area)
{
    float *parts[] = {&area->x, &area->y, &area->width, &area->height};
    for (int i = 0; i < COUNT_OF(parts); i++) {
        char *end = NULL;
        *parts[i] = strtof(text, &end);
        bool in_range = fabsf(*parts[i]) <= MAX_METRES;
        if (end == text || !in_range || *end != (i + 1 < COUNT_OF(parts) ? ',' : '\0'))
            return false;
        text = end + 1;
    }
    return area->width > 0 && area->height > 0;
}

static bool read_area(Options *options, const char *flag, const char *value)
{
    if (parse_area(value, &options->client.view.area))
        return true;
    complain("%s takes X,Y,W,H in metres, with a size above 0, such as 0,0,100,50, not \"%s\".",
             flag, value);
    return false;
}

static bool read_timeout(Options *options, const char *flag, const char *value)
{
    double seconds = 0;
    if (!read_duration(flag, value, &seconds))
        return false;
    options->client.timeout_ms = (int)lround(seconds * 1000);
    return true;
}

static bool read_mtu(Options *options, const char *flag, const char *value)
{
    return read_integer(flag, value, 576, 1228, &options->client.mtu);
}

static bool read_count(Options *options, const char *flag, const char *value)
{
    return read_integer(flag, value, 1, INT_MAX, &options->count);
}

static bool read_clients(Options *options, const char *flag, const char *value)
{
    return read_integer(flag, value, 1, MAX_CLIENTS, &options->clients);
}

static bool read_join_at_once(Options *options, const char *flag, const char *value)
{
    return read_integer(flag, value, 1, MAX_CLIENTS, &options->join_at_once);
}

static bool read_own_area(Options *options, const char *flag, const char *value)
{
    return read_integer(flag, value, 1, (int)MAX_METRES, &options->own_area_m);
}

static bool read_seconds(Options *options, const char *flag, const char *value)
{
    return read_duration(flag, value, &options->seconds);
}

/* The library checks these two. */
static bool read_text(Options *options, const char *flag, const char *value)
{
    *(strcmp(flag, "--name") == 0 ? &options->client.name : &options->client.password) = value;
    return true;
}

static bool read_switch(Options *options, const char *flag, const char *value)
{
    (void)value;
    options->ascii |= strcmp(flag, "--ascii") == 0;
    options->plain |= strcmp(flag, "--plain") == 0;
    options->json |= strcmp(flag, "--json") == 0;
    options->wants_help |= strcmp(flag, "--help") == 0;
    options->wants_version |= strcmp(flag, "--version") == 0;
    return true;
}

static const Flag FLAGS[] = {
    {"--ascii", NULL, WATCH, read_switch, "draw in ASCII, for fonts without the symbols"},
    {"--plain", NULL, WATCH, read_switch, "print a plain frame each second, as into a pipe"},
    {"--count", "N", WATCH | DUMP, read_count, "stop after printing N snapshots"},
    {"--clients", "N", SWARM, read_clients, "how many connections (10)"},
    {"--seconds", "S", SWARM, read_seconds, "how long to measure, once all have joined (10)"},
    {"--join-at-once", "N", SWARM, read_join_at_once, "how many may be joining at a time (128)"},
    {"--own-area", "METRES", SWARM, read_own_area, "each watches a square of its own, this wide"},
    {"--json", NULL, SWARM, read_switch, "print the summary as one JSON object"},
    {"--role", "ROLE", ALL, read_role, "spectator (the default), player or commander"},
    {"--camp", "CAMP", ALL, read_camp, "red or blue; you then see only what that camp sees"},
    {"--name", "NAME", ALL, read_text, "what others see you as"},
    {"--password", "TEXT", ALL, read_text, "of the role, if the server has set one"},
    {"--rate", "5|15|30", ALL, read_rate, "snapshots a second (15)"},
    {"--budget", "BYTES", ALL, read_budget, "most bytes a second, from 2000 (no limit)"},
    {"--area", "X,Y,W,H", ALL, read_area, "get only this part of the map, in metres"},
    {"--mtu", "N", ALL, read_mtu, "largest packet, from 576 to 1228 bytes (1228)"},
    {"--timeout", "SECONDS", ALL, read_timeout, "how long to wait for a silent server (5)"},
    {"--help", NULL, ALL, read_switch, "show this help"},
    {"--version", NULL, ALL, read_switch, "show the version"},
};

const Flag *flag_at(int index)
{
    return index < COUNT_OF(FLAGS) ? &FLAGS[index] : NULL;
}

const Flag *flag_find(const char *name)
{
    for (int i = 0; i < COUNT_OF(FLAGS); i++)
        if (strcmp(FLAGS[i].name, name) == 0)
            return &FLAGS[i];
    return NULL;
}

const Flag *flag_nearest(const char *name, Command command)
{
    const char *names[COUNT_OF(FLAGS)] = {0};
    int count = 0;
    for (int i = 0; i < COUNT_OF(FLAGS); i++)
        if (flag_belongs_to(&FLAGS[i], command))
            names[count++] = FLAGS[i].name;
    return flag_find(names[spelling_nearest(name, names, count)]);
}

bool flag_belongs_to(const Flag *flag, Command command)
{
    return flag->commands & (1u << command);
}
