#include "bars.h"

#include "watch/map/symbols.h"
#include "watch/map/units.h"

#include <math.h>

static void write_tickets(TextWriter *writer, const SalientScore *score)
{
    Colour red = camp_colours(SALIENT_RED).bright;
    Colour blue = camp_colours(SALIENT_BLUE).bright;
    double reds = fmax(score->tickets[SALIENT_RED], 0);
    double total = reds + fmax(score->tickets[SALIENT_BLUE], 0);
    int columns = writer->box.width / 12 * 2;
    int red_columns = (int)lround(columns * (total > 0 ? reds / total : 0.5));

    writer->bold = true;
    writer_print(writer, red, " %s Red %d ",
                 canvas_glyph(writer->canvas, unit_glyph(SALIENT_SOLDIER, SALIENT_RED, 0)),
                 score->tickets[SALIENT_RED]);
    writer_repeat(writer, red, symbol_glyph(SYMBOL_BAR_FULL), red_columns);
    Symbol blue_bar = writer->canvas->capabilities.colour ? SYMBOL_BAR_FULL : SYMBOL_RULE;
    writer_repeat(writer, blue, symbol_glyph(blue_bar), columns - red_columns);
    writer_print(writer, blue, " %d Blue %s ", score->tickets[SALIENT_BLUE],
                 canvas_glyph(writer->canvas, unit_glyph(SALIENT_SOLDIER, SALIENT_BLUE, 0)));
    writer->bold = false;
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
    TextWriter writer = writer_make(&viewer->canvas, line, COLOUR_BAR);
    write_tickets(&writer, salient_scene_score(scene));
    writer_print(&writer, COLOUR_TEXT, "  %u:%02u %s", seconds / 60, seconds % 60,
                 light_name(salient_scene_score(scene)));
    if (welcome && welcome->camp != SALIENT_NO_CAMP)
        writer_print(&writer, camp_colours(welcome->camp).bright, "   %s's view",
                     salient_camp_name(welcome->camp));
    if (match->delay_s > 0)
        writer_print(&writer, COLOUR_GOLD, "   %d s behind", match->delay_s);
    writer_print(&writer, COLOUR_MUTED, "   %s, match %u", match->scenario,
                 (unsigned)match->number);
}

static void write_load(TextWriter *writer, const SalientClient *client, const SalientEntity *unit)
{
    const SalientScene *scene = salient_client_scene(client);
    const SalientType *type = salient_scene_type(scene, unit->type);
    const SalientWeaponType *weapon = salient_scene_weapon(scene, unit->weapon);
    if (weapon || unit->item != SALIENT_NO_ITEM)
        writer_print(writer, COLOUR_TEXT, ", %s",
                     weapon ? weapon->name : salient_item_name(unit->item));
    /* An enemy's counts come as 0, which would read as empty. */
    const SalientWelcome *welcome = salient_client_welcome(client);
    if (welcome && welcome->camp != SALIENT_NO_CAMP && welcome->camp != unit->camp)
        return;
    if (weapon && weapon->carried > 0)
        writer_print(writer, COLOUR_TEXT, " %d/%d", unit->ammo, weapon->carried);
    if (type && type->seats > 1)
        writer_print(writer, COLOUR_TEXT, ", %d/%d passengers", unit->passengers, type->seats - 1);
}

static void write_unit(TextWriter *writer, const SalientClient *client, const SalientEntity *unit)
{
    const char *name = player_name(client, unit->player);
    const SalientScene *scene = salient_client_scene(client);
    const SalientTeam *team = salient_scene_team(scene, unit->team);
    writer_print(writer, camp_colours(unit->camp).bright, " Following %s %s",
                 salient_camp_name(unit->camp), name ? name : salient_scene_type_name(scene, unit));
    if (name && unit->type >= 0)
        writer_print(writer, COLOUR_TEXT, " (%s)", salient_scene_type_name(scene, unit));
    if (team)
        writer_print(writer, COLOUR_TEXT, " of team %s", team->name);
    writer_print(writer, COLOUR_TEXT, ": %s, %d hp", salient_state_name(unit->state), unit->hp);
    write_load(writer, client, unit);
}

static void write_camera(TextWriter *writer, const Camera *camera)
{
    if (camera->fitted)
        writer_print(writer, COLOUR_TEXT, " Whole map, %.0f by %.0f m", (double)camera->map.width,
                     (double)camera->map.height);
    else
        writer_print(writer, COLOUR_TEXT, " At %.0f,%.0f, %.0f m across", (double)camera->centre.x,
                     (double)camera->centre.y, (double)camera_area(camera).width);
}

void bars_draw_status(Viewer *viewer, Rect line)
{
    canvas_fill(&viewer->canvas, line, COLOUR_BAR);
    TextWriter writer = writer_make(&viewer->canvas, line, COLOUR_BAR);
    SalientEntity unit;
    if (viewer_followed_unit(viewer, &unit))
        write_unit(&writer, viewer->client, &unit);
    else
        write_camera(&writer, &viewer->camera);
    int right_aligned = line.width - text_columns(viewer->hint) - 1;
    writer.column = right_aligned > writer.column + 2 ? right_aligned : writer.column + 2;
    writer_write(&writer, COLOUR_MUTED, viewer->hint);
}
