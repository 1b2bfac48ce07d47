#include "scenario_map.h"

#include "ascii_map.h"
#include "content/map_file.h"
#include "content/numbers.h"
#include "content/settings.h"
#include "content/spelling.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define MAX_COORDINATE_M 40000.0
#define MAX_LIST_LENGTH 20000

typedef enum MapKey {
    MAP_ROWS,
    MAP_FILE,
    MAP_BASES,
    MAP_POINTS,
    MAP_VEHICLES,
    MAP_GUARDS,
    MAP_DRONES
} MapKey;

const char *const SCENARIO_MAP_KEYS[] = {"map.rows",     "map.file",   "map.bases",  "map.points",
                                         "map.vehicles", "map.guards", "map.drones", NULL};

static const char *const FIGHTING_CAMPS[] = {"red", "blue", NULL};
static const char *const VEHICLE_KINDS[] = {"tank", "aircraft", NULL};

/* One item of a list. After the first problem the readers below do nothing. */
typedef struct Entry {
    const YamlTree *tree;
    const char *list;
    const YamlNode *node;
    Problem *problem;
    bool failed;
} Entry;

static void check(Entry *entry, const YamlNode *node, const char *field, bool passed)
{
    if (passed)
        return;
    char key[96];
    snprintf(key, sizeof key, "%s%s%s", entry->list, *field ? "." : "", field);
    entry->failed = !yaml_blame(entry->tree, node, key, entry->problem);
}

static void allow_fields(Entry *entry, const char *const *fields)
{
    check(entry, entry->node, "", yaml_expect(entry->node, YAML_MAP, entry->problem));
    for (int i = 0, index = 0; !entry->failed && i < entry->node->item_count; i += 2)
        check(entry, entry->node->items[i], "",
              choice_read(entry->node->items[i]->text, fields, &index, entry->problem));
}

static const YamlNode *field_of(Entry *entry, const char *field, YamlKind kind, bool required)
{
    const YamlNode *node = entry->failed ? NULL : yaml_map_find(entry->node, field);
    if (node)
        check(entry, node, field, yaml_expect(node, kind, entry->problem));
    else if (required && !entry->failed)
        check(entry, entry->node, "", problem_set(entry->problem, "this item needs \"%s\"", field));
    return entry->failed ? NULL : node;
}

static float number_of(Entry *entry, const YamlNode *node, const char *field, double min,
                       double max)
{
    double value = 0;
    if (node && !entry->failed)
        check(entry, node, field,
              yaml_expect(node, YAML_TEXT, entry->problem) &&
                  number_read(node->text, min, max, false, &value, entry->problem));
    return (float)value;
}

/* A negative `otherwise` makes the field required. */
static int choice_of(Entry *entry, const char *field, const char *const *names, int otherwise)
{
    const YamlNode *node = field_of(entry, field, YAML_TEXT, otherwise < 0);
    if (node)
        check(entry, node, field, choice_read(node->text, names, &otherwise, entry->problem));
    return otherwise;
}

static Vec2 position_of(Entry *entry, const YamlNode *node, const char *field)
{
    if (node && !entry->failed)
        check(entry, node, field,
              (node->kind == YAML_LIST && node->item_count == 2) ||
                  problem_set(entry->problem,
                              "a position is two numbers of metres, as in [12, 40.5]"));
    if (!node || entry->failed)
        return (Vec2){0};
    float x = number_of(entry, node->items[0], field, 0, MAX_COORDINATE_M);
    return (Vec2){x, number_of(entry, node->items[1], field, 0, MAX_COORDINATE_M)};
}

static Vec2 position_field(Entry *entry, const char *field)
{
    return position_of(entry, field_of(entry, field, YAML_LIST, true), field);
}

static bool read_base(Entry *entry, MatchDef *map)
{
    allow_fields(entry, (const char *const[]){"camp", "at", NULL});
    BaseDef base = {.camp = (Camp)choice_of(entry, "camp", FIGHTING_CAMPS, -1)};
    base.position = position_field(entry, "at");
    return entry->failed || match_def_add_base(map, base);
}

