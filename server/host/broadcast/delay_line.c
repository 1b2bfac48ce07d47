#include "delay_line.h"

#include "broadcast.h"

/* A view that nobody watches is kept too, in case somebody comes to. So that this costs little in
 * any match, a large one skips a tick for every so many slots, and at most a second. */
#define SLOTS_PER_SKIPPED_TICK 2048

typedef enum EntryKind { ENTRY_MATCH, ENTRY_SCENE, ENTRY_NEWS } EntryKind;

typedef struct Entry {
    struct Entry *next;
    EntryKind kind;
    uint64_t due; /* on the line's clock */
    SalientCamp camp;
    MatchInfo *info; /* of a match */
    size_t size;
    uint8_t message[];
} Entry;

struct DelayLine {
    int delay_s;
    uint64_t clock; /* in ticks, of all matches together */
    Entry *first, *last;
    Entry *lent; /* the last that came out */
    Reader reader;
    Writer writer;
    bool failed;

    /* The match that is going in. */
    bool is_recording;
    int slot_count;
    int32_t tick;
    int32_t added_ticks[BROADCAST_VIEW_COUNT];

    /* The match that is coming out. */
    MatchInfo *info;
    SalientScene scenes[BROADCAST_VIEW_COUNT];
    bool has_scene[BROADCAST_VIEW_COUNT];
};

DelayLine *delay_line_create(int delay_s)
{
    DelayLine *line = calloc(1, sizeof *line);
    if (line)
        line->delay_s = delay_s;
    return line;
}

static void destroy_info(MatchInfo *info)
{
    if (info)
        match_info_free(info);
    free(info);
}

/* Takes the match info, which may be NULL. */
static void show_match(DelayLine *line, MatchInfo *info)
{
    destroy_info(line->info);
    line->info = info;
    for (int view = 0; view < BROADCAST_VIEW_COUNT; view++) {
        scene_free(&line->scenes[view]);
        line->has_scene[view] = false;
        line->failed |= info && !scene_init(&line->scenes[view], info);
    }
}

static Entry *take_first(DelayLine *line)
{
    free(line->lent);
    line->lent = line->first;
    line->first = line->first->next;
    return line->lent;
}

void delay_line_clear(DelayLine *line)
{
    while (line->first)
        destroy_info(take_first(line)->info);
    show_match(line, NULL);
    line->is_recording = false;
}

void delay_line_destroy(DelayLine *line)
{
    if (!line)
        return;
    delay_line_clear(line);
    free(line->lent);
    reader_free(&line->reader);
    writer_free(&line->writer);
    free(line);
}

static Entry *add(DelayLine *line, EntryKind kind, SalientCamp camp, const Writer *message)
{
    Entry *entry = message->failed ? NULL : malloc(sizeof *entry + message->size);
    line->failed |= !entry;
    if (!entry)
        return NULL;
    *entry = (Entry){.kind = kind,
                     .due = line->clock + (uint64_t)line->delay_s * SALIENT_TICKS_PER_SECOND,
                     .camp = camp,
                     .size = message->size};
    if (message->size > 0)
        memcpy(entry->message, message->bytes, message->size);
    *(line->first ? &line->last->next : &line->first) = entry;
    line->last = entry;
    return entry;
}

/* By way of the match start, which has all but the cells. NULL without memory. */
static MatchInfo *copy_info(DelayLine *line, const MatchInfo *info)
{
    MatchInfo *copy = calloc(1, sizeof *copy);
    writer_clear(&line->writer);
    match_info_encode(&line->writer, info);
    if (!copy || line->writer.failed ||
        !reader_open(&line->reader, line->writer.bytes, line->writer.size) ||
        !match_info_decode(&line->reader, copy)) {
        destroy_info(copy);
        return NULL;
    }
    memcpy(copy->cells, info->cells, (size_t)info->cells_known);
    copy->cells_known = info->cells_known;
    copy->match.delay_s = line->delay_s;
    return copy;
}

void delay_line_add_match(DelayLine *line, const MatchInfo *info)
{
    MatchInfo *copy = copy_info(line, info);
    Entry *entry = add(line, ENTRY_MATCH, SALIENT_NO_CAMP, &(Writer){.failed = !copy});
    if (entry)
        entry->info = copy;
    else
        destroy_info(copy);
    line->is_recording = entry != NULL;
    line->slot_count = info->slot_count;
    line->tick = SINCE_NOTHING;
    for (int view = 0; view < BROADCAST_VIEW_COUNT; view++)
        line->added_ticks[view] = SINCE_NOTHING;
}

/* A relay comes upon a match in its middle, so the first tick does not move the clock. */
void delay_line_set_tick(DelayLine *line, uint32_t tick)
{
    if (line->tick != SINCE_NOTHING && (int32_t)tick > line->tick)
        line->clock += tick - (uint32_t)line->tick;
    line->tick = (int32_t)tick;
}

/* A source tells a tick's news before the line hears of that tick. */
void delay_line_add_news(DelayLine *line, SalientCamp camp, const Writer *message)
{
    Entry *entry = line->is_recording ? add(line, ENTRY_NEWS, camp, message) : NULL;
    if (entry)
        entry->due++;
}

bool delay_line_wants_scene(const DelayLine *line, SalientCamp view, bool is_watched)
{
    int skipped = is_watched ? 0 : line->slot_count / SLOTS_PER_SKIPPED_TICK;
    int waited = line->tick - line->added_ticks[view];
    return line->is_recording && (waited > skipped || waited >= SALIENT_TICKS_PER_SECOND);
}

void delay_line_add_scene(DelayLine *line, SalientCamp view, ChangeTracker *tracker)
{
    writer_clear(&line->writer);
    tracker_write_snapshot(tracker, line->added_ticks[view], &line->writer);
    add(line, ENTRY_SCENE, view, &line->writer);
    line->added_ticks[view] = line->tick;
}

static void show_scene(DelayLine *line, const Entry *entry)
{
    Reader *reader = &line->reader;
    FieldLayout layout = field_layout_of_this_version();
    if (reader_open(reader, entry->message, entry->size))
        scene_apply(&line->scenes[entry->camp], reader, &layout,
                    snapshot_header_decode(reader).tick);
    line->has_scene[entry->camp] = true;
    line->failed |= !reader_is_good(reader);
}

Delayed delay_line_next(DelayLine *line)
{
    while (line->first && !line->failed && (!line->info || line->first->due <= line->clock)) {
        Entry *entry = take_first(line);
        if (entry->kind == ENTRY_NEWS)
            return (Delayed){DELAYED_NEWS, entry->camp, {entry->message, entry->size}};
        if (entry->kind == ENTRY_MATCH) {
            show_match(line, entry->info);
            return (Delayed){DELAYED_MATCH};
        }
        show_scene(line, entry);
    }
    return (Delayed){DELAYED_NOTHING};
}

const MatchInfo *delay_line_match_info(const DelayLine *line)
{
    return line->info;
}

const SalientScene *delay_line_scene(const DelayLine *line, SalientCamp view)
{
    return line->has_scene[view] ? &line->scenes[view] : NULL;
}

bool delay_line_has_failed(const DelayLine *line)
{
    return line->failed;
}
