/* Shares out cover among the members of a squad, with one search for all. */
#pragma once

#include "spot_search.h"

#define COVER_SEARCH_M 15.0f

/* Those of a squad who want a spot, and where each expects the enemy. */
typedef struct Seekers {
    int count;
    int32_t slots[MAX_SQUAD_SIZE];
    Vec2 threats[MAX_SQUAD_SIZE];
} Seekers;

void member_give(const Squads *squads, Member *member, Role role, Reason reason);

/* Leaves out a player, a rider, and one for whom a spot was sought a moment ago. */
void seekers_add(const Squads *squads, Seekers *seekers, int slot, Vec2 threat);

/* Those of them who have that role now. */
Seekers seekers_with_role(const Squads *squads, const Seekers *seekers, Role role);

void seekers_deal(Squads *squads, const Squad *squad, Seekers *seekers, SpotQuery query,
                  Reason reason);
