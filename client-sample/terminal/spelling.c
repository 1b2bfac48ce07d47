#include "spelling.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

#define MAX_LETTERS 32

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

/* An edit adds, drops or changes a letter, or swaps two neighbours. */
static int edit_distance(const char *word, const char *choice)
{
    int rows = (int)strnlen(word, MAX_LETTERS);
    int columns = (int)strnlen(choice, MAX_LETTERS);
    int edits[MAX_LETTERS + 1][MAX_LETTERS + 1] = {{0}};
    for (int i = 0; i <= MAX_LETTERS; i++)
        edits[i][0] = edits[0][i] = i;
    for (int i = 1; i <= rows; i++) {
        for (int j = 1; j <= columns; j++) {
            int change = tolower((unsigned char)word[i - 1]) != choice[j - 1];
            int best = smaller(edits[i - 1][j], edits[i][j - 1]) + 1;
            best = smaller(best, edits[i - 1][j - 1] + change);
            if (i > 1 && j > 1 && word[i - 1] == choice[j - 2] && word[i - 2] == choice[j - 1])
                best = smaller(best, edits[i - 2][j - 2] + 1);
            edits[i][j] = best;
        }
    }
    return edits[rows][columns];
}

int spelling_nearest(const char *word, const char *const *choices, int count)
{
    int nearest = 0;
    int fewest = INT_MAX;
    for (int i = 0; i < count; i++) {
        int is_abbreviation = strncmp(word, choices[i], strlen(word)) == 0;
        int edits = is_abbreviation ? 0 : edit_distance(word, choices[i]);
        if (edits < fewest) {
            nearest = i;
            fewest = edits;
        }
    }
    return nearest;
}
