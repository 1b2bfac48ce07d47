/* The first pass over a recording: what it is, where its keyframes are, and how far it plays. */
#include "recording_state.h"

#include "news.h"

#include <inttypes.h>

static void read_preamble_message(Recording *recording)
{
    Reader *reader = &recording->reader;
    RecordingInfo *info = &recording->info;
    Mirror *mirror = &recording->mirror;
    if (reader->type == RECORD_TITLE) {
        const Value *body = read_body(reader);
        read_text_cut(reader, KEY(body, "started"), info->started, sizeof info->started);
        read_text_cut(reader, KEY(body, "simulation"), info->simulation, sizeof info->simulation);
    } else if (reader->type == MESSAGE_WELCOME) {
        SalientWelcome welcome = welcome_decode(reader, &mirror->layout);
        snprintf(info->server_version, sizeof info->server_version, "%s", welcome.server_version);
    } else if (reader->type == MESSAGE_MATCH_START) {
        mirror_start_match(mirror, reader);
    } else if (reader->type == MESSAGE_MAP_CHUNK && mirror->has_match) {
        map_chunk_decode(reader, &mirror->info);
    } else if (reader->type == RECORD_DEFINITION) {
        writer_clear(&recording->definition);
        write_raw(&recording->definition, recording->message.bytes, recording->message.size);
    } else if (reader->type == MESSAGE_SNAPSHOT) {
        reader_refuse(reader, "a snapshot comes before the first keyframe");
    }
}

static void add_keyframe(Recording *recording)
{
    const Mirror *mirror = &recording->mirror;
    if (!mirror->has_match || mirror->info.cells_known < match_cell_count(&mirror->info))
        reader_refuse(&recording->reader, "a keyframe comes before the whole map");
    if (recording->message.bytes != recording->file.chunk.bytes)
        reader_refuse(&recording->reader, "a keyframe is not at the start of its chunk");
    if (recording->keyframe_count == recording->keyframe_capacity) {
        size_t capacity = 2 * recording->keyframe_capacity + 64;
        Keyframe *grown = realloc(recording->keyframes, capacity * sizeof *grown);
        if (!grown) {
            reader_refuse(&recording->reader, "there is no memory for it");
            return;
        }
        recording->keyframes = grown;
        recording->keyframe_capacity = capacity;
    }
    if (reader_is_good(&recording->reader))
        recording->keyframes[recording->keyframe_count++] =
            (Keyframe){mirror->has_snapshot ? mirror->scene.tick + 1 : 0, recording->file.offset};
}

static void note_message(Recording *recording)
{
    Reader *reader = &recording->reader;
    RecordingInfo *info = &recording->info;
    if (reader->type == RECORD_KEYFRAME)
        add_keyframe(recording);
    else if (recording->keyframe_count == 0)
        read_preamble_message(recording);
    else if (reader->type == RECORD_STEP &&
             reader->message.via.array.size > RECORD_STEP_HEADER_ITEMS)
        info->command_count += reader->message.via.array.size - RECORD_STEP_HEADER_ITEMS;
    else if (reader->type == RECORD_MARK && info->mark_count < RECORDING_MAX_MARKS)
        info->marks[info->mark_count++] = playback_mark_decode(reader, read_body(reader));
    else if (reader->type == MESSAGE_SNAPSHOT && !recording->mirror.has_snapshot &&
             snapshot_header_decode(reader).tick != 0)
        reader_refuse(reader, "the first snapshot is not of tick 0");
}

static void describe_end(Recording *recording, bool has_tick, bool closed)
{
    RecordingInfo *info = &recording->info;
    bool damaged = recording->status == CHUNK_DAMAGED;
    info->end = damaged ? RECORDING_DAMAGED : closed ? RECORDING_COMPLETE : RECORDING_UNFINISHED;
    info->end_offset = closed ? recording->file.next_offset : recording->file.offset;
    char when[64] = "before its first tick";
    uint32_t seconds = info->last_tick / SALIENT_TICKS_PER_SECOND;
    if (has_tick)
        snprintf(when, sizeof when, "after tick %" PRIu32 " (%" PRIu32 ":%02" PRIu32 ")",
                 info->last_tick, seconds / 60, seconds % 60);
    if (damaged)
        snprintf(info->end_text, sizeof info->end_text,
                 "it is damaged at byte %" PRIu64 ", %s. %.200s", info->end_offset, when,
                 recording->file.fault);
    else if (!closed)
        snprintf(info->end_text, sizeof info->end_text, "it %s at byte %" PRIu64 ", %s",
                 recording->status == CHUNK_CUT_OFF ? "is cut off" : "stops unfinished",
                 info->end_offset, when);
}

bool recording_scan(Recording *recording, char fault[RECORDING_FAULT_SIZE])
{
    RecordingInfo *info = &recording->info;
    info->format = recording->file.version;
    info->size = recording->file.file_size;
    recording->file.next_offset = RECORDING_HEADER_SIZE;
    bool has_tick = false;
    bool closed = false;
    while (!closed && recording_next_message(recording)) {
        note_message(recording);
        if (!recording_apply(recording))
            break;
        closed = recording->reader.type == RECORD_END;
        if (recording->reader.type == MESSAGE_SNAPSHOT) {
            has_tick = true;
            info->last_tick = recording->mirror.scene.tick;
            info->score = recording->mirror.scene.score;
        }
    }
    /* Two recordings joined into one file must not pass for the first alone. */
    if (closed && recording->file.next_offset < info->size) {
        recording->status = CHUNK_DAMAGED;
        snprintf(recording->file.fault, sizeof recording->file.fault, "More bytes follow its end");
    }
    describe_end(recording, has_tick, closed);
    snprintf(fault, RECORDING_FAULT_SIZE, "%s",
             info->end_text[0] ? info->end_text : "it has no ticks");
    return has_tick;
}
