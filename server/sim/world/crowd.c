#include "crowd.h"

#include "index_batch.h"

#include <string.h>

#define LIST_EVERY_TICKS 6

/* Separation only steers, so it can be as old as a soldier's intent. */
#define SEPARATION_EVERY_TICKS 3

#define PAIRS_PER_SLOT 8

typedef struct Pair {
    int32_t first, second;
} Pair;

void crowd_init(Crowd *crowd, Arena *arena, const Rules *rules, const Grid *hulls, int slot_count,
                Rect bounds)
{
    *crowd = (Crowd){.rules = rules,
                     .hulls = hulls,
                     .slot_count = slot_count,
                     .pair_capacity = PAIRS_PER_SLOT * slot_count};
    for (const TypeDef *type = rules->types; type < rules->types + rules->type_count; type++) {
        if (!kind_is_person(type->kind))
            continue;
        crowd->touching_m = float_max(crowd->touching_m, 2.0f * type->radius_m);
        crowd->felt_m = float_max(crowd->felt_m, float_max(type->spacing_m, crowd->touching_m));
        crowd->top_speed_mps = float_max(crowd->top_speed_mps, type_top_speed_mps(type));
    }
    crowd->types = arena_take(arena, slot_count, sizeof *crowd->types);
    crowd->places = arena_take(arena, slot_count, sizeof *crowd->places);
    crowd->touching = arena_take(arena, slot_count, sizeof *crowd->touching);
    crowd->absent = arena_take(arena, slot_count, sizeof *crowd->absent);
    crowd->overlaps = arena_take(arena, slot_count, sizeof *crowd->overlaps);
    crowd->separation = arena_take(arena, slot_count, sizeof *crowd->separation);
    crowd->pairs = arena_take(arena, crowd->pair_capacity, sizeof *crowd->pairs);
    grid_init(&crowd->grid, arena, slot_count, 4.0f, bounds);
}

/* How far a person can get in some ticks, pushes included. */
static float stray_m(const Crowd *crowd, int ticks)
{
    return crowd->top_speed_mps * (float)ticks * TICK_S;
}

static void touch(Crowd *crowd, int slot, Vec2 overlap)
{
    crowd->overlaps[slot] =
        crowd->touching[slot] ? vec2_add(crowd->overlaps[slot], overlap) : overlap;
    crowd->touching[slot] = true;
}

static inline void press_apart(Crowd *crowd, Pair pair, bool with_separation)
{
    Vec2 first = crowd->places[pair.first];
    Vec2 second = crowd->places[pair.second];
    float distance_m = vec2_distance(first, second);
    Vec2 away = crowd_way_out(second, first, pair.first);
    const TypeDef *one = &crowd->rules->types[crowd->types[pair.first]];
    const TypeDef *other = &crowd->rules->types[crowd->types[pair.second]];
    float overlap_m = one->radius_m + other->radius_m - distance_m;
    if (overlap_m > 0.0f) {
        touch(crowd, pair.first, vec2_scale(away, overlap_m));
        touch(crowd, pair.second, vec2_scale(away, -overlap_m));
    }
    if (!with_separation)
        return;
    float closeness = 1.0f - distance_m / one->spacing_m;
    if (closeness > 0.0f)
        crowd->separation[pair.first] =
            vec2_mul_add(crowd->separation[pair.first], away, closeness);
    closeness = 1.0f - distance_m / other->spacing_m;
    if (closeness > 0.0f)
        crowd->separation[pair.second] =
            vec2_mul_add(crowd->separation[pair.second], away, -closeness);
}

static void press_pairs(Crowd *crowd, bool with_separation)
{
    float reach_m = with_separation ? crowd->felt_m : crowd->touching_m;
    const Vec2 *places = crowd->places;
    const Pair *pairs = crowd->pairs;
    for (int start = 0; start < crowd->pair_count; start += BATCH_SIZE) {
        IndexBatch close;
        close.count = 0;
        int end = int_min(start + BATCH_SIZE, crowd->pair_count);
        for (int i = start; i < end; i++)
            index_batch_offer(
                &close, i, vec2_within(places[pairs[i].first], places[pairs[i].second], reach_m));
        for (int i = 0; i < close.count; i++)
            press_apart(crowd, pairs[close.kept[i]], with_separation);
    }
}

