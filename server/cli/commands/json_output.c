#include "json_output.h"

#include "salient/types.h"

json_t *json_clean_text(const char *text)
{
    char clean[PROBLEM_SIZE];
    snprintf(clean, sizeof clean, "%s", text);
    salient_text_clean(clean);
    return json_string(clean);
}

json_t *json_warnings(const Warnings *warnings)
{
    json_t *list = json_array();
    for (int i = 0; i < warnings->count; i++)
        json_array_append_new(list, json_clean_text(warnings->items[i].message));
    return list;
}

void json_print(json_t *value)
{
    json_dumpf(value, stdout, JSON_COMPACT | JSON_REAL_PRECISION(7));
    putchar('\n');
    json_decref(value);
}
