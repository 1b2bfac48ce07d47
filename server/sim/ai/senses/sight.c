#include "sight.h"

#include "cover.h"
#include "index_batch.h"
#include "objectives.h"
#include "view.h"

#define MAX_THREAT_RAYS 3
#define MAX_SPARE_RAYS 4

/* A new enemy must be this much more pressing to draw the aim off the present one. */
#define SWITCH_FACTOR 2.0f

/* Whoever has wounded a bot in the last moment is this much more pressing. */
#define ATTACKER_FACTOR 2.0f
#define ATTACKER_MEMORY_S 1.5f
#define CARRIER_FACTOR 8.0f

#define COVER_WEIGHT 0.9f
#define HEALTH_WEIGHT 0.3f

/* In place of the urgency of an enemy that a ray has been spent on. */
#define TRIED (-1.0f)

static_assert(VIEW_CAPACITY <= BATCH_SIZE, "a whole view fits in one batch");
static_assert(2 * MAX_SPARE_RAYS <= BIT_GRID_MAX_LINES, "all spare rays are cast at once");

typedef struct Look {
    const World *world;
    SlotSet seen;
    const Entity *unit;
    View view;
    Sighting sighting;
    float urgency_to_beat;
    bool is_shrewd; /* it weighs who is hurting it, and who is easiest to kill */
} Look;

/* These do not depend on one another, so they are cast together. */
typedef struct SpareRays {
    int count;
    const GridEntry *enemies[2 * MAX_SPARE_RAYS];
    Vec2 ends[2 * MAX_SPARE_RAYS];
    float urgencies[2 * MAX_SPARE_RAYS];
} SpareRays;

/* From 1 for a hurt enemy in the open, down. */
static float ease_of_kill(const Look *look, const Entity *enemy)
{
    float health = float_min((float)enemy->hp / (float)world_type(look->world, enemy)->hp, 1.0f);
    bool is_covered = world_profile(look->world, look->unit)->locomotion == LOCOMOTION_WALK;
    float share = is_covered ? cover_of(look->world, enemy, look->unit).share : 0.0f;
    return (1.0f - COVER_WEIGHT * share) * (1.0f - HEALTH_WEIGHT * health);
}

/* For an enemy that no wall hides. */
static void notice(Look *look, const GridEntry *entry, float urgency)
{
    if (look->world->smoke.count > 0 &&
        world_smoke_hides(look->world, look->unit->position, entry->position))
        return;
    slot_set_add(&look->seen, entry->slot);
    if (!entry->active)
        return;
    const Entity *enemy = &look->world->entities[entry->slot];
    look->sighting.any_enemy = true;
    if (look->is_shrewd && urgency > look->urgency_to_beat)
        urgency *= ease_of_kill(look, enemy);
    if (urgency > look->urgency_to_beat) {
        look->sighting.target = enemy->id;
        look->urgency_to_beat = SWITCH_FACTOR * urgency;
    }
}

static bool is_over_walls(const Look *look, const GridEntry *entry)
{
    return entry->airborne || entity_is_airborne(look->unit);
}

static void look_at(Look *look, int index)
{
    const GridEntry *entry = look->view.enemies[index];
    float urgency = look->view.urgencies[index];
    look->view.urgencies[index] = TRIED;
    if (is_over_walls(look, entry) ||
        world_line_of_sight(look->world, look->unit->position, entry->position))
        notice(look, entry, urgency);
}

static void add_ray(SpareRays *rays, Look *look, int index)
{
    rays->enemies[rays->count] = look->view.enemies[index];
    rays->ends[rays->count] = look->view.enemies[index]->position;
    rays->urgencies[rays->count++] = look->view.urgencies[index];
    look->view.urgencies[index] = TRIED;
}

static void cast_rays(const SpareRays *rays, Look *look)
{
    unsigned blocked =
        bit_grid_meets_lines(&look->world->opaque, look->unit->position, rays->ends, rays->count);
    unsigned clear = 0;
    for (int i = 0; i < rays->count; i++)
        clear |= ((~blocked >> i & 1) | is_over_walls(look, rays->enemies[i])) << i;
    for (; clear != 0; clear &= clear - 1)
        notice(look, rays->enemies[__builtin_ctz(clear)], rays->urgencies[__builtin_ctz(clear)]);
}

/* The index of the most urgent enemy in the view, or −1 when none is urgent enough to become the
 * target. */
static int most_urgent(const Look *look)
{
    const float *urgencies = look->view.urgencies;
    float mosts[VIEW_LANES] = {0};
    for (int first = 0; first < look->view.count; first += VIEW_LANES)
        for (int i = 0; i < VIEW_LANES; i++)
            mosts[i] = float_max(urgencies[first + i], mosts[i]);
    float most = float_max(float_max(mosts[0], mosts[1]), float_max(mosts[2], mosts[3]));
    if (most <= look->urgency_to_beat)
        return -1;
    int best = 0;
    while (urgencies[best] != most)
        best++;
    return best;
}

