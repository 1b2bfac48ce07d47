#include "panel.h"

#include "symbols.h"

#include <math.h>

#define PROGRESS_COLUMNS 8
#define PROGRESS_TEXT_COLUMNS 10

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

/* Writes a heading, and gives a pen for at most `rows` below it. */
static Pen open_section(Pen *panel, const char *title, int rows)
{
    rows = smaller(rows, pen_rows_left(panel) - 1);
    if (rows > 0) {
        panel->bold = true;
        pen_print(panel, COLOUR_TEXT, "%s ", title);
        panel->bold = false;
        pen_repeat(panel, COLOUR_FAINT, symbol_glyph(SYMBOL_RULE),
                   panel->box.width - panel->column);
        pen_new_line(panel);
    }
    Rect box = {panel->box.x, panel->box.y + panel->row, panel->box.width, rows > 0 ? rows : 0};
    return pen_make(panel->canvas, box, panel->paper);
}

static void close_section(Pen *panel, const Pen *section)
{
    panel->row += smaller(section->row, section->box.height);
}

static void write_point(Pen *pen, const SalientPoint *point)
{
    Pen name = *pen;
    name.box.width -= PROGRESS_COLUMNS + PROGRESS_TEXT_COLUMNS + 1;
    pen_print(&name, camp_colours(point->owner).bright, "%s %s",
              canvas_glyph(pen->canvas, flag_glyph(point->owner)), point->name);

    SalientCamp leader = point->progress > 0 ? SALIENT_RED : SALIENT_BLUE;
    float share = fminf(fabsf(point->progress), 1);
    int filled = (int)ceilf(share * PROGRESS_COLUMNS);
    pen->column = name.box.width + 1;
    pen_repeat(pen, camp_colours(leader).bright, symbol_glyph(SYMBOL_BAR_FULL), filled);
    pen_repeat(pen, COLOUR_FAINT, symbol_glyph(SYMBOL_BAR_EMPTY), PROGRESS_COLUMNS - filled);
    if (point->contested)
        pen_write(pen, COLOUR_GOLD, " contested");
    else if (share > 0)
        pen_print(pen, COLOUR_MUTED, " %s %ld%%", salient_camp_name(leader), lroundf(share * 100));
    pen_new_line(pen);
}

/* When they do not all fit, it lists the ones on screen. */
static void draw_points(const Viewer *viewer, Pen *panel, int rows)
{
    const SalientScene *scene = salient_client_scene(viewer->client);
    int count = salient_scene_match(scene)->point_count;
    int held[2] = {0};
    for (int i = 0; i < count; i++) {
        held[SALIENT_RED] += salient_scene_point(scene, i)->owner == SALIENT_RED;
        held[SALIENT_BLUE] += salient_scene_point(scene, i)->owner == SALIENT_BLUE;
    }
    char title[64];
    snprintf(title, sizeof title, "Points: red %d, blue %d of %d", held[SALIENT_RED],
             held[SALIENT_BLUE], count);
    Pen pen = open_section(panel, title, smaller(count, rows));
    for (int i = 0; i < count && pen_rows_left(&pen) > 0; i++) {
        const SalientPoint *point = salient_scene_point(scene, i);
        if (count <= rows || camera_sees(&viewer->camera, point->x, point->y, point->radius))
            write_point(&pen, point);
    }
    close_section(panel, &pen);
}

static void write_order(Pen *pen, const SalientTeam *team, const SalientPoint *target)
{
    pen_print(pen, camp_colours(team->camp).bright, "%s %s",
              canvas_glyph(pen->canvas, unit_glyph(SALIENT_SOLDIER, team->camp, 0)), team->name);
    pen_print(pen, COLOUR_TEXT, " %s", salient_order_name(team->order.kind));
    if (target)
        pen_print(pen, COLOUR_TEXT, " %s", target->name);
    if (team->order.reason[0])
        pen_print(pen, COLOUR_MUTED, ": %s", team->order.reason);
    pen_new_line(pen);
}

static int count_orders(const SalientScene *scene, SalientCamp camp)
{
    int count = 0;
    for (int i = 0; salient_scene_team(scene, i); i++) {
        const SalientTeam *team = salient_scene_team(scene, i);
        count += team->camp == camp && team->order.kind != SALIENT_NO_ORDER;
    }
    return count;
}

