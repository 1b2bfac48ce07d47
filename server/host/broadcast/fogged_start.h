/* The match start, without what would lift the fog: the seed, with which a client could play the
 * match itself, and the map's objects that say where the enemy's units start and patrol. */
#pragma once

#include "match_info.h"

/* A delayed match has neither camp's secrets in any view, as its spectator may be either's spy. */
void fogged_start_encode(Writer *writer, const MatchInfo *info, SalientCamp view);
