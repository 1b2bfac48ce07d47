#include "daylight.h"

void daylight_step(World *world)
{
    const DaylightDef *def = &world->rules->daylight;
    uint32_t cycle_ticks = ticks_from_seconds(def->day_s + def->night_s);
    uint32_t phase_ticks = (world->tick + ticks_from_seconds(def->start_s)) % cycle_ticks;
    float phase_s = (float)phase_ticks * TICK_S;
    float from_darkness_s = float_min(phase_s, def->day_s - phase_s);
    world->time_of_day = (float)phase_ticks / (float)cycle_ticks;
    world->daylight =
        def->night_s == 0.0f
            ? 1.0f
            : float_clamp(from_darkness_s / float_max(def->twilight_s, TICK_S), 0.0f, 1.0f);
}

float daylight_sight_m(const World *world)
{
    const SensesDef *def = &world->rules->senses;
    return def->night_sight_m + (def->sight_m - def->night_sight_m) * world->daylight;
}
