#include "fields.h"

#define METRES (1.0f / WIRE_POSITION_STEPS)
#define DEGREES (360.0f / WIRE_ANGLE_STEPS)

const ValueSpec WIRE_VALUES[VALUE_COUNT] = {
    [VALUE_X] = {"x", METRES},
    [VALUE_Y] = {"y", METRES},
    [VALUE_VX] = {"vx", METRES},
    [VALUE_VY] = {"vy", METRES},
    [VALUE_ANCHOR_TICK] = {"age", 1},
    [VALUE_HEADING] = {"heading", DEGREES},
    [VALUE_TURN_RATE] = {"turn_rate", WIRE_TURN_RATE_STEP_DPS},
    [VALUE_SHOTS] = {"shots", 1},
    [VALUE_SHOT_RANGE] = {"shot_range", 1},
    [VALUE_HP] = {"hp", 1},
    [VALUE_STATE] = {"state", 1},
    [VALUE_ENEMY_IN_SIGHT] = {"enemy_in_sight", 1},
    [VALUE_GENERATION] = {"generation", 1},
    [VALUE_KIND] = {"kind", 1},
    [VALUE_CAMP] = {"camp", 1},
    [VALUE_TURRET] = {"turret", DEGREES},
    [VALUE_ITEM] = {"item", 1},
    [VALUE_TEAM] = {"team", 1},
    [VALUE_MISSILES] = {"missiles", 1},
    [VALUE_MEDKITS] = {"medkits", 1},
    [VALUE_ALTITUDE] = {"altitude", 1.0f / WIRE_ALTITUDE_STEPS},
    [VALUE_VEHICLE] = {"vehicle", 1},
    [VALUE_PLAYER] = {"player", 1},
    [VALUE_WEAPON] = {"weapon", 1},
    [VALUE_AMMO] = {"ammo", 1},
    [VALUE_TYPE] = {"type", 1},
    [VALUE_PASSENGERS] = {"passengers", 1},
};

const FieldSpec WIRE_FIELDS[FIELD_COUNT] = {
    [FIELD_ANCHOR] = {"anchor", VALUE_X, 5},
    [FIELD_HEADING] = {"heading", VALUE_HEADING, 1},
    [FIELD_TURN_RATE] = {"turn_rate", VALUE_TURN_RATE, 1},
    [FIELD_SHOT] = {"shot", VALUE_SHOTS, 2},
    [FIELD_HP] = {"hp", VALUE_HP, 1},
    [FIELD_STATE] = {"state", VALUE_STATE, 1},
    [FIELD_ENEMY_IN_SIGHT] = {"enemy_in_sight", VALUE_ENEMY_IN_SIGHT, 1},
    [FIELD_IDENTITY] = {"identity", VALUE_GENERATION, 3},
    [FIELD_TURRET] = {"turret", VALUE_TURRET, 1},
    [FIELD_ITEM] = {"item", VALUE_ITEM, 1},
    [FIELD_TEAM] = {"team", VALUE_TEAM, 1},
    [FIELD_SUPPLIES] = {"supplies", VALUE_MISSILES, 2},
    [FIELD_ALTITUDE] = {"altitude", VALUE_ALTITUDE, 1},
    [FIELD_VEHICLE] = {"vehicle", VALUE_VEHICLE, 1},
    [FIELD_PLAYER] = {"player", VALUE_PLAYER, 1},
    [FIELD_WEAPON] = {"weapon", VALUE_WEAPON, 2},
    [FIELD_TYPE] = {"type", VALUE_TYPE, 1},
    [FIELD_PASSENGERS] = {"passengers", VALUE_PASSENGERS, 1},
};

FieldLayout field_layout_of_this_version(void)
{
    FieldLayout layout = {.field_count = FIELD_COUNT};
    for (int field = 0; field < FIELD_COUNT; field++)
        layout.value_counts[field] = WIRE_FIELDS[field].count;
    return layout;
}
