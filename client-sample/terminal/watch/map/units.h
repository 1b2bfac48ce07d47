/* Draws the entities, and the names of the players among them. */
#ifndef UNITS_H
#define UNITS_H

#include "plot.h"
#include "type_glyphs.h"

#include <salient/client.h>

/* `chosen` is the id of a unit to highlight, or 0. */
void units_draw(const Plot *plot, const SalientClient *client, const TypeGlyphs *glyphs,
                uint32_t chosen);
void units_draw_names(const Plot *plot, const SalientClient *client);

/* The name of the player with this number, or NULL. */
const char *player_name(const SalientClient *client, int player);

#endif
