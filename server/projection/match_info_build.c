#include "match_info_build.h"

#include "text.h"

#include <inttypes.h>

/* Smaller sectors make positions shorter, but cost more headers and crossings. */
#define SECTOR_M 32
#define MAX_SECTORS 16384

#define COPY_TEXT(field, text) text_copy(field, sizeof(field), text, strlen(text))

void team_name(int number, char *name, size_t size)
{
    if (number < 26)
        snprintf(name, size, "%c", 'A' + number);
    else
        snprintf(name, size, "%c%d", 'A' + number % 26, number / 26 + 1);
}

static void cut_sectors(MatchInfo *info, Vec2 size_m)
{
    info->sector_m = SECTOR_M / 2;
    do {
        info->sector_m *= 2;
        info->sector_columns = -int_floor(-size_m.x / (float)info->sector_m);
        info->sector_rows = -int_floor(-size_m.y / (float)info->sector_m);
    } while (match_sector_count(info) > MAX_SECTORS);
}

/* FNV-1a of the width and the cells. */
static uint64_t hash_terrain(const Terrain *terrain)
{
    uint64_t hash = 0xCBF29CE484222325u ^ (uint64_t)terrain->width;
    for (int cell = 0; cell < terrain_cell_count(terrain); cell++)
        hash = (hash ^ terrain->cells[cell]) * 0x100000001B3u;
    return hash;
}

static void fill_lists(MatchInfo *info, const MatchDef *def, const Frame *frame)
{
    for (int i = 0; i < def->point_count; i++) {
        info->points[i] = (SalientPoint){.x = def->points[i].position.x,
                                         .y = def->points[i].position.y,
                                         .radius = def->points[i].radius_m};
        COPY_TEXT(info->points[i].name, def->points[i].name);
    }
    for (int i = 0; i < frame->team_count; i++) {
        team_name(frame->teams[i].number, info->teams[i].name, sizeof info->teams[i].name);
        info->teams[i].camp = (SalientCamp)frame->teams[i].camp;
    }
    for (int i = 0; i < def->base_count; i++)
        info->bases[i] = (SalientBase){(SalientCamp)def->bases[i].camp, def->bases[i].position.x,
                                       def->bases[i].position.y};
}

bool match_info_build(MatchInfo *info, const MatchDef *def, const Frame *frame,
                      const MatchLabels *labels)
{
    const Terrain *terrain = &def->terrain;
    *info = (MatchInfo){.slot_count = frame->slot_count, .rule_count = labels->rule_count};
    SalientMatch *match = &info->match;
    *match = (SalientMatch){
        .number = labels->number,
        .seed = labels->seed,
        .width = terrain->width,
        .height = terrain->height,
        .cell_size = terrain->cell_m,
        .point_count = def->point_count,
        .team_count = frame->team_count,
        .base_count = def->base_count,
    };
    write_raw(&info->meta, labels->meta, labels->meta_size);
    write_raw(&info->objects, labels->objects, labels->objects_size);
    if (!match_info_allocate(info) || info->meta.failed || info->objects.failed)
        return false;

    match->meta = info->meta.bytes;
    match->meta_size = info->meta.size;
    match->objects = info->objects.bytes;
    match->objects_size = info->objects.size;
    COPY_TEXT(match->scenario, labels->scenario);
    COPY_TEXT(match->description, labels->description);
    COPY_TEXT(match->map_name, labels->map_name);
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT; camp++)
        COPY_TEXT(match->commanders[camp], labels->commanders[camp]);
    snprintf(match->map_hash, sizeof match->map_hash, "%016" PRIx64, hash_terrain(terrain));
    for (int i = 0; i < labels->rule_count; i++)
        info->rules[i] = labels->rules[i];
    memcpy(info->cells, terrain->cells, (size_t)match_cell_count(info));
    info->cells_known = match_cell_count(info);
    cut_sectors(info, terrain_bounds(terrain).max);
    fill_lists(info, def, frame);
    return true;
}