static bool read_point(Entry *entry, MatchDef *map)
{
    allow_fields(entry, (const char *const[]){"name", "at", "radius_m", "owner", NULL});
    PointDef point = {.position = position_field(entry, "at")};
    point.radius_m =
        number_of(entry, field_of(entry, "radius_m", YAML_TEXT, false), "radius_m", 1, 100);
    point.owner = (Camp)choice_of(entry, "owner", CAMP_NAMES, CAMP_NONE);
    const YamlNode *name = field_of(entry, "name", YAML_TEXT, false);
    if (name) {
        check(entry, name, "name",
              strlen(name->text) < POINT_NAME_SIZE ||
                  problem_set(entry->problem, "a name can have at most %d bytes",
                              POINT_NAME_SIZE - 1));
        snprintf(point.name, sizeof point.name, "%s", name->text);
    }
    return entry->failed || match_def_add_point(map, point);
}

static bool read_vehicle(Entry *entry, MatchDef *map)
{
    allow_fields(entry, (const char *const[]){"kind", "camp", "at", "heading_deg", NULL});
    PostDef post = {.kind = choice_of(entry, "kind", VEHICLE_KINDS, -1) == 0 ? KIND_TANK
                                                                             : KIND_AIRCRAFT};
    post.camp = (Camp)choice_of(entry, "camp", FIGHTING_CAMPS, -1);
    post.position = position_field(entry, "at");
    post.heading = angle_wrap(radians_from_degrees(number_of(
        entry, field_of(entry, "heading_deg", YAML_TEXT, false), "heading_deg", -360, 360)));
    return entry->failed || match_def_add_post(map, post);
}

static bool read_guard(Entry *entry, MatchDef *map)
{
    allow_fields(entry, (const char *const[]){"camp", "route", NULL});
    Camp camp = (Camp)choice_of(entry, "camp", FIGHTING_CAMPS, -1);
    const YamlNode *list = field_of(entry, "route", YAML_LIST, true);
    if (list)
        check(entry, list, "route",
              list->item_count > 0 ||
                  problem_set(entry->problem, "a route needs at least one waypoint"));
    if (!list || entry->failed)
        return true;
    Vec2 *route = calloc((size_t)list->item_count, sizeof *route);
    for (int i = 0; route && i < list->item_count; i++)
        route[i] = position_of(entry, list->items[i], "route");
    bool stored =
        route && (entry->failed || match_def_add_guard(map, camp, route, list->item_count));
    free(route);
    return stored;
}

static bool read_drone(Entry *entry, MatchDef *map)
{
    allow_fields(entry, (const char *const[]){"camp", "from", "to", NULL});
    PostDef post = {.kind = KIND_DRONE, .camp = (Camp)choice_of(entry, "camp", FIGHTING_CAMPS, -1)};
    Vec2 from = position_field(entry, "from");
    Vec2 to = position_field(entry, "to");
    post.area = (Rect){{float_min(from.x, to.x), float_min(from.y, to.y)},
                       {float_max(from.x, to.x), float_max(from.y, to.y)}};
    post.position = vec2_lerp(from, to, 0.5f);
    return entry->failed || match_def_add_post(map, post);
}

static void forget_list(MatchDef *map, MapKey list)
{
    map->base_count = list == MAP_BASES ? 0 : map->base_count;
    map->point_count = list == MAP_POINTS ? 0 : map->point_count;
    int kept = 0;
    for (int i = 0; i < map->post_count; i++) {
        Kind kind = map->posts[i].kind;
        bool listed = (list == MAP_VEHICLES && kind_is_vehicle(kind)) ||
                      (list == MAP_GUARDS && kind == KIND_GUARD) ||
                      (list == MAP_DRONES && kind == KIND_DRONE);
        if (!listed)
            map->posts[kept++] = map->posts[i];
    }
    map->post_count = kept;
}

