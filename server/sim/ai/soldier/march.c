#include "soldier.h"

#include "steering.h"

#define WAYPOINT_M 4.0f
#define MAX_LANE_M 3.0f

/* Flankers go in squads of this many, on marches at least this long, by a way not much longer. */
#define SQUAD_SIZE 4
#define MIN_FLANK_M 50.0f
#define MAX_FLANK_M 140.0f
#define FLANK_DETOUR 1.45f

#define SPREAD_S 10.0f
#define LEAD_S 6.0f
#define LEAD_REST_S 14.0f
#define GLANCE_S 1.0f

/* The same for the same number, and evenly spread over 0..1 for neighbouring ones. */
static float trait(const Bot *bot, uint32_t number)
{
    return (float)((number + bot->world->salt) * 2654435769u >> 8) * (1.0f / 16777216.0f);
}

static Intent walk(Vec2 move)
{
    return (Intent){.move = move};
}

/* A place off to one side of the direct way, so that a team arrives by several streets. */
static bool find_flank(const Bot *bot, const Objective *objective, float direct_m, Vec2 *via)
{
    uint32_t squad = (uint32_t)(entity_slot(bot->self->id) - 1) / SQUAD_SIZE +
                     bot->world->teams[bot->self->team].order_serial;
    float draw = trait(bot, squad) / float_max(bot->type->flank_share, 1e-6f);
    if (draw >= 1.0f || direct_m < MIN_FLANK_M)
        return false;
    const Clearance *clearance = navigator_clearance(bot->nav, bot->self);
    Vec2 position = bot->self->position;
    Vec2 line = vec2_sub(objective->position, position);
    Vec2 aside = vec2_mul_add(vec2_mul_add(position, line, 0.65f), vec2_right(line),
                              draw < 0.5f ? 0.3f : -0.3f);
    int cell = clearance_nearest(clearance, aside, clearance_region_at(clearance, position), 8.0f);
    if (cell == NO_CELL)
        return false;
    *via = terrain_centre_of(clearance->terrain, cell);
    float onward_m = navigator_point_distance_m(bot->nav, objective->point, *via);
    return onward_m >= 0.0f && onward_m < 0.8f * direct_m &&
           vec2_distance(position, *via) + onward_m < FLANK_DETOUR * direct_m;
}

static void pick_spot(Soldier *soldier, const Bot *bot, int point)
{
    const Zone *zone = &bot->world->point_zones[point];
    soldier->spot = terrain_centre_of(&bot->world->terrain,
                                      zone->cells[random_below(&bot->world->random, zone->count)]);
    soldier->spot_deadline_tick = bot_after(bot, SPREAD_S);
    soldier->approach = APPROACH_SPREAD;
}

static Intent advance(Soldier *soldier, const Bot *bot, const Objective *objective)
{
    float speed_mps = bot->type->speed_mps;
    if (soldier->approach == APPROACH_FLANK) {
        Way way = navigator_to_spot(bot->nav, bot->self, soldier->spot, speed_mps,
                                    soldier->flank_limit_m);
        if (way.status != WAY_NONE && way.distance_m > 2.0f * WAYPOINT_M &&
            !bot_is_past(bot, soldier->spot_deadline_tick))
            return walk(way.move);
        soldier->approach = APPROACH_DIRECT;
    }

    float lane_m = (2.0f * trait(bot, bot->self->id) - 1.0f) * MAX_LANE_M;
    Way way = navigator_to_point(bot->nav, bot->self, objective->point, speed_mps, lane_m);
    if (way.status != WAY_OPEN)
        return walk(way.move);
    if (way.distance_m < objective->radius_m + WAYPOINT_M) {
        pick_spot(soldier, bot, objective->point);
    } else if (soldier->approach == APPROACH_UNDECIDED && way.distance_m < MAX_FLANK_M) {
        soldier->approach = find_flank(bot, objective, way.distance_m, &soldier->spot)
                                ? APPROACH_FLANK
                                : APPROACH_DIRECT;
        soldier->flank_limit_m = way.distance_m;
        soldier->spot_deadline_tick = bot_after(bot, way.distance_m / speed_mps);
    }
    return walk(way.move);
}

/* It watches the latest alarm, or else sweeps the ground outside the place that it holds. */
static Intent stand_watch(Soldier *soldier, const Bot *bot, Vec2 centre)
{
    const Contact *alarm = alarms_find(bot->alarms, bot->world, bot->senses->alarm);
    if (bot_is_past(bot, soldier->gaze_until_tick)) {
        float sweep = random_error(&bot->world->random, 0.6f * PI);
        soldier->gaze = alarm ? vec2_bearing(bot->self->position, alarm->position)
                              : vec2_bearing(centre, bot->self->position) + sweep;
        soldier->gaze_until_tick = bot_after(bot, random_range(&bot->world->random, 2.0f, 5.0f));
    }
    bot->self->state = STATE_HOLD;
    return (Intent){.aim = soldier->gaze, .face_aim = true};
}

