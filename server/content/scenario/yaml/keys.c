#include "keys.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct Pair {
    YamlNode *key, *value;
    int rank;   /* of two pairs with one key, the lower rank wins */
    int source; /* 0 for the map's own, and then each map that is merged into it */
} Pair;

/* In braces, "a: 1,5" is the key "a" with 1, and then a key "5". */
static bool has_no_split_number(const YamlNode *map, YamlNode *here, Problem *problem)
{
    for (int i = 2; i < map->item_count; i += 2) {
        const YamlNode *before = map->items[i - 1];
        const YamlNode *key = map->items[i];
        const YamlNode *value = map->items[i + 1];
        if (before->kind != YAML_TEXT || before->quoted || value->kind != YAML_TEXT ||
            *value->text || !isdigit((unsigned char)*key->text) || key->line != before->line ||
            (size_t)(key->column - before->column) != strlen(before->text) + 1)
            continue;
        *here = *before;
        return problem_set(
            problem,
            "%.60s: \"%.20s,%.20s\" is ambiguous: write a decimal point as \".\", and "
            "thousands without a separator",
            map->items[i - 2]->text, before->text, key->text);
    }
    return true;
}

static bool is_merge_key(const YamlNode *key)
{
    return !key->quoted && strcmp(key->text, "<<") == 0;
}

/* Only counts the pairs when `pairs` is NULL. Returns the new count. */
static int add_pairs(const YamlNode *map, int source, Pair *pairs, int count)
{
    for (int i = 0; i < map->item_count; i += 2, count++)
        if (pairs)
            pairs[count] = (Pair){map->items[i], map->items[i + 1], count, source};
    return count;
}

/* The map's own pairs, and then those that it merges. Returns −1 when a merged value is not a map.
 */
static int gather(const YamlNode *map, Pair *pairs, YamlNode *here)
{
    int count = add_pairs(map, 0, pairs, 0);
    for (int i = 0; i < map->item_count; i += 2) {
        const YamlNode *value = map->items[i + 1];
        int sources = value->kind == YAML_LIST ? value->item_count : 1;
        for (int j = 0; j < sources && is_merge_key(map->items[i]); j++) {
            const YamlNode *source = value->kind == YAML_LIST ? value->items[j] : value;
            if (source->kind != YAML_MAP) {
                *here = *map->items[i];
                return -1;
            }
            count = add_pairs(source, j + 1, pairs, count);
        }
    }
    return count;
}

static int compare_ranks(const void *a, const void *b)
{
    return ((const Pair *)a)->rank - ((const Pair *)b)->rank;
}

static int compare_keys(const void *a, const void *b)
{
    int order = strcasecmp(((const Pair *)a)->key->text, ((const Pair *)b)->key->text);
    return order != 0 ? order : compare_ranks(a, b);
}

/* Keeps the first of each key, in their order. Returns how many, or −1 after a problem. */
static int keep_distinct(Pair *pairs, int count, YamlNode *here, Problem *problem)
{
    qsort(pairs, (size_t)count, sizeof *pairs, compare_keys);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (kept == 0 || strcasecmp(pairs[kept - 1].key->text, pairs[i].key->text) != 0) {
            pairs[kept++] = pairs[i];
        } else if (pairs[i].source == 0) {
            *here = *pairs[i].key;
            problem_set(problem, "the key \"%.60s\" is already given on line %d",
                        pairs[i].key->text, pairs[kept - 1].key->line);
            return -1;
        }
    }
    qsort(pairs, (size_t)kept, sizeof *pairs, compare_ranks);
    return kept;
}

bool yaml_keys_settle(YamlNode *map, YamlNode *here, Problem *problem)
{
    if (!has_no_split_number(map, here, problem))
        return false;
    int count = gather(map, NULL, here);
    if (count < 0)
        return problem_set(problem, "<< merges keys with values, as in \"<<: *anchor\"");
    Pair *pairs = calloc((size_t)count + 1, sizeof *pairs);
    YamlNode **items = calloc(2 * (size_t)count + 1, sizeof(YamlNode *));
    int kept = pairs && items ? keep_distinct(pairs, gather(map, pairs, here), here, problem) : -1;
    if (!pairs || !items)
        problem_out_of_memory(problem);
    free(map->items);
    map->items = items;
    map->item_count = 0;
    for (int i = 0; i < kept; i++) {
        if (!is_merge_key(pairs[i].key)) {
            items[map->item_count++] = pairs[i].key;
            items[map->item_count++] = pairs[i].value;
        }
    }
    free(pairs);
    return kept >= 0;
}
