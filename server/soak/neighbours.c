#include "neighbours.h"

#include <stdlib.h>
#include <string.h>

#define SQUARE_M 24.0f

static size_t list_count(const Neighbours *neighbours)
{
    return (size_t)CAMP_COUNT * (size_t)neighbours->columns * (size_t)neighbours->rows;
}

bool neighbours_init(Neighbours *neighbours, const Frame *first)
{
    Vec2 size_m = terrain_bounds(first->terrain).max;
    *neighbours = (Neighbours){.columns = int_floor(size_m.x / SQUARE_M) + 1,
                               .rows = int_floor(size_m.y / SQUARE_M) + 1};
    neighbours->first = calloc(list_count(neighbours), sizeof *neighbours->first);
    neighbours->next = calloc((size_t)first->slot_count, sizeof *neighbours->next);
    return neighbours->first && neighbours->next;
}

void neighbours_free(Neighbours *neighbours)
{
    free(neighbours->first);
    free(neighbours->next);
}

/* Aircraft can leave the map, and a soak must outlive a position that is not a number. */
static int square_of(float metres, int count)
{
    return metres > 0.0f ? int_floor(float_min(metres / SQUARE_M, (float)count - 1.0f)) : 0;
}

static int32_t *list_at(const Neighbours *neighbours, Camp camp, int column, int row)
{
    return &neighbours->first[((int)camp * neighbours->rows + row) * neighbours->columns + column];
}

void neighbours_update(Neighbours *neighbours, const Frame *frame)
{
    neighbours->frame = frame;
    memset(neighbours->first, 0, list_count(neighbours) * sizeof *neighbours->first);
    for (int slot = 1; slot < frame->slot_count; slot++) {
        const Entity *unit = &frame->entities[slot];
        if (!entity_is_alive(unit) || !kind_is_unit(unit->kind) || unit->camp == CAMP_NONE ||
            unit->state == STATE_RIDE || unit->state == STATE_PARKED)
            continue;
        int32_t *list =
            list_at(neighbours, unit->camp, square_of(unit->position.x, neighbours->columns),
                    square_of(unit->position.y, neighbours->rows));
        neighbours->next[slot] = *list;
        *list = slot;
    }
}

static const Entity *search(const Neighbours *neighbours, Camp camp, Vec2 place, float radius_m,
                            UnitFilter *filter)
{
    const Entity *nearest = NULL;
    float least_m2 = radius_m * radius_m;
    int last_row = square_of(place.y + radius_m, neighbours->rows);
    int last_column = square_of(place.x + radius_m, neighbours->columns);
    for (int row = square_of(place.y - radius_m, neighbours->rows); row <= last_row; row++) {
        for (int column = square_of(place.x - radius_m, neighbours->columns); column <= last_column;
             column++) {
            for (int slot = *list_at(neighbours, camp, column, row); slot != 0;
                 slot = neighbours->next[slot]) {
                const Entity *unit = &neighbours->frame->entities[slot];
                float distance_m2 = vec2_distance_squared(unit->position, place);
                if (distance_m2 < least_m2 && (!filter || filter(neighbours->frame, unit))) {
                    nearest = unit;
                    least_m2 = distance_m2;
                }
            }
        }
    }
    return nearest;
}

/* In a crowd the first small search finds somebody, and spares the large one. */
const Entity *neighbours_nearest(const Neighbours *neighbours, Camp camp, Vec2 place,
                                 float radius_m, UnitFilter *filter)
{
    const Entity *near = search(neighbours, camp, place, float_min(radius_m, SQUARE_M), filter);
    return near || radius_m <= SQUARE_M ? near : search(neighbours, camp, place, radius_m, filter);
}
