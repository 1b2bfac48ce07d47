#include "rig.h"

#include "content/settings.h"

static Rig *rig_of_chaos(uint32_t first_sequence)
{
    return rig_create(
        (RigDef){1, false, SALIENT_NO_CAMP, view_defaults(), SNAPSHOT_MAX_BYTES, first_sequence});
}

static void lose_and_heal(Rig *rig, int ticks)
{
    rig->loss = 0.2f;
    rig_run(rig, ticks);
    rig->loss = 0;
    rig->frozen = true;
    rig_run(rig, 60);
    rig_assert_converged(rig);
    cr_assert_gt(subscription_stats(rig->subscription)->lost_packets, 0);
}

Test(wraps, losses_heal_as_the_sequence_number_wraps)
{
    for (uint32_t before = 0; before < 60; before += 7) {
        Rig *rig = rig_of_chaos(UINT32_MAX - before);
        lose_and_heal(rig, 120);
        cr_assert_gt(subscription_stats(rig->subscription)->packets, before + 1);
        rig_destroy(rig);
    }
}

Test(wraps, a_slot_whose_generation_wraps_leaves_no_ghost)
{
    Rig *rig = rig_of_chaos(0);
    for (int slot = 0; slot < RIG_MAX_SLOTS; slot++)
        rig->generations[slot] = ENTITY_GENERATIONS - 1;
    lose_and_heal(rig, 600);
    int counts[2] = {0};
    for (int slot = 1; slot < rig->frame.slot_count; slot++)
        if (rig->entities[slot].id != NO_ENTITY)
            counts[rig->entities[slot].id >> ENTITY_SLOT_BITS == ENTITY_GENERATIONS - 1]++;
    cr_assert(counts[0] > 10 && counts[1] > 10, "both sides of the wrap must be there");
    rig_destroy(rig);
}

/* Ticks start again with each match, so they never wrap. These are where a narrower type would. */
Test(wraps, ticks_hold_past_16_bits_past_a_float_and_up_to_the_last_that_the_wire_has)
{
    static const uint32_t EDGES[] = {1u << 15, 1u << 16, 1u << 24, INT32_MAX / 2 - 121};
    for (size_t i = 0; i < sizeof EDGES / sizeof EDGES[0]; i++) {
        Rig *rig = rig_of_chaos(0);
        rig->frame.tick = EDGES[i] - 60;
        lose_and_heal(rig, 120);
        rig_destroy(rig);
    }
}

Test(wraps, no_match_can_last_until_the_wire_runs_out_of_ticks)
{
    Settings settings;
    cr_assert(settings_list(&settings, &(Scenario){.rules = rules_defaults()}));
    cr_assert_lt(settings_find(&settings, "match.time_limit_s")->max * TICKS_PER_SECOND, 1 << 24);
    settings_free(&settings);
}
