#include "plain_commanders.h"

#include <stddef.h>

static bool is_still_attacking(const Briefing *briefing)
{
    for (int i = 0; i < briefing->option_count; i++)
        if (briefing->options[i].point == briefing->order->point)
            return briefing->order->kind == ORDER_ATTACK &&
                   briefing->options[i].owner != briefing->camp;
    return false;
}

static const Option *closest(const Briefing *briefing, bool held)
{
    const Option *best = NULL;
    for (const Option *option = briefing->options;
         option < briefing->options + briefing->option_count; option++)
        if ((option->owner == briefing->camp) == held &&
            (!best || option->travel_s < best->travel_s))
            best = option;
    return best;
}

Decision nearest_decide(const Briefing *briefing)
{
    if (is_still_attacking(briefing))
        return (Decision){ORDER_NONE, NO_POINT, NULL};
    const Option *target = closest(briefing, false);
    if (target)
        return (Decision){ORDER_ATTACK, target->point, "the closest that we do not hold"};
    if (briefing->order->kind == ORDER_DEFEND)
        return (Decision){ORDER_NONE, NO_POINT, NULL};
    return (Decision){ORDER_DEFEND, closest(briefing, true)->point, "we hold every point"};
}

Decision random_decide(const Briefing *briefing, Random *random)
{
    int targets[MAX_OPTIONS];
    int count = 0;
    for (int i = 0; i < briefing->option_count; i++)
        if (briefing->options[i].owner != briefing->camp)
            targets[count++] = briefing->options[i].point;
    if (count == 0 || is_still_attacking(briefing))
        return nearest_decide(briefing);
    return (Decision){ORDER_ATTACK, targets[random_below(random, count)], "drawn by lot"};
}
