#include "type_glyphs.h"

#include "process.h"
#include "symbols.h"

#include <string.h>

#define LETTERS 26

/* The letters that symbols.c has a use for, in either case. */
#define TAKEN_IN_UNICODE "T"
#define TAKEN_IN_ASCII "ADGHOPSTVX"

/* For when A to Z have run out. Each has two bytes, and none looks like a Latin letter. */
static const char SPARE_LETTERS[2][80] = {"ΓΔΘΛΞΠΣΦΨΩБДЖЗИЦЧШЭЮЯÆÇÐÑØÞÄËÏÖÜÅ",
                                          "γδθλξπσφψωбджзицчшэюяæçðñøþäëïöüå"};

/* By whether they block sight. */
static const Glyph CRATES[2][3] = {{{"▂", "_"}, {"▭", "\""}, {"▫", "'"}},
                                   {{"▦", "$"}, {"▩", "@"}, {"▣", "0"}}};

typedef struct Supply {
    bool unicode;
    bool taken[LETTERS];
    size_t spare_bytes_used;
    int crates_used[2];
} Supply;

static bool take_letter(Supply *supply, const char *candidates, TypeGlyph *glyph)
{
    for (; *candidates; candidates++) {
        int letter = *candidates - (*candidates >= 'a' ? 'a' : 'A');
        if (letter < 0 || letter >= LETTERS || supply->taken[letter])
            continue;
        supply->taken[letter] = true;
        glyph->text[SALIENT_RED][0] = (char)('A' + letter);
        glyph->text[SALIENT_BLUE][0] = (char)('a' + letter);
        return true;
    }
    return false;
}

static void take_any_letter(Supply *supply, TypeGlyph *glyph)
{
    if (take_letter(supply, "ABCDEFGHIJKLMNOPQRSTUVWXYZ", glyph) || !supply->unicode ||
        !SPARE_LETTERS[SALIENT_RED][supply->spare_bytes_used])
        return;
    for (int camp = SALIENT_RED; camp <= SALIENT_BLUE; camp++)
        memcpy(glyph->text[camp], SPARE_LETTERS[camp] + supply->spare_bytes_used, 2);
    supply->spare_bytes_used += 2;
}

static void take_crate(Supply *supply, bool blocks_sight, TypeGlyph *glyph)
{
    Glyph crate = CRATES[blocks_sight][supply->crates_used[blocks_sight]++ % COUNT_OF(CRATES[0])];
    for (int camp = SALIENT_RED; camp <= SALIENT_BLUE; camp++)
        snprintf(glyph->text[camp], sizeof glyph->text[camp], "%s",
                 supply->unicode ? crate.unicode : crate.ascii);
}

/* The first row of each kind is the built-in one, but a crate that is made low counts as added. */
static bool is_added(const SalientScene *scene, int type)
{
    const SalientType *row = salient_scene_type(scene, type);
    if (row->kind == SALIENT_CRATE && !row->blocks_sight)
        return true;
    for (int earlier = 0; earlier < type; earlier++)
        if (salient_scene_type(scene, earlier)->kind == row->kind)
            return true;
    return false;
}

static bool lacks_letter(const TypeGlyph *glyph)
{
    return glyph->is_added && !glyph->text[SALIENT_RED][0];
}

void type_glyphs_assign(TypeGlyphs *glyphs, const SalientScene *scene, bool unicode)
{
    int count = salient_scene_match(scene)->type_count;
    *glyphs = (TypeGlyphs){.count = count < MAX_TYPES ? count : MAX_TYPES};
    Supply supply = {.unicode = unicode};
    for (const char *letter = unicode ? TAKEN_IN_UNICODE : TAKEN_IN_ASCII; *letter; letter++)
        supply.taken[*letter - 'A'] = true;

    /* Initials go first, so that none is lost to the middle of another name. */
    for (int i = 0; i < glyphs->count; i++) {
        const SalientType *type = salient_scene_type(scene, i);
        TypeGlyph *glyph = &glyphs->of[i];
        glyph->is_added = is_added(scene, i);
        glyphs->added_count += glyph->is_added;
        if (type->kind == SALIENT_CRATE && glyph->is_added)
            take_crate(&supply, type->blocks_sight, glyph);
        else if (glyph->is_added)
            take_letter(&supply, (char[]){type->name[0], '\0'}, glyph);
    }
    for (int i = 0; i < glyphs->count; i++)
        if (lacks_letter(&glyphs->of[i]) &&
            !take_letter(&supply, salient_scene_type(scene, i)->name, &glyphs->of[i]))
            take_any_letter(&supply, &glyphs->of[i]);
}

Glyph type_glyph(const TypeGlyphs *glyphs, int type, SalientKind kind, SalientCamp camp,
                 float heading)
{
    const char *text =
        type >= 0 && type < glyphs->count ? glyphs->of[type].text[camp == SALIENT_BLUE] : "";
    return *text ? (Glyph){text, text} : unit_glyph(kind, camp, heading);
}
