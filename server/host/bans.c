#include "bans.h"

static void remove_at(Bans *bans, int index)
{
    memmove(bans->items + index, bans->items + index + 1,
            (size_t)(--bans->count - index) * sizeof *bans->items);
}

bool bans_remove(Bans *bans, Network network)
{
    for (int i = 0; i < bans->count; i++) {
        if (networks_equal(bans->items[i].network, network)) {
            remove_at(bans, i);
            return true;
        }
    }
    return false;
}

bool bans_add(Bans *bans, const Ban *ban)
{
    bans_remove(bans, ban->network);
    if (bans->count == HOST_MAX_BANS)
        return false;
    bans->items[bans->count++] = *ban;
    return true;
}

const Ban *bans_find(const Bans *bans, Network network)
{
    for (const Ban *ban = bans->items; ban < bans->items + bans->count; ban++)
        if (networks_overlap(ban->network, network))
            return ban;
    return NULL;
}

void bans_expire(Bans *bans, uint64_t now_ms)
{
    for (int i = bans->count - 1; i >= 0; i--)
        if (now_ms >= bans->items[i].until_ms)
            remove_at(bans, i);
}