static bool read_list(Scenario *scenario, const YamlTree *tree, MapKey key, const YamlNode *list,
                      Problem *problem)
{
    static bool (*const READERS[])(Entry *, MatchDef *) = {
        [MAP_BASES] = read_base,   [MAP_POINTS] = read_point, [MAP_VEHICLES] = read_vehicle,
        [MAP_GUARDS] = read_guard, [MAP_DRONES] = read_drone,
    };
    if (!yaml_expect(list, YAML_LIST, problem) ||
        (list->item_count > MAX_LIST_LENGTH &&
         !problem_set(problem, "a list can have at most %d items", MAX_LIST_LENGTH)))
        return yaml_blame(tree, list, SCENARIO_MAP_KEYS[key], problem);
    forget_list(&scenario->map, key);
    for (int i = 0; i < list->item_count; i++) {
        Entry entry = {tree, SCENARIO_MAP_KEYS[key], list->items[i], problem, false};
        if (!READERS[key](&entry, &scenario->map))
            return problem_out_of_memory(problem);
        if (entry.failed)
            return false;
    }
    return true;
}

void scenario_map_clear(Scenario *scenario)
{
    match_def_free(&scenario->map);
    snprintf(scenario->map_name, sizeof scenario->map_name, "town");
}

bool scenario_use_map(Scenario *scenario, const char *path, Problem *problem)
{
    scenario_map_clear(scenario);
    scenario_name_from_path(path, scenario->map_name);
    return map_file_read(path, &scenario->map, problem);
}

bool path_beside(const char *from, const char *path, char *resolved, size_t size)
{
    const char *slash = strrchr(from, '/');
    int folder_length = slash && path[0] != '/' ? (int)(slash - from) + 1 : 0;
    return (size_t)snprintf(resolved, size, "%.*s%s", folder_length, from, path) < size;
}

static bool read_rows(Scenario *scenario, const YamlTree *tree, const YamlNode *rows,
                      Problem *problem)
{
    int bad_line = 0;
    scenario_map_clear(scenario);
    snprintf(scenario->map_name, sizeof scenario->map_name, "%s", scenario->name);
    if (ascii_map_parse(rows->text, &scenario->map.terrain, &bad_line, problem))
        return true;
    return yaml_blame(tree, &(YamlNode){.line = rows->line + bad_line, .column = 1},
                      SCENARIO_MAP_KEYS[MAP_ROWS], problem);
}

bool scenario_map_read(Scenario *scenario, const YamlTree *tree, const char *key,
                       const YamlNode *value, Problem *problem)
{
    MapKey which = (MapKey)spelling_find(key, SCENARIO_MAP_KEYS);
    if (which != MAP_ROWS && which != MAP_FILE)
        return read_list(scenario, tree, which, value, problem);
    if (!yaml_expect(value, YAML_TEXT, problem))
        return yaml_blame(tree, value, key, problem);
    if (which == MAP_ROWS)
        return read_rows(scenario, tree, value, problem);
    char path[PATH_MAX];
    bool read = path_beside(tree->path, value->text, path, sizeof path)
                    ? scenario_use_map(scenario, path, problem)
                    : problem_set(problem, "the path is too long");
    return read || yaml_blame(tree, value, key, problem);
}

void scenario_name_from_path(const char *path, char name[SCENARIO_NAME_SIZE])
{
    const char *slash = strrchr(path, '/');
    const char *file = slash ? slash + 1 : path;
    const char *dot = strrchr(file, '.');
    size_t length = dot && dot != file ? (size_t)(dot - file) : strlen(file);
    if (length >= SCENARIO_NAME_SIZE)
        for (length = SCENARIO_NAME_SIZE - 1; length > 0 && (file[length] & 0xC0) == 0x80;)
            length--;
    snprintf(name, SCENARIO_NAME_SIZE, "%.*s", (int)length, file);
}
