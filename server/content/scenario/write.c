#include "content/scenario.h"

#include "base/spelling.h"
#include "content/settings.h"
#include "maps/ascii_map.h"

#include <string.h>

#define COMMENT_COLUMN 30

static void write_quoted(const char *text, FILE *file)
{
    fputc('"', file);
    for (; *text; text++) {
        if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\')
            fprintf(file, "\\x%02x", (unsigned)*text);
        else
            fputc(*text, file);
    }
    fputc('"', file);
}

/* Opens the groups that this key does not share with the one before. Returns its last part. */
static const char *write_groups(const char *key, const char *previous, int *indent, FILE *file)
{
    const char *part = key;
    *indent = 0;
    for (const char *dot = strchr(part, '.'); dot;
         part = dot + 1, dot = strchr(part, '.'), *indent += 2)
        if (strncmp(key, previous, (size_t)(dot - key) + 1) != 0)
            fprintf(file, "%s%*s%.*s:\n", *indent ? "" : "\n", *indent, "", (int)(dot - part),
                    part);
    return part;
}

typedef struct Wording {
    char value[32];
    char allowed[128];
} Wording;

static Wording word_setting(const Setting *setting, const Scenario *scenario)
{
    Wording wording;
    double value = setting_get(setting, scenario);
    if (setting->type == SETTING_CHOICE) {
        snprintf(wording.value, sizeof wording.value, "%s", setting->choices[(int)value]);
        spelling_list(setting->choices, wording.allowed, sizeof wording.allowed);
    } else {
        snprintf(wording.value, sizeof wording.value,
                 setting->type == SETTING_INT ? "%.0f" : "%.7g", value);
        snprintf(wording.allowed, sizeof wording.allowed, "%.10g to %.10g", setting->min,
                 setting->max);
    }
    return wording;
}

static void write_setting(const Setting *setting, const char *previous, const Scenario *scenario,
                          FILE *file)
{
    int indent = 0;
    const char *name = write_groups(setting->key, previous, &indent, file);
    Wording wording = word_setting(setting, scenario);
    int width = fprintf(file, "%*s%s: %s", indent, "", name, wording.value);
    fprintf(file, "%*s # %s (%s)\n", int_max(COMMENT_COLUMN - width, 0), "", setting->help,
            wording.allowed);
}

static void write_position(const char *before, Vec2 position, FILE *file)
{
    fprintf(file, "%s[%.7g, %.7g]", before, (double)position.x, (double)position.y);
}

static void write_post(const MatchDef *map, const PostDef *post, FILE *file)
{
    fprintf(file, "    - {camp: %s", CAMP_NAMES[post->camp]);
    if (post->kind == KIND_GUARD) {
        for (int i = 0; i < post->waypoint_count; i++)
            write_position(i == 0 ? ", route: [" : ", ", map->waypoints[post->first_waypoint + i],
                           file);
        fputc(']', file);
    } else if (post->kind == KIND_DRONE) {
        write_position(", from: ", post->area.min, file);
        write_position(", to: ", post->area.max, file);
    } else {
        fprintf(file, ", kind: %s, heading_deg: %.5g",
                post->kind == KIND_TANK ? "tank" : "aircraft",
                (double)degrees_from_radians(post->heading));
        write_position(", at: ", post->position, file);
    }
    fputs("}\n", file);
}

static void write_posts(const MatchDef *map, const char *key, Kind first, Kind last, FILE *file)
{
    int written = 0;
    for (const PostDef *post = map->posts; post && post < map->posts + map->post_count; post++) {
        if (post->kind < first || post->kind > last)
            continue;
        if (written++ == 0)
            fprintf(file, "  %s:\n", key);
        write_post(map, post, file);
    }
}

static void write_placements(const MatchDef *map, FILE *file)
{
    for (int i = 0; i < map->base_count; i++) {
        fprintf(file, "%s    - {camp: %s", i == 0 ? "  bases:\n" : "",
                CAMP_NAMES[map->bases[i].camp]);
        write_position(", at: ", map->bases[i].position, file);
        fputs("}\n", file);
    }
    for (int i = 0; i < map->point_count; i++) {
        const PointDef *point = &map->points[i];
        fprintf(file, "%s    - {name: ", i == 0 ? "  points:\n" : "");
        write_quoted(point->name, file);
        write_position(", at: ", point->position, file);
        if (point->radius_m > 0.0f)
            fprintf(file, ", radius_m: %.7g", (double)point->radius_m);
        fprintf(file, ", owner: %s}\n", CAMP_NAMES[point->owner]);
    }
    write_posts(map, "vehicles", KIND_TANK, KIND_AIRCRAFT, file);
    write_posts(map, "guards", KIND_GUARD, KIND_GUARD, file);
    write_posts(map, "drones", KIND_DRONE, KIND_DRONE, file);
}

void scenario_write(const Scenario *scenario, FILE *file)
{
    bool is_town = !scenario->map.terrain.cells;
    fputs("# A Salient scenario. Keep only what you change: the rest comes from the one that it "
          "extends.\n",
          file);
    fprintf(file, "extends: %s\nname: ",
            spelling_find(scenario->name, SCENARIO_NAMES) >= 0 ? scenario->name
                                                               : SCENARIO_NAMES[0]);
    write_quoted(scenario->name, file);
    fputs("\ndescription: ", file);
    write_quoted(scenario->description, file);
    fputc('\n', file);

    /* The map's settings are the last, so its terrain and lists can follow them. */
    for (int i = 0; i < SETTING_COUNT; i++)
        if (is_town || !strstr(SETTINGS[i].key, "map.town."))
            write_setting(&SETTINGS[i], i ? SETTINGS[i - 1].key : "", scenario, file);
    write_placements(&scenario->map, file);
    if (!is_town) {
        fputs("  # . is open, # a wall, ~ water and x a crate. Positions are metres from the top "
              "left.\n  rows: |\n",
              file);
        ascii_map_write(&scenario->map.terrain, "    ", file);
    }
}

void scenario_write_reference(const Scenario *scenario, FILE *file)
{
    for (int i = 0; i < SETTING_COUNT; i++) {
        const Setting *setting = &SETTINGS[i];
        int group_length = (int)strcspn(setting->key, ".");
        if (i == 0 || strncmp(setting->key, SETTINGS[i - 1].key, (size_t)group_length + 1) != 0)
            fprintf(
                file,
                "%s### %.*s\n\n| Key | In `%s` | Allowed | Meaning |\n| --- | --- | --- | --- |\n",
                i == 0 ? "" : "\n", group_length, setting->key, scenario->name);
        Wording wording = word_setting(setting, scenario);
        fprintf(file, "| `%s` | %s | %s%s | %s |\n", setting->key, wording.value, wording.allowed,
                setting->type == SETTING_INT ? ", whole" : "", setting->help);
    }
}
