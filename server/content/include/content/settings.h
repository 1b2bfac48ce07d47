/* A scenario's settings: the params of its rules, which follow from its types and weapons, and the
 * few that only shape its forces and map. They drive the reader, --set, the range checks, the
 * printed scenario and the numbers that clients are told. */
#pragma once

#include "content/scenario.h"
#include "sim/params.h"

/* Its offset is in a Scenario. */
typedef Param Setting;

typedef struct Settings {
    Setting *items;
    int count;
    int full_count; /* after the first `count` come those that no list shows, such as other names */
} Settings;

/* Returns false when memory runs out. It needs settings_free either way. */
bool settings_list(Settings *settings, const Scenario *scenario);
void settings_free(Settings *settings);

/* In any letter case. NULL when there is none. */
const Setting *settings_find(const Settings *settings, const char *key);

/* The first whose key starts with this one and a dot, or NULL. */
const Setting *settings_find_in_group(const Settings *settings, const char *key);

/* For any but a list of weapons. Call settings_inherit after changing some. */
bool setting_read(const Setting *setting, Scenario *scenario, const char *text, Problem *problem);

/* Passes each type's and weapon's values on to those that extend it. */
void settings_inherit(Scenario *scenario);

/* The row that stands for a built-in weapon in this type: its own, an inherited one, or that. */
int scenario_weapon_version(const Scenario *scenario, int type, int weapon);

/* Where a file last gave a member of the scenario, or NULL. */
const SourceLocation *setting_location(const Scenario *scenario, const void *member);
SourceLocation setting_location_key(size_t offset);

/* Checks the settings that depend on one another. */
bool settings_agree(const Scenario *scenario, Problem *problem);
