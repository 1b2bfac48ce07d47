/* Each fast way to an answer must give that of the plain way. */
#include "field.h"
#include "locomotion.h"
#include "sim/terrain_cast.h"
#include "view.h"

static void mark(Terrain *terrain, BitGrid *grid, int cell, bool wall)
{
    terrain->cells[cell] = wall ? GROUND_WALL : GROUND_OPEN;
    bit_grid_set(grid, cell, wall);
}

/* Half are on the edges and centres of cells, where lines graze corners. */
static Vec2 awkward_place(Random *random, Rect area, float cell_m)
{
    Vec2 place = random_in_rect(random, area);
    float half_m = 0.5f * cell_m;
    if (random_chance(random, 0.5f))
        return place;
    return (Vec2){half_m * (float)int_round(place.x / half_m),
                  half_m * (float)int_round(place.y / half_m)};
}

static void compare_lines(int width, int height, float cell_m, float wall_share)
{
    enum { LINES = 200000 };
    Random random = random_from_seed(1);
    Terrain terrain;
    BitGrid grid;
    cr_assert(terrain_init(&terrain, width, height, cell_m) && bit_grid_init(&grid, &terrain));
    /* Twice, so that the second pass knocks down walls of the first. */
    for (int pass = 0; pass < 2; pass++)
        for (int cell = 0; cell < width * height; cell++)
            mark(&terrain, &grid, cell, random_chance(&random, wall_share));

    int blocked = 0;
    for (int i = 0; i < LINES; i++) {
        Vec2 from = awkward_place(&random, rect_inset(terrain_bounds(&terrain), -cell_m), cell_m);
        Vec2 to = awkward_place(&random, rect_around(from, (float)(1 << i % 9) * cell_m), cell_m);
        RayHit hit = terrain_cast(&terrain, from, to);
        RayHit bit_grid_hit = bit_grid_cast(&grid, from, to);
        bool expected = hit.fraction < 1.0f;
        if (bit_grid_meets_line(&grid, from, to) != expected || bit_grid_hit.cell != hit.cell ||
            bit_grid_hit.fraction != hit.fraction)
            cr_assert_fail("from (%.9g, %.9g) to (%.9g, %.9g)", from.x, from.y, to.x, to.y);
        Vec2 ends[BIT_GRID_MAX_LINES];
        for (int line = 0; line < BIT_GRID_MAX_LINES; line++)
            ends[line] = line == i % BIT_GRID_MAX_LINES ? to : from;
        unsigned met = bit_grid_meets_lines(&grid, from, ends, BIT_GRID_MAX_LINES);
        if ((met >> i % BIT_GRID_MAX_LINES & 1) != expected)
            cr_assert_fail("in a batch, from (%.9g, %.9g) to (%.9g, %.9g)", from.x, from.y, to.x,
                           to.y);
        blocked += expected;
    }
    cr_assert(blocked > LINES / 10 && blocked < LINES * 9 / 10);
    bit_grid_free(&grid);
    terrain_free(&terrain);
}

Test(shortcuts, a_bit_grid_stops_just_the_lines_that_a_cast_does)
{
    compare_lines(64, 96, 1.0f, 0.05f);
    compare_lines(301, 257, 0.7f, 0.01f);
    compare_lines(TERRAIN_MAX_SIDE, 200, 1.0f, 0.02f);
    compare_lines(200, TERRAIN_MAX_SIDE, 3.0f, 0.02f);
}

enum { CROWD = 500 };

/* The map is wider than the table, which therefore wraps. */
static void scatter(Grid *grid, Arena *arena, Random *random, Vec2 *places)
{
    Rect bounds = {{0, 0}, {300, 12}};
    grid_init(grid, arena, CROWD, 4.0f, bounds);
    for (int slot = 0; slot < CROWD; slot++) {
        places[slot] = random_in_rect(random, bounds);
        grid_add(grid, (GridEntry){.position = places[slot], .slot = slot});
    }
    grid_sort(grid);
}

static const GridEntry *next_in(GridQuery *query, Rect area)
{
    const GridEntry *entry = grid_next(query);
    while (entry && !rect_contains(area, entry->position))
        entry = grid_next(query);
    return entry;
}

