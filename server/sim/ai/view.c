#include "view.h"

#include "daylight.h"

#define BATCH 128

typedef struct Cone {
    Vec2 forward;
    Vec2 edge; /* the cosine and sine of half its width */
} Cone;

static float danger_to_tank(const GridEntry *enemy)
{
    if (enemy->airborne)
        return 0.05f;
    if (enemy->kind == KIND_TANK)
        return 20.0f;
    return enemy->holds_launcher ? 6.0f : 1.0f;
}

static float worth_to_aircraft(const GridEntry *enemy)
{
    if (enemy->kind == KIND_DRONE)
        return 0.0f;
    return enemy->kind == KIND_TANK ? 10.0f : 1.0f;
}

static float worth_to_person(const Entity *person, const GridEntry *enemy)
{
    if (kind_is_vehicle(enemy->kind) && person->missiles > 0)
        return enemy->kind == KIND_TANK ? 4.0f : 0.5f;
    if (enemy->kind == KIND_TANK)
        return person->kind == KIND_GUARD ? 0.05f : 0.0f;
    return enemy->kind == KIND_AIRCRAFT ? 0.2f : 1.0f;
}

static float worth(const Entity *unit, const GridEntry *enemy)
{
    if (kind_is_person(unit->kind))
        return worth_to_person(unit, enemy);
    if (unit->kind == KIND_TANK)
        return danger_to_tank(enemy);
    if (unit->kind == KIND_AIRCRAFT)
        return worth_to_aircraft(enemy);
    return enemy->airborne ? 0.0f : kind_is_person(enemy->kind) ? 1.0f : 0.05f;
}

static float urgency(const Entity *unit, const GridEntry *enemy)
{
    float nearness = 1.0f / (vec2_distance(enemy->position, unit->position) + 5.0f);
    return nearness * worth(unit, enemy) * (float)enemy->active;
}

static float sight_range_m(const World *world, Kind kind)
{
    const Rules *rules = world->rules;
    if (kind == KIND_TANK)
        return rules->tank.scan_m;
    if (kind == KIND_DRONE)
        return 0.7072f * rules->drone.box_m;
    float sight_m = daylight_sight_m(world);
    return kind == KIND_AIRCRAFT ? rules->aircraft.sight_m * sight_m / rules->senses.sight_m
                                 : sight_m;
}

/* In a crowd the least urgent of a few makes way, so the most urgent are always kept. */
static void view_add(View *view, Candidate candidate, uint32_t turn)
{
    if (view->count < VIEW_CAPACITY) {
        view->candidates[view->count++] = candidate;
        return;
    }
    Candidate *rival = &view->candidates[((uint32_t)candidate.entry->slot + turn) % VIEW_CAPACITY];
    if (candidate.urgency >= rival->urgency)
        *rival = candidate;
}

static Cone cone_of(const World *world, const Entity *unit)
{
    /* Below any real cosine, so that rounding leaves no blind line behind. */
    const Vec2 all_round = {-2.0f, 0.0f};
    bool has_cone = kind_is_person(unit->kind) || unit->kind == KIND_AIRCRAFT;
    float half_width = 0.5f * radians_from_degrees(world->rules->senses.cone_deg);
    return (Cone){vec2_from_angle(unit->heading),
                  has_cone ? vec2_from_angle(half_width) : all_round};
}

/* How far a cone of radius 1 extends along an axis, and a little more. */
static inline float cone_reach(Cone cone, Vec2 axis)
{
    Vec2 off = {vec2_dot(cone.forward, axis), fabsf(vec2_cross(cone.forward, axis))};
    return float_max(float_max(vec2_dot(off, cone.edge), (float)(off.x >= cone.edge.x)), 0.0f) +
           0.01f;
}

static Rect cone_bounds(Cone cone, Vec2 apex, float range_m)
{
    Vec2 back = {cone_reach(cone, (Vec2){-1, 0}), cone_reach(cone, (Vec2){0, -1})};
    Vec2 on = {cone_reach(cone, (Vec2){1, 0}), cone_reach(cone, (Vec2){0, 1})};
    return (Rect){vec2_mul_add(apex, back, -range_m), vec2_mul_add(apex, on, range_m)};
}

/* The query's next entries that are in the cone. Whether one is cannot be predicted, so each is
 * stored, and counted only if it is. */
static int next_in_cone(GridQuery *query, Cone cone, const GridEntry *found[BATCH])
{
    int count = 0;
    while (count < BATCH && (query->next != query->end || grid_next_span(query))) {
        const GridEntry *end =
            query->next + int_min((int)(query->end - query->next), BATCH - count);
        for (const GridEntry *entry = query->next; entry != end; entry++) {
            Vec2 offset = vec2_sub(entry->position, query->centre);
            float squared = vec2_dot(offset, offset);
            found[count] = entry;
            count += (squared <= query->radius_squared) &
                     (vec2_dot(offset, cone.forward) >= cone.edge.x * sqrtf(squared));
        }
        query->next = end;
    }
    return count;
}

void view_gather(View *view, const World *world, const Entity *unit)
{
    Cone cone = cone_of(world, unit);
    float range_m = sight_range_m(world, unit->kind);
    Rect box = rect_around(unit->position, 0.5f * world->rules->drone.box_m);
    GridQuery query = grid_near_within(&world->camps[camp_opponent(unit->camp)], unit->position,
                                       range_m, cone_bounds(cone, unit->position, range_m));
    const GridEntry *found[BATCH];
    view->count = 0;
    for (int count = BATCH; count == BATCH;) {
        count = next_in_cone(&query, cone, found);
        for (int i = 0; i < count; i++)
            if (unit->kind != KIND_DRONE || rect_contains(box, found[i]->position))
                view_add(view,
                         (Candidate){found[i], urgency(unit, found[i]),
                                     world->entities[found[i]->slot].exposed_until_tick},
                         world->tick);
    }
}

int view_most_urgent(const View *view, float above)
{
    int best = -1;
    for (int i = 0; i < view->count; i++) {
        if (view->candidates[i].urgency > above) {
            above = view->candidates[i].urgency;
            best = i;
        }
    }
    return best;
}

int view_next_to_fade(const View *view, uint32_t after_tick, uint32_t before_tick)
{
    /* An exposure that has ended wraps round to a very long one. */
    uint32_t least_left = before_tick - after_tick - 1;
    int found = -1;
    for (int i = 0; i < view->count; i++) {
        uint32_t left = view->candidates[i].exposed_until_tick - after_tick - 1;
        found = left < least_left ? i : found;
        least_left = left < least_left ? left : least_left;
    }
    return found;
}
