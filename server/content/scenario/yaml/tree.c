#include "tree.h"

#include "keys.h"
#include "surrogates.h"
#include "syntax.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <yaml.h>

#define MAX_ANCHORS 256

typedef struct Anchor {
    char name[64];
    YamlNode *node;
} Anchor;

typedef struct Builder {
    YamlTree *tree;
    Problem *problem;
    YamlNode *open[YAML_MAX_DEPTH];
    int depth;
    Anchor anchors[MAX_ANCHORS];
    int anchor_count;
    int node_count;
    YamlNode here; /* where to point when there is a problem */
} Builder;

/* Puts a finished node into the list or map that is open. */
static bool attach(Builder *builder, YamlNode *node)
{
    if (builder->depth == 0) {
        if (builder->tree->root)
            return problem_set(builder->problem,
                               "a second document starts here, and a file can have only one");
        builder->tree->root = node;
        return true;
    }
    YamlNode *parent = builder->open[builder->depth - 1];
    size_t count = (size_t)parent->item_count;
    if (parent->kind == YAML_MAP && count % 2 == 0 && node->kind != YAML_TEXT)
        return problem_set(builder->problem, "a key must be plain text");
    if ((count & (count - 1)) == 0) {
        YamlNode **items = realloc(parent->items, (count ? 2 * count : 1) * sizeof(YamlNode *));
        if (!items)
            return problem_out_of_memory(builder->problem);
        parent->items = items;
    }
    parent->items[parent->item_count++] = node;
    parent->weight += node->weight;
    parent->height = node->height >= parent->height ? node->height + 1 : parent->height;
    return true;
}

static bool is_within_limits(Builder *builder, int weight, int height)
{
    builder->node_count += weight;
    if (builder->node_count > YAML_MAX_NODES)
        return problem_set(builder->problem,
                           "the file has more than %d values, counting what its aliases stand for",
                           YAML_MAX_NODES);
    return builder->depth + height <= YAML_MAX_DEPTH ||
           problem_set(builder->problem, "lists and maps are nested more than %d deep",
                       YAML_MAX_DEPTH);
}

static YamlNode *new_node(Builder *builder, YamlKind kind, const yaml_char_t *anchor)
{
    if (!is_within_limits(builder, 1, 1))
        return NULL;
    if (anchor && (builder->anchor_count == MAX_ANCHORS ||
                   strlen((const char *)anchor) >= sizeof builder->anchors[0].name)) {
        problem_set(builder->problem, "a file can have %d anchors, with names of up to 63 bytes",
                    MAX_ANCHORS);
        return NULL;
    }
    YamlNode *node = malloc(sizeof *node);
    if (!node) {
        problem_out_of_memory(builder->problem);
        return NULL;
    }
    *node = (YamlNode){kind,        builder->here.line, builder->here.column,
                       .weight = 1, .height = 1,        .allocated_before = builder->tree->newest};
    builder->tree->newest = node;
    if (!builder->tree->outermost)
        builder->tree->outermost = node;
    if (anchor) {
        Anchor *entry = &builder->anchors[builder->anchor_count++];
        snprintf(entry->name, sizeof entry->name, "%s", (const char *)anchor);
        entry->node = node;
    }
    return node;
}

static bool is_null_word(const char *text)
{
    return strcmp(text, "~") == 0 || strcasecmp(text, "null") == 0;
}

static bool take_scalar(Builder *builder, const yaml_event_t *event)
{
    YamlNode *node = new_node(builder, YAML_TEXT, event->data.scalar.anchor);
    if (!node)
        return false;
    node->text = strdup((const char *)event->data.scalar.value);
    node->quoted = event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    node->is_block = event->data.scalar.style == YAML_LITERAL_SCALAR_STYLE;
    if (!node->text)
        return problem_out_of_memory(builder->problem);
    if (strlen(node->text) != event->data.scalar.length)
        return problem_set(builder->problem, "text cannot contain a NUL character");
    node->is_null = event->data.scalar.plain_implicit && !node->quoted && is_null_word(node->text);
    /* Long text weighs more, or aliases of it would multiply unnoticed. */
    node->weight += (int)(event->data.scalar.length / 256);
    return attach(builder, node);
}

