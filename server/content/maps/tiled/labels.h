/* What the name or class of a layer, a tile or an object means for the battle. */
#pragma once

#include "sim/kinds.h"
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
} Label;

/* Letter case, punctuation, numbers and single letters do not count, so "Red_Base 2" is a base of
 * red's. Any other word makes it something else: "Wall shadows" has no role. */
Label label_read(const char *text);

/* Fills in what `label` leaves open. */
static inline Label label_or(Label label, Label fallback)
{
    return (Label){label.role != ROLE_NONE ? label.role : fallback.role,
                   label.camp != CAMP_NONE ? label.camp : fallback.camp};
}

/* GROUND_OPEN for a role that is not terrain. */
static inline Ground role_ground(Role role)
{
    return role <= ROLE_CRATE ? (Ground)role : GROUND_OPEN;
}
