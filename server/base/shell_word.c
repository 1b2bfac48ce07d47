#include "base/shell_word.h"

#include <stdbool.h>
#include <string.h>

#define PLAIN "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:"

void shell_word_write(FILE *file, const char *word)
{
    bool is_plain = *word && word[strspn(word, PLAIN)] == '\0';
    fputs(is_plain ? "" : "'", file);
    for (; *word; word++)
        fprintf(file, *word == '\'' ? "'\\%c'" : "%c", *word);
    fputs(is_plain ? "" : "'", file);
}
