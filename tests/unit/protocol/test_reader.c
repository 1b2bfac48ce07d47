#include "requests.h"
#include "text.h"

#include <criterion/criterion.h>

static Reader reader;

#define OPENS(literal) reader_open(&reader, (const uint8_t *)(literal), sizeof(literal) - 1)

Test(reader, refuses_what_msgpack_would_let_through)
{
    cr_assert(OPENS("\x92\x01\x80"));
    cr_assert(!OPENS("\xdd\x7f\xff\xff\xff"), "five bytes that claim two billion items");
    cr_assert(!OPENS("\x92\x01\xdb\xff\xff\xff\xff"), "text longer than the message");
    cr_assert(!OPENS("\x92\x01\x80\x00"), "a trailing byte");
    cr_assert(!OPENS("\x92\x01\xa2\xc0\xaf"), "an overlong character");
    cr_assert(!OPENS("\x92\x01\xa3\xed\xa0\x80"), "a surrogate");
    cr_assert(!OPENS("") && !OPENS("\x92\x01") && !OPENS("\x01") && !OPENS("\x90") &&
              !OPENS("\x91\xa1x"));
    uint8_t deep[200];
    memset(deep, 0x91, sizeof deep);
    deep[sizeof deep - 1] = 1;
    cr_assert(!reader_open(&reader, deep, sizeof deep));
    cr_assert_str_eq(reader.fault, "it is nested too deeply");
}

Test(reader, tells_a_wrong_type_from_a_value_that_is_not_allowed)
{
    cr_assert(OPENS("\x92\x03\x81\xa4rate\x07"));
    view_decode(&reader);
    cr_assert_eq(reader.status, WIRE_INVALID);
    cr_assert(OPENS("\x92\x03\x81\xa4rate\xa1x"));
    view_decode(&reader);
    cr_assert_eq(reader.status, WIRE_MALFORMED);
    cr_assert_str_eq(reader.fault, "rate must be a number");
}

Test(reader, takes_a_whole_float_for_an_integer_and_an_empty_array_for_a_map)
{
    cr_assert(OPENS("\x92\x03\x81\xa4rate\xca\x41\xf0\x00\x00"));
    cr_assert_eq(view_decode(&reader).snapshots_per_second, 30);
    cr_assert(OPENS("\x92\x03\x90"));
    cr_assert(view_decode(&reader).snapshots_per_second == 15 && reader_is_good(&reader));
}

Test(reader, text_loses_its_control_characters_and_nothing_else)
{
    char text[] = "小明🎉\x1b[2J\n\xc2\x9b\xff <b>";
    salient_text_clean(text);
    cr_assert_str_eq(text, "小明🎉?[2J??? <b>");
    char cut[6];
    text_copy(cut, sizeof cut, "小明", strlen("小明"));
    cr_assert_str_eq(cut, "小");
}
