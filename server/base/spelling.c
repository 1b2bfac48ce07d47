#include "base/spelling.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define MAX_LENGTH 63
#define WORD_BREAKS "._- "

/* Leaving a letter out is the commonest slip, so it costs least. */
#define OMISSION_COST 2
#define SLIP_COST 3
#define MAX_COST (2 * SLIP_COST)

static int int_min(int a, int b)
{
    return a < b ? a : b;
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* A slip adds or changes a letter, or swaps two neighbours. */
static int edit_distance(const char *typed, int typed_length, const char *name, int name_length)
{
    int costs[MAX_LENGTH + 1][MAX_LENGTH + 1];
    for (int i = 0; i <= typed_length; i++) {
        for (int j = 0; j <= name_length; j++) {
            int best = i * SLIP_COST + j * OMISSION_COST;
            if (i > 0 && j > 0) {
                int change = same_letter(typed[i - 1], name[j - 1]) ? 0 : SLIP_COST;
                best = int_min(costs[i - 1][j] + SLIP_COST, costs[i][j - 1] + OMISSION_COST);
                best = int_min(best, costs[i - 1][j - 1] + change);
            }
            if (i > 1 && j > 1 && same_letter(typed[i - 1], name[j - 2]) &&
                same_letter(typed[i - 2], name[j - 1]))
                best = int_min(best, costs[i - 2][j - 2] + SLIP_COST);
            costs[i][j] = best;
        }
    }
    return costs[typed_length][name_length];
}

/* How much of `typed` is left without the whole words that it shares with `name` at either end. */
static int differing_length(const char *typed, int typed_length, const char *name, int name_length)
{
    int shorter = int_min(typed_length, name_length);
    int start = 0;
    int end = 0;
    for (int i = 0; i < shorter && same_letter(typed[i], name[i]); i++)
        start = strchr(WORD_BREAKS, typed[i]) ? i + 1 : start;
    for (int i = 1; i <= shorter && same_letter(typed[typed_length - i], name[name_length - i]);
         i++)
        end = strchr(WORD_BREAKS, typed[typed_length - i]) ? i : end;
    return typed_length - start - end;
}

/* INT_MAX when it is far-fetched. A word may have one slip, or two from six letters on. */
static int slip_distance(const char *typed, const char *name, int name_length)
{
    int length = (int)strnlen(typed, MAX_LENGTH);
    int distance = edit_distance(typed, length, name, name_length);
    int allowed = int_min(differing_length(typed, length, name, name_length), MAX_COST);
    return distance <= allowed || (distance <= SLIP_COST && length > 2) ? distance : INT_MAX;
}

Spelling spelling_begin(const char *typed)
{
    return (Spelling){.typed = typed, .distance = INT_MAX};
}

/* Whether `typed` is how the name begins, or is its last words. */
static bool is_part_of(const char *typed, const char *name, size_t name_length)
{
    size_t length = strlen(typed);
    if (length < 3 || length >= name_length)
        return false;
    const char *ending = name + name_length - length;
    return strncasecmp(typed, name, length) == 0 ||
           (strchr(WORD_BREAKS, ending[-1]) && strncasecmp(typed, ending, length) == 0);
}

void spelling_offer(Spelling *spelling, const char *name, size_t length)
{
    int kept = length < MAX_LENGTH ? (int)length : MAX_LENGTH;
    int distance = !spelling->only_slips && is_part_of(spelling->typed, name, length)
                       ? 1
                       : slip_distance(spelling->typed, name, kept);
    if (distance < spelling->distance) {
        spelling->distance = distance;
        snprintf(spelling->nearest, sizeof spelling->nearest, "%.*s", kept, name);
    }
}

SpellingHint spelling_hint(const Spelling *spelling, const char *dashes)
{
    SpellingHint hint = {""};
    const char *quote = *dashes ? "" : "\"";
    if (*spelling->nearest)
        snprintf(hint.text, sizeof hint.text, "; did you mean %s%s%s%s?", quote, dashes,
                 spelling->nearest, quote);
    return hint;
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
    int distance = slip_distance(typed, name, (int)strnlen(name, MAX_LENGTH));
    return distance > 0 && distance < INT_MAX;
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
    return problem_set(problem, "found \"%.40s\", but it must be %s%s", typed, list,
                       spelling_hint(&spelling, "").text);
}
