#include "air_targets.h"

#include "view.h"

#define KNOWN_S 6.0f
#define MAX_WEIGHED 32

/* It answers sightings this many times as far off as it can see. */
#define SEARCH_SIGHTS 1.5f

/* A target is worth what a blast of this radius would catch. */
#define BLAST_M 3.5f

/* A target this far from the team's is worth half. */
#define HALF_WORTH_M 60.0f
#define MENACE_FACTOR 3.0f

const Contact *air_target_find(const Bot *bot, EntityId enemy)
{
    const Contact *contact = alarms_find(bot->alarms, bot->world, enemy);
    return contact && bot_is_recent(bot, contact->tick, KNOWN_S) ? contact : NULL;
}

EntityId air_target_choose(const Bot *bot, const Objective *objective)
{
    const Menace *menace = menaces_nearest_armour(bot->menaces, bot->self, INFINITY);
    if (menace && menace_is_settled(menace, bot->world))
        return air_target_find(bot, menace->enemy) ? menace->enemy : NO_ENTITY;
    EntityId best = NO_ENTITY;
    float best_worth = 0.0f;
    int weighed = 0;
    const float *worths = profile_worths(&bot->world->profiles, bot->self);
    GridQuery query = grid_near(&bot->alarms->raised[bot->self->camp], bot->self->position,
                                SEARCH_SIGHTS * view_range_m(bot->world, bot->type));
    for (const GridEntry *entry = grid_next(&query); entry && weighed < MAX_WEIGHED;
         entry = grid_next(&query)) {
        const Contact *contact = air_target_find(bot, bot->alarms->contacts[entry->slot].enemy);
        GridEntry as_active = {.type = entry->type, .active = true};
        if (!contact || worths[worth_index(&as_active)] < 0.5f)
            continue;
        weighed++;
        float caught = alarms_strength(bot->alarms, bot->world, bot->self->camp, entry->position,
                                       BLAST_M, KNOWN_S);
        float worth = caught * HALF_WORTH_M /
                      (HALF_WORTH_M + vec2_distance(contact->position, objective->position));
        worth *= menace && menace->enemy == contact->enemy ? MENACE_FACTOR : 1.0f;
        if (worth > best_worth) {
            best = contact->enemy;
            best_worth = worth;
        }
    }
    return best;
}
