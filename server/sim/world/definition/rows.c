/* Finding and adding types and weapons, and what each inherits. */
#include "sim/maths.h"
#include "sim/params.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define WORD_SIZE 4

static_assert(sizeof(TypeDef) <= (size_t)64 * WORD_SIZE &&
                  sizeof(WeaponDef) <= (size_t)64 * WORD_SIZE,
              "Row.given has a bit for each word");
static_assert(sizeof(WeaponList) == (size_t)2 * WORD_SIZE, "a list of weapons is two words");

int rules_find_type(const Rules *rules, const char *name)
{
    for (int type = 0; type < rules->type_count; type++)
        if (strcasecmp(rules->types[type].row.name, name) == 0)
            return type;
    return NO_TYPE;
}

int rules_find_weapon(const Rules *rules, const char *name)
{
    for (int weapon = NO_WEAPON + 1; weapon < rules->weapon_count; weapon++)
        if (strcasecmp(rules->weapons[weapon].row.name, name) == 0)
            return weapon;
    return NO_WEAPON;
}

int rules_built_in_ancestor(const Rules *rules, int type)
{
    int ancestor = 0;
    while (ancestor < BUILT_IN_TYPES - 1 && rules->types[ancestor].kind != rules->types[type].kind)
        ancestor++;
    return ancestor;
}

bool rules_is_row_name(const char *name)
{
    size_t length = strnlen(name, ROW_NAME_SIZE);
    return length < ROW_NAME_SIZE && name[0] >= 'a' && name[0] <= 'z' &&
           strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_") == length;
}

static Row row_named(const char *name, int parent)
{
    Row row = {.parent = parent};
    snprintf(row.name, sizeof row.name, "%s", name);
    return row;
}

int rules_extend_type(Rules *rules, const char *name, int parent)
{
    if (rules->type_count == MAX_TYPES)
        return NO_TYPE;
    rules->types[rules->type_count] = rules->types[parent];
    rules->types[rules->type_count].row = row_named(name, parent);
    return rules->type_count++;
}

static int append_weapon(Rules *rules, WeaponDef weapon, Row row)
{
    if (rules->weapon_count == MAX_WEAPONS)
        return NO_WEAPON;
    weapon.row = row;
    rules->weapons[rules->weapon_count] = weapon;
    return rules->weapon_count++;
}

int rules_extend_weapon(Rules *rules, const char *name, int parent)
{
    return append_weapon(rules, rules->weapons[parent], row_named(name, parent));
}

int rules_add_weapon(Rules *rules, const char *name, Delivery delivery)
{
    WeaponDef weapon = DELIVERIES[delivery].defaults;
    weapon.delivery = delivery;
    return append_weapon(rules, weapon, row_named(name, NO_PARENT));
}

/* NULL when `member` is in neither table. */
static const Row *row_of(const Rules *rules, const void *member)
{
    uintptr_t in_types = (uintptr_t)member - (uintptr_t)rules->types;
    uintptr_t in_weapons = (uintptr_t)member - (uintptr_t)rules->weapons;
    if (in_types < sizeof rules->types)
        return &rules->types[in_types / sizeof(TypeDef)].row;
    return in_weapons < sizeof rules->weapons ? &rules->weapons[in_weapons / sizeof(WeaponDef)].row
                                              : NULL;
}

static uint64_t bit_of(const Row *row, const void *member)
{
    return (uint64_t)1 << ((const char *)member - (const char *)row) / WORD_SIZE;
}

bool rules_is_given(const Rules *rules, const void *member)
{
    const Row *row = row_of(rules, member);
    return !row || row->parent == NO_PARENT || row->given & bit_of(row, member);
}

void rules_mark_given(Rules *rules, const void *member, ParamType type)
{
    Row *row = (Row *)row_of(rules, member);
    if (row)
        row->given |= bit_of(row, member) * (type == PARAM_WEAPONS ? 3 : 1);
}

static void inherit_words(Row *row, const Row *parent, size_t first, size_t end)
{
    for (size_t at = first; at < end; at += WORD_SIZE)
        if (!(row->given >> at / WORD_SIZE & 1))
            memcpy((char *)row + at, (const char *)parent + at, WORD_SIZE);
}

void rules_inherit(Rules *rules)
{
    for (int i = 0; i < rules->weapon_count; i++) {
        Row *row = &rules->weapons[i].row;
        if (row->parent != NO_PARENT)
            inherit_words(row, &rules->weapons[row->parent].row, offsetof(WeaponDef, range_m),
                          sizeof(WeaponDef));
    }
    for (TypeDef *type = rules->types; type < rules->types + rules->type_count; type++) {
        if (type->row.parent == NO_PARENT)
            continue;
        inherit_words(&type->row, &rules->types[type->row.parent].row, offsetof(TypeDef, hp),
                      sizeof(TypeDef));
        /* Whoever lists a launcher for a type means all of that type to have it. */
        if (rules_is_given(rules, &type->weapons) && !rules_is_given(rules, &type->launcher_share))
            type->launcher_share = 1.0f;
    }
}

int rules_soldiers_of_type(const Rules *rules, Camp camp, int type)
{
    const CampDef *def = &rules->camps[camp];
    if (type != TYPE_SOLDIER)
        return type >= BUILT_IN_TYPES && type < rules->type_count ? def->of_type[type] : 0;
    int plain = def->soldiers;
    for (int other = BUILT_IN_TYPES; other < rules->type_count; other++)
        plain -= def->of_type[other];
    return plain;
}

float type_top_speed_mps(const TypeDef *type)
{
    float speed_mps = type->speed_mps;
    if (type->kind == KIND_GUARD)
        speed_mps = float_max(float_max(type->chase_speed_mps, type->return_speed_mps),
                              type->patrol_speed_mps);
    return type_flies(type) ? speed_mps : speed_mps + MAX_PUSH_MPS;
}
