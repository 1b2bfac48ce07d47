#include "threats.h"

#define LIVE_S 4.0f
#define COUNTED_FOR_S 10.0f
#define SHOT_AT_S 1.0f
#define DEADLY_KILLS 5

/* Being shot at tells the direction but not the distance. */
#define GUESSED_SHOOTER_M 25.0f

bool threat_is_live(const Threat *threat, const World *world)
{
    return world_is_recent(world, threat->tick, LIVE_S);
}

float threat_friends_near(const World *world, Camp camp, Vec2 place, float radius_m)
{
    float strength = 0.0f;
    GridQuery query = grid_near(&world->camps[camp], place, radius_m);
    while (grid_next_span(&query))
        for (const GridEntry *entry = query.next; entry != query.end; entry++)
            strength += (float)(grid_reaches(&query, entry) & entry->active & !entry->airborne) *
                        world->profiles.of[entry->type].strength;
    return strength;
}

/* The target that is nearest to the member who has it. Nobody can take cover from the air. */
static const Entity *nearest_in_sight(const Squads *squads, const Squad *squad)
{
    const World *world = squads->world;
    const Entity *nearest = NULL;
    float nearest_squared = INFINITY;
    for (int i = 0; i < squad->count; i++) {
        const Entity *enemy = senses_enemy(&squads->senses[squad->members[i]], world);
        const Entity *member = &world->entities[squad->members[i]];
        if (!enemy || entity_is_airborne(enemy) || member->state == STATE_RIDE)
            continue;
        float squared = vec2_distance_squared(enemy->position, member->position);
        if (squared < nearest_squared) {
            nearest = enemy;
            nearest_squared = squared;
        }
    }
    return nearest;
}

/* Those who cannot hurt armour never have it as a target, but they know when it can see them. */
static const Entity *armour_in_sight(const Squads *squads, const Squad *squad)
{
    const World *world = squads->world;
    const Contact *contact = alarms_nearest(squads->alarms, &squads->alarms->armour[squad->camp],
                                            squad->position, world->rules->senses.sight_m);
    return contact && world_is_recent(world, contact->tick, SHOT_AT_S) &&
                   vec2_within(contact->position, squad->position, world->rules->senses.sight_m) &&
                   world_line_of_sight(world, contact->position, squad->position)
               ? world_living(world, contact->enemy)
               : NULL;
}

static bool guess_shooter(const Squads *squads, const Squad *squad, Vec2 *place)
{
    const World *world = squads->world;
    for (int i = 0; i < squad->count; i++) {
        const Wound *wound = &world->wounds[squad->members[i]];
        if (world_is_recent(world, wound->tick, SHOT_AT_S) &&
            !type_flies(&world->rules->types[wound->attacker.type])) {
            *place = vec2_mul_add(world->entities[squad->members[i]].position, wound->direction,
                                  GUESSED_SHOOTER_M);
            return true;
        }
    }
    return false;
}

void threat_assess(const Squads *squads, Squad *squad)
{
    const World *world = squads->world;
    Threat *threat = &squad->threat;
    bool was_live = threat_is_live(threat, world);
    const Entity *enemy = nearest_in_sight(squads, squad);
    enemy = enemy ? enemy : armour_in_sight(squads, squad);
    threat->in_sight = enemy != NULL;
    if (enemy)
        threat->position = squads->alarms->contacts[entity_slot(enemy->id)].position;
    else if (was_live || !guess_shooter(squads, squad, &threat->position))
        return;
    threat->is_armour = enemy && world_profile(world, enemy)->is_armour;
    threat->is_deadly =
        enemy && !threat->is_armour && menaces_kills_of(squads->menaces, enemy->id) >= DEADLY_KILLS;
    threat->tick = world->tick;
    threat->since_tick = was_live ? threat->since_tick : world->tick;
    threat->friends = threat_friends_near(world, squad->camp, squad->position, GROUP_M);
    threat->odds =
        threat->friends / float_max(alarms_strength(squads->alarms, world, squad->camp,
                                                    threat->position, GROUP_M, COUNTED_FOR_S),
                                    1.0f);
}
