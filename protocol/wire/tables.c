#include "tables.h"

#include "names.h"

#include <strings.h>

/* For a kind or a delivery of a later version: a value that no enumeration of this one has. */
#define UNKNOWN_NAME 255

bool tables_allocate(Tables *tables, int type_count, int weapon_count)
{
    *tables = (Tables){
        .types = calloc((size_t)type_count + 1, sizeof *tables->types),
        .weapons = calloc((size_t)weapon_count + 1, sizeof *tables->weapons),
        .metas = calloc((size_t)type_count + (size_t)weapon_count + 1, sizeof *tables->metas),
    };
    if (!tables->types || !tables->weapons || !tables->metas)
        return false;
    tables->type_count = type_count;
    tables->weapon_count = weapon_count;
    return true;
}

void tables_free(Tables *tables)
{
    for (int i = 0; i < tables->type_count + tables->weapon_count; i++)
        writer_free(&tables->metas[i]);
    free(tables->types);
    free(tables->weapons);
    free(tables->metas);
    *tables = (Tables){0};
}

static bool keep_meta(Writer *kept, const void *meta, size_t size, const void **row_meta,
                      size_t *row_size)
{
    write_raw(kept, meta, size);
    *row_meta = kept->bytes;
    *row_size = kept->size;
    return !kept->failed;
}

bool tables_set_type_meta(Tables *tables, int type, const void *meta, size_t size)
{
    SalientType *row = &tables->types[type];
    return keep_meta(&tables->metas[type], meta, size, &row->meta, &row->meta_size);
}

bool tables_set_weapon_meta(Tables *tables, int weapon, const void *meta, size_t size)
{
    SalientWeaponType *row = &tables->weapons[weapon];
    return keep_meta(&tables->metas[tables->type_count + weapon], meta, size, &row->meta,
                     &row->meta_size);
}

static void write_meta(Writer *writer, const void *meta, size_t size)
{
    write_text(writer, "meta");
    if (meta)
        write_raw(writer, meta, size);
    else
        write_nil(writer);
}

static void write_type(Writer *writer, const SalientType *type)
{
    write_map(writer, 12);
    write_key_text(writer, "name", type->name);
    write_key_text(writer, "kind", salient_kind_name(type->kind));
    write_key_int(writer, "hp", type->hp);
    write_key_float(writer, "radius_m", type->radius_m);
    write_key_float(writer, "speed_mps", type->speed_mps);
    write_key_float(writer, "turn_dps", type->turn_dps);
    write_key_int(writer, "seats", type->seats);
    write_key_bool(writer, "hovers", type->hovers);
    write_key_bool(writer, "blocks_sight", type->blocks_sight);
    write_key_array(writer, "weapons", type->weapon_count);
    for (int i = 0; i < type->weapon_count; i++)
        write_int(writer, type->weapons[i]);
    write_key_array(writer, "soldiers", 2);
    write_int(writer, type->soldiers[SALIENT_RED]);
    write_int(writer, type->soldiers[SALIENT_BLUE]);
    write_meta(writer, type->meta, type->meta_size);
}

static void write_weapon(Writer *writer, const SalientWeaponType *weapon)
{
    write_map(writer, 9);
    write_key_text(writer, "name", weapon->name);
    write_key_text(writer, "delivery", salient_delivery_name(weapon->delivery));
    write_key_text(writer, "item", salient_item_name(weapon->item));
    write_key_float(writer, "range_m", weapon->range_m);
    write_key_float(writer, "interval_s", weapon->interval_s);
    write_key_int(writer, "carried", weapon->carried);
    write_key_float(writer, "splash_m", weapon->splash_m);
    write_key_float(writer, "smoke_m", weapon->smoke_m);
    write_meta(writer, weapon->meta, weapon->meta_size);
}

void tables_encode(Writer *writer, const Tables *tables)
{
    write_key_array(writer, "types", tables->type_count);
    for (int i = 0; i < tables->type_count; i++)
        write_type(writer, &tables->types[i]);
    write_key_array(writer, "weapons", tables->weapon_count);
    for (int i = 0; i < tables->weapon_count; i++)
        write_weapon(writer, &tables->weapons[i]);
}

