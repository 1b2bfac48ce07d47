/* .tmx, .tsx and .tx files, through expat. */
#include "parse.h"

#include <expat.h>
#include <string.h>
#include <strings.h>

/* Expat 2.9 deprecates its 32-bit positions, and older versions have no others. */
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

#define FEED_BYTES (1u << 20) /* a MiB */

/* expat holds a whole tag before it reports any of it, and reads it again with each feed. */
#define MAX_TAG_MIB 8

typedef struct OpenElement {
    Node *node;
    Node **end;  /* where its next child goes */
    size_t text; /* where its text starts */
    bool has_elements;
} OpenElement;

typedef struct XmlReader {
    Loader *loader;
    XML_Parser parser;
    Place start; /* of what expat is fed */
    Node *root;
    OpenElement open[TILED_MAX_DEPTH];
    int depth;
    int silent_feeds; /* since expat last reported anything */
    int tile_depth;   /* inside a <tile> that has been turned into text */
    char *texts;      /* of all elements, one after another */
    size_t texts_used, texts_size;
} XmlReader;

static Place here(const XmlReader *reader)
{
    int line = (int)XML_GetCurrentLineNumber(reader->parser);
    int column = (int)XML_GetCurrentColumnNumber(reader->parser);
    return (Place){reader->start.path, reader->start.line + line - 1,
                   column + (line == 1 ? reader->start.column : 1)};
}

static void append_text(XmlReader *reader, const char *text, size_t length)
{
    assert(length <= reader->texts_size - reader->texts_used);
    memcpy(reader->texts + reader->texts_used, text, length);
    reader->texts_used += length;
}

static Node *add_node(XmlReader *reader, NodeKind kind, Place place, const char *name)
{
    Node *node = node_create(reader->loader, kind, place, reader->depth);
    if (!node) {
        XML_StopParser(reader->parser, XML_FALSE);
        return NULL;
    }
    node->is_xml = true;
    node->name = loader_copy(reader->loader, name, strlen(name));
    if (reader->depth == 0) {
        reader->root = node;
        return node;
    }
    OpenElement *parent = &reader->open[reader->depth - 1];
    *parent->end = node;
    parent->end = &node->next;
    parent->has_elements |= kind == NODE_RECORD;
    return node;
}

static bool is_layer_tile(const XmlReader *reader, const char *name)
{
    const char *parent = reader->depth > 0 ? reader->open[reader->depth - 1].node->name : "";
    return strcasecmp(name, "tile") == 0 &&
           (strcasecmp(parent, "data") == 0 || strcasecmp(parent, "chunk") == 0);
}

static void append_tile(XmlReader *reader, const XML_Char **attributes)
{
    const char *gid = "0";
    for (; *attributes; attributes += 2)
        gid = strcasecmp(attributes[0], "gid") == 0 ? attributes[1] : gid;
    append_text(reader, gid, strlen(gid));
    append_text(reader, ",", 1);
}

static void start_element(void *data, const XML_Char *name, const XML_Char **attributes)
{
    XmlReader *reader = data;
    reader->silent_feeds = 0;
    if (reader->tile_depth > 0 || is_layer_tile(reader, name)) {
        if (reader->tile_depth++ == 0)
            append_tile(reader, attributes);
        else if (!loader_refuse(reader->loader, here(reader), "a layer's <tile> must be empty"))
            XML_StopParser(reader->parser, XML_FALSE);
        return;
    }
    Node *element = add_node(reader, NODE_RECORD, here(reader), name);
    if (!element)
        return;
    reader->open[reader->depth++] = (OpenElement){element, &element->first, reader->texts_used};
    for (; *attributes; attributes += 2) {
        Node *attribute = add_node(reader, NODE_TEXT, element->place, attributes[0]);
        if (!attribute)
            return;
        attribute->text = loader_copy(reader->loader, attributes[1], strlen(attributes[1]));
    }
}

