#include "spot_search.h"

#include "cover.h"

#define MAX_CANDIDATES 48
#define MAX_TESTS 16

/* Nearer the threat than this, cover is soon walked round. */
#define MIN_RANGE_M 4.0f

/* What each is worth, in metres of running. */
#define LOW_COVER_M 3.0f
#define CLOSING_SHARE 0.3f
#define VIEW_SHARE 0.04f
#define ROUND_A_WALL_M 4.0f

/* One shell or grenade catches all who are this close together, so each neighbour costs this. */
#define CROWDED_M 3.0f
#define NEIGHBOUR_M 3.0f

typedef struct Candidate {
    float cost_m;
    int32_t spot;
    bool is_tested;
} Candidate;

static bool is_free(const Squads *squads, int index, Camp camp)
{
    EntityId holder = squads->analysis.spots.items[index].holders[camp];
    const Member *member = &squads->members[entity_slot(holder)];
    return member->owner != holder || member->role != ROLE_COVER || member->spot != index ||
           !world_living(squads->world, holder);
}

/* All that can be told from the grid, with no branch. */
static bool may_suit(const SpotQuery *query, const GridEntry *entry)
{
    Spot outline = spot_outline(entry);
    float range_m = vec2_distance(entry->position, query->threat);
    bool faces = spot_faces(&outline, query->threat);
    bool gains = vec2_within(entry->position, query->goal, query->goal_within_m);
    return faces & gains & (range_m >= MIN_RANGE_M) & (range_m <= query->reach_m) &
           (entry->slot != query->avoid);
}

static float cost_of(const SpotQuery *query, const Spot *spot)
{
    float range_m = vec2_distance(spot->anchor, query->threat);
    return vec2_distance(spot->anchor, query->start) +
           CLOSING_SHARE * float_max(vec2_distance(query->start, query->threat) - range_m, 0.0f) -
           VIEW_SHARE * float_min(spot->view_m, range_m) - (spot_is_low(spot) ? LOW_COVER_M : 0.0f);
}

static int gather(const Squads *squads, Camp camp, const SpotQuery *query, Candidate *candidates)
{
    const Spots *spots = &squads->analysis.spots;
    int count = 0;
    GridQuery around = grid_near(&spots->grid, query->centre, query->radius_m);
    for (IndexBatch near, suited; grid_next_batch(&around, &near);) {
        suited.count = 0;
        for (int i = 0; i < near.count; i++) {
            const GridEntry *entry = &spots->grid.entries[near.kept[i]];
            index_batch_offer(&suited, entry->slot, may_suit(query, entry));
        }
        /* Asked for together, these waits for memory overlap. */
        for (int i = 0; i < suited.count; i++)
            __builtin_prefetch(
                &squads->members[entity_slot(spots->items[suited.kept[i]].holders[camp])]);
        for (int i = 0; i < suited.count && count < MAX_CANDIDATES; i++)
            if (is_free(squads, suited.kept[i], camp))
                candidates[count++] =
                    (Candidate){cost_of(query, &spots->items[suited.kept[i]]), suited.kept[i]};
    }
    return count;
}

static float cost_of_neighbours(const Squads *squads, Camp camp, int index)
{
    float cost_m = 0.0f;
    GridQuery near = grid_near(&squads->analysis.spots.grid,
                               squads->analysis.spots.items[index].anchor, CROWDED_M);
    for (const GridEntry *entry = grid_next(&near); entry; entry = grid_next(&near))
        cost_m += is_free(squads, entry->slot, camp) ? 0.0f : NEIGHBOUR_M;
    return cost_m;
}

/* The cost that the rays add, which is infinite for a spot that will not do. */
static float test(const Squads *squads, const SpotQuery *query, const Spot *spot)
{
    const World *world = squads->world;
    const Clearance *clearance = sizes_on_foot(&squads->nav->sizes);
    Vec2 place = spot_stance(spot, query->threat).fire;
    Vec2 way = vec2_sub(query->threat, place);
    Vec2 mark = query->needs_sight ? query->threat : vec2_add(place, vec2_limit(way, MIN_RANGE_M));
    /* The ray comes first, as it rules out most, and its map is small enough to stay cached. */
    if (!world_line_of_sight(world, place, mark) || !spot_stands(spot, world) ||
        !clearance_fits_at(clearance, place) ||
        cover_against(world, place, query->threat).share == 0.0f)
        return INFINITY;
    return clearance_line_passes(clearance, query->start, place) ? 0.0f : ROUND_A_WALL_M;
}

int spot_search(const Squads *squads, Camp camp, const SpotQuery *query, int32_t *found,
                int capacity)
{
    Candidate candidates[MAX_CANDIDATES];
    int count = gather(squads, camp, query, candidates);
    int found_count = 0;
    for (int tests = 0; count > 0 && found_count < capacity;) {
        Candidate *best = candidates;
        for (Candidate *other = candidates + 1; other < candidates + count; other++)
            best = other->cost_m < best->cost_m ? other : best;
        const Spot *spot = &squads->analysis.spots.items[best->spot];
        bool is_taken = best->is_tested;
        float extra_m = is_taken || tests++ >= MAX_TESTS ? INFINITY : test(squads, query, spot);
        if (is_taken)
            found[found_count++] = best->spot;
        if (extra_m == INFINITY)
            *best = candidates[--count];
        else
            *best =
                (Candidate){best->cost_m + extra_m + cost_of_neighbours(squads, camp, best->spot),
                            best->spot, true};
        for (Candidate *other = candidates; is_taken && other < candidates + count; other++)
            if (vec2_within(squads->analysis.spots.items[other->spot].anchor, spot->anchor,
                            CROWDED_M))
                other->cost_m += NEIGHBOUR_M;
    }
    return found_count;
}
