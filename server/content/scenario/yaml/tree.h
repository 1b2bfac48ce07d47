/* A YAML document as a tree whose nodes know their line and column.
 *
 * It refuses duplicate keys, deep nesting, and aliases that multiply into too many nodes. */
#pragma once

#include "base/problem.h"

#define YAML_MAX_DEPTH 24
#define YAML_MAX_NODES 1000000

typedef enum YamlKind { YAML_TEXT, YAML_LIST, YAML_MAP } YamlKind;

typedef struct YamlNode {
    YamlKind kind;
    int line, column;
    char *text;
    bool quoted;
    bool is_null;            /* written as null or ~ */
    bool is_block;           /* written after a |, line for line */
    struct YamlNode **items; /* in a map, keys and values alternate */
    int item_count;
    int weight, height; /* nodes and levels in it, with aliases expanded */
    struct YamlNode *allocated_before;
} YamlNode;

typedef struct YamlTree {
    const char *path, *text;   /* borrowed */
    const YamlNode *root;      /* NULL for an empty document */
    const YamlNode *outermost; /* the root, as far as it was read before any problem */
    YamlNode *newest;
} YamlTree;

/* The tree needs yaml_tree_free whatever is returned. */
bool yaml_tree_parse(YamlTree *tree, const char *path, const char *text, Problem *problem);
void yaml_tree_free(YamlTree *tree);

/* A map's value, for a key in any letter case. NULL when there is none. */
const YamlNode *yaml_map_find(const YamlNode *map, const char *key);

/* Puts "file:line:column: key: " before the problem. Returns false. */
bool yaml_error_at(const YamlTree *tree, const YamlNode *node, const char *key, Problem *problem);

/* The problem says what was found instead. */
bool yaml_expect(const YamlNode *node, YamlKind kind, Problem *problem);