static Intent take_point(Soldier *soldier, const Bot *bot, const Objective *objective)
{
    if (soldier->approach < APPROACH_SPREAD)
        return advance(soldier, bot, objective);
    bool inside = vec2_within(bot->self->position, objective->position, objective->radius_m);
    if (soldier->approach == APPROACH_SETTLED && inside)
        return stand_watch(soldier, bot, objective->position);

    Way way = navigator_to_spot(bot->nav, bot->self, soldier->spot, bot->type->speed_mps,
                                4.0f * objective->radius_m + WAYPOINT_M);
    bool gives_up = way.status == WAY_NONE || bot_is_past(bot, soldier->spot_deadline_tick);
    if (inside && (gives_up || way.distance_m < 0.7f))
        soldier->approach = APPROACH_SETTLED;
    else if (gives_up)
        soldier->approach = APPROACH_DIRECT;
    return walk(way.move);
}

static Intent follow_route(Soldier *soldier, const Bot *bot, const Objective *objective)
{
    Way way = navigator_to_spot(bot->nav, bot->self, objective->position, bot->type->speed_mps,
                                SEARCH_NO_LIMIT);
    /* The team stops in a loose ring, each at its own distance. */
    float stop_m = objective->stays ? (0.2f + 0.8f * trait(bot, bot->self->id)) * WAYPOINT_M
                                    : 0.5f * WAYPOINT_M;
    if (way.status != WAY_NONE && way.distance_m > stop_m)
        return walk(way.move);
    bot_declare(bot, STATE_ADVANCE, bot->self->position, WAYPOINT_M);
    bot_skip_waypoint(bot, &soldier->progress);
    return objective->stays ? stand_watch(soldier, bot, way.end) : walk(way.move);
}

static Intent stroll(Soldier *soldier, const Bot *bot)
{
    Vec2 move = steer_wander(&bot->world->random, &soldier->gaze, 0.25f * bot->type->speed_mps);
    move = steer_off_walls(navigator_clearance(bot->nav, bot->self), bot->self->position, move);
    soldier->gaze = vec2_angle(move);
    bot_declare(bot, STATE_WANDER, bot->self->position, 0.0f);
    return walk(steer_keep_apart(bot->world, bot->self, move));
}

Intent soldier_follow_order(Soldier *soldier, const Bot *bot)
{
    Objective objective = bot_objective(bot, &soldier->progress, WAYPOINT_M);
    if (objective.fresh && objective.point != soldier->point)
        soldier->approach = APPROACH_UNDECIDED;
    soldier->point = objective.point;
    if (!objective.exists) {
        if (bot->world->teams[bot->self->team].order.kind == ORDER_NONE)
            return stroll(soldier, bot);
        bot_declare(bot, STATE_HOLD, bot->self->position, 0.0f);
        return walk((Vec2){0});
    }
    bot_declare(bot, STATE_ADVANCE, objective.position, objective.radius_m);
    return objective.point == NO_POINT ? follow_route(soldier, bot, &objective)
                                       : take_point(soldier, bot, &objective);
}

/* Close by, and not back the way that it has come. A few stay behind to keep a point. */
static bool is_near_route(const Soldier *soldier, const Bot *bot, Vec2 place)
{
    const Goal *goal = &bot->world->goals[entity_slot(bot->self->id)];
    float detour_m = bot->type->detour_m;
    if (!vec2_within(bot->self->position, place, detour_m))
        return false;
    if (soldier->approach >= APPROACH_SPREAD)
        return trait(bot, bot->self->id) < 0.5f &&
               vec2_within(place, goal->position, goal->radius_m + 0.5f * detour_m);
    return goal->radius_m == 0.0f ||
           vec2_distance(place, goal->position) <
               vec2_distance(bot->self->position, goal->position) + 0.3f * detour_m;
}

static void consider_lead(Soldier *soldier, const Bot *bot)
{
    const Contact *alarm = alarms_find(bot->alarms, bot->world, bot->senses->alarm);
    if (alarm && alarm->enemy != bot->senses->armour &&
        is_near_route(soldier, bot, alarm->position))
        soldier->lead = alarm->position;
    else if (bot_is_recent(bot, bot->senses->noise_tick, GLANCE_S) &&
             is_near_route(soldier, bot, bot->senses->noise))
        soldier->lead = bot->senses->noise;
    else
        return;
    soldier->lead_until_tick = bot_after(bot, LEAD_S);
    soldier->next_lead_tick = bot_after(bot, LEAD_S + LEAD_REST_S);
}

bool soldier_look_into_lead(Soldier *soldier, const Bot *bot, Intent *intent)
{
    const TypeDef *def = bot->type;
    if (bot_is_past(bot, soldier->next_lead_tick))
        consider_lead(soldier, bot);
    if (!bot_is_past(bot, soldier->lead_until_tick)) {
        Way way = navigator_to_spot(bot->nav, bot->self, soldier->lead, def->speed_mps,
                                    1.7f * def->detour_m);
        if (way.status != WAY_NONE && way.distance_m > 2.0f) {
            bot->self->state = STATE_CHASE;
            *intent = walk(way.move);
            return true;
        }
        soldier->lead_until_tick = 0;
    }
    if (!bot_is_recent(bot, bot->senses->noise_tick, GLANCE_S))
        return false;

    /* Not worth a detour, but worth a look on the way. */
    *intent = soldier_follow_order(soldier, bot);
    intent->aim = vec2_bearing(bot->self->position, bot->senses->noise);
    intent->face_aim = true;
    return true;
}
