#include "tactician.h"

#include <stddef.h>

/* A prize that is this far off is worth half. */
#define HALF_WORTH_S 60.0f

/* However few have been seen at a point, this many are expected. */
#define EXPECTED_ENEMIES 3.0f

/* A standing order is kept for this long, and after that against all but a much better one. */
#define COMMITMENT_S 10.0f
#define SWITCH_FACTOR 2.2f

/* What is at stake at a point. Standing guard where nothing happens loses matches, so enemies that
 * are merely near one of ours count for little until they start to take it. */
#define STAKE_THEIRS 1.0f
#define STAKE_NEUTRAL 0.75f
#define STAKE_SLIPPING 1.0f
#define STAKE_THREATENED 0.25f
#define STAKE_QUIET 0.02f
#define FULL_THREAT 5.0f

/* Lanchester's square law, as a chance. */
static float chance_to_win(float ours, float theirs)
{
    return ours * ours / (ours * ours + theirs * theirs);
}

static bool is_ours(const Situation *situation, const Option *option)
{
    return option->owner == situation->camp;
}

static float stake(const Situation *situation, const Option *option)
{
    if (!is_ours(situation, option))
        return option->owner == CAMP_NONE ? STAKE_NEUTRAL : STAKE_THEIRS;
    if (option->progress < 1.0f)
        return STAKE_SLIPPING;
    float threat = float_min(option->enemy_strength / FULL_THREAT, 1.0f);
    return float_max(STAKE_THREATENED * threat, STAKE_QUIET);
}

/* What this team would add to the chance of having the point, by what is at stake and how soon. */
static float worth(const Situation *situation, const Option *option)
{
    float enemies = float_max(option->enemy_strength, EXPECTED_ENEMIES);
    float gain = chance_to_win(option->committed + situation->strength, enemies) -
                 chance_to_win(option->committed, enemies);
    return stake(situation, option) * gain * HALF_WORTH_S / (HALF_WORTH_S + option->travel_s);
}

static const char *reason_for(const Situation *situation, const Option *chosen,
                              const Option *present)
{
    bool outnumbered =
        present && present->enemy_strength > 1.5f * (situation->strength + present->committed);
    if (outnumbered && present != chosen)
        return "outnumbered, so pulling back";
    if (chosen->committed > 0.0f)
        return "reinforcing the team there";
    if (is_ours(situation, chosen)) {
        if (chosen->progress < 1.0f)
            return "we are losing it";
        return chosen->enemy_strength > 0.0f ? "enemies seen near it"
                                             : "nothing better within reach";
    }
    if (chosen->enemy_strength > 1.0f)
        return chosen->enemy_strength < situation->strength ? "we outnumber those seen there"
                                                            : "worth a hard fight";
    return chosen->owner == CAMP_NONE ? "it was neutral and unguarded" : "no defenders seen";
}

Decision tactician_decide(const Situation *situation)
{
    const Option *best = &situation->options[0];
    const Option *present = NULL;
    for (const Option *option = situation->options;
         option < situation->options + situation->option_count; option++) {
        if (worth(situation, option) > worth(situation, best))
            best = option;
        if (option->point == situation->order->point)
            present = option;
    }

    /* An attack is over once the point is ours, and a defence once it is not. */
    bool still_applies =
        present && is_ours(situation, present) == (situation->order->kind == ORDER_DEFEND);
    if (still_applies && (situation->order_age_s < COMMITMENT_S ||
                          worth(situation, best) <= SWITCH_FACTOR * worth(situation, present)))
        return (Decision){ORDER_NONE, NO_POINT, NULL};
    return (Decision){is_ours(situation, best) ? ORDER_DEFEND : ORDER_ATTACK, best->point,
                      reason_for(situation, best, present)};
}
