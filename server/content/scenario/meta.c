#include "meta.h"

#include "base/numbers.h"

#include <msgpack.h>
#include <string.h>

/* Unquoted text that looks like a number, a truth value or nothing is packed as that type. */
static int pack_scalar(msgpack_packer *packer, const YamlNode *node, bool is_key)
{
    const char *text = node->text;
    double number = 0;
    Problem ignored;
    if (node->quoted || is_key)
        return msgpack_pack_str_with_body(packer, text, strlen(text));
    if (strcmp(text, "true") == 0 || strcmp(text, "false") == 0)
        return text[0] == 't' ? msgpack_pack_true(packer) : msgpack_pack_false(packer);
    if (!*text || node->is_null)
        return msgpack_pack_nil(packer);
    if (!number_read(text, -1e15, 1e15, false, &number, &ignored))
        return msgpack_pack_str_with_body(packer, text, strlen(text));
    return strpbrk(text, ".eE") ? msgpack_pack_double(packer, number)
                                : msgpack_pack_int64(packer, (int64_t)number);
}

/* The tree's depth is limited, and so is this recursion. */
static int pack(msgpack_packer *packer, const YamlNode *node, bool is_key)
{
    if (node->kind == YAML_TEXT)
        return pack_scalar(packer, node, is_key);
    size_t count = (size_t)node->item_count;
    int failed = node->kind == YAML_MAP ? msgpack_pack_map(packer, count / 2)
                                        : msgpack_pack_array(packer, count);
    for (size_t i = 0; i < count && !failed; i++)
        failed = pack(packer, node->items[i], node->kind == YAML_MAP && i % 2 == 0);
    return failed;
}

typedef struct Packing {
    Meta *meta;
    size_t limit;
} Packing;

static int append(void *data, const char *bytes, size_t size)
{
    const Packing *packing = data;
    Meta *meta = packing->meta;
    if (size > packing->limit - meta->size)
        return -1;
    memcpy(meta->bytes + meta->size, bytes, size);
    meta->size += size;
    return 0;
}

bool meta_read(Meta *meta, size_t limit, const YamlNode *node, Problem *problem)
{
    if (!meta->bytes)
        meta->bytes = malloc(limit);
    if (!meta->bytes)
        return problem_out_of_memory(problem);
    meta->size = 0;
    Packing packing = {meta, limit};
    msgpack_packer packer;
    msgpack_packer_init(&packer, &packing, append);
    return pack(&packer, node, false) == 0 ||
           problem_set(problem, "it takes more than the limit of %zu bytes", limit);
}

Meta scenario_type_meta(const Scenario *scenario, int type)
{
    while (!scenario->type_metas[type].bytes && type >= BUILT_IN_TYPES)
        type = scenario->rules.types[type].row.parent;
    return scenario->type_metas[type];
}

Meta scenario_weapon_meta(const Scenario *scenario, int weapon)
{
    while (!scenario->weapon_metas[weapon].bytes &&
           scenario->rules.weapons[weapon].row.parent != NO_PARENT)
        weapon = scenario->rules.weapons[weapon].row.parent;
    return scenario->weapon_metas[weapon];
}
