#include "seekers.h"

#include "view.h"

/* Those who are this close to the first seeker share its search. */
#define TOGETHER_M 4.0f

#define SEEK_AGAIN_S 0.5f
#define STILL_SEEK_AGAIN_S 1.5f
#define CALM_SEEK_AGAIN_S 4.0f

void member_give(const Squads *squads, Member *member, Role role, Reason reason)
{
    if (member->role != role)
        member->role_tick = squads->world->tick;
    member->role = role;
    member->reason = reason;
}

static void give_spot(Squads *squads, int slot, int index, Vec2 watch, Reason reason)
{
    Member *member = &squads->members[slot];
    Spot *spot = &squads->analysis.spots.items[index];
    spot->holders[squads->world->entities[slot].camp] = member->owner;
    member_give(squads, member, ROLE_COVER, reason);
    member->role_tick = squads->world->tick;
    member->spot = index;
    member->watch = watch;
    member->place = spot_stance(spot, watch).fire;
}

void seekers_add(const Squads *squads, Seekers *seekers, int slot, Vec2 threat)
{
    const World *world = squads->world;
    if (world->tick < squads->members[slot].next_seek_tick ||
        world->entities[slot].player != NO_PLAYER || world->entities[slot].state == STATE_RIDE)
        return;
    seekers->slots[seekers->count] = slot;
    seekers->threats[seekers->count++] = threat;
}

Seekers seekers_with_role(const Squads *squads, const Seekers *seekers, Role role)
{
    Seekers kept = {0};
    for (int i = 0; i < seekers->count; i++) {
        if (squads->members[seekers->slots[i]].role == role) {
            kept.slots[kept.count] = seekers->slots[i];
            kept.threats[kept.count++] = seekers->threats[i];
        }
    }
    return kept;
}

static float reach_of(const World *world, const Entity *soldier)
{
    return float_min(view_range_m(world, world_type(world, soldier)),
                     world->rules->weapons[world_profile(world, soldier)->main_weapon].range_m);
}

/* Searches for the first seeker, and gives each spot to the nearest of those whom it would suit. */
void seekers_deal(Squads *squads, const Squad *squad, Seekers *seekers, SpotQuery query,
                  Reason reason)
{
    const World *world = squads->world;
    int first = seekers->slots[0];
    query.start = world->entities[first].position;
    query.threat = seekers->threats[0];
    query.avoid = squads->members[first].failed_spot;
    if (query.needs_sight)
        query.reach_m = reach_of(world, &world->entities[first]);
    int kept = 0;
    for (int i = 0; i < seekers->count; i++)
        if (vec2_within(seekers->threats[i], query.threat, COVER_SEARCH_M) &&
            vec2_within(world->entities[seekers->slots[i]].position, query.start, TOGETHER_M))
            seekers->slots[kept++] = seekers->slots[i];
    for (int i = 0; i < kept; i++)
        squads->members[seekers->slots[i]].next_seek_tick =
            world_after(world, query.needs_sight ? SEEK_AGAIN_S : CALM_SEEK_AGAIN_S);

    int32_t found[MAX_SQUAD_SIZE];
    int found_count = spot_search(squads, squad->camp, &query, found, kept);
    for (int i = 0; i < found_count; i++) {
        Vec2 anchor = squads->analysis.spots.items[found[i]].anchor;
        int32_t *nearest = seekers->slots;
        for (int32_t *slot = nearest + 1; slot < seekers->slots + kept; slot++)
            if (vec2_distance_squared(world->entities[*slot].position, anchor) <
                vec2_distance_squared(world->entities[*nearest].position, anchor))
                nearest = slot;
        give_spot(squads, *nearest, found[i], query.threat, reason);
        *nearest = seekers->slots[--kept];
    }
    /* From the same place, the next search would most likely fail too. */
    for (int i = 0; i < kept && query.needs_sight; i++)
        if (!entity_is_moving(&world->entities[seekers->slots[i]]))
            squads->members[seekers->slots[i]].next_seek_tick =
                world_after(world, STILL_SEEK_AGAIN_S);
}
