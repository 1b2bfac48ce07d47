/* The fields of a result line. Both give a harmless value for one that the line lacks. */
#pragma once

#include <jansson.h>

static inline double number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static inline const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}
