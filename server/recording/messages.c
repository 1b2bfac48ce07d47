/* A recording, one message at a time. */
#include "recording_state.h"

bool recording_next_message(Recording *recording)
{
    const Writer *chunk = &recording->file.chunk;
    while (recording->status == CHUNK_READ && recording->read == chunk->size) {
        recording->status = chunk_reader_read(&recording->file, recording->file.next_offset);
        recording->read = 0;
    }
    if (recording->status != CHUNK_READ)
        return false;
    recording->message = (Writer){.bytes = chunk->bytes + recording->read};
    reader_open_first(&recording->reader, recording->message.bytes, chunk->size - recording->read,
                      &recording->message.size);
    recording->read += recording->message.size;
    return true;
}

static void apply_snapshot(Recording *recording)
{
    Mirror *mirror = &recording->mirror;
    SnapshotHeader header = snapshot_header_decode(&recording->reader);
    if (mirror->has_snapshot && header.tick != mirror->scene.tick + 1)
        reader_refuse(&recording->reader, "tick %u follows tick %u", header.tick,
                      mirror->scene.tick);
    if (reader_is_good(&recording->reader))
        mirror_apply(mirror, &recording->reader, header);
}

bool recording_apply(Recording *recording)
{
    Reader *reader = &recording->reader;
    if (reader->type == MESSAGE_SNAPSHOT) {
        apply_snapshot(recording);
    } else if (reader->type == MESSAGE_ROSTER) {
        writer_clear(&recording->roster);
        write_raw(&recording->roster, recording->message.bytes, recording->message.size);
    }
    if (reader_is_good(reader))
        return true;
    recording->status = CHUNK_DAMAGED;
    snprintf(recording->file.fault, sizeof recording->file.fault, "A message is wrong: %s",
             reader->fault);
    return false;
}
