#include "yaml_tree.h"

#include "text_file.h"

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

static int compare_keys(const void *a, const void *b)
{
    const YamlNode *first = *(const YamlNode *const *)a;
    const YamlNode *second = *(const YamlNode *const *)b;
    int order = strcasecmp(first->text, second->text);
    if (order != 0)
        return order;
    return first->line != second->line ? first->line - second->line
                                       : first->column - second->column;
}

static bool has_distinct_keys(Builder *builder, const YamlNode *map)
{
    size_t count = (size_t)map->item_count / 2;
    const YamlNode **keys = calloc(count + 1, sizeof(const YamlNode *));
    if (!keys)
        return problem_out_of_memory(builder->problem);
    for (size_t i = 0; i < count; i++)
        keys[i] = map->items[2 * i];
    qsort(keys, count, sizeof(const YamlNode *), compare_keys);
    bool distinct = true;
    for (size_t i = 1; i < count && distinct; i++) {
        if (strcasecmp(keys[i - 1]->text, keys[i]->text) == 0) {
            builder->here = *keys[i];
            distinct =
                problem_set(builder->problem, "the key \"%.60s\" is already given on line %d",
                            keys[i]->text, keys[i - 1]->line);
        }
    }
    free(keys);
    return distinct;
}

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
    if (anchor) {
        Anchor *entry = &builder->anchors[builder->anchor_count++];
        snprintf(entry->name, sizeof entry->name, "%s", (const char *)anchor);
        entry->node = node;
    }
    return node;
}

static bool take_scalar(Builder *builder, const yaml_event_t *event)
{
    YamlNode *node = new_node(builder, YAML_TEXT, event->data.scalar.anchor);
    if (!node)
        return false;
    node->text = strdup((const char *)event->data.scalar.value);
    node->quoted = event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    if (!node->text)
        return problem_out_of_memory(builder->problem);
    if (strlen(node->text) != event->data.scalar.length)
        return problem_set(builder->problem, "text cannot contain a NUL character");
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
    return (node->kind != YAML_MAP || has_distinct_keys(builder, node)) && attach(builder, node);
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

/* The causes that cannot be seen in an editor, and that libyaml does not name. */
static const char *invisible_cause(const char *text, int line_number)
{
    TextLine line = text_lines(text);
    while (text_next_line(&line) && line.number <= line_number) {
        const char *space = strstr(line.text, "\xC2\xA0");
        if (line.number >= line_number - 1 && space && space < line.rest)
            return "there is a no-break space here or just above; type an ordinary one";
        if (line.number == line_number && line.text[strspn(line.text, " ")] == '\t')
            return "this line is indented with a tab, and YAML needs spaces";
    }
    return NULL;
}

static bool describe_syntax_error(Builder *builder, const yaml_parser_t *parser, const char *text)
{
    builder->here = (YamlNode){.line = (int)parser->problem_mark.line + 1,
                               .column = (int)parser->problem_mark.column + 1};
    const char *cause = invisible_cause(text, builder->here.line);
    if (cause && parser->error != YAML_READER_ERROR)
        return problem_set(builder->problem, "%s", cause);
    if (parser->error != YAML_READER_ERROR)
        return problem_set(builder->problem, "this is not valid YAML: %s%s%s",
                           parser->problem ? parser->problem : "out of memory",
                           parser->context ? " " : "", parser->context ? parser->context : "");
    builder->here = (YamlNode){.line = 1, .column = 1};
    for (size_t i = 0; i < parser->problem_offset && text[i]; i++) {
        builder->here.line += text[i] == '\n';
        builder->here.column = text[i] == '\n' ? 1 : builder->here.column + 1;
    }
    return problem_set(builder->problem,
                       "this is not plain UTF-8 text (%s); save the file as UTF-8",
                       parser->problem);
}

bool yaml_tree_parse(YamlTree *tree, const char *path, const char *text, Problem *problem)
{
    *tree = (YamlTree){.path = path};
    Builder builder = {.tree = tree, .problem = problem};
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        return problem_out_of_memory(problem);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, strlen(text));
    bool good = true;
    for (bool ended = false; good && !ended;) {
        yaml_event_t event;
        good = yaml_parser_parse(&parser, &event) ? take_event(&builder, &event)
                                                  : describe_syntax_error(&builder, &parser, text);
        ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return good || yaml_blame(tree, &builder.here, "", problem);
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

bool yaml_blame(const YamlTree *tree, const YamlNode *node, const char *key, Problem *problem)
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
