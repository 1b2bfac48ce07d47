#include "mirror.h"

/* Each ack repeats this many ranges, so that losing one costs nothing. */
#define KEPT_RANGES 24

/* A world that changes faster than it can be sent never has all come. */
#define MAX_FILLING_TICKS (2 * SALIENT_TICKS_PER_SECOND)

void mirror_free(Mirror *mirror)
{
    scene_free(&mirror->scene);
    match_info_free(&mirror->info);
    mirror->has_match = mirror->has_snapshot = false;
    mirror->packets_missing = 0;
}

bool mirror_start_match(Mirror *mirror, Reader *reader)
{
    mirror_free(mirror);
    if (!match_info_decode(reader, &mirror->info))
        return false;
    mirror->has_match = scene_init(&mirror->scene, &mirror->info);
    return mirror->has_match || reader_refuse(reader, "there is no memory for the match");
}

bool mirror_wants(const Mirror *mirror, SnapshotHeader header)
{
    for (int i = 0; i < mirror->applied.count; i++)
        if (header.sequence - mirror->applied.ranges[i].first < mirror->applied.ranges[i].count)
            return false;
    return mirror->has_match && header.match == mirror->info.match.number &&
           header.tick >= mirror->scene.tick;
}

static void remove_range(Ack *ack, int index)
{
    memmove(&ack->ranges[index], &ack->ranges[index + 1],
            (size_t)(--ack->count - index) * sizeof *ack->ranges);
}

/* Joins the ranges on either side, if there are any, and makes the result the newest. */
static void note_applied(Ack *ack, uint32_t sequence)
{
    AckRange joined = {sequence, 1};
    for (int i = ack->count - 1; i >= 0; i--) {
        AckRange range = ack->ranges[i];
        bool before = range.first + range.count == joined.first;
        if (before || range.first == joined.first + joined.count) {
            joined = (AckRange){before ? range.first : joined.first, joined.count + range.count};
            remove_range(ack, i);
        }
    }
    if (joined.count > UINT16_MAX)
        joined = (AckRange){joined.first + joined.count - UINT16_MAX, UINT16_MAX};
    if (ack->count == KEPT_RANGES)
        remove_range(ack, 0);
    ack->ranges[ack->count++] = joined;
}

void mirror_apply(Mirror *mirror, Reader *reader, SnapshotHeader header)
{
    if (!mirror->has_snapshot) {
        mirror->is_filling = true;
        mirror->first_tick = header.tick;
    }
    /* While the world stands still, one tick has many snapshots. */
    if (!mirror->has_snapshot || header.tick != mirror->scene.tick || mirror->packets_missing == 0)
        mirror->packets_missing = header.packet_count;
    mirror->has_snapshot = true;
    mirror->packets_missing--;
    scene_apply(&mirror->scene, reader, &mirror->layout, header.tick);
    mirror->is_filling &=
        mirror->scene.has_more_to_come && header.tick - mirror->first_tick < MAX_FILLING_TICKS;
    if (reader_is_good(reader))
        note_applied(&mirror->applied, header.sequence);
}
