#include "surrogates.h"

#include "tree.h"

#include <stdlib.h>
#include <string.h>
#include <yaml.h>

#define ESCAPE_LENGTH 6
#define JOINED_LENGTH 10

/* The value of the "\uXXXX" at `text`, or 0. */
static unsigned long escaped_unit(const char *text)
{
    char digits[5] = "";
    if (strncmp(text, "\\u", 2) == 0)
        strncat(digits, text + 2, 4);
    return strspn(digits, "0123456789abcdefABCDEF") == 4 ? strtoul(digits, NULL, 16) : 0;
}

/* Rewrites one scalar with its quotes, and fills what that saves with spaces. */
static void join_pairs(char *start, const char *end)
{
    char *to = start;
    for (const char *from = start; from < end;) {
        unsigned long high = escaped_unit(from);
        unsigned long low = high >> 10 == 0xD800 >> 10 ? escaped_unit(from + ESCAPE_LENGTH) : 0;
        if (low >> 10 == 0xDC00 >> 10) {
            snprintf(to, JOINED_LENGTH + 1, "\\U%08lX",
                     0x10000 + ((high & 0x3FF) << 10) + (low & 0x3FF));
            to += JOINED_LENGTH;
            from += ESCAPE_LENGTH + ESCAPE_LENGTH;
            continue;
        }
        /* An escaped backslash starts no escape. */
        if (*from == '\\')
            *to++ = *from++;
        *to++ = *from++;
    }
    memset(to, ' ', (size_t)(end - to));
}

/* libyaml's marks count characters, not bytes. */
static char *skip_characters(char *text, size_t count)
{
    for (; count > 0 && *text; count--)
        do
            text++;
        while ((*text & 0xC0) == 0x80);
    return text;
}

/* libyaml finds the quoted scalars, in `masked`, where no escape is a surrogate. */
static void join_in_quotes(yaml_parser_t *parser, const char *masked, char *text)
{
    yaml_parser_set_input_string(parser, (const unsigned char *)masked, strlen(masked));
    size_t index = 0;
    yaml_token_t token;
    for (bool ended = false; !ended && yaml_parser_scan(parser, &token);) {
        if (token.type == YAML_SCALAR_TOKEN &&
            token.data.scalar.style == YAML_DOUBLE_QUOTED_SCALAR_STYLE) {
            char *start = skip_characters(text, token.start_mark.index - index);
            index = token.end_mark.index;
            text = skip_characters(start, index - token.start_mark.index);
            join_pairs(start, text);
        }
        /* Deep nesting makes the scanner slow, and is refused later anyway. */
        ended = token.type == YAML_STREAM_END_TOKEN || parser->flow_level > 100 * YAML_MAX_DEPTH;
        yaml_token_delete(&token);
    }
}

char *yaml_join_surrogates(const char *text)
{
    char *joined = strdup(text);
    if (!joined || (!strstr(text, "\\ud") && !strstr(text, "\\uD")))
        return joined;
    char *masked = strdup(text);
    yaml_parser_t parser;
    if (masked && yaml_parser_initialize(&parser)) {
        for (char *at = strstr(masked, "\\u"); at; at = strstr(at + 2, "\\u"))
            if (at[2] == 'd' || at[2] == 'D')
                at[2] = '0';
        join_in_quotes(&parser, masked, joined);
        yaml_parser_delete(&parser);
    } else {
        free(joined);
        joined = NULL;
    }
    free(masked);
    return joined;
}
