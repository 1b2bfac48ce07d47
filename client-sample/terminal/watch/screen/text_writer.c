#include "text_writer.h"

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

TextWriter writer_make(Canvas *canvas, Rect box, Colour background)
{
    return (TextWriter){.canvas = canvas, .box = box, .background = background};
}

static void wrap(TextWriter *writer)
{
    writer->row++;
    writer->column = WRAP_INDENT;
}

static void put(const TextWriter *writer, int column, Colour foreground, const char *text,
                int columns)
{
    if (writer->row < writer->box.height && column >= 0 && column + columns <= writer->box.width)
        canvas_put(writer->canvas, writer->box.x + column, writer->box.y + writer->row, text,
                   columns, (Style){foreground, writer->background, writer->bold});
}

/* The columns of a word that would follow a space. A word that no row can hold is split instead. */
static bool word_needs_new_row(const TextWriter *writer, const char *word)
{
    int columns = columns_until(word, ' ');
    return writer->column + 1 + columns > writer->box.width &&
           WRAP_INDENT + columns <= writer->box.width;
}

void writer_write(TextWriter *writer, Colour foreground, const char *text)
{
    while (*text) {
        Character character = take_character(&text);
        bool fits = writer->column + character.columns <= writer->box.width;
        if (writer->wraps && character.text[0] == ' ' &&
            (!fits || word_needs_new_row(writer, text))) {
            wrap(writer);
            continue;
        }
        if (!fits && writer->wraps)
            wrap(writer);
        else if (!fits)
            put(writer, writer->box.width - 1, foreground, canvas_glyph(writer->canvas, ELLIPSIS),
                1);
        put(writer, writer->column, foreground, character.text, character.columns);
        writer->column += character.columns;
    }
}

void writer_print(TextWriter *writer, Colour foreground, const char *format, ...)
{
    char text[2 * SALIENT_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    writer_write(writer, foreground, text);
}

void writer_repeat(TextWriter *writer, Colour foreground, Glyph glyph, int count)
{
    for (int i = 0; i < count; i++)
        writer_write(writer, foreground, canvas_glyph(writer->canvas, glyph));
}

void writer_new_line(TextWriter *writer)
{
    writer->row++;
    writer->column = 0;
}

int writer_rows_left(const TextWriter *writer)
{
    return writer->box.height - writer->row;
}
