/* The one table of settings. It drives the scenario reader, --set, the range checks, the printed
 * scenario and the numbers that clients are told. */
#pragma once

#include "content/scenario.h"

typedef enum SettingType { SETTING_INT, SETTING_FLOAT, SETTING_CHOICE } SettingType;

typedef struct Setting {
    const char *key; /* dotted; a group's keys stand together */
    SettingType type;
    size_t offset; /* in a Scenario */
    double min, max;
    const char *const *choices;
    const char *help;
} Setting;

extern const Setting SETTINGS[];
extern const int SETTING_COUNT;

extern const char *const CAMP_NAMES[];
extern const char *const SKILL_NAMES[];
extern const char *const COMMANDER_NAMES[];

/* In any letter case. NULL when there is none. */
const Setting *setting_find(const char *key);

/* Whether some key starts with this one and a dot. */
bool setting_is_group(const char *key);

double setting_get(const Setting *setting, const Scenario *scenario);
bool setting_read(const Setting *setting, Scenario *scenario, const char *text, Problem *problem);

/* Checks the settings that depend on one another. */
bool settings_agree(const Scenario *scenario, Problem *problem);
