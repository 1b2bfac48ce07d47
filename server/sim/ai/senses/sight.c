#include "sight.h"

#include "cover.h"
#include "objectives.h"
#include "view.h"

/* The rays of a scan: at the most urgent, at those whom the fog is about to hide, at those whom
 * others can see if it wants a target, and at those in the fog. */
#define THREAT_RAYS 2
#define FADING_RAYS 4
#define FRESH_RAYS 6
#define HIDDEN_RAYS 4

/* While a squad-mate scans, one with no target leaves the search of a crowd to it. */
#define BRIEF_THREAT_RAYS 1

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

static_assert(FADING_RAYS + FRESH_RAYS + HIDDEN_RAYS <= BIT_GRID_MAX_LINES,
              "all spare rays are cast at once");

typedef struct Look {
    const World *world;
    SlotSet seen;
    const Entity *unit;
    Glance glance;
    Sighting sighting;
    float urgency_to_beat;
    bool is_shrewd; /* it weighs who is hurting it, and who is easiest to kill */
    int attacker;   /* a slot, or 0 */
    View view;
} Look;

/* Those in the view, by when the unit's camp last saw them. */
typedef struct Exposures {
    IndexBatch fresh;  /* since this unit's last turn */
    IndexBatch fading; /* before that */
    IndexBatch hidden;
} Exposures;

/* These do not depend on one another, so they are cast together. */
typedef struct SpareRays {
    int count;
    const GridEntry *enemies[BIT_GRID_MAX_LINES];
    Vec2 ends[BIT_GRID_MAX_LINES];
    float urgencies[BIT_GRID_MAX_LINES];
} SpareRays;

/* From 1 for a hurt enemy in the open, down. */
static float ease_of_kill(const Look *look, const Entity *enemy)
{
    float health = float_min((float)enemy->hp / (float)world_type(look->world, enemy)->hp, 1.0f);
    bool is_covered = world_profile(look->world, look->unit)->locomotion == LOCOMOTION_WALK;
    float share = is_covered ? cover_of(look->world, enemy, look->unit).share : 0.0f;
    return (1.0f - COVER_WEIGHT * share) * (1.0f - HEALTH_WEIGHT * health);
}

/* More for whoever carries what the camp wants stopped or destroyed. */
static float carrier_factor(const Look *look, int slot)
{
    const Point *carried = objective_carried_by(look->world, &look->world->entities[slot]);
    return carried && want_is_offensive(carried->purposes[look->unit->camp].want) ? CARRIER_FACTOR
                                                                                  : 1.0f;
}

/* For an enemy that no wall hides. Returns whether it is an active one that no smoke hides. */
static bool notice(Look *look, const GridEntry *entry)
{
    if (look->world->smoke.count > 0 &&
        world_smoke_hides(look->world, look->unit->position, entry->position))
        return false;
    slot_set_add(&look->seen, entry->slot);
    look->sighting.any_enemy |= entry->active;
    return entry->active;
}

