#include "fault.h"
#include "sim/sizes.h"

#include <string.h>

typedef struct Check {
    const Rules *rules;
    DefFault *fault;
} Check;

/* Returns false. */
static bool blame(DefFault *fault, const void *member, const void *other_member, bool cell)
{
    fault->members[0] = member;
    fault->members[1] = other_member;
    fault->blames_cell = cell;
    return false;
}

static bool check_row(const Row *row, int index, int first_of_name, DefFault *fault)
{
    if (first_of_name != index)
        return refuse(fault, "two types or two weapons are called %s", row->name);
    return (row->parent >= NO_PARENT && row->parent < index) ||
           refuse(fault, "%s extends something that does not come before it", row->name);
}

static bool has_names(const Rules *rules)
{
    bool named = true;
    for (int i = 0; i < rules->type_count; i++)
        named &= rules_is_row_name(rules->types[i].row.name);
    for (int i = 0; i < rules->weapon_count; i++)
        named &= rules_is_row_name(rules->weapons[i].row.name);
    return named;
}

/* What must hold before the rows' params can be walked. */
static bool check_tables(const Rules *rules, DefFault *fault)
{
    if (rules->type_count < BUILT_IN_TYPES || rules->type_count > MAX_TYPES ||
        rules->weapon_count < BUILT_IN_WEAPONS || rules->weapon_count > MAX_WEAPONS)
        return refuse(fault, "there are too few or too many types or weapons");
    if (!has_names(rules))
        return refuse(fault, "a type or weapon has a name that is not allowed");
    for (int i = 0; i < rules->type_count; i++) {
        const TypeDef *type = &rules->types[i];
        if ((unsigned)type->kind >= KIND_COUNT ||
            (!kind_is_unit(type->kind) && type->kind != KIND_CRATE))
            return refuse(fault, "the type %s is of no kind", type->row.name);
        if (!check_row(&type->row, i, rules_find_type(rules, type->row.name), fault))
            return false;
    }
    for (int i = NO_WEAPON + 1; i < rules->weapon_count; i++) {
        const WeaponDef *weapon = &rules->weapons[i];
        if ((unsigned)weapon->delivery >= DELIVERY_COUNT)
            return refuse(fault, "the weapon %s has no delivery", weapon->row.name);
        if (!check_row(&weapon->row, i, rules_find_weapon(rules, weapon->row.name), fault))
            return false;
    }
    return true;
}

static bool is_sound_list(const Rules *rules, const WeaponList *list)
{
    if (list->count > MAX_CARRIED_WEAPONS)
        return false;
    for (int i = 0; i < list->count; i++)
        if (list->items[i] == NO_WEAPON || list->items[i] >= rules->weapon_count ||
            memchr(list->items, list->items[i], (size_t)i))
            return false;
    return true;
}

static bool is_in_range(const Rules *rules, const Param *param)
{
    if (param->type == PARAM_WEAPONS)
        return is_sound_list(rules, (const void *)((const char *)rules + param->offset));
    double value = param_get(param, rules);
    if (param->type == PARAM_FLOAT)
        return (float)value >= (float)param->min && (float)value <= (float)param->max;
    int choice_count = 0;
    while (param->choices && param->choices[choice_count])
        choice_count++;
    return value >= param->min && value <= (param->choices ? choice_count - 1 : param->max);
}

static bool check_param(void *self, const Param *param)
{
    const Check *check = self;
    return is_in_range(check->rules, param) ||
           refuse(check->fault, "%s is out of range", param->key);
}

static bool check_type(const Rules *rules, int index, float cell_m, DefFault *fault)
{
    const TypeDef *type = &rules->types[index];
    char key[PARAM_KEY_SIZE];
    snprintf(key, sizeof key, "%s%s", index < BUILT_IN_TYPES ? "" : "types.", type->row.name);
    if (type->min_speed_mps > type->speed_mps)
        return refuse(fault, "%s.min_speed_mps (%g) is more than %s.speed_mps (%g)", key,
                      (double)type->min_speed_mps, key, (double)type->speed_mps) ||
               blame(fault, &type->min_speed_mps, &type->speed_mps, false);
    if (type->min_speed_mps > 0.0f && type->min_speed_mps < MIN_FLYING_MPS)
        return refuse(fault, "%s.min_speed_mps (%g) must be at least %g, or 0 to hover", key,
                      (double)type->min_speed_mps, (double)MIN_FLYING_MPS) ||
               blame(fault, &type->min_speed_mps, NULL, false);
    if (kind_is_person(type->kind) && !(type->radius_m < 0.45001f * cell_m))
        return refuse(fault,
                      "a soldier must fit in a cell: %s.radius_m (%g) is more than 0.45 of "
                      "map.cell_m (%g)",
                      key, (double)type->radius_m, (double)cell_m) ||
               blame(fault, &type->radius_m, NULL, true);
    for (int i = 0; i < type->weapons.count && type->kind != KIND_SOLDIER; i++) {
        const WeaponDef *weapon = &rules->weapons[type->weapons.items[i]];
        if (weapon->delivery == DELIVERY_HEAL)
            return refuse(fault, "%s.weapons: only a soldier can heal, so it cannot carry %s", key,
                          weapon->row.name) ||
                   blame(fault, &type->weapons, NULL, false);
    }
    return true;
}

/* Each width needs a map of its own. */
static bool check_widths(const Rules *rules, float cell_m, DefFault *fault)
{
    uint32_t erosions = 0;
    for (const TypeDef *type = rules->types; type < rules->types + rules->type_count; type++) {
        if (type_drives(type))
            erosions |= 1u << clearance_erosion_cells(type->radius_m, cell_m);
        if (__builtin_popcount(erosions) >= MAX_SIZES)
            return refuse(fault,
                          "with %s, ground vehicles come in more than the limit of %d widths in "
                          "whole cells",
                          type->row.name, MAX_SIZES - 1) ||
                   blame(fault, &type->radius_m, NULL, true);
    }
    return true;
}

static bool check_camp(const Rules *rules, Camp camp, DefFault *fault)
{
    int left = rules->camps[camp].soldiers;
    for (int type = BUILT_IN_TYPES; type < rules->type_count; type++) {
        int count = rules->camps[camp].of_type[type];
        if (count < 0 || count > (rules->types[type].kind == KIND_SOLDIER ? left : 0))
            return refuse(fault, "%s cannot have %d soldiers of the type %s", CAMP_NAMES[camp],
                          count, rules->types[type].row.name);
        left -= count;
    }
    return true;
}

bool rules_check(const Rules *rules, float cell_m, DefFault *fault)
{
    if (!(cell_m >= TERRAIN_MIN_CELL_M && cell_m <= TERRAIN_MAX_CELL_M))
        return refuse(fault, "map.cell_m is out of range");
    if (!check_tables(rules, fault) || !rules_visit(rules, check_param, &(Check){rules, fault}))
        return false;
    if (rules->daylight.day_s + rules->daylight.night_s < 1.0f)
        return refuse(fault, "daylight.day_s and daylight.night_s must add up to at least 1") ||
               blame(fault, &rules->daylight.day_s, &rules->daylight.night_s, false);
    for (int type = 0; type < rules->type_count; type++)
        if (!check_type(rules, type, cell_m, fault))
            return false;
    return check_widths(rules, cell_m, fault) && check_camp(rules, CAMP_RED, fault) &&
           check_camp(rules, CAMP_BLUE, fault);
}