Test(shortcuts, a_narrowed_query_keeps_the_order_of_the_whole_one)
{
    Random random = random_from_seed(3);
    Arena arena = {0};
    Grid grid;
    Vec2 places[CROWD];
    scatter(&grid, &arena, &random, places);
    for (int slot = 0; slot < CROWD; slot++) {
        float radius_m = random_range(&random, 1, 100);
        Rect area = rect_around(places[(slot + 1) % CROWD], random_range(&random, 1, 100));
        GridQuery whole = grid_near(&grid, places[slot], radius_m);
        GridQuery narrowed = grid_near_within(&grid, places[slot], radius_m, area);
        for (const GridEntry *entry = next_in(&whole, area); entry; entry = next_in(&whole, area))
            cr_assert_eq(next_in(&narrowed, area), entry);
        cr_assert_null(next_in(&narrowed, area));
    }
    arena_free(&arena);
}

Test(shortcuts, batches_list_what_a_query_does_in_the_same_order)
{
    Random random = random_from_seed(7);
    Arena arena = {0};
    Grid grid;
    Vec2 places[CROWD];
    scatter(&grid, &arena, &random, places);
    int most_batches = 0;
    for (int slot = 0; slot < CROWD; slot++) {
        GridQuery singly = grid_near(&grid, places[slot], random_range(&random, 0, 200));
        GridQuery together = singly;
        int batches = 0;
        for (IndexBatch batch; grid_next_batch(&together, &batch); batches++)
            for (int i = 0; i < batch.count; i++)
                if (&grid.entries[batch.kept[i]] != grid_next(&singly))
                    cr_assert_fail("round slot %d", slot);
        cr_assert_null(grid_next(&singly));
        most_batches = int_max(most_batches, batches);
    }
    cr_assert_gt(most_batches, 1);
    arena_free(&arena);
}

static bool is_in_cone(const Entity *viewer, Vec2 place)
{
    const SensesDef *def = &field.def.rules.senses;
    return vec2_within(viewer->position, place, def->sight_m) &&
           degrees_off(vec2_bearing(viewer->position, place),
                       degrees_from_radians(viewer->heading)) <= 0.5f * def->cone_deg;
}

Test(shortcuts, a_view_holds_all_in_its_cone_whatever_the_width_and_heading)
{
    enum { ENEMIES = 200 };
    const Rect ground = {{1, 1}, {249, 249}};
    Random random = random_from_seed(4);
    field_open(250, 250);
    field_soldiers(1, ENEMIES);
    field_start();
    for (int i = 0; i < ENEMIES; i++)
        soldier(CAMP_BLUE, i)->position = random_in_rect(&random, ground);
    world_index_afresh(field.world);

    Entity *viewer = soldier(CAMP_RED, 0);
    for (int round = 0; round < 500; round++) {
        field.def.rules.senses.cone_deg = random_range(&random, 10, 360);
        profiles_init(&field.world->profiles, &field.match->arena, &field.def.rules);
        viewer->position = random_in_rect(&random, ground);
        viewer->heading = random_range(&random, -PI, PI);
        int expected = 0;
        for (int i = 0; i < ENEMIES; i++)
            expected += is_in_cone(viewer, soldier(CAMP_BLUE, i)->position);
        View view;
        view_gather(&view, field.world, viewer, (Glance){0});
        cr_assert_eq(view.enemies.count, expected, "round %d", round);
    }
}

Test(shortcuts, a_full_view_keeps_the_target_and_the_most_urgent_and_comes_round_to_all_the_others)
{
    enum { ENEMIES = 3 * VIEW_CAPACITY, TURNS = 200 };
    Random random = random_from_seed(5);
    field_open(100, 100);
    field_soldiers(1, ENEMIES);
    field_start();
    Entity *viewer = put(soldier(CAMP_RED, 0), 10, 50, 0);
    for (int i = 0; i < ENEMIES; i++)
        soldier(CAMP_BLUE, i)->position = random_in_rect(&random, (Rect){{30, 40}, {45, 60}});
    const Entity *nearest = put(soldier(CAMP_BLUE, 0), 25, 50, 0);
    const Entity *target = put(soldier(CAMP_BLUE, 1), 48, 50, 0);
    world_index_afresh(field.world);

    int times_seen[2 + ENEMIES] = {0};
    for (uint32_t turn = 0; turn < TURNS; turn++) {
        View view;
        view_gather(&view, field.world, viewer, (Glance){turn, target->id});
        cr_assert(view.enemies.count >= VIEW_CAPACITY / 2 - 1 &&
                  view.enemies.count <= VIEW_CAPACITY);
        for (int i = 0; i < view.enemies.count; i++)
            times_seen[view_enemy(&view, i)->slot]++;
    }
    cr_assert_eq(times_seen[entity_slot(target->id)], TURNS);
    cr_assert_geq(times_seen[entity_slot(nearest->id)], TURNS / 2);
    int ever_seen = 0;
    for (int slot = 0; slot < 2 + ENEMIES; slot++)
        ever_seen += times_seen[slot] > 0;
    cr_assert_eq(ever_seen, ENEMIES);
}

