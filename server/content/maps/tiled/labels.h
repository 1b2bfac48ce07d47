/* What the name or class of a layer, a tile or an object means for the battle. */
#pragma once

#include "sim/rules.h"
#include "sim/terrain.h"

typedef enum Role {
    ROLE_NONE = GROUND_OPEN,
    ROLE_WALL = GROUND_WALL,
    ROLE_WATER = GROUND_WATER,
    ROLE_CRATE = GROUND_CRATE,
    ROLE_BASE,
    ROLE_POINT,
    ROLE_TANK,
    ROLE_AIRCRAFT,
    ROLE_GUARD,
    ROLE_DRONE,
    ROLE_VEHICLE, /* a tank, unless something else says which */
} Role;

/* By role, ending with NULL. */
extern const char *const ROLE_NAMES[];

typedef struct Label {
    Role role;
    Camp camp;
    int type; /* an added type, or 0 for the built-in one of the role */
} Label;

/* Letter case, punctuation, numbers and single letters do not count, so "Red_Base 2" is a base of
 * red's. Any other word makes it something else: "Wall shadows" has no role. The name of a type
 * that `rules` adds is a label too; `rules` may be NULL. */
Label label_read(const char *text, const Rules *rules);

/* The type that the label of a unit or a crate places. */
int label_type(Label label);
Label label_of_type(const Rules *rules, int type, Camp camp);

/* Fills in what `label` leaves open. */
static inline Label label_or(Label label, Label fallback)
{
    return (Label){label.role != ROLE_NONE ? label.role : fallback.role,
                   label.camp != CAMP_NONE ? label.camp : fallback.camp,
                   label.role != ROLE_NONE ? label.type : fallback.type};
}

/* While a map is painted, a crate of an added type is this ground plus its type. */
#define GROUND_OF_TYPE_0 (GROUND_LOW_CRATE + 1)

/* GROUND_OPEN for a label that is not terrain. */
static inline Ground label_ground(Label label)
{
    if (label.role == ROLE_CRATE && label.type != 0)
        return (Ground)(GROUND_OF_TYPE_0 + label.type);
    return label.role <= ROLE_CRATE ? (Ground)label.role : GROUND_OPEN;
}

static inline Label label_of_ground(Ground ground, Camp camp)
{
    return ground < GROUND_OF_TYPE_0 ? (Label){(Role)ground, camp}
                                     : (Label){ROLE_CRATE, camp, (int)ground - GROUND_OF_TYPE_0};
}
