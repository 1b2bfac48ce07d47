#include "content/settings.h"

#include "base/numbers.h"
#include "base/spelling.h"

#include <string.h>
#include <strings.h>

const Setting *setting_find(const char *key)
{
    for (int i = 0; i < SETTING_COUNT; i++)
        if (strcasecmp(SETTINGS[i].key, key) == 0)
            return &SETTINGS[i];
    return NULL;
}

bool setting_is_group(const char *key)
{
    size_t length = strlen(key);
    for (int i = 0; i < SETTING_COUNT; i++)
        if (strncasecmp(SETTINGS[i].key, key, length) == 0 && SETTINGS[i].key[length] == '.')
            return true;
    return false;
}

double setting_get(const Setting *setting, const Scenario *scenario)
{
    const void *field = (const char *)scenario + setting->offset;
    return setting->type == SETTING_FLOAT ? (double)*(const float *)field
                                          : (double)*(const int *)field;
}

bool setting_read(const Setting *setting, Scenario *scenario, const char *text, Problem *problem)
{
    void *field = (char *)scenario + setting->offset;
    if (setting->type == SETTING_CHOICE)
        return choice_read(text, setting->choices, field, problem);
    double value = 0;
    if (!number_read(text, setting->min, setting->max, setting->type == SETTING_INT, &value,
                     problem))
        return false;
    if (setting->type == SETTING_INT)
        *(int *)field = (int)value;
    else
        *(float *)field = (float)value;
    return true;
}

/* Points at whichever of the two keys was given later. Returns false. */
static bool error_at(const Scenario *scenario, const char *key, const char *other_key,
                     Problem *problem)
{
    const SourceLocation *one = source_locations_find(&scenario->locations, key, (Vec2){0});
    const SourceLocation *other = source_locations_find(&scenario->locations, other_key, (Vec2){0});
    return source_location_prefix(!one || (other && other > one) ? other : one, problem);
}

bool settings_agree(const Scenario *scenario, Problem *problem)
{
    const Rules *rules = &scenario->rules;
    if (rules->daylight.day_s + rules->daylight.night_s < 1.0f)
        return problem_set(problem,
                           "daylight.day_s and daylight.night_s must add up to at least 1") ||
               error_at(scenario, "daylight.day_s", "daylight.night_s", problem);
    if (rules->aircraft.min_speed_mps > rules->aircraft.body.speed_mps)
        return problem_set(
                   problem, "aircraft.min_speed_mps (%g) is more than aircraft.speed_mps (%g)",
                   (double)rules->aircraft.min_speed_mps, (double)rules->aircraft.body.speed_mps) ||
               error_at(scenario, "aircraft.min_speed_mps", "aircraft.speed_mps", problem);
    if (rules->soldier.body.radius_m >= 0.45001f * scenario->cell_m)
        return problem_set(problem,
                           "a soldier must fit in a cell: soldier.radius_m (%g) is more than 0.45 "
                           "of map.cell_m (%g)",
                           (double)rules->soldier.body.radius_m, (double)scenario->cell_m) ||
               error_at(scenario, "soldier.radius_m", "map.cell_m", problem);
    return true;
}
