#include "content/settings.h"

#include "base/numbers.h"
#include "base/spelling.h"

#include <string.h>
#include <strings.h>

const Setting *settings_find(const Settings *settings, const char *key)
{
    for (int i = 0; i < settings->full_count; i++)
        if (strcasecmp(settings->items[i].key, key) == 0)
            return &settings->items[i];
    return NULL;
}

const Setting *settings_find_in_group(const Settings *settings, const char *key)
{
    size_t length = strlen(key);
    for (int i = 0; i < settings->full_count; i++)
        if (strncasecmp(settings->items[i].key, key, length) == 0 &&
            settings->items[i].key[length] == '.')
            return &settings->items[i];
    return NULL;
}

bool setting_read(const Setting *setting, Scenario *scenario, const char *text, Problem *problem)
{
    double value = 0;
    int choice = 0;
    bool read = setting->choices ? choice_read(text, setting->choices, &choice, problem)
                                 : number_read(text, setting->min, setting->max,
                                               setting->type == PARAM_INT, &value, problem);
    if (!read)
        return false;
    param_set(setting, scenario, setting->choices ? choice : value);
    rules_mark_given(&scenario->rules, (char *)scenario + setting->offset, setting->type);
    return true;
}

int scenario_weapon_version(const Scenario *scenario, int type, int weapon)
{
    for (; type != NO_PARENT; type = scenario->rules.types[type].row.parent)
        if (scenario->own_weapons[type][weapon] != NO_WEAPON)
            return scenario->own_weapons[type][weapon];
    return weapon;
}

/* Whether `item` is the built-in weapon, or what a type that this one extends has made of it. */
static bool is_version_of(const Scenario *scenario, int type, int weapon, int item)
{
    for (; type != NO_PARENT; type = scenario->rules.types[type].row.parent)
        if (scenario->own_weapons[type][weapon] == item)
            return true;
    return item == weapon;
}

void settings_inherit(Scenario *scenario)
{
    Rules *rules = &scenario->rules;
    rules_inherit(rules);
    for (int type = BUILT_IN_TYPES; type < rules->type_count; type++) {
        WeaponList *list = &rules->types[type].weapons;
        for (int weapon = NO_WEAPON + 1; weapon < BUILT_IN_WEAPONS; weapon++) {
            int own = scenario_weapon_version(scenario, type, weapon);
            for (int i = 0; i < list->count && own != weapon; i++)
                if (is_version_of(scenario, type, weapon, list->items[i]))
                    list->items[i] = (uint8_t)own;
        }
    }
}

SourceLocation setting_location_key(size_t offset)
{
    return (SourceLocation){LOCATION_KEY_SETTING, {(float)offset, 0.0f}};
}

const SourceLocation *setting_location(const Scenario *scenario, const void *member)
{
    SourceLocation wanted =
        setting_location_key((size_t)((const char *)member - (const char *)scenario));
    return source_locations_find(&scenario->locations, wanted.key, wanted.position);
}

/* Where the value was given, which for an inherited one is in a type that its own extends. */
static const SourceLocation *origin_of(const Scenario *scenario, const char *member)
{
    const Rules *rules = &scenario->rules;
    while (!rules_is_given(rules, member)) {
        int type = (int)((size_t)(member - (const char *)rules->types) / sizeof(TypeDef));
        member -= (size_t)(type - rules->types[type].row.parent) * sizeof(TypeDef);
    }
    return setting_location(scenario, member);
}

bool settings_agree(const Scenario *scenario, Problem *problem)
{
    DefFault fault;
    if (rules_check(&scenario->rules, scenario->cell_m, &fault))
        return true;
    /* Of the settings that disagree, it points at whichever was given last. */
    const void *members[] = {fault.members[0], fault.members[1],
                             fault.blames_cell ? &scenario->cell_m : NULL};
    const SourceLocation *last = NULL;
    for (size_t i = 0; i < sizeof members / sizeof members[0]; i++) {
        const SourceLocation *location = members[i] ? origin_of(scenario, members[i]) : NULL;
        last = location && (!last || location > last) ? location : last;
    }
    return problem_set(problem, "%s", fault.message) || source_location_prefix(last, problem);
}
