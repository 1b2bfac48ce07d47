/* What follows from the rows, worked out once a match: what each type can do, how strong it is,
 * and how much each enemy matters to it. Nothing here names a type or a weapon. */
#pragma once

#include "grid.h"
#include "sim/frame.h"

/* Each WeaponSet has a bit for each place in a type's list of weapons. */
typedef uint8_t WeaponSet;

typedef struct Profile {
    Locomotion locomotion;
    bool is_armour;
    float top_speed_mps; /* with pushes from others */
    float hit_radius_m;
    Vec2 cone_edge;      /* the cosine and sine of half the width of its view */
    float strength;      /* in soldiers */
    uint8_t main_weapon; /* the one that it holds when it has no use for another */
    WeaponSet harms, heals, smokes, counted, pierces, homes, thrown;
    float *worths; /* a row for each set of its weapons; see profile_worths */
} Profile;

typedef struct Profiles {
    Profile of[MAX_TYPES];
    uint64_t healing, piercing; /* a bit for each weapon */
    float widest_hit_radius_m, widest_hull_m, widest_smoke_m;
    float slowest_turn_dps; /* of people */
    bool has_carriers;      /* some vehicle has a seat for a passenger */
    int worth_row_size;
} Profiles;

void profiles_init(Profiles *profiles, Arena *arena, const Rules *rules);

/* What one use does to such a target at that distance, if it is well aimed. */
float weapon_harm(const WeaponDef *weapon, const TypeDef *target, bool airborne, float distance_m);

/* Those of `weapons` that the unit has ammunition for. */
static inline WeaponSet weapons_loaded(const Entity *unit, WeaponSet weapons)
{
    unsigned loaded = 0;
    for (unsigned left = weapons; left != 0; left &= left - 1)
        loaded |= unit->ammo[__builtin_ctz(left)] > 0 ? left & -left : 0;
    return (WeaponSet)loaded;
}

/* The place in the type's list of the first of a set that is not empty. */
static inline int weapons_first(WeaponSet weapons)
{
    return __builtin_ctz(weapons);
}

static inline int worth_index(const GridEntry *enemy)
{
    return GRID_FLAG_VALUES * enemy->type + enemy->flags;
}

/* By worth_index: how much shooting at each enemy is worth to a unit with what it has left. It is 1
 * between two soldiers, and 0 for what it would not shoot at. */
static inline const float *profile_worths(const Profiles *profiles, const Entity *unit)
{
    const Profile *profile = &profiles->of[unit->type];
    /* An aircraft that is empty still scouts on its way home. */
    WeaponSet usable = profile->locomotion >= LOCOMOTION_FLY ? profile->harms
                                                             : weapons_loaded(unit, profile->harms);
    return profile->worths + (ptrdiff_t)usable * profiles->worth_row_size;
}
