#include "firearms.h"

#include "damage.h"
#include "players.h"

int firearm_damage(const WeaponDef *def, float distance_m)
{
    float closeness = float_max(1.0f - distance_m / def->falloff_m, 0.0f);
    return def->base_damage + int_round((float)def->bonus_damage * closeness);
}

float ray_circle_entry_m(Vec2 origin, Vec2 direction, Vec2 centre, float radius_m)
{
    Vec2 offset = vec2_sub(centre, origin);
    float along_m = vec2_dot(offset, direction);
    float aside_m = vec2_cross(direction, offset);
    if (vec2_within(origin, centre, radius_m))
        return 0.0f;
    if (along_m < 0.0f || fabsf(aside_m) > radius_m)
        return -1.0f;
    return float_max(along_m - sqrtf(radius_m * radius_m - aside_m * aside_m), 0.0f);
}

static const Entity *first_enemy_on_line(const World *world, const Entity *shooter, Vec2 direction,
                                         float range_m, float wall_m)
{
    const Profile *profiles = world->profiles.of;
    bool rewound = shooter->player != NO_PLAYER;
    /* Nobody farther from the line than this can be hit. */
    float slack_m = world->profiles.widest_hit_radius_m;
    for (int type = 0; type < world->rules->type_count && rewound; type++)
        slack_m = float_max(slack_m, profiles[type].hit_radius_m +
                                         profiles[type].top_speed_mps * MAX_REWIND_TICKS * TICK_S);
    const Entity *first = NULL;
    float first_m = range_m;
    Vec2 half = vec2_scale(direction, 0.5f * range_m);
    Vec2 middle = vec2_add(shooter->position, half);
    Vec2 extent = {fabsf(half.x) + 1.5f * slack_m, fabsf(half.y) + 1.5f * slack_m};
    GridQuery query = grid_near_within(&world->camps[camp_opponent(shooter->camp)], middle,
                                       0.5f * range_m + slack_m,
                                       (Rect){vec2_sub(middle, extent), vec2_add(middle, extent)});
    for (const GridEntry *enemy = grid_next(&query); enemy; enemy = grid_next(&query)) {
        if (fabsf(vec2_cross(direction, vec2_sub(enemy->position, middle))) > 1.5f * slack_m)
            continue;
        Vec2 position =
            rewound ? players_rewind(world, shooter->player, enemy->slot) : enemy->position;
        float entry_m = ray_circle_entry_m(shooter->position, direction, position,
                                           profiles[enemy->type].hit_radius_m);
        if (entry_m < 0.0f || entry_m >= first_m || (entry_m > wall_m && !enemy->airborne))
            continue;
        if (entity_is_alive(&world->entities[enemy->slot])) {
            first = &world->entities[enemy->slot];
            first_m = entry_m;
        }
    }
    return first;
}

bool firearm_shoot(World *world, const Shot *shot)
{
    Entity *shooter = shot->shooter;
    const WeaponDef *def = shot->weapon;
    float spread =
        radians_from_degrees(entity_is_moving(shooter) ? def->moving_spread_deg : def->spread_deg);
    Vec2 direction = vec2_from_angle(shot->aim + random_error(&world->random, spread));
    RayHit wall = {1.0f, NO_CELL};
    if (!entity_is_airborne(shooter))
        wall = bit_grid_cast(&world->opaque, shooter->position,
                             vec2_mul_add(shooter->position, direction, def->range_m));
    float wall_m = wall.fraction * def->range_m;
    const Entity *victim = first_enemy_on_line(world, shooter, direction, def->range_m, wall_m);

    /* The tracer ends at the mark and not at the victim, whom it would give away through the fog.
     */
    shooter->shot_range_m = float_min(shot->range_m, wall_m);
    if (!victim) {
        damage_deal_to_cell(world, wall.cell, firearm_damage(def, wall_m), party_of(shooter),
                            shooter->weapon);
        return true;
    }
    float damage = (float)firearm_damage(def, vec2_distance(shooter->position, victim->position));
    damage_deal(world, victim, int_round(damage * world_type(world, victim)->bullet_share),
                party_of(shooter), shooter->weapon, shooter->position);
    return true;
}
