#include "steering.h"

/* Several times the lag of locomotion, so that a unit comes to rest without overshooting. */
#define ARRIVAL_S 0.55f
#define MAX_LEAD_S 1.5f
#define WANDER_DRIFT 0.35f
#define WALL_FEELER_S 0.4f
#define VEHICLE_FEELER_S 1.2f
#define VEHICLE_GAP_M 0.25f

Vec2 steer_seek(Vec2 position, Vec2 target, float speed_mps)
{
    return vec2_scale(vec2_direction(position, target), speed_mps);
}

Vec2 steer_arrive(Vec2 position, Vec2 target, float speed_mps)
{
    return vec2_limit(vec2_scale(vec2_sub(target, position), 1.0f / ARRIVAL_S), speed_mps);
}

Vec2 steer_flee(Vec2 position, Vec2 threat, float speed_mps)
{
    return steer_seek(threat, position, speed_mps);
}

Vec2 steer_lead(Vec2 position, const Entity *quarry, float speed_mps)
{
    float flight_s = float_min(vec2_distance(position, quarry->position) / speed_mps, MAX_LEAD_S);
    return vec2_mul_add(quarry->position, quarry->velocity, flight_s);
}

Vec2 steer_pursue(Vec2 position, const Entity *quarry, float speed_mps)
{
    return steer_seek(position, steer_lead(position, quarry, speed_mps), speed_mps);
}

Vec2 steer_wander(Random *random, float *direction, float speed_mps)
{
    *direction = angle_wrap(*direction + random_error(random, WANDER_DRIFT));
    return vec2_scale(vec2_from_angle(*direction), speed_mps);
}

Vec2 steer_keep_apart(const World *world, const Entity *person, Vec2 wanted)
{
    Vec2 separation = world->crowd.separation[entity_slot(person->id)];
    if (vec2_is_zero(separation))
        return wanted;
    /* Everyone keeps right, so that two who meet head on step to opposite sides. */
    Vec2 forward = vec2_normalize(wanted);
    float strength = vec2_length(separation);
    if (vec2_dot(separation, forward) < -0.9f * strength)
        separation = vec2_mul_add(separation, vec2_right(forward), strength);
    /* Always weaker than the wish to go on, so a crowd slows a unit but never stops it. */
    float speed_mps = vec2_length(wanted);
    return vec2_limit(vec2_mul_add(wanted, vec2_limit(separation, 1.0f), 0.7f * speed_mps),
                      speed_mps);
}

typedef struct Obstacle {
    Vec2 position;
    float berth_m; /* how far from its centre ours must pass; 0 for no obstacle */
} Obstacle;

static Obstacle first_vehicle_ahead(const World *world, const Entity *unit, Vec2 wanted,
                                    Vec2 toward)
{
    float own_m = world_type(world, unit)->radius_m + VEHICLE_GAP_M;
    float widest_m = own_m + world->profiles.widest_hull_m;
    float nearest_m = float_min(widest_m + vec2_length(wanted) * VEHICLE_FEELER_S,
                                vec2_distance(unit->position, toward) + own_m);
    Vec2 forward = vec2_normalize(wanted);
    Obstacle first = {0};
    GridQuery query = grid_near(&world->hulls, unit->position, nearest_m + widest_m);
    for (const GridEntry *hull = grid_next(&query); hull; hull = grid_next(&query)) {
        const Entity *vehicle = &world->entities[hull->slot];
        Vec2 offset = vec2_sub(hull->position, unit->position);
        float ahead_m = vec2_dot(offset, forward);
        float berth_m = own_m + world_type(world, vehicle)->radius_m;
        bool in_the_way =
            ahead_m > 0.0f && ahead_m < nearest_m && fabsf(vec2_cross(forward, offset)) < berth_m;
        bool pulling_away = vec2_dot(vehicle->velocity, wanted) > 0.8f * vec2_dot(wanted, wanted);
        if (in_the_way && !pulling_away && vehicle != unit && vehicle->id != unit->reservation) {
            first = (Obstacle){hull->position, berth_m};
            nearest_m = ahead_m;
        }
    }
    return first;
}

Vec2 steer_round_vehicles(const World *world, const Clearance *clearance, const Entity *unit,
                          Vec2 wanted, Vec2 toward)
{
    Obstacle obstacle = first_vehicle_ahead(world, unit, wanted, toward);
    if (obstacle.berth_m == 0.0f)
        return wanted;
    Vec2 right = vec2_right(vec2_normalize(wanted));
    Vec2 offset = vec2_sub(obstacle.position, unit->position);
    float side = vec2_dot(offset, right) > 0.2f ? -1.0f : 1.0f;
    for (int attempt = 0; attempt < 2; attempt++) {
        Vec2 gap = vec2_mul_add(obstacle.position, right, side * obstacle.berth_m);
        if (clearance_line_passes(clearance, unit->position, gap)) {
            Vec2 straight = vec2_normalize(offset);
            float sine = float_min(obstacle.berth_m / vec2_length(offset), 1.0f);
            Vec2 tangent = vec2_mul_add(vec2_scale(straight, sqrtf(1.0f - sine * sine)),
                                        vec2_right(straight), side * sine);
            return vec2_scale(tangent, vec2_length(wanted));
        }
        side = -side;
    }
    return wanted; /* No room on either side: climb over it, or shove it. */
}

Vec2 steer_off_walls(const Clearance *clearance, Vec2 position, Vec2 wanted)
{
    static const float TURNS[] = {0, 0.25f * PI, -0.25f * PI, 0.5f * PI, -0.5f * PI, PI};
    for (size_t i = 0; i < sizeof TURNS / sizeof TURNS[0]; i++) {
        Vec2 turn = vec2_from_angle(TURNS[i]);
        Vec2 turned = vec2_mul_add(vec2_scale(wanted, turn.x), vec2_right(wanted), turn.y);
        Vec2 feeler = vec2_mul_add(vec2_scale(turned, WALL_FEELER_S), vec2_normalize(turned),
                                   clearance->margin_m);
        if (clearance_line_passes(clearance, position, vec2_add(position, feeler)))
            return turned;
    }
    return (Vec2){0};
}
