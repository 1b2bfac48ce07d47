#include "api_body.h"

#include <stdarg.h>

#define MAX_SECONDS (10 * 365 * 86400.0)

bool api_read_body(const ApiCall *call, HttpAnswer *refusal, const char *format, ...)
{
    json_error_t error;
    va_list arguments;
    va_start(arguments, format);
    bool read = json_vunpack_ex(call->body, &error, JSON_STRICT, format, arguments) == 0;
    va_end(arguments);
    /* Jansson's text for this speaks of unpacking, and ends with the keys. */
    const char *keys = read ? NULL : strchr(error.text, ':');
    if (keys && json_error_code(&error) == json_error_end_of_input_expected)
        *refusal = api_verdict("invalid", "This route has no such key%s.", keys);
    else if (!read)
        *refusal = api_verdict("invalid", "The body does not suit this route: %s.", error.text);
    return read;
}

bool api_check_text(const char *key, const char *text, size_t size, HttpAnswer *refusal)
{
    if (strlen(text) >= size)
        *refusal = api_verdict("invalid", "The %s can have at most %zu bytes.", key, size - 1);
    return strlen(text) < size;
}

bool api_check_seconds(const ApiCall *call, double seconds, HttpAnswer *refusal)
{
    bool good = !json_object_get(call->body, "seconds") || (seconds > 0 && seconds <= MAX_SECONDS);
    if (!good)
        *refusal = api_verdict("invalid", "The seconds must be above 0, and at most ten years.");
    return good;
}
