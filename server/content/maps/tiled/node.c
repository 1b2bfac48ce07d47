#include "node.h"

#include "base/numbers.h"
#include "base/spelling.h"

#include <string.h>
#include <strings.h>

Node *node_create(Loader *loader, NodeKind kind, Place place, int depth)
{
    if (depth >= TILED_MAX_DEPTH)
        loader_refuse(loader, place, "this is nested more than %d deep", TILED_MAX_DEPTH);
    if (++loader->node_count > TILED_MAX_NODES)
        loader_refuse(loader, place, "the map has more than %d values besides its tiles",
                      TILED_MAX_NODES);
    Node *node = loader_take(loader, sizeof *node);
    if (node)
        *node = (Node){.kind = kind, .place = place, .name = "", .text = ""};
    return node;
}

bool node_expect_root(Loader *loader, const Node *root, const char *kind)
{
    if (!root)
        return false;
    /* The oldest JSON files do not say what they are. */
    const char *found = root->is_xml ? root->name : node_text(loader, root, "type", kind);
    if (strcasecmp(found, kind) != 0)
        loader_refuse(loader, root->place, "this file is a \"%.40s\", but it must be a Tiled %s",
                      found, kind);
    return !loader->failed;
}

static bool refuse_kind(Loader *loader, const Node *node, const char *wanted)
{
    const char *name = *node->name ? node->name : "this item";
    if (node->kind == NODE_TEXT || node->kind == NODE_LITERAL)
        return loader_refuse(loader, node->place, "%.40s: found \"%.40s\", but it must be %s", name,
                             node->text, wanted);
    return loader_refuse(loader, node->place, "%.40s: found %s, but it must be %s", name,
                         node->kind == NODE_LIST ? "a list" : "keys with values", wanted);
}

const Node *node_find(Loader *loader, const Node *record, const char *name)
{
    if (!record || loader->failed ||
        (record->kind != NODE_RECORD && !refuse_kind(loader, record, "keys with values")))
        return NULL;
    const Node *found = NULL;
    for (const Node *child = record->first; child; child = child->next) {
        if (strcasecmp(child->name, name) != 0)
            continue;
        if (found) {
            loader_refuse(loader, child->place, "the key \"%s\" is already given on line %d", name,
                          found->place.line);
            return NULL;
        }
        found = child;
    }
    return found;
}

static const Node *find_value(Loader *loader, const Node *record, const char *name)
{
    const Node *node = node_find(loader, record, name);
    if (node && node->kind != NODE_TEXT && node->kind != NODE_LITERAL)
        refuse_kind(loader, node, "a single value");
    return loader->failed ? NULL : node;
}

const char *node_text(Loader *loader, const Node *record, const char *name, const char *otherwise)
{
    const Node *node = find_value(loader, record, name);
    return node ? node->text : otherwise;
}

static double read_number(Loader *loader, const Node *record, const char *name, double min,
                          double max, bool whole, double otherwise)
{
    const Node *node = find_value(loader, record, name);
    double value = otherwise;
    Problem cause;
    if (node && !number_read(node->text, min, max, whole, &value, &cause))
        loader_refuse(loader, node->place, "%s: %s", name, cause.message);
    if (!node && isnan(otherwise) && record)
        loader_refuse(loader, record->place, "this needs \"%s\"", name);
    return loader->failed || isnan(value) ? fmax(min, fmin(0, max)) : value;
}

double node_number(Loader *loader, const Node *record, const char *name, double min, double max,
                   double otherwise)
{
    return read_number(loader, record, name, min, max, false, otherwise);
}

double node_whole(Loader *loader, const Node *record, const char *name, double min, double max,
                  double otherwise)
{
    return read_number(loader, record, name, min, max, true, otherwise);
}

int node_choice(Loader *loader, const Node *record, const char *name, const char *const *choices,
                int otherwise)
{
    const Node *node = find_value(loader, record, name);
    Problem cause;
    if (node && *node->text && !choice_read(node->text, choices, &otherwise, &cause))
        loader_refuse(loader, node->place, "%s: %s", name, cause.message);
    return otherwise;
}

bool node_flag(Loader *loader, const Node *record, const char *name)
{
    static const char *const TRUTHS[] = {"false", "true", "0", "1", NULL};
    const Node *node = node_find(loader, record, name);
    return node && (node->kind == NODE_RECORD || node_choice(loader, record, name, TRUTHS, 0) % 2);
}

const char *node_class(Loader *loader, const Node *record)
{
    const char *class = node_text(loader, record, "class", "");
    return *class ? class : node_text(loader, record, "type", "");
}

static const Node *element_from(const Node *node, const char *name)
{
    while (node && (node->kind != NODE_RECORD || strcasecmp(node->name, name) != 0))
        node = node->next;
    return node;
}

const Node *node_first(Loader *loader, const Node *record, const char *element, const char *list)
{
    if (record && record->is_xml)
        return element_from(record->first, element);
    /* Before Tiled 1.2 some lists were records, with ids or names for keys. */
    const Node *items = node_find(loader, record, list);
    if (items && items->kind != NODE_LIST && items->kind != NODE_RECORD)
        refuse_kind(loader, items, "a list");
    return items ? items->first : NULL;
}

const Node *node_next(const Node *item)
{
    return item->is_xml ? element_from(item->next, item->name) : item->next;
}

int node_count(const Node *first)
{
    int count = 0;
    for (const Node *item = first; item; item = node_next(item))
        count++;
    return count;
}