static void consider(Look *look, int slot, float urgency)
{
    const Entity *enemy = &look->world->entities[slot];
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

static bool look_at(Look *look, const GridEntry *entry)
{
    return (is_over_walls(look, entry) ||
            world_line_of_sight(look->world, look->unit->position, entry->position)) &&
           notice(look, entry);
}

/* The urgency of its target, or 0 if that is no longer in sight. */
static float look_at_target(Look *look)
{
    const Entity *target = world_living(look->world, look->glance.target);
    if (!target || target->state == STATE_RIDE)
        return 0.0f;
    GridEntry entry = world_entry_of(look->world, target);
    float urgency = view_urgency(look->world, look->unit, &entry);
    return urgency > 0.0f && look_at(look, &entry) ? urgency : 0.0f;
}

/* Also weighs what is particular to this unit, and marks the target that it has just seen. */
static void sort_view(Look *look, Exposures *exposures, int seen_target)
{
    const World *world = look->world;
    View *view = &look->view;
    uint32_t linger_ticks = ticks_from_seconds(world->rules->senses.fog_linger_s);
    uint32_t fresh_ticks =
        linger_ticks < SENSE_EVERY_TICKS ? 0 : linger_ticks + 1 - SENSE_EVERY_TICKS;
    SlotSet seen = look->seen;
    exposures->fresh.count = exposures->fading.count = exposures->hidden.count = 0;
    for (int i = 0; i < view->enemies.count; i += LANES) {
        const GridEntry *a = view_enemy(view, i), *b = view_enemy(view, i + 1);
        const GridEntry *c = view_enemy(view, i + 2), *d = view_enemy(view, i + 3);
        Ints slots = {a->slot, b->slot, c->slot, d->slot};
        Ints ticks = {a->exposed_ticks, b->exposed_ticks, c->exposed_ticks, d->exposed_ticks};
        LaneSet all = lanes_first(view->enemies.count - i);
        LaneSet fresh =
            all & (lanes_where(ticks > (int)fresh_ticks) | slot_set_has_four(&seen, slots));
        LaneSet hidden = all & ~fresh & lanes_where(ticks == 0);
        index_batch_offer_four(&exposures->fresh, i, fresh);
        index_batch_offer_four(&exposures->fading, i, all & ~fresh & ~hidden);
        index_batch_offer_four(&exposures->hidden, i, hidden);
        Floats urgencies = floats_load(view->urgencies + i);
        urgencies = floats_select(slots == look->attacker, urgencies * ATTACKER_FACTOR, urgencies);
        floats_store(view->urgencies + i,
                     floats_select(slots == seen_target, floats_repeat(TRIED), urgencies));
    }
}

static void weigh_carriers(Look *look)
{
    for (int i = 0; i < look->view.enemies.count; i++)
        look->view.urgencies[i] *= carrier_factor(look, view_enemy(&look->view, i)->slot);
}

/* Puts each index in the last bits of its urgency, so that the greatest brings it along. */
static Floats tag_with_indices(Floats urgencies, Ints indices)
{
    return (Floats)(((Ints)urgencies & ~(VIEW_CAPACITY - 1)) | indices);
}

static int index_in_tag(float urgency)
{
    return ((Ints)floats_repeat(urgency))[0] & (VIEW_CAPACITY - 1);
}

/* The index of the most urgent enemy in the view, or −1 when none is urgent enough to become the
 * target. */
static int most_urgent(const Look *look)
{
    const float *urgencies = look->view.urgencies;
    Floats mosts = {0};
    Ints indices = {0, 1, 2, 3};
    for (int first = 0; first < look->view.enemies.count; first += LANES, indices += LANES)
        mosts = floats_max(mosts, tag_with_indices(floats_load(urgencies + first), indices));
    int best = index_in_tag(floats_greatest(mosts));
    return urgencies[best] > look->urgency_to_beat ? best : -1;
}

static void look_for_threats(Look *look, int most)
{
    for (int rays = 0; rays < most; rays++) {
        int index = most_urgent(look);
        if (index < 0)
            return;
        const GridEntry *entry = view_enemy(&look->view, index);
        if (look_at(look, entry))
            consider(look, entry->slot, look->view.urgencies[index]);
        look->view.urgencies[index] = TRIED;
    }
}

static void add_ray(SpareRays *rays, const Look *look, int index)
{
    rays->enemies[rays->count] = view_enemy(&look->view, index);
    rays->ends[rays->count] = view_enemy(&look->view, index)->position;
    rays->urgencies[rays->count] = look->view.urgencies[index];
    rays->count += look->view.urgencies[index] > TRIED;
}

/* Each item becomes the ticks that it has left × VIEW_CAPACITY + its index, so that the least is
 * the one whom the fog would hide soonest. */
static void add_soonest(SpareRays *rays, const Look *look, IndexBatch *fading, int most)
{
    for (int i = 0; i < fading->count; i++)
        fading->kept[i] += view_enemy(&look->view, fading->kept[i])->exposed_ticks * VIEW_CAPACITY;
    while (rays->count < most && fading->count > 0) {
        int32_t soonest = fading->kept[--fading->count];
        for (int i = 0; i < fading->count; i++) {
            int32_t other = fading->kept[i];
            fading->kept[i] = int_max(other, soonest);
            soonest = int_min(other, soonest);
        }
        add_ray(rays, look, soonest % VIEW_CAPACITY);
    }
}

/* It starts a prime further on in each turn, so that one who scans only in some still comes round
 * to all. */
static void add_in_rotation(SpareRays *rays, const Look *look, const IndexBatch *group, int most)
{
    int count = (int)group->count;
    int next = (int)(look->glance.turn * 7919u % (uint32_t)int_max(count, 1));
    for (int left = int_min(count, most); left > 0; left--) {
        add_ray(rays, look, group->kept[next]);
        next = next + 1 == count ? 0 : next + 1;
    }
}

static void cast_rays(const SpareRays *rays, Look *look)
{
    unsigned blocked =
        bit_grid_meets_lines(&look->world->opaque, look->unit->position, rays->ends, rays->count);
    unsigned clear = 0;
    for (int i = 0; i < rays->count; i++)
        clear |= ((~blocked >> i & 1) | is_over_walls(look, rays->enemies[i])) << i;
    for (; clear != 0; clear &= clear - 1) {
        int i = __builtin_ctz(clear);
        if (notice(look, rays->enemies[i]))
            consider(look, rays->enemies[i]->slot, rays->urgencies[i]);
    }
}

static void scan(Look *look, float target_urgency, bool mate_scans)
{
    int target = target_urgency > 0.0f ? entity_slot(look->glance.target) : 0;
    view_gather(&look->view, look->world, look->unit, look->glance);
    if (target != 0)
        consider(look, target,
                 target_urgency * carrier_factor(look, target) *
                     (target == look->attacker ? ATTACKER_FACTOR : 1.0f));
    if (look->view.enemies.count == 0)
        return;
    Exposures exposures;
    sort_view(look, &exposures, target);
    /* Only a script can give anyone something to carry. */
    if (look->world->def->is_editable)
        weigh_carriers(look);
    look_for_threats(look, mate_scans ? BRIEF_THREAT_RAYS : THREAT_RAYS);
    SpareRays rays;
    rays.count = 0;
    add_soonest(&rays, look, &exposures.fading, FADING_RAYS);
    if (look->sighting.target == NO_ENTITY)
        add_in_rotation(&rays, look, &exposures.fresh, FRESH_RAYS);
    if (!mate_scans || exposures.hidden.count <= HIDDEN_RAYS)
        add_in_rotation(&rays, look, &exposures.hidden, HIDDEN_RAYS);
    cast_rays(&rays, look);
}

Sighting sight_look(const World *world, const Entity *unit, EntityId present, bool mate_scans,
                    SlotSet seen)
{
    const Wound *wound = &world->wounds[entity_slot(unit->id)];
    Look look;
    look.world = world;
    look.seen = seen;
    look.unit = unit;
    look.glance = (Glance){world->tick / SENSE_EVERY_TICKS + unit->id, present};
    look.sighting = (Sighting){0};
    look.urgency_to_beat = 0.0f;
    look.is_shrewd = world->rules->camps[unit->camp].tactics;
    look.attacker = look.is_shrewd && world_is_recent(world, wound->tick, ATTACKER_MEMORY_S)
                        ? entity_slot(wound->attacker.id)
                        : 0;
    float target_urgency = look_at_target(&look);
    bool is_surprised =
        world->tick - wound->tick <= SENSE_EVERY_TICKS && wound->attacker.id != present;
    mate_scans = mate_scans && !is_surprised;
    if (mate_scans && target_urgency > 0.0f)
        return (Sighting){present, true};
    scan(&look, target_urgency, mate_scans);
    return look.sighting;
}
