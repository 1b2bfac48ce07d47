#include "properties.h"

#include "base/numbers.h"
#include "base/spelling.h"

#include <string.h>
#include <strings.h>

#define MAX_NAME_LENGTH 255

/* How deep properties may nest, which is well within what the wire allows. */
#define MAX_NESTING 16

static Property read_property(Loader *loader, const Node *node, bool is_keyed)
{
    if (is_keyed)
        return (Property){node->name, "", node};
    /* In XML, text of several lines and the members of a class stand inside the element. */
    const Node *value = node_find(loader, node, "value");
    return (Property){node_text(loader, node, "name", ""),
                      node_text(loader, node, "type", "string"), value ? value : node};
}

static Properties read_items(Loader *loader, const Node *first, bool is_keyed)
{
    int count = node_count(first);
    if (count > TILED_MAX_PROPERTIES)
        loader_refuse(loader, first->place, "there are more properties here than the limit of %d",
                      TILED_MAX_PROPERTIES);
    Property *items = count > 0 ? loader_take(loader, (size_t)count * sizeof *items) : NULL;
    Properties properties = {.items = items};
    for (const Node *node = first; node && items; node = node_next(node)) {
        items[properties.count] = read_property(loader, node, is_keyed);
        if (strlen(items[properties.count++].name) > MAX_NAME_LENGTH)
            loader_refuse(loader, node->place, "a property's name can have at most %d bytes",
                          MAX_NAME_LENGTH);
    }
    return properties;
}

Properties properties_read_list(Loader *loader, const Node *list)
{
    if (!list)
        return (Properties){0};
    if (list->is_xml)
        return read_items(loader, node_first(loader, list, "property", ""), false);
    /* The members of a class are {"name": value}, as all properties were before Tiled 1.2. */
    return read_items(loader, list->first, list->kind == NODE_RECORD);
}

Properties properties_read(Loader *loader, const Node *owner)
{
    return properties_read_list(loader, node_find(loader, owner, "properties"));
}

/* Of two properties with one name, Tiled keeps the later. */
static const Property *find(const Properties *properties, const char *name,
                            int (*compare)(const char *, const char *))
{
    for (; properties; properties = properties->inherited)
        for (int i = properties->count - 1; i >= 0; i--)
            if (compare(properties->items[i].name, name) == 0)
                return &properties->items[i];
    return NULL;
}

const Node *properties_find(const Properties *properties, const char *name)
{
    const Property *property = find(properties, name, strcasecmp);
    return property && *property->value->text ? property->value : NULL;
}

double properties_number(Loader *loader, const Properties *properties, const char *name, double min,
                         double max, bool whole, double otherwise)
{
    const Node *node = properties_find(properties, name);
    double value = otherwise;
    Problem cause;
    if (!node || number_read(node->text, min, max, whole, &value, &cause))
        return value;
    loader_refuse(loader, node->place, "the property %s: %s", name, cause.message);
    return otherwise;
}

int properties_choice(Loader *loader, const Properties *properties, const char *name,
                      const char *const *choices, int otherwise)
{
    const Node *node = properties_find(properties, name);
    Problem cause;
    if (node && !choice_read(node->text, choices, &otherwise, &cause))
        loader_refuse(loader, node->place, "the property %s: %s", name, cause.message);
    return otherwise;
}

static bool has_type(const Property *property, const char *type)
{
    return strcasecmp(property->type, type) == 0;
}

/* A value that is not what its type says stays text. */
static void pack_scalar(const Property *property, msgpack_packer *packer)
{
    const char *text = property->value->text;
    bool is_untyped = !*property->type && property->value->kind == NODE_LITERAL;
    bool is_whole = has_type(property, "int") || has_type(property, "object") || is_untyped;
    bool is_truth = has_type(property, "bool") || is_untyped;
    double number = 0;
    Problem ignored;
    if (is_whole && number_read(text, -1e15, 1e15, true, &number, &ignored))
        msgpack_pack_int64(packer, (int64_t)number);
    else if ((is_whole || has_type(property, "float")) &&
             number_read(text, -1e300, 1e300, false, &number, &ignored))
        msgpack_pack_double(packer, number);
    else if (is_truth && (strcasecmp(text, "true") == 0 || strcmp(text, "1") == 0))
        msgpack_pack_true(packer);
    else if (is_truth && (strcasecmp(text, "false") == 0 || strcmp(text, "0") == 0))
        msgpack_pack_false(packer);
    else
        msgpack_pack_str_with_body(packer, text, strlen(text));
}

static void pack_map(Loader *loader, const Properties *properties, msgpack_packer *packer,
                     int depth);

static void pack_value(Loader *loader, const Property *property, msgpack_packer *packer, int depth)
{
    const Node *value = property->value;
    if (depth > MAX_NESTING) {
        loader_refuse(loader, value->place, "properties are nested more than %d deep", MAX_NESTING);
    } else if (value->kind == NODE_LIST || has_type(property, "list")) {
        const Node *first = value->is_xml ? node_first(loader, value, "item", "") : value->first;
        Properties items = read_items(loader, first, !has_type(property, "list"));
        msgpack_pack_array(packer, (size_t)items.count);
        for (int i = 0; i < items.count; i++)
            pack_value(loader, &items.items[i], packer, depth + 1);
    } else if (value->kind == NODE_RECORD && (has_type(property, "class") || !*property->type)) {
        Properties members =
            value->is_xml ? properties_read(loader, value) : properties_read_list(loader, value);
        pack_map(loader, &members, packer, depth + 1);
    } else {
        pack_scalar(property, packer);
    }
}

static bool is_in_force(const Properties *properties, const Property *property)
{
    return find(properties, property->name, strcmp) == property;
}

static void pack_map(Loader *loader, const Properties *properties, msgpack_packer *packer,
                     int depth)
{
    size_t count = 0;
    for (const Properties *source = properties; source; source = source->inherited)
        for (int i = 0; i < source->count; i++)
            count += is_in_force(properties, &source->items[i]);
    msgpack_pack_map(packer, count);
    for (const Properties *source = properties; source; source = source->inherited) {
        for (int i = 0; i < source->count; i++) {
            const Property *property = &source->items[i];
            if (!is_in_force(properties, property))
                continue;
            msgpack_pack_str_with_body(packer, property->name, strlen(property->name));
            pack_value(loader, property, packer, depth);
        }
    }
}

void properties_pack(Loader *loader, const Properties *properties, msgpack_packer *packer)
{
    pack_map(loader, properties, packer, 1);
}
