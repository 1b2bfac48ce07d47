/* Adds up a soak's result lines, from one run or from the files of many. */
#pragma once

#include "base/problem.h"

#include <jansson.h>
#include <stdint.h>
#include <stdio.h>

typedef struct Summary Summary;

/* NULL without memory. */
Summary *summary_create(void);
void summary_destroy(Summary *summary);

/* A seed that it has seen before is noted, and not counted again. */
bool summary_add(Summary *summary, json_t *line, Problem *problem);

/* "-" is stdin. */
bool summary_add_file(Summary *summary, const char *path, Warnings *warnings, Problem *problem);

/* After the last line. With `expect_all`, seeds that no line has are missing. */
void summary_finish(Summary *summary, bool expect_all);

uint64_t summary_match_count(const Summary *summary);

/* No match failed, and no seed is missing or repeated. */
bool summary_is_clean(const Summary *summary);

void summary_print_failures(const Summary *summary, FILE *file);
void summary_print_text(const Summary *summary, FILE *file);
json_t *summary_json(const Summary *summary);
void summary_write_html(const Summary *summary, FILE *file);

/* A line's failures, each with the commands that reproduce and show it. */
void failures_print(const json_t *line, FILE *file);
