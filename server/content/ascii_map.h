/* A map drawn in text: "." is open, "#" wall, "~" water and "x" a crate. */
#pragma once

#include "content/problem.h"
#include "sim/definition.h"

#include <stdio.h>

/* Crates stay in the terrain as GROUND_CRATE. `*bad_line` counts from 1 within `text`. */
bool ascii_map_parse(const char *text, Terrain *terrain, int *bad_line, Problem *problem);
void ascii_map_write(const Terrain *terrain, const char *indent, FILE *file);
