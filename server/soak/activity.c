#include "activity.h"

/* Missiles closer together than this are one attack run. */
#define RUN_GAP_TICKS (3 * TICKS_PER_SECOND)

static void watch_unit(SlotActivity *seen, const Entity *unit, uint32_t tick)
{
    if (seen->id != unit->id) {
        seen->id = unit->id;
        seen->kind = unit->kind;
        seen->shots = 0;
        seen->missiles = unit->missiles;
        seen->fired = false;
        seen->lives++;
    }
    if (unit->shots != seen->shots) {
        seen->lives_that_fired += !seen->fired;
        seen->runs += !seen->fired || tick - seen->shot_tick > RUN_GAP_TICKS;
        seen->fired = true;
        seen->shot_tick = tick;
    }
    seen->rearms += unit->missiles > seen->missiles;
    seen->boarded |= unit->seat != NO_ENTITY;
    seen->shots = unit->shots;
    seen->missiles = unit->missiles;
}

int activity_watch(SlotActivity *slots, const Frame *frame)
{
    int living = 0;
    for (int slot = 1; slot < frame->slot_count; slot++) {
        const Entity *entity = &frame->entities[slot];
        if (entity->id == NO_ENTITY || !kind_is_unit(entity->kind))
            continue;
        living += entity_is_alive(entity);
        watch_unit(&slots[slot], entity, frame->tick);
    }
    for (const Event *event = frame->events; event < frame->events + frame->event_count; event++)
        if (event->kind == EVENT_KILL)
            slots[entity_slot(event->killer.id)].killed = true;
    return living;
}

Activity activity_total(const SlotActivity *slots, int slot_count)
{
    Activity total = {0};
    for (const SlotActivity *seen = slots; seen < slots + slot_count; seen++) {
        if (seen->lives > 0 && seen->kind == KIND_SOLDIER) {
            total.soldier_lives += seen->lives;
            total.soldier_lives_that_fired += seen->lives_that_fired;
        } else if (seen->kind == KIND_TANK) {
            total.tanks++;
            total.tanks_boarded += seen->boarded;
            total.tanks_that_killed += seen->killed;
        } else if (seen->kind == KIND_AIRCRAFT) {
            total.fewest_aircraft_runs =
                total.aircraft ? int_min(total.fewest_aircraft_runs, seen->runs) : seen->runs;
            total.fewest_aircraft_rearms =
                total.aircraft ? int_min(total.fewest_aircraft_rearms, seen->rearms) : seen->rearms;
            total.aircraft++;
        }
    }
    return total;
}
