#include "state_line.h"

#include "scene_state.h"

#include <inttypes.h>
#include <math.h>

/* Without printf's %f, whose decimal point follows the locale of the program that links us. */
static void print_number(FILE *file, const char *key, float value)
{
    long long thousandths = llround((double)value * 1000.0);
    long long size = llabs(thousandths);
    fprintf(file, ",\"%s\":%s%lld", key, thousandths < 0 ? "-" : "", size / 1000);
    int digits = 3;
    long long fraction = size % 1000;
    for (; fraction != 0 && fraction % 10 == 0; digits--)
        fraction /= 10;
    if (fraction != 0)
        fprintf(file, ".%0*lld", digits, fraction);
}

void state_line_begin(FILE *file, uint32_t match, uint32_t tick, const SalientScore *score)
{
    fprintf(file, "{\"tick\":%" PRIu32 ",\"match\":%" PRIu32 ",\"tickets\":[%d,%d],\"entities\":[",
            tick, match, score->tickets[SALIENT_RED], score->tickets[SALIENT_BLUE]);
}

/* Names come from the server, and are already free of control characters. */
static void print_name(FILE *file, const char *key, const char *name)
{
    fprintf(file, ",\"%s\":\"", key);
    for (; *name; name++)
        fprintf(file, *name == '"' || *name == '\\' ? "\\%c" : "%c", *name);
    fputc('"', file);
}

static void print_equipment(FILE *file, const SalientEntity *entity, EntityNames names)
{
    if (names.type)
        print_name(file, "type", names.type);
    if (names.weapon)
        print_name(file, "weapon", names.weapon);
    if (entity->ammo != 0)
        fprintf(file, ",\"ammo\":%d", entity->ammo);
    if (entity->passengers != 0)
        fprintf(file, ",\"passengers\":%d", entity->passengers);
}

void state_line_open_entity(FILE *file, const SalientEntity *entity, EntityNames names, bool first)
{
    fprintf(file, "%s{\"id\":%" PRIu32 ",\"kind\":\"%s\",\"camp\":\"%s\"", first ? "" : ",",
            entity->id, salient_kind_name(entity->kind), salient_camp_name(entity->camp));
    print_equipment(file, entity, names);
    print_number(file, "x", entity->x);
    print_number(file, "y", entity->y);
    print_number(file, "heading", entity->heading);
    fprintf(file, ",\"hp\":%d,\"state\":\"%s\",\"shots\":%d", entity->hp,
            salient_state_name(entity->state), entity->shots);
    print_number(file, "speed", hypotf(entity->vx, entity->vy));
    print_number(file, "turn_rate", entity->turn_rate);
    fprintf(file, ",\"enemy_in_sight\":%s", entity->enemy_in_sight ? "true" : "false");
    if (entity->item != SALIENT_NO_ITEM)
        fprintf(file, ",\"item\":\"%s\"", salient_item_name(entity->item));
    if (entity->kind == SALIENT_TANK)
        print_number(file, "turret", entity->turret);
    if (entity->altitude > 0.0f)
        print_number(file, "altitude", entity->altitude);
    if (entity->team >= 0)
        fprintf(file, ",\"team\":%d", entity->team);
    if (entity->vehicle != 0)
        fprintf(file, ",\"vehicle\":%" PRIu32, entity->vehicle);
    if (entity->player != 0)
        fprintf(file, ",\"player\":%d", entity->player);
}

bool state_line_end(FILE *file)
{
    fputs("]}\n", file);
    return !ferror(file);
}

bool salient_scene_print(const SalientScene *scene, FILE *file)
{
    state_line_begin(file, scene->info->match.number, scene->tick, &scene->score);
    SalientEntity entity;
    bool first = true;
    for (int cursor = 0; salient_scene_next_entity(scene, scene->tick, &cursor, &entity);
         first = false) {
        const SalientWeaponType *weapon = salient_scene_weapon(scene, entity.weapon);
        /* A match that lists no types was recorded before there were any. */
        EntityNames names = {
            scene->info->match.type_count > 0 ? salient_scene_type_name(scene, &entity) : NULL,
            weapon ? weapon->name : NULL};
        state_line_open_entity(file, &entity, names, first);
        fputc('}', file);
    }
    return state_line_end(file);
}
