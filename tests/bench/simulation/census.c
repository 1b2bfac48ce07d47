#include "census.h"

#include <stdlib.h>

/* Being jostled is not moving. */
#define MOVED_M 2.0f
#define CROWDED_M 0.3f

/* A prime, so that the samples fall on every phase of the respawn waves. */
#define CROWDING_EVERY_TICKS 7

typedef struct UnitRecord {
    EntityId id;
    uint8_t shots;
    bool fired;
    float walked_m;
} UnitRecord;

static bool is_living_unit(const Entity *entity)
{
    return entity_is_alive(entity) && kind_is_unit(entity->kind);
}

bool census_init(Census *census, const Frame *first)
{
    *census = (Census){.records = calloc((size_t)first->slot_count, sizeof *census->records),
                       .places = calloc((size_t)first->slot_count, sizeof *census->places)};
    for (int slot = 1; slot < first->slot_count; slot++)
        census->unit_count += is_living_unit(&first->entities[slot]);
    census->extremes = (Extremes){census->unit_count, 1.0, 1.0, 0.0};
    return census->records && census->places;
}

void census_free(Census *census)
{
    free(census->records);
    free(census->places);
}

static int west_to_east(const void *a, const void *b)
{
    float first = ((const Vec2 *)a)->x;
    float second = ((const Vec2 *)b)->x;
    return (first > second) - (first < second);
}

static bool has_neighbour(const Vec2 *places, int count, int index, int step)
{
    for (int i = index + step;
         i >= 0 && i < count && fabsf(places[i].x - places[index].x) <= CROWDED_M; i += step)
        if (vec2_within(places[i], places[index], CROWDED_M))
            return true;
    return false;
}

static double crowded_share(Vec2 *places, const Frame *frame)
{
    int count = 0;
    for (int slot = 1; slot < frame->slot_count; slot++) {
        const Entity *unit = &frame->entities[slot];
        if (is_living_unit(unit) && unit->kind == KIND_SOLDIER && unit->seat == NO_ENTITY)
            places[count++] = unit->position;
    }
    qsort(places, (size_t)count, sizeof *places, west_to_east);
    int crowded = 0;
    for (int i = 0; i < count; i++)
        crowded += has_neighbour(places, count, i, -1) || has_neighbour(places, count, i, 1);
    return (double)crowded / int_max(count, 1);
}

static void close_window(Census *census, int slot_count)
{
    int moved = 0;
    int fired = 0;
    for (UnitRecord *record = census->records; record < census->records + slot_count; record++) {
        moved += record->walked_m >= MOVED_M;
        fired += record->fired;
        record->walked_m = 0.0f;
        record->fired = false;
    }
    Extremes *extremes = &census->extremes;
    extremes->least_moving = fmin(extremes->least_moving, (double)moved / census->unit_count);
    extremes->least_firing = fmin(extremes->least_firing, (double)fired / census->unit_count);
}

int census_watch(Census *census, const Frame *frame)
{
    int living = 0;
    for (int slot = 1; slot < frame->slot_count; slot++) {
        const Entity *unit = &frame->entities[slot];
        UnitRecord *record = &census->records[slot];
        if (!is_living_unit(unit))
            continue;
        living++;
        record->fired |= record->id == unit->id && record->shots != unit->shots;
        record->walked_m += vec2_length(unit->velocity) * TICK_S;
        record->id = unit->id;
        record->shots = unit->shots;
    }
    Extremes *extremes = &census->extremes;
    extremes->fewest_living = int_min(extremes->fewest_living, living);
    if (frame->tick % CROWDING_EVERY_TICKS == 0)
        extremes->most_crowded = fmax(extremes->most_crowded, crowded_share(census->places, frame));
    if (frame->tick % CENSUS_WINDOW_TICKS == 0)
        close_window(census, frame->slot_count);
    return living;
}
