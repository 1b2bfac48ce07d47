#include "tactician.h"

#include <stddef.h>

/* A prize that is this far off is worth half. */
#define HALF_WORTH_S 25.0f

/* Unseen enemies to expect at a point of theirs, and at any other. */
#define EXPECTED_GARRISON 5.0f
#define EXPECTED_STRAYS 1.5f

/* A standing order is kept for this long, and after that against all but a much better one. */
#define COMMITMENT_S 15.0f
#define SWITCH_FACTOR 1.5f

#define FRONT_LINE_M 110.0f

/* Lanchester's square law, as a chance. */
static float chance_to_win(float ours, float theirs)
{
    return ours * ours / (ours * ours + theirs * theirs);
}

static bool is_ours(const Briefing *briefing, const Option *option)
{
    return option->owner == briefing->camp;
}

static float expected_enemies(const Briefing *briefing, const Option *option)
{
    bool theirs = option->owner == camp_opponent(briefing->camp);
    bool slipping = is_ours(briefing, option) && option->progress < 1.0f;
    return float_max(option->enemy_strength,
                     theirs || slipping ? EXPECTED_GARRISON : EXPECTED_STRAYS);
}

/* By how many points the lead changes with this one's fate. */
static float stake(const Briefing *briefing, const Option *option)
{
    if (!is_ours(briefing, option))
        return 2.0f;
    if (option->progress < 1.0f)
        return 2.0f;
    float threat = float_min(option->enemy_strength / EXPECTED_GARRISON, 1.0f);
    float exposure = briefing->points_lead > 0 && option->enemy_gap_m < FRONT_LINE_M ? 0.3f : 0.02f;
    return 2.0f * float_max(threat, exposure);
}

static float worth(const Briefing *briefing, const Option *option)
{
    float enemies = expected_enemies(briefing, option);
    float gain = chance_to_win(option->committed + briefing->strength, enemies) -
                 chance_to_win(option->committed, enemies);
    return stake(briefing, option) * gain * HALF_WORTH_S / (HALF_WORTH_S + option->travel_s);
}

static const char *reason_for(const Briefing *briefing, const Option *chosen, const Option *present)
{
    bool outnumbered =
        present && present->enemy_strength > 1.5f * (briefing->strength + present->committed);
    if (outnumbered && present != chosen)
        return "outnumbered, so pulling back";
    if (chosen->committed > 0.0f)
        return "reinforcing the team there";
    if (is_ours(briefing, chosen)) {
        if (chosen->progress < 1.0f)
            return "we are losing it";
        return chosen->enemy_strength > 0.0f ? "enemies seen near it"
                                             : "holding the line while they bleed";
    }
    if (chosen->enemy_strength > EXPECTED_STRAYS)
        return chosen->enemy_strength < briefing->strength ? "we outnumber those seen there"
                                                           : "worth a hard fight";
    return chosen->owner == CAMP_NONE ? "free for the taking" : "no defenders seen";
}

Decision tactician_decide(const Briefing *briefing)
{
    const Option *best = &briefing->options[0];
    const Option *present = NULL;
    for (const Option *option = briefing->options;
         option < briefing->options + briefing->option_count; option++) {
        if (worth(briefing, option) > worth(briefing, best))
            best = option;
        if (option->point == briefing->order->point)
            present = option;
    }

    /* An attack is over once the point is ours, and a defence once it is not. */
    bool still_applies =
        present && is_ours(briefing, present) == (briefing->order->kind == ORDER_DEFEND);
    if (still_applies && (briefing->order_age_s < COMMITMENT_S ||
                          worth(briefing, best) <= SWITCH_FACTOR * worth(briefing, present)))
        return (Decision){ORDER_NONE, NO_POINT, NULL};
    return (Decision){is_ours(briefing, best) ? ORDER_DEFEND : ORDER_ATTACK, best->point,
                      reason_for(briefing, best, present)};
}
