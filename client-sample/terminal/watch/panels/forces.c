#include "forces.h"

#include "watch/map/symbols.h"

#define LEAST_ENTRY_COLUMNS 19
#define GAP_COLUMNS 1

static void count_units(const Viewer *viewer, int counts[MAX_TYPES][2])
{
    const SalientScene *scene = salient_client_scene(viewer->client);
    SalientEntity unit;
    for (int cursor = 0;
         salient_scene_next_entity(scene, salient_scene_tick(scene), &cursor, &unit);)
        if (unit.type >= 0 && unit.type < MAX_TYPES && unit.camp != SALIENT_NO_CAMP &&
            unit.state != SALIENT_DEAD && camera_sees(&viewer->camera, unit.x, unit.y, 0))
            counts[unit.type][unit.camp]++;
}

static void write_entry(const Viewer *viewer, TextWriter *writer, int type, const int counts[2])
{
    const SalientType *row = salient_scene_type(salient_client_scene(viewer->client), type);
    TextWriter name = *writer;
    name.box.width -= snprintf(NULL, 0, " %d:%d", counts[SALIENT_RED], counts[SALIENT_BLUE]);
    for (SalientCamp camp = SALIENT_RED; camp <= SALIENT_BLUE; camp++)
        writer_repeat(&name, camp_colours(camp).bright,
                      type_glyph(&viewer->glyphs, type, row->kind, camp, 0), 1);
    writer_print(&name, COLOUR_TEXT, " %s", row->name);
    writer->column = name.box.width;
    writer_print(writer, camp_colours(SALIENT_RED).bright, " %d", counts[SALIENT_RED]);
    writer_write(writer, COLOUR_FAINT, ":");
    writer_print(writer, camp_colours(SALIENT_BLUE).bright, "%d", counts[SALIENT_BLUE]);
}

void forces_write(const Viewer *viewer, TextWriter *writer)
{
    int counts[MAX_TYPES][2] = {0};
    count_units(viewer, counts);
    Rect box = writer->box;
    int across =
        box.width > LEAST_ENTRY_COLUMNS ? (box.width + GAP_COLUMNS) / LEAST_ENTRY_COLUMNS : 1;
    int pitch = (box.width + GAP_COLUMNS) / across;
    int written = 0;
    for (int type = 0; type < viewer->glyphs.count && written < across * box.height; type++) {
        if (counts[type][SALIENT_RED] + counts[type][SALIENT_BLUE] == 0)
            continue;
        Rect place = {box.x + written % across * pitch, box.y + written / across,
                      pitch - GAP_COLUMNS, 1};
        TextWriter entry = writer_make(writer->canvas, place, writer->background);
        write_entry(viewer, &entry, type, counts[type]);
        written++;
    }
    writer->row += (written + across - 1) / across;
}
