/* The state of a battle.
 *
 * Each unit owns one slot for the whole match and respawns into it with a new generation, so the
 * arrays stay dense and team-mates stay side by side. Slots run: soldiers by team, other units,
 * crates, and the pool of projectiles. */
#pragma once

#include "crowd.h"
#include "parts.h"
#include "profiles.h"
#include "sim/bit_grid.h"
#include "sim/definition.h"
#include "sim/frame.h"
#include "sim/random.h"
#include "slot_set.h"

#define NEVER UINT32_MAX

/* A slot stays empty this long, so that a client never takes a new entity for the old one. */
#define SLOT_REST_TICKS (2 * TICKS_PER_SECOND)

/* A burst projectile stays this long, so that clients see where it ended. */
#define BLAST_TICKS 9

#define BLOCK_CELLS 8

#define MAX_REWIND_TICKS 6
#define HISTORY_TICKS (MAX_REWIND_TICKS + 2)

/* What outlasts the entities of a slot. */
typedef struct Slot {
    const PostDef *post; /* NULL for soldiers and projectiles */
    uint32_t generation;
    uint32_t vanish_tick; /* of a corpse, wreck or blast */
    uint32_t return_tick;
    int16_t team; /* a soldier's */
    uint8_t type; /* likewise; a player may pick another */
    uint8_t player;
    bool kept;         /* for a player, present or not */
    bool has_launcher; /* as its own type */
    bool is_withdrawn; /* by a mode's rules, so it does not return by itself */
    bool is_reserve;   /* empty and rested, until they call it up */
} Slot;

typedef enum FlightPhase {
    FLIGHT_GROUNDED,
    FLIGHT_TAKING_OFF,
    FLIGHT_CRUISING,
    FLIGHT_LANDING
} FlightPhase;

typedef struct Gear {
    uint32_t ready_ticks[MAX_CARRIED_WEAPONS]; /* for each weapon of its type */
    uint32_t seat_ready_tick;
    uint32_t loud_until_tick; /* its last shot can be heard before this */
    uint32_t work_ticks;      /* spent so far on healing or rearming */
    int32_t next_passenger;   /* a slot, or 0: a vehicle's first, or the one after this passenger */
    int32_t carried_point;    /* the last objective that was attached to it */
    Vec2 landing_site;        /* of an aircraft that hovers */
    uint8_t flight_phase;
} Gear;

/* Damage gathers here during a tick, and lands when everyone has fired. */
typedef struct Wound {
    int pending_damage;
    int heaviest_damage; /* of one attacker in this tick, to whom the next three belong */
    Party attacker;
    int weapon;
    Vec2 direction; /* toward the attacker */
    uint32_t tick;  /* of the last hit; 0 for never */
} Wound;

/* What near misses and hits do to a person's nerve. */
typedef struct Suppression {
    uint32_t until_tick;
    uint32_t tick;  /* of the last; 0 for never */
    Vec2 direction; /* toward where the last came from */
} Suppression;

typedef struct Projectile {
    Party shooter;
    const WeaponDef *weapon;
    EntityId target;
    Vec2 launch_direction;
    Vec2 direction;
    float range_left_m;
    float throw_m;     /* the whole length of a throw */
    uint32_t due_tick; /* of what is thrown: its burst once it has landed, and then the end of its
                          smoke */
    bool locked;
    bool over_walls; /* one end of the shot is airborne */
    bool anti_air;
} Projectile;

/* The open cells around a base or in a point, nearest first. */
typedef struct Zone {
    int32_t *cells;
    int count, capacity;
    int cursor;         /* newcomers take them in turn */
    uint32_t wave_tick; /* of the last respawn wave at a base */
    int drivers_wanted; /* in that wave */
} Zone;

/* Where a mode's rules have a camp return, in place of its bases. Unused while its zone is empty.
 */
typedef struct SpawnPlace {
    Vec2 position;
    Zone zone;
} SpawnPlace;

