#include "fogged_start.h"

#include "names.h"

/* What the map and the match start show anyway. An object of any other role places a unit. */
static const char *const PUBLIC_ROLES[] = {"none", "wall", "water", "crate", "base", "point", NULL};

static bool is_known_to(const Value *object, SalientCamp camp)
{
    Reader lenient = {0};
    int owner = read_name(&lenient, KEY(object, "camp"), WIRE_CAMPS, SALIENT_NO_CAMP, false);
    return read_name(&lenient, KEY(object, "role"), PUBLIC_ROLES, -1, false) >= 0 ||
           (camp != SALIENT_NO_CAMP && owner == (int)camp);
}

/* Writes nothing when there are none. */
static void write_objects_known_to(Writer *writer, const SalientMatch *match, SalientCamp camp)
{
    msgpack_unpacked list;
    msgpack_unpacked_init(&list);
    writer->failed = msgpack_unpack_next(&list, match->objects, match->objects_size, NULL) !=
                     MSGPACK_UNPACK_SUCCESS;
    int count = 0;
    for (int i = 0; value_item(&list.data, i); i++)
        count += is_known_to(value_item(&list.data, i), camp);
    if (count > 0)
        write_array(writer, count);
    for (int i = 0; value_item(&list.data, i); i++)
        if (is_known_to(value_item(&list.data, i), camp))
            write_value(writer, value_item(&list.data, i));
    msgpack_unpacked_destroy(&list);
}

void fogged_start_encode(Writer *writer, const MatchInfo *info, SalientCamp view)
{
    bool is_delayed = info->match.delay_s > 0;
    if (view == SALIENT_NO_CAMP && !is_delayed) {
        match_info_encode(writer, info);
        return;
    }
    Writer objects = {0};
    if (info->match.objects)
        write_objects_known_to(&objects, &info->match, is_delayed ? SALIENT_NO_CAMP : view);
    MatchInfo fogged = *info;
    fogged.match.seed = 0;
    fogged.match.objects = objects.bytes;
    fogged.match.objects_size = objects.size;
    match_info_encode(writer, &fogged);
    writer->failed |= objects.failed;
    writer_free(&objects);
}