static void compare_with_every_pair(const Crowd *crowd, int slot, bool with_separation)
{
    const TypeDef *def = &crowd->rules->types[TYPE_SOLDIER];
    Vec2 overlap = {0}, separation = {0};
    bool touching = false;
    for (int other = 1; other < crowd->slot_count; other++) {
        float distance_m = vec2_distance(crowd->places[other], crowd->places[slot]);
        Vec2 away = vec2_direction(crowd->places[other], crowd->places[slot]);
        if (other != slot && distance_m < 2 * def->radius_m) {
            overlap = vec2_mul_add(overlap, away, 2 * def->radius_m - distance_m);
            touching = true;
        }
        if (other != slot && distance_m < def->spacing_m)
            separation = vec2_mul_add(separation, away, 1 - distance_m / def->spacing_m);
    }
    cr_assert_eq(crowd->touching[slot], touching);
    if ((touching && !vec2_within(crowd->overlaps[slot], overlap, 1e-3f)) ||
        (with_separation && !vec2_within(crowd->separation[slot], separation, 1e-3f)))
        cr_assert_fail("slot %d", slot);
}

/* Each runs straight at the greatest speed, which gets a pair furthest between two lists of pairs.
 */
static void run_through_one_another(float side_m, bool is_a_crush)
{
    enum { PEOPLE = 300 };
    const Rect bounds = {{0, 0}, {200, 200}};
    Random random = random_from_seed(6);
    Arena arena = {0};
    Rules rules = rules_defaults();
    Grid hulls;
    Crowd crowd;
    Vec2 steps[PEOPLE];
    grid_init(&hulls, &arena, 1, 16.0f, bounds);
    crowd_init(&crowd, &arena, &rules, &hulls, PEOPLE, bounds);
    for (int slot = 1; slot < PEOPLE; slot++) {
        crowd.places[slot] = random_in_rect(&random, rect_around((Vec2){100, 100}, side_m / 2));
        steps[slot] = vec2_scale(vec2_from_angle(random_range(&random, -PI, PI)),
                                 type_top_speed_mps(&rules.types[TYPE_SOLDIER]) * TICK_S);
    }
    crowd_list_pairs(&crowd);
    cr_assert_eq(crowd.holds_all_pairs, !is_a_crush);
    for (uint32_t tick = 1; tick <= 60; tick++) {
        for (int slot = 1; slot < PEOPLE; slot++)
            crowd.places[slot] = vec2_add(crowd.places[slot], steps[slot]);
        crowd.places[tick] = CROWD_NOWHERE;
        crowd_update(&crowd, tick);
        for (int slot = (int)tick + 1; slot < PEOPLE; slot++)
            compare_with_every_pair(&crowd, slot, tick % 3 == 0);
    }
    arena_free(&arena);
}

Test(shortcuts, a_crowd_feels_every_pair_between_its_lists)
{
    run_through_one_another(40, false);
    run_through_one_another(5, true);
}

