/* A Moving AI map, and after a form feed a .scen file for it. */
#include "content_checks.h"

static void read_queries(const char *text, const Terrain *terrain)
{
    PathQueries queries;
    Problem problem = {""};
    bool read = movingai_parse_queries("a.scen", text, terrain, &queries, &problem);
    require(read ? queries.count > 0 : strncmp(problem.message, "a.scen:", 7) == 0);
    for (int i = 0; read && i < queries.count; i++) {
        require(queries.items[i].start >= 0 &&
                queries.items[i].start < terrain_cell_count(terrain));
        require(queries.items[i].goal >= 0 && queries.items[i].goal < terrain_cell_count(terrain));
    }
    free(queries.items);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    Problem problem = {""};
    char *text = text_decode((const char *)bytes, size, &problem);
    if (!text)
        return 0;
    char *queries = strchr(text, '\f');
    if (queries)
        *queries++ = '\0';
    Terrain terrain = {0};
    if (movingai_parse_map("a.map", text, &terrain, &problem)) {
        require_sound_terrain(&terrain);
        read_queries(queries ? queries : "", &terrain);
    } else {
        require(strncmp(problem.message, "a.map:", 6) == 0);
    }
    terrain_free(&terrain);
    free(text);
    return 0;
}
