/* JSON for the subcommands that print one object. */
#pragma once

#include "base/problem.h"

#include <jansson.h>

/* Whatever bytes the text has. */
json_t *json_clean_text(const char *text);
json_t *json_warnings(const Warnings *warnings);

/* Prints the value as one line on stdout, and frees it. */
void json_print(json_t *value);
