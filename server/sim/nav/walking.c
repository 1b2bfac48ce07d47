#include "walking.h"

#include "body.h"
#include "locomotion.h"

#define CROWD_PUSH_MPS 1.5f
#define MAX_HOLD_BACK_SHARE 0.6f
#define STEP_OFF_MPS 0.8f
#define AT_GOAL_M 2.0f
#define LONGEST_TURN_AT_GOAL_S 1.0f

static Vec2 crowd_push(const World *world, const Entity *person)
{
    Vec2 push = vec2_scale(world->crowd.overlaps[entity_slot(person->id)], 0.5f * TICKS_PER_SECOND);
    /* However slowly it walks, a crowd never takes all of its speed. */
    float walk_mps = vec2_length(person->drive);
    return vec2_limit(push, walk_mps > 0.0f
                                ? float_min(MAX_HOLD_BACK_SHARE * walk_mps, CROWD_PUSH_MPS)
                                : CROWD_PUSH_MPS);
}

/* A person climbs slowly over a standing vehicle, and is swept aside by a moving one. */
static Vec2 person_velocity(const Navigator *nav, const Entity *person)
{
    const World *world = nav->world;
    Vec2 drive = person->drive;
    Vec2 push = navigator_is_impatient(nav, person) ? (Vec2){0} : crowd_push(world, person);
    GridQuery query = body_hulls_near(world, person);
    for (const GridEntry *hull = grid_next(&query); hull; hull = grid_next(&query)) {
        if (body_overlap_m(world, person, hull) <= 0.0f)
            continue;
        drive = vec2_limit(drive, world_type(world, person)->climb_speed_mps);
        if (entity_is_moving(&world->entities[hull->slot]))
            push = vec2_mul_add(push, body_away_from(hull, person), MAX_PUSH_MPS);
        else if (vec2_is_zero(drive))
            push = vec2_mul_add(push, body_away_from(hull, person), STEP_OFF_MPS);
    }
    return vec2_add(drive, vec2_limit(push, MAX_PUSH_MPS));
}

static bool turns_slowly(float turn_dps)
{
    return LONGEST_TURN_AT_GOAL_S * turn_dps < 90.0f;
}

static bool must_turn_first(const World *world, const Entity *person, Vec2 wanted, float turn_dps)
{
    return vec2_within(person->position, world->goals[entity_slot(person->id)].position,
                       AT_GOAL_M) &&
           fabsf(angle_wrap(vec2_angle(wanted) - person->heading)) >
               radians_from_degrees(LONGEST_TURN_AT_GOAL_S * turn_dps);
}

/* A person who turns slowly would circle its goal for ever, so there it stops to turn. Elsewhere
 * the way may change faster than it can follow, so once it has been getting nowhere it steps
 * sideways. */
static void help_slow_turners(const Navigator *nav, MotionBatch *batch, const IndexBatch *people,
                              float ease)
{
    for (int i = 0; i < people->count; i++) {
        Entity person = nav->world->entities[people->kept[i]];
        Vec2 wanted = vec2_limit(batch->moves[i], batch->top_speeds_mps[i]);
        float turn_dps = batch->turns_dps[i];
        if (!turns_slowly(turn_dps) || vec2_is_zero(wanted))
            continue;
        bool stops = must_turn_first(nav->world, &person, wanted, turn_dps);
        if (!stops && !navigator_is_impatient(nav, &person))
            continue;
        locomotion_strafe(&person, stops ? (Vec2){0} : wanted, vec2_angle(wanted), turn_dps, ease);
        batch->gaits[i] = gait_of(&person);
    }
}

static void sort_people(const World *world, int first, int end, IndexBatch *marching,
                        IndexBatch *strafing)
{
    marching->count = strafing->count = 0;
    for (int slot = first; slot < end; slot++) {
        const Entity *unit = &world->entities[slot];
        bool on_foot = (unit->id != NO_ENTITY) & kind_is_person(unit->kind) &
                       (unit->state != STATE_DEAD) & (unit->state != STATE_RIDE);
        bool faces_aim = world->intents[slot].face_aim;
        index_batch_offer(marching, slot, on_foot & !faces_aim);
        index_batch_offer(strafing, slot, on_foot & faces_aim);
    }
}