static SalientType read_type(Reader *reader, const Value *row, int weapon_count)
{
    SalientType type = {0};
    read_text_cut(reader, KEY(row, "name"), type.name, sizeof type.name);
    type.kind = (SalientKind)read_name(reader, KEY(row, "kind"), WIRE_KINDS, UNKNOWN_NAME, false);
    type.hp = (int)read_int(reader, KEY(row, "hp"), 0, INT32_MAX, 0);
    type.radius_m = read_float(reader, KEY(row, "radius_m"));
    type.speed_mps = read_float(reader, KEY(row, "speed_mps"));
    type.turn_dps = read_float(reader, KEY(row, "turn_dps"));
    type.seats = (int)read_int(reader, KEY(row, "seats"), 0, INT32_MAX, 0);
    type.hovers = read_bool(reader, KEY(row, "hovers"));
    type.blocks_sight = read_bool(reader, KEY(row, "blocks_sight"));
    const Value *weapons = value_key(row, "weapons");
    for (;
         type.weapon_count < SALIENT_MAX_CARRIED_WEAPONS && value_item(weapons, type.weapon_count);
         type.weapon_count++)
        type.weapons[type.weapon_count] = (int)read_int(
            reader, value_item(weapons, type.weapon_count), "a weapon", 0, weapon_count - 1, 0);
    for (int camp = SALIENT_RED; camp <= SALIENT_BLUE; camp++)
        type.soldiers[camp] = (int)read_int(reader, value_item(value_key(row, "soldiers"), camp),
                                            "soldiers", 0, INT32_MAX, 0);
    return type;
}

static SalientWeaponType read_weapon(Reader *reader, const Value *row)
{
    SalientWeaponType weapon = {0};
    read_text_cut(reader, KEY(row, "name"), weapon.name, sizeof weapon.name);
    weapon.delivery = (SalientDelivery)read_name(reader, KEY(row, "delivery"), WIRE_DELIVERIES,
                                                 UNKNOWN_NAME, false);
    weapon.item =
        (SalientItem)read_name(reader, KEY(row, "item"), WIRE_ITEMS, SALIENT_NO_ITEM, false);
    weapon.range_m = read_float(reader, KEY(row, "range_m"));
    weapon.interval_s = read_float(reader, KEY(row, "interval_s"));
    weapon.carried = (int)read_int(reader, KEY(row, "carried"), 0, INT32_MAX, 0);
    weapon.splash_m = read_float(reader, KEY(row, "splash_m"));
    weapon.smoke_m = read_float(reader, KEY(row, "smoke_m"));
    return weapon;
}

static const Writer *pack_meta(Writer *packed, const Value *row)
{
    writer_clear(packed);
    if (value_key(row, "meta"))
        write_value(packed, value_key(row, "meta"));
    return packed;
}

void tables_decode(Reader *reader, const Value *map, Tables *tables)
{
    int type_count = read_count(reader, KEY(map, "types"), TABLE_MAX_ROWS);
    int weapon_count = read_count(reader, KEY(map, "weapons"), TABLE_MAX_ROWS);
    bool has_memory = tables_allocate(tables, type_count, weapon_count);
    Writer meta = {0};
    for (int i = 0; i < tables->type_count && has_memory; i++) {
        const Value *row = value_item(value_key(map, "types"), i);
        tables->types[i] = read_type(reader, row, weapon_count);
        has_memory = !pack_meta(&meta, row)->failed &&
                     tables_set_type_meta(tables, i, meta.bytes, meta.size);
    }
    for (int i = 0; i < tables->weapon_count && has_memory; i++) {
        const Value *row = value_item(value_key(map, "weapons"), i);
        tables->weapons[i] = read_weapon(reader, row);
        has_memory = !pack_meta(&meta, row)->failed &&
                     tables_set_weapon_meta(tables, i, meta.bytes, meta.size);
    }
    writer_free(&meta);
    if (!has_memory)
        reader_refuse(reader, "there is no memory for the match");
}

int tables_find_type(const Tables *tables, const char *name)
{
    for (int i = 0; i < tables->type_count; i++)
        if (strcasecmp(tables->types[i].name, name) == 0)
            return i;
    return -1;
}
