#include "bars.h"

#include "symbols.h"
#include "units.h"

#include <math.h>

static void write_tickets(Pen *pen, const SalientScore *score)
{
    Colour red = camp_colours(SALIENT_RED).bright;
    Colour blue = camp_colours(SALIENT_BLUE).bright;
    double reds = fmax(score->tickets[SALIENT_RED], 0);
    double total = reds + fmax(score->tickets[SALIENT_BLUE], 0);
    int columns = pen->box.width / 12 * 2;
    int red_columns = (int)lround(columns * (total > 0 ? reds / total : 0.5));

    pen->bold = true;
    pen_print(pen, red, " %s Red %d ",
              canvas_glyph(pen->canvas, unit_glyph(SALIENT_SOLDIER, SALIENT_RED, 0)),
              score->tickets[SALIENT_RED]);
    pen_repeat(pen, red, symbol_glyph(SYMBOL_BAR_FULL), red_columns);
    Symbol blue_bar = pen->canvas->look.colour ? SYMBOL_BAR_FULL : SYMBOL_RULE;
    pen_repeat(pen, blue, symbol_glyph(blue_bar), columns - red_columns);
    pen_print(pen, blue, " %d Blue %s ", score->tickets[SALIENT_BLUE],
              canvas_glyph(pen->canvas, unit_glyph(SALIENT_SOLDIER, SALIENT_BLUE, 0)));
    pen->bold = false;
}

static const char *light_name(const SalientScore *score)
{
    if (score->daylight >= 1)
        return "day";
    return score->daylight <= 0 ? "night" : "twilight";
}

void bars_draw_score(Viewer *viewer, Rect line)
{
    const SalientScene *scene = salient_client_scene(viewer->client);
    const SalientMatch *match = salient_scene_match(scene);
    const SalientWelcome *welcome = salient_client_welcome(viewer->client);
    unsigned seconds = salient_scene_tick(scene) / SALIENT_TICKS_PER_SECOND;
    canvas_fill(&viewer->canvas, line, COLOUR_BAR);
    Pen pen = pen_make(&viewer->canvas, line, COLOUR_BAR);
    write_tickets(&pen, salient_scene_score(scene));
    pen_print(&pen, COLOUR_TEXT, "  %u:%02u %s", seconds / 60, seconds % 60,
              light_name(salient_scene_score(scene)));
    if (welcome && welcome->camp != SALIENT_NO_CAMP)
        pen_print(&pen, camp_colours(welcome->camp).bright, "   %s's view",
                  salient_camp_name(welcome->camp));
    pen_print(&pen, COLOUR_MUTED, "   %s, match %u", match->scenario, (unsigned)match->number);
}

static void write_unit(Pen *pen, const SalientClient *client, const SalientEntity *unit)
{
    const char *name = player_name(client, unit->player);
    const SalientTeam *team = salient_scene_team(salient_client_scene(client), unit->team);
    pen_print(pen, camp_colours(unit->camp).bright, " Following %s %s",
              salient_camp_name(unit->camp), name ? name : salient_kind_name(unit->kind));
    if (team)
        pen_print(pen, COLOUR_TEXT, " of team %s", team->name);
    pen_print(pen, COLOUR_TEXT, ": %s, %d hp", salient_state_name(unit->state), unit->hp);
    if (unit->item != SALIENT_NO_ITEM)
        pen_print(pen, COLOUR_TEXT, ", %s", salient_item_name(unit->item));
}

static void write_camera(Pen *pen, const Camera *camera)
{
    if (camera->fitted)
        pen_print(pen, COLOUR_TEXT, " Whole map, %.0f by %.0f m", (double)camera->map.width,
                  (double)camera->map.height);
    else
        pen_print(pen, COLOUR_TEXT, " At %.0f,%.0f, %.0f m across", (double)camera->centre.x,
                  (double)camera->centre.y, (double)camera_area(camera).width);
}

void bars_draw_status(Viewer *viewer, Rect line)
{
    canvas_fill(&viewer->canvas, line, COLOUR_BAR);
    Pen pen = pen_make(&viewer->canvas, line, COLOUR_BAR);
    SalientEntity unit;
    if (viewer_followed_unit(viewer, &unit))
        write_unit(&pen, viewer->client, &unit);
    else
        write_camera(&pen, &viewer->camera);
    int right_aligned = line.width - text_columns(viewer->hint) - 1;
    pen.column = right_aligned > pen.column + 2 ? right_aligned : pen.column + 2;
    pen_write(&pen, COLOUR_MUTED, viewer->hint);
}