static void fill_batch(MotionBatch *batch, const World *world, const IndexBatch *people)
{
    batch->count = (int)people->count;
    for (int i = 0; i < people->count; i++) {
        const Entity *person = &world->entities[people->kept[i]];
        const Intent *intent = &world->intents[people->kept[i]];
        batch->gaits[i] = gait_of(person);
        batch->moves[i] = intent->move;
        batch->top_speeds_mps[i] = world_profile(world, person)->top_speed_mps - MAX_PUSH_MPS;
        batch->turns_dps[i] = world_type(world, person)->turn_dps;
        batch->facings[i] = intent->aim;
    }
}

static void walk(const Navigator *nav, const MotionBatch *batch, const IndexBatch *people)
{
    const World *world = nav->world;
    const Clearance *clearance = sizes_on_foot(&nav->sizes);
    IndexBatch jostled, moving, by_walls;
    jostled.count = moving.count = by_walls.count = 0;
    for (int i = 0; i < people->count; i++) {
        int slot = people->kept[i];
        gait_apply(batch->gaits[i], &world->entities[slot]);
        world->entities[slot].velocity = (Vec2){0};
        __builtin_prefetch(&nav->rooms[slot]);
        bool touched = world->crowd.touching[slot];
        index_batch_offer(&jostled, slot, touched);
        index_batch_offer(&moving, slot, !touched & !vec2_is_zero(batch->gaits[i].drive));
    }
    for (int i = 0; i < jostled.count; i++) {
        __builtin_prefetch(&nav->trips[jostled.kept[i]]);
        __builtin_prefetch(&world->crowd.overlaps[jostled.kept[i]]);
        clearance_prefetch(clearance, world->entities[jostled.kept[i]].position);
    }
    for (int i = 0; i < moving.count; i++) {
        Entity *person = &world->entities[moving.kept[i]];
        Vec2 step = vec2_scale(person->drive, TICK_S);
        Rect room = nav->rooms[moving.kept[i]];
        bool starts_inside = rect_contains(room, person->position);
        bool is_free = starts_inside & rect_contains(room, vec2_add(person->position, step));
        body_step_to(person, vec2_mul_add(person->position, step, (float)is_free));
        index_batch_offer(&by_walls, moving.kept[i], !is_free);
    }
    /* In a loop of their own, the waits for memory overlap. */
    for (int i = 0; i < by_walls.count; i++)
        clearance_prefetch(clearance, world->entities[by_walls.kept[i]].position);
    for (int i = 0; i < by_walls.count; i++) {
        Entity *person = &world->entities[by_walls.kept[i]];
        nav->rooms[by_walls.kept[i]] = clearance_room_at(clearance, person->position);
        body_slide(nav, person, person->drive);
    }
    for (int i = 0; i < jostled.count; i++) {
        Entity *person = &world->entities[jostled.kept[i]];
        body_slide(nav, person, person_velocity(nav, person));
    }
}

static void move_batch(const Navigator *nav, int first, int end, float ease)
{
    const World *world = nav->world;
    IndexBatch marching, strafing;
    MotionBatch batch;
    sort_people(world, first, end, &marching, &strafing);

    fill_batch(&batch, world, &marching);
    locomotion_march_batch(&batch, ease);
    if (turns_slowly(world->profiles.slowest_turn_dps))
        help_slow_turners(nav, &batch, &marching, ease);
    walk(nav, &batch, &marching);

    fill_batch(&batch, world, &strafing);
    locomotion_strafe_batch(&batch, ease);
    walk(nav, &batch, &strafing);
}

void walking_step(const Navigator *nav, int first, int end)
{
    float ease = locomotion_ease(nav->world->rules->ease_s);
    for (; first < end; first += BATCH_SIZE)
        move_batch(nav, first, int_min(first + BATCH_SIZE, end), ease);
}
