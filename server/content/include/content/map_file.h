/* Map files, and the path benchmarks that come with Moving AI maps. */
#pragma once

#include "content/problem.h"
#include "sim/definition.h"

/* Fills the terrain of an empty `map`, which needs match_def_free whatever is returned. */
bool map_file_read(const char *path, MatchDef *map, Problem *problem);
bool movingai_parse_map(const char *path, const char *text, Terrain *terrain, Problem *problem);

typedef struct PathQuery {
    int line;
    int start, goal; /* cells */
    double length;   /* that the file gives */
} PathQuery;

typedef struct PathQueries {
    PathQuery *items; /* to be freed */
    int count;
} PathQueries;

bool movingai_read_queries(const char *path, const Terrain *terrain, PathQueries *queries,
                           Problem *problem);