Test(shortcuts, a_body_meets_nothing_anywhere_in_its_room)
{
    Random random = random_from_seed(7);
    Terrain terrain;
    Clearance clearance;
    cr_assert(terrain_init(&terrain, 40, 40, 1.0f));
    for (int cell = 0; cell < 40 * 40; cell++)
        terrain.cells[cell] = random_chance(&random, 0.25f) ? GROUND_WALL : GROUND_OPEN;
    cr_assert(clearance_init(&clearance, &terrain, 0.3f));
    int rooms = 0;
    for (int i = 0; i < 50000; i++) {
        Vec2 place = random_in_rect(&random, rect_inset(terrain_bounds(&terrain), -1));
        Rect room = clearance_room_at(&clearance, place);
        Vec2 from = random_in_rect(&random, room);
        Vec2 to = random_in_rect(&random, room);
        if (!rect_contains(room, from))
            continue;
        rooms++;
        if (!clearance_line_passes(&clearance, from, to) ||
            !vec2_within(clearance_slide(&clearance, from, vec2_sub(to, from)), to, 1e-3f))
            cr_assert_fail("in the room at (%g, %g)", place.x, place.y);
    }
    cr_assert_gt(rooms, 25000);
    clearance_free(&clearance);
    terrain_free(&terrain);
}

static void assert_same_gait(Gait gait, const Entity *unit)
{
    cr_assert(gait.drive.x == unit->drive.x && gait.drive.y == unit->drive.y &&
              gait.heading == unit->heading && gait.turn_rate == unit->turn_rate);
}

Test(shortcuts, a_batch_moves_exactly_as_its_members_would_alone)
{
    enum { MEMBERS = BATCH_SIZE - 3 };
    const Rect wishes = {{-5, -5}, {5, 5}};
    Random random = random_from_seed(8);
    MotionBatch batch = {.count = MEMBERS};
    static Entity units[MEMBERS];
    for (int tick = 0; tick < 100; tick++) {
        bool strafes = tick / 25 % 2;
        for (int i = 0; i < MEMBERS && tick % 20 == 0; i++) {
            batch.moves[i] = i % 3 ? random_in_rect(&random, wishes) : (Vec2){0};
            batch.top_speeds_mps[i] = random_range(&random, 1, 6);
            batch.turns_dps[i] = random_range(&random, 20, 1440);
            batch.facings[i] = random_range(&random, -PI, PI);
        }
        (strafes ? locomotion_strafe_batch : locomotion_march_batch)(&batch, 0.3f);
        for (int i = 0; i < MEMBERS; i++) {
            Vec2 wanted = vec2_limit(batch.moves[i], batch.top_speeds_mps[i]);
            if (strafes)
                locomotion_strafe(&units[i], wanted, batch.facings[i], batch.turns_dps[i], 0.3f);
            else
                locomotion_march(&units[i], wanted, batch.turns_dps[i], 0.3f);
            assert_same_gait(batch.gaits[i], &units[i]);
        }
    }
}

Test(shortcuts, a_slot_set_lists_its_members_in_order)
{
    enum { SLOTS = 320 };
    Random random = random_from_seed(9);
    Arena arena = {0};
    SlotSet set;
    bool members[SLOTS] = {0};
    slot_set_init(&set, &arena, SLOTS);
    for (int round = 0; round < 2000; round++) {
        int changed = 1 + random_below(&random, SLOTS - 1);
        members[changed] = random_chance(&random, round < 1000 ? 0.02f : 0.9f);
        (members[changed] ? slot_set_add : slot_set_remove)(&set, changed);
        int next = 0;
        for (int slot = SLOTS - 1; slot >= 0; slot--) {
            if (slot_set_next(&set, slot) != next)
                cr_assert_fail("after slot %d in round %d", slot, round);
            next = members[slot] ? slot : next;
        }
    }
    arena_free(&arena);
}

Test(shortcuts, the_nearest_base_by_the_grid_is_the_nearest_of_all, .fini = field_end)
{
    field_open(1500, 700);
    field_soldiers(1, 1);
    Random random = random_from_seed(3);
    Rect map = rect_inset(terrain_bounds(&field.def.terrain), 1);
    for (int i = 0; i < 20; i++)
        match_def_add_base(&field.def,
                           (BaseDef){i == 0 ? CAMP_BLUE : CAMP_RED, random_in_rect(&random, map)});
    field_start();
    for (int i = 0; i < 500; i++) {
        Vec2 place = random_in_rect(&random, map);
        for (const BaseDef *base = field.def.bases; base < field.def.bases + 20; base++)
            cr_assert_leq(vec2_distance(place, world_nearest_base(field.world, base->camp, place)),
                          vec2_distance(place, base->position));
    }
}
