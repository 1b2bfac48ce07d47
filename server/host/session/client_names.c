#include "client_names.h"

#include "text.h"

#include <inttypes.h>
#include <sodium.h>
#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/uspoof.h>
#include <unicode/ustring.h>
#include <unicode/utext.h>

/* In UTF-16 units. A ligature's skeleton can be six times as long as its UTF-8. */
#define SKELETON_SIZE (16 * SALIENT_NAME_SIZE)

#define NON_JOINER 0x200C
#define JOINER 0x200D
#define BLANK_BRAILLE 0x2800

bool client_names_start(Host *host)
{
    UErrorCode status = U_ZERO_ERROR;
    host->name_checker = uspoof_open(&status);
    return U_SUCCESS(status);
}

void client_names_free(Host *host)
{
    uspoof_close(host->name_checker);
}

static bool is_blank(UChar32 code)
{
    return u_isUWhiteSpace(code) || code == BLANK_BRAILLE;
}

static bool is_invisible(UChar32 code)
{
    return u_hasBinaryProperty(code, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) ||
           u_charType(code) == U_FORMAT_CHAR;
}

/* With signs such as < and |, but not emoji, of which a whole name can be made. */
static bool is_punctuation(UChar32 code)
{
    return u_ispunct(code) || (U_GET_GC_MASK(code) & (U_GC_SM_MASK | U_GC_SK_MASK));
}

/* Emoji, and scripts such as Persian, need these to be drawn as they were meant. */
static bool shapes_what_came_before(UChar32 code, UChar32 before)
{
    return before > 0x7F && (code == NON_JOINER || code == JOINER ||
                             u_hasBinaryProperty(code, UCHAR_VARIATION_SELECTOR));
}

/* Leaves out what cannot be seen, and keeps one space between words and none round them. */
static void copy_visible(const char *wish, char name[SALIENT_NAME_SIZE])
{
    UErrorCode status = U_ZERO_ERROR;
    UText text = UTEXT_INITIALIZER;
    utext_openUTF8(&text, wish, -1, &status);
    size_t used = 0;
    UChar32 before = ' ';
    for (int64_t at = 0; U_SUCCESS(status) && wish[at];) {
        int64_t start = at;
        UChar32 code = utext_next32(&text);
        at = utext_getNativeIndex(&text);
        bool is_mark_on_nothing = before == ' ' && (U_GET_GC_MASK(code) & U_GC_M_MASK);
        if (is_blank(code))
            before = ' ';
        if (is_blank(code) || is_mark_on_nothing ||
            (is_invisible(code) && !shapes_what_came_before(code, before)))
            continue;
        if (before == ' ' && used > 0)
            name[used++] = ' ';
        memcpy(name + used, wish + start, (size_t)(at - start));
        used += (size_t)(at - start);
        before = code;
    }
    name[used] = '\0';
    utext_close(&text);
}

/* A hash of the skeleton of Unicode's UTS 39, without case, spaces and punctuation. The skeleton is
 * taken on both sides of the case folding, as some letters look alike in only one case. Its table
 * lacks many wide, small and circled letters, so those are made plain first. */
static uint64_t key_of(const Host *host, const char *name)
{
    UChar text[SKELETON_SIZE];
    UChar skeleton[SKELETON_SIZE];
    UErrorCode status = U_ZERO_ERROR;
    int32_t length = 0;
    u_strFromUTF8(skeleton, SKELETON_SIZE, &length, name, -1, &status);
    const UNormalizer2 *plain_forms = unorm2_getNFKCInstance(&status);
    length = unorm2_normalize(plain_forms, skeleton, length, text, SKELETON_SIZE, &status);
    length =
        uspoof_getSkeleton(host->name_checker, 0, text, length, skeleton, SKELETON_SIZE, &status);
    length = u_strFoldCase(text, SKELETON_SIZE, skeleton, length, U_FOLD_CASE_DEFAULT, &status);
    length =
        uspoof_getSkeleton(host->name_checker, 0, text, length, skeleton, SKELETON_SIZE, &status);

    UChar32 letters[SKELETON_SIZE];
    u_strToUTF32(letters, SKELETON_SIZE, &length, skeleton, length, &status);
    size_t count = 0;
    for (int32_t i = 0; i < length && U_SUCCESS(status); i++)
        if (!is_blank(letters[i]) && !is_invisible(letters[i]) && !is_punctuation(letters[i]))
            letters[count++] = letters[i];
    uint64_t key = 0;
    crypto_shorthash((unsigned char *)&key, (const unsigned char *)letters, count * sizeof *letters,
                     host->addresses.hash_key);
    return key;
}

static bool is_taken(const Host *host, uint64_t key)
{
    for (int i = 0; i < host->session_count; i++)
        if (host->sessions[i]->welcomed && host->sessions[i]->name_key == key)
            return true;
    for (const Member *member = host->members; member < host->members + WIRE_MAX_MEMBERS; member++)
        if (member->in_use && member->name_key == key)
            return true;
    return false;
}

static ClientName with_number(const Host *host, const char *stem, uint64_t number)
{
    ClientName name;
    char ending[32];
    size_t size = (size_t)snprintf(ending, sizeof ending, " (%" PRIu64 ")", number);
    text_copy(name.text, sizeof name.text - size, stem, strlen(stem));
    memcpy(name.text + strlen(name.text), ending, size + 1);
    name.key = key_of(host, name.text);
    return name;
}

ClientName client_names_choose(const Host *host, const char *wish, const char *otherwise,
                               uint64_t id)
{
    ClientName stem;
    copy_visible(wish, stem.text);
    if (!stem.text[0])
        snprintf(stem.text, sizeof stem.text, "%s", otherwise);
    else if (key_of(host, stem.text) == key_of(host, SERVER_CHAT_NAME))
        snprintf(stem.text, sizeof stem.text, "Not the server");
    stem.key = key_of(host, stem.text);
    ClientName name = stem;
    for (uint64_t number = id; is_taken(host, name.key); number++)
        name = with_number(host, stem.text, number);
    return name;
}
