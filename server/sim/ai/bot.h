/* What a brain has to work with, and what all brains do alike. A brain reads its senses, its
 * squad's plan and its team's order, says what it is doing, and returns an intent. */
#pragma once

#include "menaces.h"
#include "objectives.h"
#include "squad.h"

/* How far along its team's order a unit is. */
typedef struct OrderProgress {
    uint32_t order_serial;
    int waypoint;
} OrderProgress;

/* What a brain changes that other brains read. It takes effect when all have thought. */
typedef struct BotRequest {
    uint8_t state;
    bool reserves_vehicle, frees_vehicle;
    EntityId false_alarm; /* to call off for its whole camp */
    uint32_t ready_tick;  /* of the weapon that it is aiming, or NEVER */
} BotRequest;

typedef struct Bot {
    const World *world;
    const Navigator *nav;
    const Alarms *alarms;
    const Rules *rules;
    const Entity *self;
    const TypeDef *type;
    const Profile *profile;
    const Senses *senses;
    const Menaces *menaces;
    const Spots *spots;
    const Squad *squad; /* NULL for all but soldiers who have joined one */
    Member *member;     /* likewise */
    Random *random;     /* its own, for this tick */
    BotRequest *request;
} Bot;

/* Shows in frames. The soak judges from the goal whether a unit is stuck. */
static inline void bot_declare(const Bot *bot, State state, Vec2 goal, float goal_radius_m)
{
    bot->request->state = (uint8_t)state;
    bot->world->goals[entity_slot(bot->self->id)] = (Goal){goal, goal_radius_m};
}

/* Its team's order, unless it has something to bring somewhere. */
Objective bot_objective(const Bot *bot, OrderProgress *progress, float waypoint_m);
void bot_skip_waypoint(const Bot *bot, OrderProgress *progress);

/* The enemy in sight, or NULL. */
static inline const Entity *bot_enemy(const Bot *bot)
{
    return senses_enemy(bot->senses, bot->world);
}

/* Its camp's, give or take a little for each bot. */
float bot_reaction_s(const Bot *bot);
float bot_aim_error(const Bot *bot);

/* Whether it has had that enemy in sight for its camp's reaction time. */
bool bot_has_reacted(const Bot *bot);

/* Points an intent at a mark, with its camp's aim error if it fires. */
Intent bot_point(const Bot *bot, Intent intent, Vec2 mark, bool fires);

/* Likewise, and it fires once it has had time to react and the weapon is ready at `ready_tick`. */
Intent bot_aim(const Bot *bot, Intent intent, Vec2 mark, uint32_t ready_tick);

static inline uint32_t bot_after(const Bot *bot, float seconds)
{
    return world_after(bot->world, seconds);
}
static inline bool bot_is_past(const Bot *bot, uint32_t tick)
{
    return bot->world->tick >= tick;
}

/* Whether something noted at `tick`, where 0 is never, happened in the last few seconds. */
static inline bool bot_is_recent(const Bot *bot, uint32_t tick, float seconds)
{
    return world_is_recent(bot->world, tick, seconds);
}
static inline const SkillDef *bot_skill(const Bot *bot)
{
    return &bot->rules->skills[bot->rules->camps[bot->self->camp].skill];
}
static inline bool bot_has_tactics(const Bot *bot)
{
    return bot->rules->camps[bot->self->camp].tactics;
}
static inline bool bot_is_bringing(const Bot *bot)
{
    return objective_destination_of(bot->world, bot->self) != NO_POINT;
}
static inline float bot_health(const Bot *bot)
{
    return (float)bot->self->hp / (float)bot->type->hp;
}
static inline const Wound *bot_wound(const Bot *bot)
{
    return &bot->world->wounds[entity_slot(bot->self->id)];
}
static inline const Gear *bot_gear(const Bot *bot)
{
    return &bot->world->gear[entity_slot(bot->self->id)];
}
static inline const PostDef *bot_post(const Bot *bot)
{
    return bot->world->slots[entity_slot(bot->self->id)].post;
}
static inline Intent intent_face(Vec2 position, Vec2 mark)
{
    return (Intent){.aim = vec2_bearing(position, mark), .face_aim = true};
}