typedef struct World {
    const MatchDef *def;
    const Rules *rules;
    Profiles profiles;
    Terrain terrain;
    BitGrid opaque;       /* the cells of the terrain that stop sight */
    bool *near_low_cover; /* by block of cells: whether some has ever been within reach */
    Random random;
    uint32_t salt; /* of this match, so that no habit of a slot favours its camp in every match */
    uint32_t tick;
    ParallelFor threads;

    int soldier_end, unit_end, crate_end, slot_end;
    Entity *entities;
    Slot *slots;
    Intent *intents; /* these five are for units; wounds also for crates */
    Goal *goals;
    Gear *gear;
    Suppression *suppressions;
    Wound *wounds;
    Projectile *projectiles; /* indexed by slot − crate_end */
    int projectile_cursor;
    SlotSet handling;    /* all that fire, heal or change weapon, and a few that just did */
    SlotSet using_seats; /* likewise */
    SlotSet wounded;     /* in this tick */
    SlotSet fallen;      /* all that have yet to vanish or return, and a few that just have */
    SlotSet in_flight;   /* projectiles */

    bool index_is_stale; /* an edit has moved units since the crowd and the grids were filled */
    bool crowd_is_stale; /* from the end of a tick until the next has need of it */
    Crowd crowd;
    Grid hulls;             /* vehicles and wrecks on the ground */
    Grid camps[CAMP_COUNT]; /* all of a camp that can be seen: no riders, but corpses too */
    int *
        listed_ends[CAMP_COUNT]; /* by part: where its entries end among those added to that grid */
    Grid crates;
    Grid smoke;
    int32_t *opened_cells; /* of crates that fell in this tick */
    int opened_count;

    Point *points; /* the objectives */
    int point_count, point_capacity;
    Grid point_grid; /* of those in play; an entry's slot is the point's index */
    Zone *point_zones;
    Grid bases[CAMP_COUNT];
    Zone *base_zones;
    SpawnPlace spawn_places[CAMP_COUNT];
    bool stays_dead[CAMP_COUNT];
    Team *teams; /* red's, then blue's */
    int team_count;
    int first_team[CAMP_COUNT + 1];
    bool commanded_remotely[CAMP_COUNT];
    int tickets[CAMP_COUNT];
    bool keeps_tickets;     /* deaths and bleeding lower them, and the match ends at zero */
    float bled[CAMP_COUNT]; /* toward the next whole ticket */
    Outcome outcome;
    float time_of_day, daylight;

    Player players[MAX_PLAYERS + 1];
    Intent player_intents[MAX_PLAYERS + 1];
    Item player_items[MAX_PLAYERS + 1];
    float player_seen_ticks[MAX_PLAYERS + 1];
    int player_count;
    Vec2 *history[HISTORY_TICKS]; /* of units' positions, by tick; kept only while people play */
    uint32_t history_since_tick;

    Event *events;
    int event_count, event_capacity;
    Counts counts;
} World;

/* Lays out the slots, all empty. Returns false when memory runs out. */
bool world_init(World *world, Arena *arena, const MatchDef *def, uint64_t seed);
void world_free(World *world);

void world_set_ground(World *world, int cell, Ground ground);

/* Takes down where some units are, for world_index. Each part's slots must come in order, and one
 * that has just been moved is still in the cache. */
void world_list_units(World *world, Part part);

/* Refills the grids, once all units have been listed. The crowd follows in the next tick, beside
 * work that does not read it. */
void world_index(World *world);
void world_update_crowd(World *world);

/* Both at once, when units may have come from anywhere. */
void world_index_afresh(World *world);

/* Puts a fresh entity in an empty slot, fully armed. NO_TYPE leaves its kind to the caller. */
Entity *world_spawn(World *world, int slot, int type, Camp camp, Vec2 position);

/* Moves a unit that has only just been spawned. */
void world_place(World *world, Entity *unit, Vec2 position);

/* The centre of the zone's next cell. Those in a row are well scattered. */
Vec2 zone_take_place(Zone *zone, const Terrain *terrain);
void world_emit(World *world, Event event);

/* In a straight line. For a camp without one, it is the place itself. */
Vec2 world_nearest_base(const World *world, Camp camp, Vec2 place);

/* 0 at the camp's nearest base, and 1 at the enemy's. */
float world_depth(const World *world, Camp camp, Vec2 place);

/* Fills each of the unit's weapons. */
void world_arm(const World *world, Entity *unit);

/* Whether there is too much smoke on a line to see along it. */
bool world_smoke_hides(const World *world, Vec2 from, Vec2 to);

static inline const TypeDef *world_type(const World *world, const Entity *entity)
{
    return &world->rules->types[entity->type];
}

static inline const Profile *world_profile(const World *world, const Entity *entity)
{
    return &world->profiles.of[entity->type];
}

static inline bool world_is_on_foot(const World *world, const GridEntry *entry)
{
    return entry->active && world->profiles.of[entry->type].locomotion == LOCOMOTION_WALK;
}

/* Whether it has something left that pierces armour. */
static inline bool world_can_pierce(const World *world, const Entity *unit)
{
    return weapons_loaded(unit, world_profile(world, unit)->pierces) != 0;
}

static inline bool world_can_heal(const World *world, const Entity *unit)
{
    return weapons_loaded(unit, world_profile(world, unit)->heals) != 0;
}

static inline int world_slot_of(const World *world, const Entity *entity)
{
    return (int)(entity - world->entities);
}

