#include "tickets.h"

static void bleed(World *world)
{
    int red_lead = 0;
    for (int point = 0; point < world->def->point_count; point++)
        red_lead +=
            (world->points[point].owner == CAMP_RED) - (world->points[point].owner == CAMP_BLUE);
    Camp loser = red_lead > 0 ? CAMP_BLUE : CAMP_RED;
    float per_min = world->rules->match.bleed_per_min * world->rules->camps[loser].bleed_factor;
    world->bled[loser] += fabsf((float)red_lead) * per_min * (TICK_S / 60.0f);
    int whole = int_floor(world->bled[loser]);
    world->bled[loser] -= (float)whole;
    world->tickets[loser] = int_max(world->tickets[loser] - whole, 0);
}

void tickets_step(World *world)
{
    bleed(world);
    int red = world->tickets[CAMP_RED];
    int blue = world->tickets[CAMP_BLUE];
    if (red > 0 && blue > 0 && world->tick < ticks_from_seconds(world->rules->match.time_limit_s))
        return;
    if (red == blue)
        world->outcome = OUTCOME_DRAW;
    else
        world->outcome = red > blue ? OUTCOME_RED : OUTCOME_BLUE;
}
