#include "reflection.h"

Reflection *reflection_create(Reader *reader, const FieldLayout *layout, const Ack *applied)
{
    Reflection *reflection = calloc(1, sizeof *reflection);
    if (reflection) {
        reflection->mirror = (Mirror){*layout, .applied = *applied};
        if (mirror_start_match(&reflection->mirror, reader) &&
            scene_init(&reflection->scene, &reflection->mirror.stage))
            return reflection;
    }
    reader_refuse(reader, "there is no memory for the match");
    reflection_destroy(reflection);
    return NULL;
}

Reflection *reflection_create_blank(void)
{
    Reflection *reflection = calloc(1, sizeof *reflection);
    if (!reflection)
        return NULL;
    Stage *stage = &reflection->mirror.stage;
    *stage = (Stage){{.width = 1, .height = 1, .cell_size = 1},
                     .slot_count = 1,
                     .sector_m = 1,
                     .sector_columns = 1,
                     .sector_rows = 1};
    if (stage_allocate(stage) && scene_init(&reflection->scene, stage))
        return reflection;
    reflection_destroy(reflection);
    return NULL;
}

void reflection_destroy(Reflection *reflection)
{
    if (!reflection)
        return;
    scene_free(&reflection->scene);
    mirror_free(&reflection->mirror);
    free(reflection);
}

static void show_mirror(Reflection *reflection)
{
    const SalientScene *from = &reflection->mirror.scene;
    const Stage *stage = &reflection->mirror.stage;
    SalientScene *scene = &reflection->scene;
    if (reflection->mirror.is_filling)
        return;
    scene->tick = from->tick;
    scene->score = from->score;
    memcpy(scene->entities, from->entities, (size_t)stage->slot_count * sizeof *scene->entities);
    memcpy(scene->points, from->points, (size_t)stage->match.point_count * sizeof *scene->points);
    memcpy(scene->teams, from->teams, (size_t)stage->match.team_count * sizeof *scene->teams);
    reflection->has_scene = true;
}

/* A tick with packets missing is as whole as it will get when a newer one turns up. */
bool reflection_take_snapshot(Reflection *reflection, Reader *reader)
{
    Mirror *mirror = &reflection->mirror;
    SnapshotHeader header = snapshot_header_decode(reader);
    if (!reader_is_good(reader) || !mirror_wants(mirror, header))
        return false;
    if (mirror->packets_missing > 0 && header.tick > mirror->scene.tick)
        show_mirror(reflection);
    bool has_items = value_item(&reader->message, SNAPSHOT_HEADER_ITEMS) != NULL;
    reflection->was_amended |=
        reflection->has_scene && header.tick == reflection->scene.tick && has_items;
    mirror_apply(mirror, reader, header);
    if (mirror->packets_missing == 0 && reader_is_good(reader))
        show_mirror(reflection);
    return reader_is_good(reader);
}

bool reflection_is_ready(const Reflection *reflection)
{
    const Stage *stage = &reflection->mirror.stage;
    /* A delayed match has no snapshots until it is as old as the delay. */
    return (reflection->has_scene || stage->match.delay_s > 0) &&
           stage->cells_known == stage_cell_count(stage);
}
