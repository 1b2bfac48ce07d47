/* People in soldiers' boots. A player keeps its slot through death, until it leaves. */
#pragma once

#include "world.h"

/* Nothing happens when the camp has no bot left to relieve. One of `type` is taken if there is any;
 * if not, the player has that type from its next life on. NO_TYPE takes any. */
void players_join(World *world, int player, Camp camp, int type);
void players_pick_type(World *world, int player, int type);
void players_step_away(World *world, int player);
void players_leave(World *world, int player);

/* Out-of-range numbers are clamped and non-finite ones ignored, so that they gain nothing. */
void players_set_intent(World *world, int player, Intent intent, Item item, float seen_tick);

/* Hands each player's intent to its soldier, or to the vehicle that it drives. */
void players_act(World *world);

/* Notes where everyone is, for players_rewind. */
void players_remember_positions(World *world);

/* Where the unit in `slot` was in the moment that the player saw, at most MAX_REWIND_TICKS ago. */
Vec2 players_rewind(const World *world, int player, int slot);