static void end_element(void *data, const XML_Char *name)
{
    (void)name;
    XmlReader *reader = data;
    if (reader->loader->failed)
        return;
    if (reader->tile_depth > 0) {
        reader->tile_depth--;
        return;
    }
    const OpenElement *element = &reader->open[--reader->depth];
    if (!element->has_elements) {
        append_text(reader, "", 1);
        element->node->text = reader->texts + element->text;
    }
}

static void take_text(void *data, const XML_Char *text, int length)
{
    XmlReader *reader = data;
    reader->silent_feeds = 0;
    append_text(reader, text, (size_t)length);
}

/* Old maps name a DTD, which is never fetched. Declarations of its own could multiply a file. */
static void start_doctype(void *data, const XML_Char *name, const XML_Char *system_id,
                          const XML_Char *public_id, int has_declarations)
{
    (void)name, (void)system_id, (void)public_id;
    XmlReader *reader = data;
    if (!has_declarations)
        return;
    loader_refuse(reader->loader, here(reader),
                  "a DOCTYPE that declares entities or attributes is not allowed");
    XML_StopParser(reader->parser, XML_FALSE);
}

static bool declares_latin1(const char *text)
{
    size_t length = strncmp(text, "<?xml", 5) == 0 ? strcspn(text, ">") : 0;
    for (size_t i = 0; i < length; i++)
        if (strncasecmp(text + i, "ISO-8859-1", 10) == 0)
            return text[i + 10] == '"' || text[i + 10] == '\'';
    return false;
}

static void describe_error(XmlReader *reader, const char *text, size_t length)
{
    enum XML_Error error = XML_GetErrorCode(reader->parser);
    size_t at = (size_t)XML_GetCurrentByteIndex(reader->parser);
    if (error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN)
        loader_refuse(reader->loader, here(reader), "the file is cut off");
    else if (error == XML_ERROR_INVALID_TOKEN && at < length && (text[at] & 0x80))
        loader_refuse(reader->loader, here(reader),
                      "this character is not UTF-8, or not allowed here; save the file as UTF-8");
    else
        loader_refuse(reader->loader, here(reader), "this is not valid XML: %s",
                      XML_ErrorString(error));
}

static void feed(XmlReader *reader, const char *text, size_t length)
{
    XML_SetUserData(reader->parser, reader);
    XML_SetElementHandler(reader->parser, start_element, end_element);
    XML_SetCharacterDataHandler(reader->parser, take_text);
    XML_SetStartDoctypeDeclHandler(reader->parser, start_doctype);
    for (size_t fed = 0; fed < length && !reader->loader->failed; fed += FEED_BYTES) {
        bool is_last = length - fed <= FEED_BYTES;
        if (XML_Parse(reader->parser, text + fed, (int)(is_last ? length - fed : FEED_BYTES),
                      is_last) != XML_STATUS_OK)
            describe_error(reader, text, length);
        else if (reader->silent_feeds++ > MAX_TAG_MIB)
            loader_refuse(reader->loader, here(reader),
                          "this tag is longer than the limit of %d MiB", MAX_TAG_MIB);
    }
}

const Node *node_parse_xml(Loader *loader, const char *path, const char *text)
{
    XmlReader reader = {.loader = loader, .start = {path, 1, 1}};
    /* XML allows nothing before its declaration, but a pasted file often has a blank line. */
    for (; *text && *text != '<'; text++) {
        reader.start.line += *text == '\n';
        reader.start.column = *text == '\n' ? 1 : reader.start.column + 1;
    }
    /* UTF-16 has been turned into UTF-8 by now, whatever the declaration says. */
    bool is_latin1 = declares_latin1(text);
    size_t length = strlen(text);
    /* An element's text is shorter than the element, but a Latin-1 letter becomes two bytes. */
    reader.texts_size = is_latin1 ? 2 * length : length;
    reader.texts = loader_take(loader, reader.texts_size);
    reader.parser = XML_ParserCreate(is_latin1 ? "ISO-8859-1" : "UTF-8");
    if (reader.parser && reader.texts)
        feed(&reader, text, length);
    else
        loader_out_of_memory(loader);
    XML_ParserFree(reader.parser);
    return loader->failed ? NULL : reader.root;
}