static bool take_alias(Builder *builder, const char *name)
{
    for (int i = builder->anchor_count - 1; i >= 0; i--) {
        YamlNode *node = builder->anchors[i].node;
        if (strcmp(builder->anchors[i].name, name) != 0)
            continue;
        for (int depth = 0; depth < builder->depth; depth++)
            if (builder->open[depth] == node)
                return problem_set(builder->problem, "the alias *%.60s is inside its own anchor",
                                   name);
        return is_within_limits(builder, node->weight, node->height) && attach(builder, node);
    }
    return problem_set(builder->problem, "the alias *%.60s has no anchor before it", name);
}

static bool open_node(Builder *builder, YamlKind kind, const yaml_char_t *anchor)
{
    YamlNode *node = new_node(builder, kind, anchor);
    if (node)
        builder->open[builder->depth++] = node;
    return node != NULL;
}

static bool close_node(Builder *builder)
{
    if (builder->depth == 0)
        return true;
    YamlNode *node = builder->open[--builder->depth];
    builder->here = *node;
    return (node->kind != YAML_MAP || yaml_keys_settle(node, &builder->here, builder->problem)) &&
           attach(builder, node);
}

static bool take_event(Builder *builder, const yaml_event_t *event)
{
    builder->here = (YamlNode){.line = (int)event->start_mark.line + 1,
                               .column = (int)event->start_mark.column + 1};
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return take_scalar(builder, event);
    case YAML_ALIAS_EVENT:
        return take_alias(builder, (const char *)event->data.alias.anchor);
    case YAML_SEQUENCE_START_EVENT:
        return open_node(builder, YAML_LIST, event->data.sequence_start.anchor);
    case YAML_MAPPING_START_EVENT:
        return open_node(builder, YAML_MAP, event->data.mapping_start.anchor);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        return close_node(builder);
    default:
        return true;
    }
}

bool yaml_tree_parse(YamlTree *tree, const char *path, const char *text, Problem *problem)
{
    *tree = (YamlTree){.path = path, .text = text};
    Builder builder = {.tree = tree, .problem = problem};
    yaml_parser_t parser;
    char *joined = yaml_join_surrogates(text);
    if (!joined || !yaml_parser_initialize(&parser)) {
        free(joined);
        return problem_out_of_memory(problem);
    }
    yaml_parser_set_input_string(&parser, (const unsigned char *)joined, strlen(joined));
    bool good = true;
    for (bool ended = false; good && !ended;) {
        yaml_event_t event;
        good = yaml_parser_parse(&parser, &event)
                   ? take_event(&builder, &event)
                   : yaml_describe_error(&parser, text, &builder.here, problem);
        ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    free(joined);
    return good || yaml_error_at(tree, &builder.here, "", problem);
}

void yaml_tree_free(YamlTree *tree)
{
    while (tree->newest) {
        YamlNode *node = tree->newest;
        tree->newest = node->allocated_before;
        free(node->text);
        free(node->items);
        free(node);
    }
}

const YamlNode *yaml_map_find(const YamlNode *map, const char *key)
{
    for (int i = 0; i < map->item_count; i += 2)
        if (strcasecmp(map->items[i]->text, key) == 0)
            return map->items[i + 1];
    return NULL;
}

bool yaml_error_at(const YamlTree *tree, const YamlNode *node, const char *key, Problem *problem)
{
    if (*key)
        problem_prefix(problem, "%s", key);
    return problem_prefix(problem, "%s:%d:%d", tree->path, node->line, node->column);
}

bool yaml_expect(const YamlNode *node, YamlKind kind, Problem *problem)
{
    static const char *const KINDS[] = {
        [YAML_TEXT] = "a single value", [YAML_LIST] = "a list", [YAML_MAP] = "keys with values"};
    if (node->kind == kind)
        return true;
    if (node->kind == YAML_TEXT)
        return problem_set(problem, "found \"%.40s\", but it must be %s", node->text, KINDS[kind]);
    return problem_set(problem, "found %s, but it must be %s", KINDS[node->kind], KINDS[kind]);
}
