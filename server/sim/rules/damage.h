/* Wounds and deaths. Damage is only noted while units fire, so no camp shoots first. */
#pragma once

#include "world.h"

/* `from` is where the blow came from. Of several attackers in one tick, the victim learns the
 * direction of the one who did most, and that one gets the kill. */
void damage_deal(World *world, const Entity *victim, int damage, Party attacker, int weapon,
                 Vec2 from);

/* Hurts the crate that fills a cell, if one does. */
void damage_deal_to_cell(World *world, int cell, int damage, Party attacker, int weapon);

void damage_land(World *world);