static inline Camp world_camp_of_slot(const World *world, int slot)
{
    const Slot *record = &world->slots[slot];
    return record->post ? record->post->camp : world->teams[record->team].camp;
}

static inline int world_block_at(const World *world, int x, int y)
{
    return y / BLOCK_CELLS * (world->terrain.width / BLOCK_CELLS + 1) + x / BLOCK_CELLS;
}

/* False for most of a map, which saves a look at the terrain. That is too large to stay cached. */
static inline bool world_may_have_low_cover(const World *world, Vec2 position)
{
    Vec2 cells = terrain_in_cells(&world->terrain, position);
    return !terrain_covers(&world->terrain, cells) ||
           world->near_low_cover[world_block_at(world, (int)cells.x, (int)cells.y)];
}

static inline bool world_line_of_sight(const World *world, Vec2 from, Vec2 to)
{
    return !bit_grid_meets_line(&world->opaque, from, to);
}

/* A place on a cell's edge has several nearest cells. The salt picks one, so that no side is
 * favoured. */
static inline Vec2 world_break_tie(const World *world, Vec2 place)
{
    return vec2_add(place,
                    (Vec2){world->salt & 1 ? 0.01f : -0.01f, world->salt & 2 ? 0.01f : -0.01f});
}

/* The same for the same number all through a match, and evenly spread over 0..1 for neighbours. */
static inline float world_trait(const World *world, uint32_t number)
{
    return (float)((number + world->salt) * 2654435769u >> 8) * (1.0f / 16777216.0f);
}

/* Whether something noted at `tick`, where 0 is never, happened in the last few seconds. */
static inline bool world_is_recent(const World *world, uint32_t tick, float seconds)
{
    return (tick != 0) & (world->tick - tick < ticks_from_seconds(seconds));
}

static inline uint32_t world_after(const World *world, float seconds)
{
    return world->tick + ticks_from_seconds(seconds);
}

/* NULL when the id is stale or its entity is dead. */
static inline Entity *world_living(const World *world, EntityId id)
{
    Entity *entity = &world->entities[entity_slot(id)];
    return entity->id == id && entity_is_alive(entity) ? entity : NULL;
}

/* True once every `period_ticks` for each slot, with the slots spread over the ticks. */
static inline bool world_is_turn_of(const World *world, int slot, uint32_t period_ticks)
{
    return (world->tick + (uint32_t)slot) % period_ticks == 0;
}

/* Whether an aircraft stands where it is reloaded and mended. */
static inline bool world_is_on_pad(const World *world, const Entity *aircraft)
{
    return !entity_is_airborne(aircraft) &&
           vec2_within(aircraft->position,
                       world->slots[world_slot_of(world, aircraft)].post->position,
                       world_type(world, aircraft)->radius_m);
}

/* Whether the hits of this tick will kill it when they land. */
static inline bool world_is_doomed(const World *world, const Entity *unit)
{
    return world->wounds[world_slot_of(world, unit)].pending_damage >= unit->hp;
}

static inline Party party_of(const Entity *entity)
{
    return (Party){entity->id, entity->kind, entity->camp, entity->player, entity->type};
}

static inline bool entity_is_active(const Entity *entity)
{
    return entity_is_alive(entity) && (!kind_is_vehicle(entity->kind) || entity->seat != NO_ENTITY);
}

static inline GridEntry world_entry_of(const World *world, const Entity *unit)
{
    int exposed_ticks = (int32_t)(unit->exposed_until_tick - world->tick - 1);
    return (GridEntry){.position = unit->position,
                       .slot = entity_slot(unit->id),
                       .type = unit->type,
                       .active = entity_is_active(unit),
                       .airborne = entity_is_airborne(unit),
                       .holds_launcher = world->profiles.piercing >> unit->weapon & 1,
                       .exposed_ticks = (uint16_t)int_clamp(exposed_ticks, 0, UINT16_MAX)};
}

/* Most units, most of the time, just go on holding what they have. */
static inline bool world_has_busy_hands(const World *world, int slot)
{
    const Intent *intent = &world->intents[slot];
    int weapon = world->entities[slot].weapon;
    return intent->fire | (world->profiles.healing >> weapon & 1) |
           ((intent->weapon != weapon) & (intent->weapon != NO_WEAPON));
}

static inline void world_set_intent(World *world, int slot, Intent intent)
{
    world->intents[slot] = intent;
    slot_set_put(&world->handling, slot, world_has_busy_hands(world, slot));
    slot_set_put(&world->using_seats, slot, intent.use);
}

/* Slower than this, a unit is silent and shoots steadily. */
static inline bool entity_is_moving(const Entity *entity)
{
    return vec2_dot(entity->velocity, entity->velocity) > 0.2f * 0.2f;
}
