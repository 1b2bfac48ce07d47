#include "pen.h"

#include <stdarg.h>
#include <string.h>
#include <wchar.h>

#define WRAP_INDENT 2

static const Glyph ELLIPSIS = {"…", "~"};

typedef struct Character {
    char text[sizeof(Cell){0}.text];
    int columns;
} Character;

/* Reads one code point, and gives its columns, or −1 for one that must not reach a terminal. */
static int measure_code_point(const char *text, size_t *size)
{
    wchar_t code = 0;
    *size = mbrtowc(&code, text, strnlen(text, 4), &(mbstate_t){0});
    if (*size == 0 || *size > 4) {
        *size = 1;
        return -1;
    }
    /* An emoji may be newer than the C library's tables. */
    bool is_emoji = code >= 0x1F300 && code <= 0x1FAFF;
    int columns = wcwidth(code);
    return columns < 0 && is_emoji ? 2 : columns;
}

/* Takes a character from the front of the text, with the accents and joiners that follow it. */
static Character take_character(const char **text)
{
    Character character = {"?", 1};
    size_t size = 0;
    int columns = measure_code_point(*text, &size);
    if (columns > 0) {
        memcpy(character.text, *text, size);
        character.columns = columns;
    }
    for (*text += size; **text && measure_code_point(*text, &size) == 0; *text += size) {
        size_t used = strlen(character.text);
        if (used + size < sizeof character.text)
            memcpy(character.text + used, *text, size);
    }
    return character;
}

static int columns_until(const char *text, char stop)
{
    int columns = 0;
    while (*text && *text != stop)
        columns += take_character(&text).columns;
    return columns;
}

int text_columns(const char *text)
{
    return columns_until(text, '\0');
}

Pen pen_make(Canvas *canvas, Rect box, Colour paper)
{
    return (Pen){.canvas = canvas, .box = box, .paper = paper};
}

static void wrap(Pen *pen)
{
    pen->row++;
    pen->column = WRAP_INDENT;
}

static void put(const Pen *pen, int column, Colour ink, const char *text, int columns)
{
    if (pen->row < pen->box.height && column >= 0 && column + columns <= pen->box.width)
        canvas_put(pen->canvas, pen->box.x + column, pen->box.y + pen->row, text, columns,
                   (Style){ink, pen->paper, pen->bold});
}

/* Of a word that would follow a space. One that no row can hold is split instead. */
static bool word_needs_new_row(const Pen *pen, const char *word)
{
    int columns = columns_until(word, ' ');
    return pen->column + 1 + columns > pen->box.width && WRAP_INDENT + columns <= pen->box.width;
}

void pen_write(Pen *pen, Colour ink, const char *text)
{
    while (*text) {
        Character character = take_character(&text);
        bool fits = pen->column + character.columns <= pen->box.width;
        if (pen->wraps && character.text[0] == ' ' && (!fits || word_needs_new_row(pen, text))) {
            wrap(pen);
            continue;
        }
        if (!fits && pen->wraps)
            wrap(pen);
        else if (!fits)
            put(pen, pen->box.width - 1, ink, canvas_glyph(pen->canvas, ELLIPSIS), 1);
        put(pen, pen->column, ink, character.text, character.columns);
        pen->column += character.columns;
    }
}

void pen_print(Pen *pen, Colour ink, const char *format, ...)
{
    char text[2 * SALIENT_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    pen_write(pen, ink, text);
}

void pen_repeat(Pen *pen, Colour ink, Glyph glyph, int count)
{
    for (int i = 0; i < count; i++)
        pen_write(pen, ink, canvas_glyph(pen->canvas, glyph));
}

void pen_new_line(Pen *pen)
{
    pen->row++;
    pen->column = 0;
}

int pen_rows_left(const Pen *pen)
{
    return pen->box.height - pen->row;
}
