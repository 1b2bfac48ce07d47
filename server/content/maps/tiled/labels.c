#include "labels.h"

#include "content/settings.h"

#include <string.h>
#include <strings.h>

#define MAX_LABEL_LENGTH 128

const char *const ROLE_NAMES[] = {"none", "wall",     "water", "crate", "base",    "point",
                                  "tank", "aircraft", "guard", "drone", "vehicle", NULL};

static const struct {
    const char *word;
    Role role;
} SYNONYMS[] = {
    {"collision", ROLE_WALL},   {"capturepoint", ROLE_POINT}, {"controlpoint", ROLE_POINT},
    {"patrol", ROLE_GUARD},     {"route", ROLE_GUARD},        {"patrolroute", ROLE_GUARD},
    {"guardroute", ROLE_GUARD}, {"sentry", ROLE_GUARD},       {"sentries", ROLE_GUARD},
    {"dronearea", ROLE_DRONE},
};

static bool is_word(const char *text, size_t length, const char *word)
{
    return length == strlen(word) && strncasecmp(text, word, length) == 0;
}

static bool is_word_or_plural(const char *text, size_t length, const char *word)
{
    return is_word(text, length, word) ||
           (length > 0 && (text[length - 1] | ' ') == 's' && is_word(text, length - 1, word));
}

static Role role_of(const char *letters, size_t length)
{
    for (Role role = ROLE_WALL; ROLE_NAMES[role]; role++)
        if (is_word_or_plural(letters, length, ROLE_NAMES[role]))
            return role;
    for (size_t i = 0; i < sizeof SYNONYMS / sizeof SYNONYMS[0]; i++)
        if (is_word_or_plural(letters, length, SYNONYMS[i].word))
            return SYNONYMS[i].role;
    return ROLE_NONE;
}

/* Reads a camp and a role that are written as one word: "RedBase" or "tankblue". */
static Label read_compound(const char *letters, size_t length)
{
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT; camp++) {
        size_t size = strlen(CAMP_NAMES[camp]);
        Role role = ROLE_NONE;
        if (length > size && is_word(letters, size, CAMP_NAMES[camp]))
            role = role_of(letters + size, length - size);
        else if (length > size && is_word(letters + length - size, size, CAMP_NAMES[camp]))
            role = role_of(letters, length - size);
        if (role != ROLE_NONE)
            return (Label){role, camp};
    }
    return (Label){role_of(letters, length), CAMP_NONE};
}

static bool is_letter(char byte)
{
    return (byte & 0x80) || ((byte | ' ') >= 'a' && (byte | ' ') <= 'z');
}

Label label_read(const char *text)
{
    char letters[MAX_LABEL_LENGTH];
    size_t used = 0;
    bool names[CAMP_COUNT] = {false, false};
    if (!*text || strnlen(text, MAX_LABEL_LENGTH) == MAX_LABEL_LENGTH)
        return (Label){ROLE_NONE, CAMP_NONE};
    while (*text) {
        size_t length = 0;
        while (is_letter(text[length]))
            length++;
        if (is_word(text, length, CAMP_NAMES[CAMP_RED])) {
            names[CAMP_RED] = true;
        } else if (is_word(text, length, CAMP_NAMES[CAMP_BLUE])) {
            names[CAMP_BLUE] = true;
        } else if (length > 1) {
            memcpy(letters + used, text, length);
            used += length;
        }
        text += length > 0 ? length : 1;
    }
    Camp camp = names[CAMP_RED] ? CAMP_RED : CAMP_BLUE;
    return label_or((Label){ROLE_NONE, names[CAMP_RED] == names[CAMP_BLUE] ? CAMP_NONE : camp},
                    read_compound(letters, used));
}
