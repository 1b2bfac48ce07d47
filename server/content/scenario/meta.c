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

static int append(void *data, const char *bytes, size_t size)
{
    Scenario *scenario = data;
    if (size > SCENARIO_MAX_META_BYTES - scenario->meta_size)
        return -1;
    memcpy(scenario->meta + scenario->meta_size, bytes, size);
    scenario->meta_size += size;
    return 0;
}

bool scenario_meta_read(Scenario *scenario, const YamlNode *node, Problem *problem)
{
    if (!scenario->meta)
        scenario->meta = malloc(SCENARIO_MAX_META_BYTES);
    if (!scenario->meta)
        return problem_out_of_memory(problem);
    scenario->meta_size = 0;
    msgpack_packer packer;
    msgpack_packer_init(&packer, scenario, append);
    return pack(&packer, node, false) == 0 ||
           problem_set(problem, "it takes more than the limit of %d bytes",
                       SCENARIO_MAX_META_BYTES);
}
