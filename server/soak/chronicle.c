#include "chronicle.h"

#include "map_picture.h"

#include <stdlib.h>

/* A second in which a unit is on its way, and covers less than this share of what it could. */
#define SLOW_SHARE 0.25f
#define LOOK_EVERY_TICKS 6

typedef struct Traveller {
    EntityId id; /* NO_ENTITY unless it has been on its way for all of this second */
    Vec2 start;
} Traveller;

struct Chronicler {
    const Rules *rules;
    Chronicle *chronicle;
    Traveller travellers[];
};

static void describe_field(Chronicle *chronicle, const MatchDef *def)
{
    const Terrain *terrain = &def->terrain;
    int cells =
        (int_max(terrain->width, terrain->height) + RESULT_HEAT_SIDE - 1) / RESULT_HEAT_SIDE;
    chronicle->size_m = terrain_bounds(terrain).max;
    chronicle->heat_cell_m = (float)cells * terrain->cell_m;
    chronicle->heat_columns = (terrain->width + cells - 1) / cells;
    chronicle->heat_rows = (terrain->height + cells - 1) / cells;
    chronicle->picture_size =
        map_picture_draw(terrain, chronicle->picture, sizeof chronicle->picture);
    chronicle->point_count = def->point_count <= RESULT_MAX_POINTS ? def->point_count : 0;
    for (int i = 0; i < chronicle->point_count; i++)
        chronicle->points[i] = def->points[i];
}

Chronicler *chronicler_create(const MatchDef *def, const Frame *first, Chronicle *chronicle)
{
    Chronicler *chronicler =
        calloc(1, sizeof *chronicler + (size_t)first->slot_count * sizeof(Traveller));
    if (!chronicler)
        return NULL;
    chronicler->rules = &def->rules;
    chronicler->chronicle = chronicle;
    describe_field(chronicle, def);
    series_add(&chronicle->tickets, first->tickets[CAMP_RED], first->tickets[CAMP_BLUE]);
    return chronicler;
}

void chronicler_destroy(Chronicler *chronicler)
{
    free(chronicler);
}

/* A broken position is the referee's business, and must not break us. */
static int heat_cell(const Chronicle *chronicle, Vec2 place)
{
    float column =
        fminf(fmaxf(place.x / chronicle->heat_cell_m, 0.0f), (float)(chronicle->heat_columns - 1));
    float row =
        fminf(fmaxf(place.y / chronicle->heat_cell_m, 0.0f), (float)(chronicle->heat_rows - 1));
    return (int)row * chronicle->heat_columns + (int)column;
}

static bool is_on_its_way(const Entity *unit, const Goal *goal)
{
    return unit->id != NO_ENTITY && (unit->kind == KIND_SOLDIER || unit->kind == KIND_TANK) &&
           (unit->state == STATE_ADVANCE || unit->state == STATE_BOARD) && goal->radius_m > 0.0f &&
           !vec2_within(unit->position, goal->position, goal->radius_m);
}

static void watch_travellers(Chronicler *chronicler, const Frame *frame)
{
    bool second_ends = frame->tick % TICKS_PER_SECOND == 0;
    for (int slot = 1; slot < frame->slot_count; slot++) {
        const Entity *unit = &frame->entities[slot];
        Traveller *traveller = &chronicler->travellers[slot];
        if (!is_on_its_way(unit, &frame->goals[slot])) {
            traveller->id = NO_ENTITY;
        } else if (second_ends) {
            float slow_m = SLOW_SHARE * rules_body(chronicler->rules, unit->kind)->speed_mps;
            if (traveller->id == unit->id && vec2_within(unit->position, traveller->start, slow_m))
                chronicler->chronicle->slow_s[heat_cell(chronicler->chronicle, unit->position)]++;
            *traveller = (Traveller){unit->id, unit->position};
        }
    }
}

void chronicler_watch(Chronicler *chronicler, const Frame *frame)
{
    Chronicle *chronicle = chronicler->chronicle;
    for (const Event *event = frame->events; event < frame->events + frame->event_count; event++)
        if (event->kind == EVENT_KILL)
            chronicle->deaths[heat_cell(chronicle,
                                        frame->entities[entity_slot(event->victim.id)].position)]++;
    if (frame->tick % LOOK_EVERY_TICKS == 0)
        watch_travellers(chronicler, frame);
    if (series_is_due(&chronicle->tickets, frame->tick))
        series_add(&chronicle->tickets, frame->tickets[CAMP_RED], frame->tickets[CAMP_BLUE]);
}
