/* Plays one match with a scripted red player in a tank, who never moves, and keeps aiming and
 * firing. Prints how the blue bots dealt with it, as JSON.
 *
 * The player needs no spotter: it knows where every enemy is. */
#include "content/scenario.h"
#include "match_state.h"

#include <stdlib.h>
#include <string.h>

#define PLAYER 1
#define BY_THE_BASE_M 24.0f
#define BEYOND_SIGHT_M 53.0f

/* Until the bots have left their base and taken up their places. */
#define SETTLING_TICKS (45 * TICKS_PER_SECOND)
#define TRIAL_TICKS (180 * TICKS_PER_SECOND)

/* A sniper who has hit nobody in this long is not sniping, and looks for a better place. */
#define FIRST_HIT_TICKS (10 * TICKS_PER_SECOND)

/* A tank has answered when it has fired, or gone this far. */
#define MOVED_M 2.0f

typedef struct Trial {
    Match *match;
    World *world;
    Entity *tank;
    EntityId tank_id;
    uint32_t parked_tick;
} Trial;

static void require(bool condition, const char *failure)
{
    if (condition)
        return;
    fprintf(stderr, "%s\n", failure);
    exit(1);
}

static void press(Trial *trial, Intent intent)
{
    Command command = {COMMAND_INTENT, .player = PLAYER, .intent = intent,
                       .seen_tick = (float)trial->world->tick};
    match_step(trial->match, &command, 1);
}

static Entity *find_tank(World *world, Camp camp)
{
    for (int slot = world->soldier_end; slot < world->unit_end; slot++)
        if (world->entities[slot].camp == camp && world->entities[slot].type == TYPE_TANK)
            return &world->entities[slot];
    require(false, "a camp has no tank");
    return NULL;
}

/* On the first tick, before a bot can take it. */
static void board(Trial *trial)
{
    World *world = trial->world;
    match_step(trial->match, &(Command){COMMAND_JOIN, CAMP_RED, PLAYER}, 1);
    trial->tank = find_tank(world, CAMP_RED);
    trial->tank_id = trial->tank->id;
    world->entities[world->players[PLAYER].slot].position = trial->tank->position;
    world_index_afresh(world);
    press(trial, (Intent){.use = true});
    require(trial->tank->player == PLAYER, "the player could not board");
}

/* Puts the tank about `range_m` from `mark`, with a clear shot at it, and as far from any enemy as
 * it can be. False when there is no such place. */
static bool park(Trial *trial, Vec2 mark, float range_m)
{
    World *world = trial->world;
    const Clearance *clearance = navigator_clearance(&trial->match->nav, trial->tank);
    int region = clearance_region_at(clearance, trial->tank->position);
    float best_m = -1.0f;
    Vec2 best = {0};
    for (int cell = 0; cell < terrain_cell_count(&world->terrain); cell++) {
        Vec2 place = terrain_centre_of(&world->terrain, cell);
        if (fabsf(vec2_distance(place, mark) - range_m) > 0.5f ||
            clearance_region(clearance, cell) != region || !world_line_of_sight(world, place, mark))
            continue;
        float nearest_m = INFINITY;
        for (const Entity *unit = world->entities; unit < world->entities + world->unit_end; unit++)
            if (entity_is_alive(unit) && unit->camp == CAMP_BLUE)
                nearest_m = float_min(nearest_m, vec2_distance(unit->position, place));
        if (nearest_m > best_m) {
            best_m = nearest_m;
            best = place;
        }
    }
    if (best_m < 0.0f)
        return false;
    trial->parked_tick = world->tick;
    trial->tank->position = best;
    trial->tank->hp = world_type(world, trial->tank)->hp;
    trial->tank->heading = trial->tank->turret = vec2_bearing(best, mark);
    world_index_afresh(world);
    return true;
}

static const WeaponDef *cannon(const Trial *trial)
{
    return &trial->world->rules->weapons[trial->tank->weapon];
}

/* The nearest enemy on the ground that a shell can reach, or NULL. */
static const Entity *pick_target(const Trial *trial)
{
    const World *world = trial->world;
    const Entity *nearest = NULL;
    float nearest_m = cannon(trial)->range_m;
    for (const Entity *unit = world->entities; unit < world->entities + world->unit_end; unit++) {
        float distance_m = vec2_distance(unit->position, trial->tank->position);
        if (entity_is_active(unit) && unit->camp == CAMP_BLUE && !entity_is_airborne(unit) &&
            distance_m < nearest_m &&
            world_line_of_sight(world, trial->tank->position, unit->position)) {
            nearest = unit;
            nearest_m = distance_m;
        }
    }
    return nearest;
}

/* Leads the target, and fires once the turret is on it. */
static void aim_and_fire(Trial *trial)
{
    const Entity *target = pick_target(trial);
    Intent intent = {.aim = trial->tank->turret};
    if (target) {
        Vec2 from = trial->tank->position;
        float flight_s = vec2_distance(from, target->position) / cannon(trial)->speed_mps;
        Vec2 mark = vec2_mul_add(target->position, target->velocity, flight_s);
        intent.aim = vec2_bearing(from, mark);
        intent.aim_range_m = vec2_distance(from, mark);
        intent.fire = fabsf(angle_wrap(intent.aim - trial->tank->turret)) < 0.02f;
    }
    press(trial, intent);
}

