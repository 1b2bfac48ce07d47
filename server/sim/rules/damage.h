/* Wounds and deaths. Damage is only noted while units fire, so no camp shoots first. */
#pragma once

#include "world.h"

/* `from` is where the blow came from. Of several attackers in one tick, the victim learns the
 * direction of the one who did most, and that one gets the kill. */
void damage_deal(World *world, const Entity *victim, int damage, Party attacker, Weapon weapon,
                 Vec2 from);

/* Hurts the crate that fills a cell, if one does. */
void damage_deal_to_cell(World *world, int cell, int damage, Party attacker, Weapon weapon);

void damage_land(World *world);

/* How close to its centre a shot must pass. */
static inline float damage_hit_radius_m(const Rules *rules, Kind kind)
{
    return kind_is_person(kind) ? rules->soldier.hit_radius_m : rules_body(rules, kind)->radius_m;
}

static inline float damage_widest_hit_radius_m(const Rules *rules)
{
    return float_max(float_max(rules->soldier.hit_radius_m, rules->drone.body.radius_m),
                     float_max(rules->tank.body.radius_m, rules->aircraft.body.radius_m));
}