static void look_for_threats(Look *look, int present)
{
    if (present >= 0)
        look_at(look, present);
    for (int rays = 0; rays < MAX_THREAT_RAYS; rays++) {
        int index = most_urgent(look);
        if (index < 0)
            return;
        look_at(look, index);
    }
}

/* Spends spare rays on those whom the fog would hide soonest. Each item of `fading` is the ticks
 * that it has left × VIEW_CAPACITY + its index in the view, so the least item is the soonest. */
static void keep_in_sight(SpareRays *rays, Look *look, IndexBatch *fading)
{
    while (rays->count < MAX_SPARE_RAYS && fading->count > 0) {
        int32_t soonest = fading->kept[--fading->count];
        for (int i = 0; i < fading->count; i++) {
            int32_t other = fading->kept[i];
            fading->kept[i] = int_max(other, soonest);
            soonest = int_min(other, soonest);
        }
        if (look->view.urgencies[soonest % VIEW_CAPACITY] != TRIED)
            add_ray(rays, look, soonest % VIEW_CAPACITY);
    }
}

/* Spends spare rays on hidden enemies in rotation, as most of them are behind walls. A unit with no
 * target also spends those that are left over. */
static void try_the_rest(SpareRays *rays, Look *look, const IndexBatch *hidden)
{
    bool wants_target = look->sighting.target == NO_ENTITY;
    int count = wants_target ? look->view.count : (int)hidden->count;
    uint32_t turn = (look->world->tick / SENSE_EVERY_TICKS) * 7919u + look->unit->id;
    int next = (int)(turn % (uint32_t)int_max(count, 1));
    int most = (wants_target ? MAX_SPARE_RAYS : rays->count) + MAX_SPARE_RAYS;
    for (int left = count; left > 0 && rays->count < most; left--) {
        int index = wants_target ? next : hidden->kept[next];
        next = next + 1 == count ? 0 : next + 1;
        const GridEntry *entry = look->view.enemies[index];
        bool is_wanted = !wants_target || entry->active ||
                         (entry->exposed_ticks == 0 && !slot_set_has(&look->seen, entry->slot));
        if (is_wanted && look->view.urgencies[index] != TRIED)
            add_ray(rays, look, index);
    }
}

/* Puts first whoever carries what the camp wants stopped or destroyed. */
static void single_out_carriers(Look *look)
{
    for (int i = 0; i < look->view.count; i++) {
        const Point *carried =
            objective_carried_by(look->world, &look->world->entities[look->view.enemies[i]->slot]);
        if (carried && want_is_offensive(carried->purposes[look->unit->camp].want))
            look->view.urgencies[i] *= CARRIER_FACTOR;
    }
}

Sighting sight_look(const World *world, const Entity *unit, EntityId present, SlotSet seen)
{
    uint32_t linger_ticks = ticks_from_seconds(world->rules->senses.fog_linger_s);
    Look look;
    look.world = world;
    look.seen = seen;
    look.unit = unit;
    look.sighting = (Sighting){0};
    look.urgency_to_beat = 0.0f;
    look.is_shrewd = world->rules->camps[unit->camp].tactics;
    view_gather(&look.view, world, unit,
                (Glance){world->tick / SENSE_EVERY_TICKS + unit->id, present});

    /* One whom anybody has seen since this unit's last turn needs no ray. */
    uint32_t fresh_ticks =
        linger_ticks < SENSE_EVERY_TICKS ? 0 : linger_ticks + 1 - SENSE_EVERY_TICKS;
    IndexBatch fading, hidden;
    fading.count = hidden.count = 0;
    int present_index = -1;
    const Wound *wound = &world->wounds[entity_slot(unit->id)];
    bool is_wounded = look.is_shrewd && world_is_recent(world, wound->tick, ATTACKER_MEMORY_S);
    int attacker = is_wounded ? entity_slot(wound->attacker.id) : 0;
    for (int i = 0; i < look.view.count; i++) {
        int slot = look.view.enemies[i]->slot;
        bool is_stale = !slot_set_has(&seen, slot);
        /* For an enemy in the fog this wraps to a huge number, so it is not listed as fading. */
        uint32_t left_ticks = look.view.enemies[i]->exposed_ticks - 1u;
        present_index = slot == entity_slot(present) ? i : present_index;
        look.view.urgencies[i] *= slot == attacker ? ATTACKER_FACTOR : 1.0f;
        index_batch_offer(&hidden, i, is_stale & (left_ticks == UINT32_MAX));
        index_batch_offer(&fading, (int)(left_ticks * VIEW_CAPACITY + (uint32_t)i),
                          is_stale & (left_ticks < fresh_ticks));
    }

    if (world->def->is_editable)
        single_out_carriers(&look);
    look_for_threats(&look, present_index);
    SpareRays rays;
    rays.count = 0;
    keep_in_sight(&rays, &look, &fading);
    try_the_rest(&rays, &look, &hidden);
    cast_rays(&rays, &look);
    return look.sighting;
}
