/* Quotes the words of a command that we print for users to paste. */
#pragma once

#include <stdio.h>

/* In single quotes, unless a shell would take it as it is. */
void shell_word_write(FILE *file, const char *word);
