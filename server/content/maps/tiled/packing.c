/* The objects as the msgpack list that docs/protocol.md describes. */
#include "drawing.h"

#include "content/settings.h"

#include <stdlib.h>
#include <string.h>

#define LIST_HEADER_BYTES 5
#define LIST_32_MARK 0xDD

/* Indexed by Shape. */
static const char *const SHAPE_NAMES[] = {"rectangle", "ellipse", "capsule", "point",
                                          "text",      "polygon", "polyline"};

typedef struct Buffer {
    char *bytes;
    size_t size;
    bool is_full;
} Buffer;

static int append(void *data, const char *bytes, size_t size)
{
    Buffer *buffer = data;
    buffer->is_full |= size > MAP_MAX_OBJECTS_BYTES - buffer->size;
    if (buffer->is_full)
        return -1;
    memcpy(buffer->bytes + buffer->size, bytes, size);
    buffer->size += size;
    return 0;
}

static void pack_word(msgpack_packer *packer, const char *text)
{
    msgpack_pack_str_with_body(packer, text, strlen(text));
}

static void pack_text(msgpack_packer *packer, const char *key, const char *text)
{
    pack_word(packer, key);
    pack_word(packer, text);
}

static void pack_number(msgpack_packer *packer, const char *key, float number)
{
    pack_word(packer, key);
    msgpack_pack_float(packer, number);
}

static void pack_object(Loader *loader, const Object *object, msgpack_packer *packer)
{
    float cell_m = loader->options->cell_m;
    Vec2 centre = vec2_scale(vec2_lerp(object->bounds.min, object->bounds.max, 0.5f), cell_m);
    Vec2 size = vec2_scale(vec2_sub(object->bounds.max, object->bounds.min), cell_m);
    bool has_points = object->shape >= SHAPE_POLYGON;
    msgpack_pack_map(packer, has_points ? 14 : 13);
    pack_word(packer, "id");
    msgpack_pack_int(packer, object->id);
    pack_text(packer, "name", object->name);
    pack_text(packer, "class", object->class);
    pack_text(packer, "layer", object->layer->name);
    pack_text(packer, "role", ROLE_NAMES[object->label.role]);
    pack_text(packer, "camp", CAMP_NAMES[object->label.camp]);
    pack_text(packer, "shape", SHAPE_NAMES[object->shape]);
    pack_number(packer, "x", centre.x);
    pack_number(packer, "y", centre.y);
    pack_number(packer, "width", size.x);
    pack_number(packer, "height", size.y);
    pack_number(packer, "rotation", object->rotation_deg);
    pack_word(packer, "properties");
    properties_pack(loader, &object->properties, packer);
    if (!has_points)
        return;
    pack_word(packer, "points");
    msgpack_pack_array(packer, (size_t)object->corner_count);
    for (int i = 0; i < object->corner_count; i++) {
        msgpack_pack_array(packer, 2);
        msgpack_pack_float(packer, object->corners[i].x * cell_m);
        msgpack_pack_float(packer, object->corners[i].y * cell_m);
    }
}

/* The terrain already tells all about a bare wall, and a bare shape has nothing to tell. */
static bool is_worth_sending(const Object *object)
{
    bool has_properties = false;
    for (const Properties *source = &object->properties; source; source = source->inherited)
        has_properties |= source->count > 0;
    return has_properties || *object->name || object->label.role >= ROLE_BASE ||
           (*object->class && label_read(object->class, NULL).role == ROLE_NONE);
}

/* The count is known only at the end, so the list's header takes msgpack's fixed-size form. */
static void write_list_header(char *bytes, int count)
{
    bytes[0] = (char)LIST_32_MARK;
    for (int i = 1; i < LIST_HEADER_BYTES; i++)
        bytes[i] = (char)(count >> 8 * (LIST_HEADER_BYTES - 1 - i));
}

void drawing_pack_objects(Drawing *drawing, MapFile *map)
{
    Loader *loader = &drawing->loader;
    Buffer buffer = {loader_take(loader, MAP_MAX_OBJECTS_BYTES), LIST_HEADER_BYTES};
    msgpack_packer packer = {&buffer, append};
    int count = 0;
    size_t size = 0;
    for (const Object *object = drawing->objects; object && !loader->failed && !buffer.is_full;
         object = object->next) {
        if (!is_worth_sending(object))
            continue;
        pack_object(loader, object, &packer);
        if (buffer.is_full) {
            loader_warn(loader, object->place,
                        "clients are not told of this object and those after it, as that would "
                        "take more than %d KiB; they still play their part",
                        MAP_MAX_OBJECTS_BYTES >> 10);
        } else {
            count++;
            size = buffer.size;
        }
    }
    if (count == 0)
        return;
    write_list_header(buffer.bytes, count);
    map->objects = malloc(size);
    if (!map->objects) {
        loader_out_of_memory(loader);
        return;
    }
    memcpy(map->objects, buffer.bytes, size);
    map->objects_size = size;
}
