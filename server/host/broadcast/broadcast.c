#include "broadcast.h"

#include "fogged_start.h"

void broadcast_free(Broadcast *broadcast)
{
    for (int view = 0; view < BROADCAST_VIEW_COUNT; view++) {
        writer_free(&broadcast->views[view].match_start);
        tracker_destroy(broadcast->views[view].tracker);
    }
    writer_free(&broadcast->map);
    *broadcast = (Broadcast){0};
}

bool broadcast_start_match(Broadcast *broadcast, const MatchInfo *info)
{
    broadcast_free(broadcast);
    broadcast->info = info;
    for (int camp = 0; camp < BROADCAST_VIEW_COUNT; camp++) {
        BroadcastView *view = &broadcast->views[camp];
        *view = (BroadcastView){.tracker = tracker_create(info), .tick = UINT32_MAX};
        fogged_start_encode(&view->match_start, info, (SalientCamp)camp);
        if (!view->tracker || view->match_start.failed)
            return false;
    }
    return true;
}

void broadcast_view_step(BroadcastView *view, uint32_t tick)
{
    view->still_steps = tick == view->tick ? view->still_steps + 1 : 0;
    view->last_tick = view->tick;
    view->tick = tick;
}

/* A chunk is encoded when the first client needs it, so a vast map costs no single tick much. */
static void encode_map_chunk(Broadcast *broadcast)
{
    Writer chunk = {0};
    broadcast->cells_encoded = map_chunk_encode(&chunk, broadcast->info, broadcast->cells_encoded);
    write_raw(&broadcast->map, &chunk.size, sizeof chunk.size);
    write_raw(&broadcast->map, chunk.bytes, chunk.size);
    broadcast->map.failed |= chunk.failed;
    writer_free(&chunk);
}

bool broadcast_next_map_chunk(Broadcast *broadcast, size_t *offset, Writer *chunk)
{
    const Writer *map = &broadcast->map;
    if (*offset == map->size && broadcast->cells_encoded < broadcast->info->cells_known)
        encode_map_chunk(broadcast);
    if (*offset == map->size || map->failed)
        return false;
    *chunk = (Writer){map->bytes + *offset + sizeof chunk->size};
    memcpy(&chunk->size, map->bytes + *offset, sizeof chunk->size);
    *offset += sizeof chunk->size + chunk->size;
    return true;
}
