#include "rig.h"

static RigDef everything(bool real_battle)
{
    return (RigDef){1, real_battle, SALIENT_NO_CAMP, view_defaults(), SNAPSHOT_MAX_BYTES};
}

Test(stream, without_loss_every_position_is_within_a_quarter_metre_at_every_snapshot)
{
    for (int real_battle = 0; real_battle < 2; real_battle++) {
        Rig *rig = rig_create(everything(real_battle));
        for (int snapshot = 0; snapshot < 400; snapshot++) {
            rig_run(rig, 2);
            rig_assert_converged(rig);
        }
        cr_assert_eq(subscription_stats(rig->subscription)->lost_packets, 0);
        rig_destroy(rig);
    }
}

Test(stream, a_still_world_costs_one_small_packet_a_snapshot)
{
    Rig *rig = rig_create(everything(true));
    rig_run(rig, 10);
    rig->frozen = true;
    rig_run(rig, 90);
    SubscriptionStats before = *subscription_stats(rig->subscription);
    rig_run(rig, 150);
    const SubscriptionStats *after = subscription_stats(rig->subscription);
    cr_assert_eq(after->packets - before.packets, 75);
    cr_assert_lt(after->bytes - before.bytes, 75 * 16);
    rig_destroy(rig);
}

Test(stream, a_budget_is_kept_and_counted_and_starves_no_sector)
{
    RigDef def = everything(false);
    def.view.bytes_per_second = WIRE_MIN_BUDGET;
    Rig *rig = rig_create(def);
    int32_t newest[16] = {0};
    for (int second = 0; second < 60; second++) {
        rig_run(rig, TICKS_PER_SECOND);
        for (int slot = 0; slot < rig->frame.slot_count; slot++) {
            const WireEntity *held = &rig->mirror.scene.entities[slot];
            newest[held->sector] = int_max(newest[held->sector], held->values[VALUE_ANCHOR_TICK]);
        }
    }
    const SubscriptionStats *stats = subscription_stats(rig->subscription);
    cr_assert_leq(stats->bytes + 40 * stats->packets, 62 * WIRE_MIN_BUDGET);
    cr_assert_gt(stats->deferred_blocks, 0);

    for (int sector = 0; sector < 16; sector++)
        cr_assert_gt(newest[sector], 45 * TICKS_PER_SECOND, "sector %d", sector);
    rig_destroy(rig);
}

static void count_bytes(void *total, const uint8_t *bytes, size_t size)
{
    (void)bytes;
    *(size_t *)total += size;
}

Test(stream, a_block_is_encoded_once_however_many_clients_need_it)
{
    Rig *rig = rig_create(everything(false));
    rig_run(rig, 2);
    uint64_t encoded = tracker_blocks_encoded(rig->tracker);
    size_t total = 0;
    for (int client = 0; client < 50; client++) {
        Subscription *subscription = subscription_create(0);
        subscription_start_match(subscription, &rig->projection.info);
        subscription_send(
            subscription, rig->tracker,
            &(Dispatch){.packet_limit = 548 + client, .send = count_bytes, .receiver = &total});
        subscription_destroy(subscription);
    }
    cr_assert_gt(total, 50 * 2000);
    cr_assert_eq(tracker_blocks_encoded(rig->tracker), encoded);
    rig_destroy(rig);
}

Test(stream, a_client_that_acks_nothing_costs_under_twice_as_much_and_heals_once_it_does)
{
    uint64_t bytes[2];
    for (int silent = 0; silent < 2; silent++) {
        Rig *rig = rig_create(everything(true));
        rig->acks_nothing = silent;
        rig_run(rig, 30 * TICKS_PER_SECOND);
        const SubscriptionStats *stats = subscription_stats(rig->subscription);
        bytes[silent] = stats->bytes;
        cr_assert_eq(stats->unrepaired_snapshots > 0, silent);
        rig_assert_converged(rig);
        rig->loss = 0.3f;
        rig_run(rig, 60);
        rig->acks_nothing = false;
        rig->loss = 0;
        rig->frozen = true;
        rig_run(rig, 60);
        rig_assert_converged(rig);
        rig_destroy(rig);
    }
    cr_assert_lt(bytes[1], 2 * bytes[0], "%g times", (double)bytes[1] / bytes[0]);
}
