/* The entity field table, which drives both the encoder and the decoder.
 *
 * A field is a few whole numbers that change together, and has one bit of a record's mask. Those
 * that change most have the low bits, so that the mask usually takes one byte. Only append. */
#pragma once

#include "salient/types.h"

#define WIRE_SLOT_BITS 20
#define WIRE_MAX_FIELDS 31
#define WIRE_POSITION_STEPS 8 /* to a metre, and to a metre a second */
#define WIRE_ANGLE_STEPS 128
#define WIRE_TURN_RATE_STEP_DPS 45
#define WIRE_ALTITUDE_STEPS 8
#define WIRE_SHOT_WRAP 128

typedef enum WireValue {
    VALUE_X, /* on the wire, from the sector's corner */
    VALUE_Y,
    VALUE_VX,
    VALUE_VY,
    VALUE_ANCHOR_TICK, /* on the wire, how long before the packet's tick */
    VALUE_HEADING,
    VALUE_TURN_RATE,
    VALUE_SHOTS,
    VALUE_SHOT_RANGE,
    VALUE_HP,
    VALUE_STATE,
    VALUE_ENEMY_IN_SIGHT,
    VALUE_GENERATION,
    VALUE_KIND,
    VALUE_CAMP,
    VALUE_TURRET,
    VALUE_ITEM,
    VALUE_TEAM, /* one more than its index, so that none is 0 */
    VALUE_MISSILES,
    VALUE_MEDKITS,
    VALUE_ALTITUDE,
    VALUE_VEHICLE,
    VALUE_PLAYER,
    VALUE_WEAPON, /* one more than its index, so that none is 0 */
    VALUE_AMMO,
    VALUE_TYPE,
    VALUE_PASSENGERS,
    VALUE_COUNT
} WireValue;

typedef enum WireField {
    FIELD_ANCHOR,
    FIELD_HEADING,
    FIELD_TURN_RATE,
    FIELD_SHOT,
    FIELD_HP,
    FIELD_STATE,
    FIELD_ENEMY_IN_SIGHT,
    FIELD_IDENTITY, /* a record that has this is complete */
    FIELD_TURRET,
    FIELD_ITEM,
    FIELD_TEAM,
    FIELD_SUPPLIES,
    FIELD_ALTITUDE,
    FIELD_VEHICLE,
    FIELD_PLAYER,
    FIELD_WEAPON,
    FIELD_TYPE,
    FIELD_PASSENGERS,
    FIELD_COUNT
} WireField;

typedef struct ValueSpec {
    const char *name;
    float scale; /* from the whole number to metres, degrees and seconds */
} ValueSpec;

typedef struct FieldSpec {
    const char *name;
    WireValue first;
    int count;
} FieldSpec;

extern const ValueSpec WIRE_VALUES[VALUE_COUNT];
extern const FieldSpec WIRE_FIELDS[FIELD_COUNT];

/* How many numbers each of a server's fields has, so that those added since can be skipped. */
typedef struct FieldLayout {
    int field_count;
    int value_counts[WIRE_MAX_FIELDS];
} FieldLayout;

FieldLayout field_layout_of_this_version(void);

/* An entity as the wire has it, with its position and anchor tick absolute. */
typedef struct WireEntity {
    bool present;
    int32_t sector;
    int32_t values[VALUE_COUNT];
} WireEntity;

static inline uint32_t wire_entity_id(const WireEntity *entity, int slot)
{
    return (uint32_t)entity->values[VALUE_GENERATION] << WIRE_SLOT_BITS | (uint32_t)slot;
}

/* Where its anchor puts it at `tick`. */
static inline SalientPosition wire_entity_position(const WireEntity *entity, double tick)
{
    const int32_t *values = entity->values;
    float elapsed_s = (float)(tick - values[VALUE_ANCHOR_TICK]) / SALIENT_TICKS_PER_SECOND;
    return (SalientPosition){
        ((float)values[VALUE_X] + (float)values[VALUE_VX] * elapsed_s) / WIRE_POSITION_STEPS,
        ((float)values[VALUE_Y] + (float)values[VALUE_VY] * elapsed_s) / WIRE_POSITION_STEPS};
}
