#include "staging.h"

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

static void cut_sectors(Stage *stage, Vec2 size_m)
{
    stage->sector_m = SECTOR_M / 2;
    do {
        stage->sector_m *= 2;
        stage->sector_columns = -int_floor(-size_m.x / (float)stage->sector_m);
        stage->sector_rows = -int_floor(-size_m.y / (float)stage->sector_m);
    } while (stage_sector_count(stage) > MAX_SECTORS);
}

/* FNV-1a of the width and the cells. */
static uint64_t hash_terrain(const Terrain *terrain)
{
    uint64_t hash = 0xCBF29CE484222325u ^ (uint64_t)terrain->width;
    for (int cell = 0; cell < terrain_cell_count(terrain); cell++)
        hash = (hash ^ terrain->cells[cell]) * 0x100000001B3u;
    return hash;
}

static void fill_lists(Stage *stage, const MatchDef *def, const Frame *frame)
{
    for (int i = 0; i < def->point_count; i++) {
        stage->points[i] = (SalientPoint){.x = def->points[i].position.x,
                                          .y = def->points[i].position.y,
                                          .radius = def->points[i].radius_m};
        COPY_TEXT(stage->points[i].name, def->points[i].name);
    }
    for (int i = 0; i < frame->team_count; i++) {
        team_name(frame->teams[i].number, stage->teams[i].name, sizeof stage->teams[i].name);
        stage->teams[i].camp = (SalientCamp)frame->teams[i].camp;
    }
    for (int i = 0; i < def->base_count; i++)
        stage->bases[i] = (SalientBase){(SalientCamp)def->bases[i].camp, def->bases[i].position.x,
                                        def->bases[i].position.y};
}

bool staging_build(Stage *stage, const MatchDef *def, const Frame *frame, const Billing *billing)
{
    const Terrain *terrain = &def->terrain;
    *stage = (Stage){.slot_count = frame->slot_count, .rule_count = billing->rule_count};
    SalientMatch *match = &stage->match;
    *match = (SalientMatch){
        .number = billing->number,
        .seed = billing->seed,
        .width = terrain->width,
        .height = terrain->height,
        .cell_size = terrain->cell_m,
        .point_count = def->point_count,
        .team_count = frame->team_count,
        .base_count = def->base_count,
    };
    write_raw(&stage->meta, billing->meta, billing->meta_size);
    write_raw(&stage->objects, billing->objects, billing->objects_size);
    if (!stage_allocate(stage) || stage->meta.failed || stage->objects.failed)
        return false;

    match->meta = stage->meta.bytes;
    match->meta_size = stage->meta.size;
    match->objects = stage->objects.bytes;
    match->objects_size = stage->objects.size;
    COPY_TEXT(match->scenario, billing->scenario);
    COPY_TEXT(match->description, billing->description);
    COPY_TEXT(match->map_name, billing->map_name);
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT; camp++)
        COPY_TEXT(match->commanders[camp], billing->commanders[camp]);
    snprintf(match->map_hash, sizeof match->map_hash, "%016" PRIx64, hash_terrain(terrain));
    for (int i = 0; i < billing->rule_count; i++)
        stage->rules[i] = billing->rules[i];
    memcpy(stage->cells, terrain->cells, (size_t)stage_cell_count(stage));
    stage->cells_known = stage_cell_count(stage);
    cut_sectors(stage, terrain_bounds(terrain).max);
    fill_lists(stage, def, frame);
    return true;
}
