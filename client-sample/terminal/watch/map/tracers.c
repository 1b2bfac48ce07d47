#include "tracers.h"

#include "symbols.h"

#include <math.h>

#define FLIGHT_TICKS 6.0
#define STREAK_SHARE 0.4f

/* A unit that has been out of view for longer may have fired at any time since. */
#define MEMORY_TICKS 15

/* From farther out, tracers would bury the units. */
#define FARTHEST_COLUMN_M 8.0f

void tracers_note_snapshot(Tracers *tracers, const SalientScene *scene, const Camera *camera)
{
    if (camera->column_m > FARTHEST_COLUMN_M)
        return;
    uint32_t tick = salient_scene_tick(scene);
    SalientEntity unit;
    for (int cursor = 0; salient_scene_next_entity(scene, tick, &cursor, &unit);) {
        ShotCounter *last = &tracers->counters[unit.id % SHOT_COUNTERS];
        bool fired =
            last->id == unit.id && tick - last->tick <= MEMORY_TICKS && last->shots != unit.shots;
        *last = (ShotCounter){unit.id, tick, unit.shots};
        if (!fired || !camera_sees(camera, unit.x, unit.y, unit.shot_range))
            continue;
        tracers->ring[tracers->next] =
            (Tracer){{unit.x, unit.y}, unit.heading, unit.shot_range, tick};
        tracers->next = (tracers->next + 1) % MAX_TRACERS;
    }
}

void tracers_draw(const Tracers *tracers, const Plot *plot, double tick)
{
    Mark mark = {symbol_glyph(SYMBOL_TRACER), {COLOUR_TRACER, .bold = true}, LAYER_TRACER};
    for (int i = 0; i < MAX_TRACERS; i++) {
        const Tracer *tracer = &tracers->ring[i];
        double age_ticks = tick - tracer->tick;
        if (tracer->range_m <= 0 || fabs(age_ticks) > FLIGHT_TICKS)
            continue;
        float tail = (float)fmax(age_ticks / FLIGHT_TICKS, 0) * (1 - STREAK_SHARE);
        float head = tail + STREAK_SHARE;
        plot_line(plot, position_ahead(tracer->from, tracer->heading, tail * tracer->range_m),
                  position_ahead(tracer->from, tracer->heading, head * tracer->range_m), mark);
    }
}
