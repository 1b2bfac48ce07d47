#include "firearms.h"

#include "cover.h"
#include "damage.h"
#include "players.h"
#include "suppression.h"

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

/* Whom a bullet meets. */
typedef struct Trajectory {
    const Entity *victim; /* or NULL */
    float length_m;       /* to the victim, or else to the wall */
    int passed_count;
    const GridEntry *passed[MAX_NEAR_MISSES]; /* people by its line, also beyond its end */
} Trajectory;

/* Nobody farther from the line than this can be hit. */
static float widest_target_m(const World *world, bool rewound)
{
    const Profile *profiles = world->profiles.of;
    float width_m = world->profiles.widest_hit_radius_m;
    for (int type = 0; type < world->rules->type_count && rewound; type++)
        width_m = float_max(width_m, profiles[type].hit_radius_m +
                                         profiles[type].top_speed_mps * MAX_REWIND_TICKS * TICK_S);
    return width_m;
}

/* For an enemy who is near the line. */
static void pass(Trajectory *trajectory, const World *world, const Entity *shooter, Vec2 direction,
                 const GridEntry *enemy, float wall_m)
{
    float aside_m = fabsf(vec2_cross(direction, vec2_sub(enemy->position, shooter->position)));
    if (aside_m < world->rules->suppression.near_miss_m &&
        trajectory->passed_count < MAX_NEAR_MISSES && world_is_on_foot(world, enemy))
        trajectory->passed[trajectory->passed_count++] = enemy;
    Vec2 position = shooter->player != NO_PLAYER
                        ? players_rewind(world, shooter->player, enemy->slot)
                        : enemy->position;
    float entry_m = ray_circle_entry_m(shooter->position, direction, position,
                                       world->profiles.of[enemy->type].hit_radius_m);
    if (entry_m >= 0.0f && entry_m < trajectory->length_m &&
        (entry_m <= wall_m || enemy->airborne) && entity_is_alive(&world->entities[enemy->slot])) {
        trajectory->victim = &world->entities[enemy->slot];
        trajectory->length_m = entry_m;
    }
}

static Trajectory trace(const World *world, const Entity *shooter, Vec2 direction, float range_m,
                        float wall_m)
{
    const Grid *enemies = &world->camps[camp_opponent(shooter->camp)];
    float slack_m = float_max(widest_target_m(world, shooter->player != NO_PLAYER),
                              world->rules->suppression.near_miss_m);
    Trajectory trajectory = {.length_m = range_m};
    Vec2 half = vec2_scale(direction, 0.5f * range_m);
    Vec2 middle = vec2_add(shooter->position, half);
    Vec2 extent = {fabsf(half.x) + 1.5f * slack_m, fabsf(half.y) + 1.5f * slack_m};
    GridQuery query = grid_near_within(enemies, middle, 0.5f * range_m + slack_m,
                                       (Rect){vec2_sub(middle, extent), vec2_add(middle, extent)});
    for (IndexBatch near, by_line; grid_next_batch(&query, &near);) {
        by_line.count = 0;
        for (int i = 0; i < near.count; i++) {
            Vec2 offset = vec2_sub(enemies->entries[near.kept[i]].position, middle);
            index_batch_offer(&by_line, near.kept[i],
                              fabsf(vec2_cross(direction, offset)) <= slack_m);
        }
        for (int i = 0; i < by_line.count; i++)
            pass(&trajectory, world, shooter, direction, &enemies->entries[by_line.kept[i]],
                 wall_m);
    }
    if (!trajectory.victim)
        trajectory.length_m = wall_m;
    return trajectory;
}

/* A bullet that strikes the wall just ahead of somebody is a near miss too. */
static void list_near_misses(Impact *impact, const World *world, const Trajectory *trajectory,
                             Vec2 origin, Vec2 direction)
{
    for (int i = 0; i < trajectory->passed_count; i++) {
        float along_m = vec2_dot(vec2_sub(trajectory->passed[i]->position, origin), direction);
        if (along_m > 0.0f &&
            along_m < trajectory->length_m + world->rules->suppression.near_miss_m)
            impact->near_misses[impact->near_miss_count++] = trajectory->passed[i]->slot;
    }
}

static float spread_deg(const World *world, const Entity *shooter, const WeaponDef *def)
{
    return (entity_is_moving(shooter) ? def->moving_spread_deg : def->spread_deg) +
           world->rules->suppression.spread_deg * suppression_level(world, shooter);
}

Impact firearm_trace(const World *world, const Shot *shot)
{
    const Entity *shooter = shot->shooter;
    const WeaponDef *def = shot->weapon;
    /* With the salt itself, the bullet would stray by the numbers that the aim has drawn. */
    Random random =
        random_from_key(~world->salt, world->tick, (uint32_t)world_slot_of(world, shooter));
    float spread = radians_from_degrees(spread_deg(world, shooter, def));
    Vec2 direction = vec2_from_angle(shot->aim + random_error(&random, spread));
    RayHit wall = {1.0f, NO_CELL};
    if (!entity_is_airborne(shooter))
        wall = bit_grid_cast(&world->opaque, shooter->position,
                             vec2_mul_add(shooter->position, direction, def->range_m));
    float wall_m = wall.fraction * def->range_m;
    Trajectory trajectory = trace(world, shooter, direction, def->range_m, wall_m);

    /* The tracer ends at the mark and not at the victim, whom it would give away in the fog. */
    Impact impact = {.tracer_m = float_min(shot->range_m, wall_m)};
    list_near_misses(&impact, world, &trajectory, shooter->position, direction);
    const Entity *victim = trajectory.victim;
    Cover cover = victim ? cover_of(world, victim, shooter) : (Cover){0.0f, wall.cell};
    if (!victim || (cover.share > 0.0f && random_chance(&random, cover.share))) {
        bool is_crate = cover.cell != NO_CELL && ground_is_crate(world->terrain.cells[cover.cell]);
        impact.cell = is_crate ? cover.cell : NO_CELL;
        impact.damage = firearm_damage(def, trajectory.length_m);
        return impact;
    }
    float damage = (float)firearm_damage(def, vec2_distance(shooter->position, victim->position));
    impact.victim = world_slot_of(world, victim);
    impact.damage = int_round(damage * world_type(world, victim)->bullet_share);
    return impact;
}

bool firearm_shoot(World *world, const Shot *shot)
{
    Entity *shooter = shot->shooter;
    const Impact *impact = &shot->impact;
    shooter->shot_range_m = impact->tracer_m;
    for (int i = 0; i < impact->near_miss_count; i++)
        suppression_add(world, impact->near_misses[i], shooter->position);
    if (impact->victim != 0)
        damage_deal(world, &world->entities[impact->victim], impact->damage, party_of(shooter),
                    shooter->weapon, shooter->position);
    else
        damage_deal_to_cell(world, impact->cell, impact->damage, party_of(shooter),
                            shooter->weapon);
    return true;
}
