/* A match's types and weapons, as its match start lists them. */
#pragma once

#include "reader.h"
#include "writer.h"

#define TABLE_MAX_ROWS 256

/* Zero is empty. */
typedef struct Tables {
    SalientType *types;
    SalientWeaponType *weapons;
    Writer *metas; /* that the rows point into: the types' and then the weapons' */
    int type_count, weapon_count;
} Tables;

/* It needs tables_free whatever is returned. */
bool tables_allocate(Tables *tables, int type_count, int weapon_count);
void tables_free(Tables *tables);

/* Give a row a copy of this msgpack. They return false when memory runs out. */
bool tables_set_type_meta(Tables *tables, int type, const void *meta, size_t size);
bool tables_set_weapon_meta(Tables *tables, int weapon, const void *meta, size_t size);

/* Two keys of a map, and their values. */
void tables_encode(Writer *writer, const Tables *tables);

/* Into empty tables, which need tables_free either way. */
void tables_decode(Reader *reader, const Value *map, Tables *tables);

/* In any letter case. −1 when there is none. */
int tables_find_type(const Tables *tables, const char *name);
