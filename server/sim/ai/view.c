#include "view.h"

#include "daylight.h"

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
    if (!kind_is_vehicle(enemy->kind))
        return 1.0f;
    if (person->missiles > 0)
        return enemy->kind == KIND_TANK ? 4.0f : 0.5f;
    if (enemy->kind == KIND_TANK)
        return person->kind == KIND_GUARD ? 0.05f : 0.0f;
    return 0.2f;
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

static float urgency(const Entity *unit, const GridEntry *enemy, float distance_m)
{
    float nearness = 1.0f / (distance_m + 5.0f);
    return enemy->active ? nearness * worth(unit, enemy) : 0.0f;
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
static void displace(View *view, Candidate candidate, uint32_t turn)
{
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

void view_gather(View *view, const World *world, const Entity *unit)
{
    /* A copy, which stays in registers while the view is written. */
    const Entity self = *unit;
    Cone cone = cone_of(world, unit);
    float range_m = sight_range_m(world, self.kind);
    Rect box = rect_around(self.position, 0.5f * world->rules->drone.box_m);
    GridQuery query = grid_near_within(&world->camps[camp_opponent(self.camp)], self.position,
                                       range_m, cone_bounds(cone, self.position, range_m));
    int count = 0;
    for (const GridEntry *enemy = grid_next(&query); enemy; enemy = grid_next(&query)) {
        Vec2 offset = vec2_sub(enemy->position, self.position);
        float distance_m = vec2_length(offset);
        if (vec2_dot(offset, cone.forward) < cone.edge.x * distance_m ||
            (self.kind == KIND_DRONE && !rect_contains(box, enemy->position)))
            continue;
        Candidate candidate = {enemy, urgency(&self, enemy, distance_m),
                               world->entities[enemy->slot].exposed_until_tick};
        if (count < VIEW_CAPACITY)
            view->candidates[count++] = candidate;
        else
            displace(view, candidate, world->tick);
    }
    view->count = count;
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
    uint32_t first_tick = after_tick + 1;
    uint32_t least_left = before_tick - first_tick;
    int found = -1;
    for (int i = 0; i < view->count; i++) {
        uint32_t left = view->candidates[i].exposed_until_tick - first_tick;
        if (left < least_left) {
            least_left = left;
            found = i;
        }
    }
    return found;
}
