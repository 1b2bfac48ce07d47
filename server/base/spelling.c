#include "base/spelling.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define MAX_LENGTH 63

/* Leaving letters out is the commonest slip, so it costs least. */
#define OMISSION_COST 2
#define SLIP_COST 3

static int int_min(int a, int b)
{
    return a < b ? a : b;
}

static int edit_distance(const char *typed, const char *name, int name_length)
{
    int row[MAX_LENGTH + 1];
    for (int j = 0; j <= name_length; j++)
        row[j] = j * OMISSION_COST;
    for (int i = 0; i < MAX_LENGTH && typed[i]; i++) {
        int diagonal = row[0];
        row[0] += SLIP_COST;
        for (int j = 1; j <= name_length; j++) {
            bool same = tolower((unsigned char)typed[i]) == tolower((unsigned char)name[j - 1]);
            int best = int_min(diagonal + (same ? 0 : SLIP_COST),
                               int_min(row[j] + SLIP_COST, row[j - 1] + OMISSION_COST));
            diagonal = row[j];
            row[j] = best;
        }
    }
    return row[name_length];
}

Spelling spelling_begin(const char *typed)
{
    return (Spelling){.typed = typed, .distance = INT_MAX};
}

void spelling_offer(Spelling *spelling, const char *name, size_t length)
{
    int kept = length < MAX_LENGTH ? (int)length : MAX_LENGTH;
    size_t typed_length = strlen(spelling->typed);
    bool is_start_of_it = typed_length >= 3 && typed_length < length &&
                          strncasecmp(spelling->typed, name, typed_length) == 0;
    int distance = is_start_of_it ? 1 : edit_distance(spelling->typed, name, kept);
    if (distance < spelling->distance) {
        spelling->distance = distance;
        snprintf(spelling->nearest, sizeof spelling->nearest, "%.*s", kept, name);
    }
}

Spelling spelling_nearest(const char *typed, const char *const *names)
{
    Spelling spelling = spelling_begin(typed);
    for (; *names; names++)
        spelling_offer(&spelling, *names, strlen(*names));
    return spelling;
}

bool spelling_is_slip(const char *typed, const char *name)
{
    int distance = edit_distance(typed, name, int_min((int)strlen(name), MAX_LENGTH));
    return distance > 0 && distance <= 2 * SLIP_COST;
}

bool spelling_is_same(const char *typed, const char *name)
{
    typed += strspn(typed, " ");
    size_t length = strlen(name);
    return strncasecmp(typed, name, length) == 0 && !typed[length + strspn(typed + length, " ")];
}

int spelling_find(const char *typed, const char *const *names)
{
    for (int i = 0; names[i]; i++)
        if (spelling_is_same(typed, names[i]))
            return i;
    return -1;
}

void spelling_list(const char *const *names, char *text, size_t size)
{
    size_t used = 0;
    text[0] = '\0';
    for (int i = 0; names[i] && used < size; i++) {
        const char *joint = names[i + 1] ? ", " : " or ";
        used += (size_t)snprintf(text + used, size - used, "%s%s", i == 0 ? "" : joint, names[i]);
    }
}

bool choice_read(const char *typed, const char *const *names, int *index, Problem *problem)
{
    int found = spelling_find(typed, names);
    if (found >= 0) {
        *index = found;
        return true;
    }
    char list[PROBLEM_SIZE / 2];
    spelling_list(names, list, sizeof list);
    Spelling spelling = spelling_nearest(typed, names);
    return problem_set(problem, "found \"%.40s\", but it must be %s; did you mean \"%s\"?", typed,
                       list, spelling.nearest);
}
