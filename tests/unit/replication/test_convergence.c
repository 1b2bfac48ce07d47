#include "rig.h"

#define SEEDS 1000

/* Coprime periods, so that the seeds cover the combinations. */
static RigDef rig_for(uint64_t seed)
{
    static const int RATES[] = {15, 15, 15, 15, 15, 30, 5};
    return (RigDef){
        .seed = seed,
        .real_battle = seed % 11 == 0,
        .camp = (SalientCamp)(seed % 3),
        .view = {.snapshots_per_second = RATES[seed % 7],
                 .bytes_per_second = seed % 5 == 0 ? 6000 : 0},
        .packet_limit = seed % 2 ? WIRE_MIN_MTU - WIRE_ENET_OVERHEAD : SNAPSHOT_MAX_BYTES,
        .first_sequence = seed % 13 == 0 ? UINT32_MAX - 40 : 0,
    };
}

/* From 2% to 30% loss, sometimes with a total stall, and for half of the seeds a wandering area. */
static void suffer(Rig *rig)
{
    uint64_t seed = rig->def.seed;
    Random random = random_from_seed(seed + SEEDS);
    for (int spell = 0; spell < 10; spell++) {
        bool stalled = seed % 17 == 0 && spell >= 2 && spell < 9;
        rig->loss = stalled ? 1 : 0.02f + 0.01f * (float)(seed % 29);
        Vec2 corner = random_in_rect(&random, (Rect){{-20, -20}, {100, 100}});
        if (seed % 4 >= 2)
            rig_look_at(rig, (SalientArea){corner.x, corner.y, spell % 4 == 2 ? 0 : 30, 30});
        rig_run(rig, 12);
    }
}

Test(convergence, a_thousand_seeds_heal_within_60_ticks_with_the_world_frozen)
{
    uint64_t lost = 0;
    uint64_t deferred = 0;
    int largest_snapshot = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Rig *rig = rig_create(rig_for(seed));
        suffer(rig);
        rig->loss = 0;
        rig->frozen = true;
        rig_run(rig, 60);
        rig_assert_converged(rig);
        cr_assert_leq(rig->largest_packet, rig->def.packet_limit);
        lost += subscription_stats(rig->subscription)->lost_packets;
        deferred += subscription_stats(rig->subscription)->deferred_blocks;
        largest_snapshot = int_max(largest_snapshot, rig->largest_snapshot);
        rig_destroy(rig);
    }
    cr_assert(lost > 1000 && deferred > 1000 && largest_snapshot > 4, "the trials were too gentle");
}

static uint64_t bytes_sent(uint64_t seed, SalientCamp camp, bool scrambled)
{
    RigDef def = rig_for(seed);
    def.camp = camp;
    def.scramble_unseen = scrambled;
    Rig *rig = rig_create(def);
    suffer(rig);
    uint64_t hash = rig->sent_hash;
    rig_destroy(rig);
    return hash;
}

/* If red's bytes are the same whatever the unseen do, then they say nothing about the unseen. */
Test(convergence, no_byte_of_the_red_view_depends_on_an_unseen_blue_unit_or_a_blue_order)
{
    for (uint64_t seed = 0; seed < SEEDS; seed += 3)
        cr_assert_eq(bytes_sent(seed, SALIENT_RED, false), bytes_sent(seed, SALIENT_RED, true),
                     "seed %lu", (unsigned long)seed);
    for (uint64_t seed = 0; seed < 12; seed++)
        cr_assert_neq(bytes_sent(seed, SALIENT_NO_CAMP, false),
                      bytes_sent(seed, SALIENT_NO_CAMP, true));
}
