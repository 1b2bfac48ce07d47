#include "view.h"

#include "daylight.h"

static_assert(VIEW_CAPACITY <= BATCH_SIZE, "a whole view fits in one batch");

typedef struct Cone {
    Vec2 apex, forward;
    Vec2 edge; /* the cosine and sine of half its width */
    float range_m;
    float half_box_m; /* 0 for a unit whose view is not a box */
} Cone;

float view_range_m(const World *world, const TypeDef *type)
{
    if (type->scan_m > 0.0f)
        return type->scan_m;
    if (type->box_m > 0.0f)
        return 0.7072f * type->box_m;
    float sight_m = daylight_sight_m(world);
    return type->sight_m > 0.0f ? type->sight_m * sight_m / world->rules->senses.sight_m : sight_m;
}

static inline Cone cone_of(const World *world, const Entity *unit)
{
    const TypeDef *type = world_type(world, unit);
    return (Cone){unit->position, vec2_from_angle(unit->heading),
                  world_profile(world, unit)->cone_edge, view_range_m(world, type),
                  0.5f * type->box_m};
}

/* Each lane has how far the cone extends along one of the four axes, and a little more. */
static inline Rect cone_bounds(Cone cone)
{
    Floats along = {-cone.forward.x, -cone.forward.y, cone.forward.x, cone.forward.y};
    Floats across = floats_abs((Floats){along[1], along[0], along[3], along[2]});
    Floats to_edge = floats_max(along * cone.edge.x + across * cone.edge.y, floats_repeat(0.0f));
    Floats reach_m =
        (floats_select(along >= cone.edge.x, floats_repeat(1.0f), to_edge) + 0.01f) * cone.range_m;
    return (Rect){{cone.apex.x - reach_m[0], cone.apex.y - reach_m[1]},
                  {cone.apex.x + reach_m[2], cone.apex.y + reach_m[3]}};
}

/* The angle is tested on squares with their signs kept, to save a square root for each place. */
static inline LaneSet cone_covers(Cone cone, Vec2s places)
{
    Vec2s offsets = vec2s_sub(places, cone.apex);
    Floats squared = vec2s_length_squared(offsets);
    Floats ahead_m = vec2s_dot(offsets, cone.forward);
    Ints covered = (squared <= cone.range_m * cone.range_m) &
                   (ahead_m * floats_abs(ahead_m) >= cone.edge.x * fabsf(cone.edge.x) * squared);
    if (cone.half_box_m > 0.0f)
        covered &= floats_max(floats_abs(offsets.x), floats_abs(offsets.y)) <= cone.half_box_m;
    return lanes_where(covered);
}

static inline Floats urgencies_of(Floats worths, Vec2s places, Vec2 position)
{
    return worths / (floats_sqrt(vec2s_length_squared(vec2s_sub(places, position))) + 5.0f);
}

float view_urgency(const World *world, const Entity *unit, const GridEntry *enemy)
{
    Vec2s place = {{enemy->position.x}, {enemy->position.y}};
    Floats worth = {profile_worths(&world->profiles, unit)[worth_index(enemy)]};
    return cone_covers(cone_of(world, unit), place) & 1
               ? urgencies_of(worth, place, unit->position)[0]
               : 0.0f;
}

static inline void weigh(View *view, Vec2 position, const float *worths)
{
    int64_t count = view->enemies.count;
    memset(view->enemies.kept + count, 0, sizeof(Ints));
    for (int64_t i = 0; i < count; i += LANES) {
        const GridEntry *a = view_enemy(view, i), *b = view_enemy(view, i + 1);
        const GridEntry *c = view_enemy(view, i + 2), *d = view_enemy(view, i + 3);
        Vec2s places = vec2s_of(&a->position, &b->position, &c->position, &d->position);
        Floats shares = {worths[worth_index(a)], worths[worth_index(b)], worths[worth_index(c)],
                         worths[worth_index(d)]};
        floats_store(view->urgencies + i, urgencies_of(shares, places, position));
    }
    floats_store(view->urgencies + count, floats_repeat(0.0f));
}

/* Which of two enemies stays in a full view. In half of the turns it goes by lot, as the most
 * urgent may all be behind a wall. They come in pairs, since a squad of two scans in every other
 * turn. */
static float claim_to_stay(const View *view, int index, Glance glance)
{
    int slot = view_enemy(view, index)->slot;
    if (slot == entity_slot(glance.target))
        return INFINITY;
    if (glance.turn % 4 < 2)
        return view->urgencies[index];
    Random lot = random_from_seed((uint64_t)glance.turn << 32 | (uint32_t)slot);
    return (float)random_next(&lot);
}

/* Pairs off a view that is all but full, and keeps one of each pair. */
static void halve(View *view, Vec2 position, const float *worths, Glance glance)
{
    weigh(view, position, worths);
    int count = (int)view->enemies.count;
    int half = (count + 1) / 2;
    for (int rival = half; rival < count; rival++)
        if (claim_to_stay(view, rival, glance) > claim_to_stay(view, rival - half, glance))
            view->enemies.kept[rival - half] = view->enemies.kept[rival];
    view->enemies.count = half;
}

void view_gather(View *view, const World *world, const Entity *unit, Glance glance)
{
    const Grid *grid = &world->camps[camp_opponent(unit->camp)];
    const float *worths = profile_worths(&world->profiles, unit);
    Cone cone = cone_of(world, unit);
    view->entries = grid->entries;
    view->enemies.count = 0;
    GridQuery query = grid_near_within(grid, cone.apex, cone.range_m, cone_bounds(cone));
    while (grid_next_span(&query)) {
        int first = (int)(query.next - grid->entries);
        while (query.next < query.end) {
            if (view->enemies.count > VIEW_CAPACITY - LANES)
                halve(view, cone.apex, worths, glance);
            int room = (VIEW_CAPACITY - (int)view->enemies.count) & -LANES;
            for (int left = int_min((int)(query.end - query.next), room); left > 0;
                 left -= LANES, query.next += LANES, first += LANES)
                index_batch_offer_four(&view->enemies, first,
                                       cone_covers(cone, grid_positions(query.next)) &
                                           lanes_first(left));
        }
    }
    weigh(view, cone.apex, worths);
}