static void settle(Trial *trial)
{
    while (trial->world->tick < SETTLING_TICKS)
        press(trial, (Intent){0});
}

static bool is_in_play(const Trial *trial)
{
    return trial->tank->id == trial->tank_id && entity_is_alive(trial->tank);
}

/* A person would leave with a third of the tank's health, so that counts as driven off. */
static bool is_dealt_with(const Trial *trial)
{
    return !is_in_play(trial) || 3 * trial->tank->hp <= world_type(trial->world, trial->tank)->hp;
}

static bool has_hit_somebody(const Trial *trial)
{
    const World *world = trial->world;
    for (const Wound *wound = world->wounds; wound < world->wounds + world->unit_end; wound++)
        if (wound->attacker.id == trial->tank_id && wound->tick > trial->parked_tick)
            return true;
    return false;
}

static bool finds_its_mark(Trial *trial)
{
    while (!has_hit_somebody(trial) && !is_dealt_with(trial)) {
        if (trial->world->tick == trial->parked_tick + FIRST_HIT_TICKS)
            return false;
        aim_and_fire(trial);
    }
    return true;
}

/* Within range of a blue soldier who stands in a point, and beyond that soldier's sight. */
static void park_to_snipe(Trial *trial)
{
    const World *world = trial->world;
    for (; world->tick < 2 * TRIAL_TICKS && is_in_play(trial); press(trial, (Intent){0}))
        for (int slot = 1; slot < world->unit_end && world->tick % TICKS_PER_SECOND == 0; slot++) {
            const Entity *unit = &world->entities[slot];
            if (!entity_is_active(unit) || unit->camp != CAMP_BLUE || !kind_is_person(unit->kind))
                continue;
            for (const Point *point = world->points; point < world->points + world->point_count;
                 point++)
                if (point->owner == CAMP_BLUE &&
                    vec2_within(unit->position, point->position, point->radius_m) &&
                    park(trial, unit->position, BEYOND_SIGHT_M) && finds_its_mark(trial))
                    return;
        }
    require(!is_in_play(trial), "there was nobody to snipe at");
}

static void fight(Trial *trial)
{
    uint32_t start = trial->parked_tick;
    while (!is_dealt_with(trial) && trial->world->tick < start + TRIAL_TICKS)
        aim_and_fire(trial);
    printf("{\"seconds\": %.1f, \"kills\": %d}\n",
           (double)(trial->world->tick - start) / TICKS_PER_SECOND,
           trial->world->players[PLAYER].kills);
}

/* Counts the hits that the blue tank takes up to its answer. */
static void outrange(Trial *trial)
{
    const Entity *enemy = find_tank(trial->world, CAMP_BLUE);
    require(entity_is_active(enemy), "the blue tank has no driver");
    require(park(trial, enemy->position, BEYOND_SIGHT_M), "there is no place to park");
    Entity before = *enemy;
    int hits = 0;
    bool answered = false;
    while (!answered && entity_is_alive(enemy) && trial->world->tick < TRIAL_TICKS) {
        int hp = enemy->hp;
        aim_and_fire(trial);
        hits += enemy->hp < hp;
        answered =
            enemy->shots != before.shots || !vec2_within(enemy->position, before.position, MOVED_M);
    }
    printf("{\"answered\": %s, \"hits\": %d}\n", answered ? "true" : "false", hits);
}

static Vec2 blue_base(const MatchDef *def)
{
    int base = 0;
    while (def->bases[base].camp != CAMP_BLUE)
        base++;
    return def->bases[base].position;
}

int main(int count, char **words)
{
    require(count == 4, "Usage: tank_player base|snipe|outrange SCENARIO SEED");
    static Scenario scenario;
    static Warnings warnings;
    Problem problem;
    MatchDef def;
    uint64_t seed = strtoull(words[3], NULL, 10);
    require(scenario_load(&scenario, words[2], &problem) &&
                scenario_build(&scenario, seed, &def, &warnings, &problem),
            problem.message);
    Trial trial = {match_create(&def, seed)};
    require(trial.match != NULL, "there is not enough memory");
    trial.world = &trial.match->world;
    board(&trial);
    settle(&trial);
    require(is_in_play(&trial), "the tank was lost before the trial");
    if (strcmp(words[1], "outrange") == 0) {
        outrange(&trial);
    } else if (strcmp(words[1], "snipe") == 0) {
        park_to_snipe(&trial);
        fight(&trial);
    } else {
        require(park(&trial, blue_base(&def), BY_THE_BASE_M), "there is no place to park");
        fight(&trial);
    }
    match_destroy(trial.match);
    match_def_free(&def);
    scenario_free(&scenario);
    return 0;
}