/* When they do not all fit, it lists the ones whose target is on screen. */
static void draw_camp_orders(const Viewer *viewer, Pen *section, SalientCamp camp, int rows)
{
    const SalientScene *scene = salient_client_scene(viewer->client);
    int count = count_orders(scene, camp);
    Pen pen = *section;
    pen.box.height = section->row + rows;
    pen.wraps = viewer->page == PAGE_ORDERS || 2 * count <= rows;
    for (int i = 0; salient_scene_team(scene, i) && pen_rows_left(&pen) > 0; i++) {
        const SalientTeam *team = salient_scene_team(scene, i);
        const SalientPoint *target = salient_scene_point(scene, team->order.point);
        bool listed = count <= rows || !target ||
                      camera_sees(&viewer->camera, target->x, target->y, target->radius);
        if (team->camp == camp && team->order.kind != SALIENT_NO_ORDER && listed)
            write_order(&pen, team, target);
    }
    section->row = smaller(pen.row, pen.box.height);
}

static void draw_orders(const Viewer *viewer, Pen *panel, int rows)
{
    const SalientScene *scene = salient_client_scene(viewer->client);
    bool blue_has_orders = count_orders(scene, SALIENT_BLUE) > 0;
    if (!blue_has_orders && count_orders(scene, SALIENT_RED) == 0)
        return;
    Pen pen = open_section(panel, "Orders", rows);
    draw_camp_orders(viewer, &pen, SALIENT_RED, pen.box.height / (blue_has_orders ? 2 : 1));
    draw_camp_orders(viewer, &pen, SALIENT_BLUE, pen_rows_left(&pen));
    close_section(panel, &pen);
}

static void write_member(Pen *pen, const SalientMember *member)
{
    char tally[32] = " commands";
    if (member->role == SALIENT_PLAYER)
        snprintf(tally, sizeof tally, " %d kills %d deaths", member->kills, member->deaths);
    Pen name = *pen;
    name.box.width -= text_columns(tally);
    pen_print(&name, camp_colours(member->camp).bright, "%s %s",
              canvas_glyph(pen->canvas, unit_glyph(SALIENT_SOLDIER, member->camp, 0)),
              member->name);
    pen->column = name.box.width;
    pen_write(pen, COLOUR_MUTED, tally);
    pen_new_line(pen);
}

static void draw_members(const SalientClient *client, Pen *panel, int rows)
{
    if (!salient_client_member(client, 0))
        return;
    Pen pen = open_section(panel, "Players", rows);
    for (int i = 0; salient_client_member(client, i) && pen_rows_left(&pen) > 0; i++)
        write_member(&pen, salient_client_member(client, i));
    close_section(panel, &pen);
}

static void draw_feed(const Feed *feed, Pen *panel, const char *title, int rows)
{
    if (feed->count == 0)
        return;
    Pen pen = open_section(panel, title, rows);
    pen.wraps = true;
    feed_draw(feed, &pen);
    close_section(panel, &pen);
}

void panel_draw(Viewer *viewer, Rect box)
{
    canvas_fill(&viewer->canvas, box, COLOUR_PANEL);
    for (int y = box.y; y < box.y + box.height; y++)
        canvas_put(&viewer->canvas, box.x, y,
                   canvas_glyph(&viewer->canvas, symbol_glyph(SYMBOL_DIVIDER)), 1,
                   (Style){COLOUR_FAINT, COLOUR_PANEL});
    Rect inside = {box.x + 2, box.y, box.width - 3, box.height};
    Pen panel = pen_make(&viewer->canvas, inside, COLOUR_PANEL);
    if (viewer->page == PAGE_OVERVIEW)
        draw_points(viewer, &panel, box.height / 4);
    if (viewer->page != PAGE_FEED)
        draw_orders(viewer, &panel, viewer->page == PAGE_ORDERS ? box.height : box.height * 3 / 8);
    draw_members(viewer->client, &panel, pen_rows_left(&panel) / 5);
    draw_feed(&viewer->feeds.chat, &panel, "Chat", pen_rows_left(&panel) / 3);
    draw_feed(&viewer->feeds.news, &panel, "News", pen_rows_left(&panel) / 4);
    draw_feed(&viewer->feeds.kills, &panel, "Kills", pen_rows_left(&panel));
}