static void touch_hulls(Crowd *crowd)
{
    const Grid *hulls = crowd->hulls;
    float strayed_m = stray_m(crowd, LIST_EVERY_TICKS - 1);
    for (const GridEntry *hull = hulls->entries; hull < hulls->entries + hulls->count; hull++) {
        float reach_m = 0.5f * crowd->touching_m + crowd->rules->types[hull->type].radius_m;
        GridQuery query = grid_near(&crowd->grid, hull->position, reach_m + strayed_m);
        while (grid_next_span(&query))
            for (const GridEntry *person = query.next; person != query.end; person++)
                if (vec2_within(crowd->places[person->slot], hull->position, reach_m))
                    touch(crowd, person->slot, (Vec2){0});
    }
}

/* Of each pair, the one further north lists the other. */
static void list_partners(Crowd *crowd, const GridEntry *person, float reach_m)
{
    Vec2 here = person->position;
    int slot = person->slot;
    Pair *pair = crowd->pairs + crowd->pair_count;
    Rect south = {{here.x - reach_m, here.y}, {here.x + reach_m, here.y + reach_m}};
    GridQuery query = grid_query(&crowd->grid, here, reach_m, south);
    while (grid_next_span(&query)) {
        for (const GridEntry *other = query.next; other != query.end; other++) {
            bool follows =
                (other->position.y > here.y) | ((other->position.y == here.y) & (other > person));
            *pair = (Pair){slot, other->slot};
            pair += follows & vec2_within(other->position, here, reach_m);
        }
    }
    crowd->pair_count = (int)(pair - crowd->pairs);
}

static void release(Crowd *crowd, bool with_separation)
{
    memcpy(crowd->touching, crowd->absent, (size_t)crowd->slot_count * sizeof *crowd->touching);
    if (with_separation)
        memset(crowd->separation, 0, (size_t)crowd->slot_count * sizeof *crowd->separation);
}

/* Presses the pairs within `reach_m`. Returns whether the list holds them all. */
static bool list_and_press(Crowd *crowd, float reach_m, bool with_separation)
{
    grid_clear(&crowd->grid);
    for (int slot = 1; slot < crowd->slot_count; slot++) {
        crowd->absent[slot] = isnan(crowd->places[slot].x);
        if (crowd->absent[slot])
            crowd->overlaps[slot] = (Vec2){0};
        else
            grid_add(&crowd->grid, (GridEntry){.position = crowd->places[slot], .slot = slot});
    }
    grid_sort(&crowd->grid);

    release(crowd, with_separation);
    crowd->pair_count = 0;
    bool holds_all = true;
    for (int i = 0; i < crowd->grid.count; i++) {
        if (crowd->pair_count + crowd->grid.count > crowd->pair_capacity) {
            press_pairs(crowd, with_separation);
            crowd->pair_count = 0;
            holds_all = false;
        }
        list_partners(crowd, &crowd->grid.entries[i], reach_m);
    }
    press_pairs(crowd, with_separation);
    touch_hulls(crowd);
    return holds_all;
}

void crowd_list_pairs(Crowd *crowd)
{
    float reach_m =
        float_max(crowd->touching_m + 2.0f * stray_m(crowd, LIST_EVERY_TICKS - 1),
                  crowd->felt_m + 2.0f * stray_m(crowd, LIST_EVERY_TICKS - SEPARATION_EVERY_TICKS));
    crowd->holds_all_pairs = list_and_press(crowd, reach_m, true);
}

void crowd_update(Crowd *crowd, uint32_t tick)
{
    bool with_separation = tick % SEPARATION_EVERY_TICKS == 0;
    if (tick % LIST_EVERY_TICKS == 0) {
        crowd_list_pairs(crowd);
    } else if (!crowd->holds_all_pairs) {
        list_and_press(crowd, with_separation ? crowd->felt_m : crowd->touching_m, with_separation);
    } else {
        release(crowd, with_separation);
        press_pairs(crowd, with_separation);
        touch_hulls(crowd);
    }
}
