/* .tmj, .tsj, .tj and .json files.
 *
 * jansson decodes only the strings. Its own tree has no lines and columns, and would take 40 bytes
 * for each tile. */
#include "parse.h"

#include <jansson.h>
#include <string.h>
#include <strings.h>

#define SPACE " \t\n"

typedef struct JsonReader {
    Loader *loader;
    const char *at;
    Place place;
} JsonReader;

static Node *read_value(JsonReader *reader, const char *name, int depth);

/* Moves past `length` bytes and the space after them. */
static void advance(JsonReader *reader, size_t length)
{
    const char *end = reader->at + length + strspn(reader->at + length, SPACE);
    Place place = reader->place;
    for (const char *byte = reader->at; byte < end; byte++) {
        place.line += *byte == '\n';
        place.column = *byte == '\n' ? 1 : place.column + ((*byte & 0xC0) != 0x80);
    }
    reader->place = place;
    reader->at = end;
}

static bool refuse(JsonReader *reader, const char *wanted)
{
    if (!*reader->at)
        return loader_refuse(reader->loader, reader->place, "the file is cut off");
    return loader_refuse(reader->loader, reader->place,
                         "this is not valid JSON: found \"%.*s\", but it must be %s",
                         int_min((int)strcspn(reader->at, "\n"), 12), reader->at, wanted);
}

static bool accept(JsonReader *reader, char mark)
{
    if (*reader->at != mark)
        return false;
    advance(reader, 1);
    return true;
}

static const char *decode_string(JsonReader *reader, size_t length)
{
    json_error_t error;
    json_t *string = json_loadb(reader->at, length, JSON_DECODE_ANY, &error);
    if (!string) {
        if (json_error_code(&error) == json_error_invalid_utf8)
            loader_refuse(reader->loader, reader->place,
                          "this text is not UTF-8; save the file as UTF-8");
        else if (json_error_code(&error) == json_error_null_character)
            loader_refuse(reader->loader, reader->place, "text cannot contain a NUL character");
        else
            loader_refuse(reader->loader, reader->place, "this is not valid JSON: %.100s",
                          error.text);
        return "";
    }
    const char *text =
        loader_copy(reader->loader, json_string_value(string), json_string_length(string));
    json_decref(string);
    return text;
}

static const char *read_string(JsonReader *reader)
{
    bool is_plain = true;
    size_t end = 1;
    for (; reader->at[end] && reader->at[end] != '"'; end++) {
        unsigned char byte = (unsigned char)reader->at[end];
        is_plain &= byte >= ' ' && byte < 0x80 && byte != '\\';
        end += byte == '\\' && reader->at[end + 1];
    }
    if (!reader->at[end]) {
        loader_refuse(reader->loader, reader->place, "the file is cut off inside this text");
        return "";
    }
    const char *text = is_plain ? loader_copy(reader->loader, reader->at + 1, end - 1)
                                : decode_string(reader, end + 1);
    advance(reader, end + 1);
    return text;
}

/* A number is checked by whoever uses it. */
static const char *read_literal(JsonReader *reader)
{
    static const char *const WORDS[] = {"true", "false", "null"};
    size_t length = strspn(reader->at, "0123456789+-.eE");
    for (size_t i = 0; i < sizeof WORDS / sizeof WORDS[0]; i++)
        if (strncmp(reader->at, WORDS[i], strlen(WORDS[i])) == 0)
            length = strlen(WORDS[i]);
    if (length == 0)
        refuse(reader, "a value");
    const char *text = loader_copy(reader->loader, reader->at, length);
    advance(reader, length);
    return text;
}

/* Returns false, having read nothing, unless the list has only numbers. */
static bool read_tile_ids(JsonReader *reader, Node *list)
{
    size_t length = strspn(reader->at + 1, "0123456789,\"+-.eE" SPACE);
    if (reader->at[1 + length] != ']' && reader->at[1 + length] != '\0')
        return false;
    list->text = loader_copy(reader->loader, reader->at + 1, length);
    advance(reader, 1 + length);
    if (!accept(reader, ']'))
        refuse(reader, "]");
    return true;
}

static const char *read_key(JsonReader *reader)
{
    if (*reader->at >= '0' && *reader->at <= '9')
        loader_refuse(reader->loader, reader->place,
                      "a comma between digits is ambiguous: write a decimal point as \".\"");
    const char *key =
        *reader->at == '"' || refuse(reader, "a key in quotes") ? read_string(reader) : "";
    if (!accept(reader, ':'))
        refuse(reader, "a colon");
    return key;
}

static void read_children(JsonReader *reader, Node *parent, int depth)
{
    bool is_record = parent->kind == NODE_RECORD;
    char closer = is_record ? '}' : ']';
    advance(reader, 1);
    if (accept(reader, closer))
        return;
    Node **end = &parent->first;
    do {
        Node *child = read_value(reader, is_record ? read_key(reader) : "", depth + 1);
        if (!child)
            return;
        /* A null member is as good as none. */
        if (is_record && child->kind == NODE_LITERAL && strcmp(child->text, "null") == 0)
            continue;
        *end = child;
        end = &child->next;
    } while (accept(reader, ','));
    if (!accept(reader, closer))
        refuse(reader, is_record ? "a comma or }" : "a comma or ]");
}

/* node_create limits the depth, and so this recursion. */
static Node *read_value(JsonReader *reader, const char *name, int depth)
{
    Node *node = node_create(reader->loader, NODE_LITERAL, reader->place, depth);
    if (!node)
        return NULL;
    node->name = name;
    if (*reader->at == '{' || *reader->at == '[') {
        node->kind = *reader->at == '{' ? NODE_RECORD : NODE_LIST;
        if (node->kind != NODE_LIST || strcasecmp(name, "data") != 0 ||
            !read_tile_ids(reader, node))
            read_children(reader, node, depth);
    } else if (*reader->at == '"') {
        node->kind = NODE_TEXT;
        node->text = read_string(reader);
    } else {
        node->text = read_literal(reader);
    }
    return reader->loader->failed ? NULL : node;
}

const Node *node_parse_json(Loader *loader, const char *path, const char *text)
{
    JsonReader reader = {loader, text, {path, 1, 1}};
    advance(&reader, 0);
    const Node *root = read_value(&reader, "", 0);
    if (root && *reader.at)
        refuse(&reader, "the end of the file");
    return loader->failed ? NULL : root;
}
