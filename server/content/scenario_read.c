/* Scenario files, built-in or not: each gives only what differs from the one that it extends. */
#include "content/scenario.h"

#include "content/settings.h"
#include "content/spelling.h"
#include "embedded_scenarios.h"
#include "scenario_map.h"
#include "scenario_meta.h"
#include "text_file.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#define MAX_EXTENDS 8
#define KEY_SIZE 128

const char *const SCENARIO_NAMES[] = {"conquest", "skirmish", "outpost", "legion", NULL};

static const char *const PLAIN_KEYS[] = {"name", "description", "extends", "meta", NULL};

/* The terrain is read before the rest, because a new one drops what the old one placed. */
typedef enum Pass { PASS_TERRAIN, PASS_REST } Pass;

typedef struct Reader {
    Scenario *scenario;
    const YamlTree *tree;
    Problem *problem;
    Pass pass;
    const char *terrain_key;    /* that has given the terrain */
    const YamlNode *given[512]; /* by setting, and then by map key */
} Reader;

static bool load(Scenario *scenario, const char *name_or_path, int depth, Problem *problem);

static Scenario scenario_defaults(void)
{
    Scenario scenario = {
        .rules = rules_defaults(),
        .cell_m = 1.0f,
        .town = {.size = 256, .seed = 1},
        .placement = {.points = 5, .point_radius_m = 10.0f, .base_distance_m = 280.0f},
    };
    scenario_map_clear(&scenario);
    return scenario;
}

/* Offers the key cut to the same number of parts, so that a mistyped group gets a group. */
static void offer_key(Spelling *spelling, const char *key)
{
    size_t length = strcspn(key, ".");
    for (const char *dot = strchr(spelling->typed, '.'); dot && key[length];
         dot = strchr(dot + 1, '.'))
        length += 1 + strcspn(key + length + 1, ".");
    spelling_offer(spelling, key, length);
    spelling_offer(spelling, key, strlen(key));
}

static bool refuse_key(const char *key, bool in_file, Problem *problem)
{
    Spelling spelling = spelling_begin(key);
    for (int i = 0; i < SETTING_COUNT; i++) {
        if (in_file)
            offer_key(&spelling, SETTINGS[i].key);
        else
            spelling_offer(&spelling, SETTINGS[i].key, strlen(SETTINGS[i].key));
    }
    for (int i = 0; in_file && SCENARIO_MAP_KEYS[i]; i++)
        offer_key(&spelling, SCENARIO_MAP_KEYS[i]);
    for (int i = 0; in_file && PLAIN_KEYS[i]; i++)
        offer_key(&spelling, PLAIN_KEYS[i]);
    return problem_set(problem, "there is no setting \"%.80s\"; did you mean \"%s\"?", key,
                       spelling.nearest);
}

static bool is_town_key(const char *key)
{
    return strncasecmp(key, "map.town.", strlen("map.town.")) == 0;
}

bool scenario_set(Scenario *scenario, const char *key, const char *value, Problem *problem)
{
    const Setting *setting = setting_find(key);
    if (!setting)
        return refuse_key(key, false, problem);
    if (is_town_key(key) && scenario->map.terrain.cells)
        scenario_map_clear(scenario);
    return setting_read(setting, scenario, value, problem) ||
           problem_prefix(problem, "%s", setting->key);
}

/* A dotted key and a nested one can name the same setting. */
static bool is_first_mention(Reader *reader, int index, const YamlNode *key_node, const char *key)
{
    const YamlNode *earlier = reader->given[index];
    reader->given[index] = key_node;
    if (!earlier)
        return true;
    problem_set(reader->problem, "it is already given on line %d", earlier->line);
    return yaml_blame(reader->tree, key_node, key, reader->problem);
}

static bool claim_terrain(Reader *reader, const YamlNode *key_node, const char *source)
{
    if (reader->terrain_key && strcmp(reader->terrain_key, source) != 0) {
        problem_set(reader->problem,
                    "the terrain already comes from %s; give only one of rows, file and town",
                    reader->terrain_key);
        return yaml_blame(reader->tree, key_node, source, reader->problem);
    }
    reader->terrain_key = source;
    return true;
}

static bool read_setting(Reader *reader, const Setting *setting, const YamlNode *key_node,
                         const YamlNode *value)
{
    if (is_town_key(setting->key) != (reader->pass == PASS_TERRAIN))
        return true;
    if (!is_first_mention(reader, (int)(setting - SETTINGS), key_node, setting->key) ||
        (reader->pass == PASS_TERRAIN && !claim_terrain(reader, key_node, "map.town")))
        return false;
    if (!yaml_expect(value, YAML_TEXT, reader->problem))
        return yaml_blame(reader->tree, value, setting->key, reader->problem);
    return scenario_set(reader->scenario, setting->key, value->text, reader->problem) ||
           yaml_blame(reader->tree, value, "", reader->problem);
}

static bool read_map_key(Reader *reader, int index, const YamlNode *key_node, const YamlNode *value)
{
    const char *key = SCENARIO_MAP_KEYS[index];
    bool is_terrain = strcmp(key, "map.rows") == 0 || strcmp(key, "map.file") == 0;
    if (is_terrain != (reader->pass == PASS_TERRAIN))
        return true;
    return is_first_mention(reader, SETTING_COUNT + index, key_node, key) &&
           (!is_terrain || claim_terrain(reader, key_node, key)) &&
           scenario_map_read(reader->scenario, reader->tree, key, value, reader->problem);
}

static bool read_group(Reader *reader, const char *prefix, const YamlNode *group)
{
    bool is_empty = group->kind == YAML_TEXT && !*group->text;
    if (!is_empty && !yaml_expect(group, YAML_MAP, reader->problem))
        return yaml_blame(reader->tree, group, *prefix ? prefix : "a scenario", reader->problem);
    bool good = true;
    for (int i = 0; i < group->item_count && good; i += 2) {
        const YamlNode *key_node = group->items[i];
        const YamlNode *value = group->items[i + 1];
        char key[KEY_SIZE];
        snprintf(key, sizeof key, "%s%s%s", prefix, *prefix ? "." : "", key_node->text);
        if (setting_find(key))
            good = read_setting(reader, setting_find(key), key_node, value);
        else if (spelling_find(key, SCENARIO_MAP_KEYS) >= 0)
            good = read_map_key(reader, spelling_find(key, SCENARIO_MAP_KEYS), key_node, value);
        else if (setting_is_group(key))
            good = read_group(reader, key, value);
        else if (spelling_find(key, PLAIN_KEYS) < 0)
            good = refuse_key(key, true, reader->problem) ||
                   yaml_blame(reader->tree, key_node, "", reader->problem);
    }
    return good;
}

static bool read_text(const YamlTree *tree, const char *key, char *text, size_t size,
                      Problem *problem)
{
    const YamlNode *node = yaml_map_find(tree->root, key);
    if (!node)
        return true;
    if (!yaml_expect(node, YAML_TEXT, problem) ||
        (strlen(node->text) >= size &&
         !problem_set(problem, "it can have at most %zu bytes", size - 1)))
        return yaml_blame(tree, node, key, problem);
    if (*node->text)
        snprintf(text, size, "%s", node->text);
    return true;
}

static bool read_parent(Scenario *scenario, const YamlTree *tree, bool built_in, int depth,
                        Problem *problem)
{
    char name[PATH_MAX] = "";
    char path[PATH_MAX];
    if (!read_text(tree, "extends", name, sizeof name, problem))
        return false;
    if (!*name)
        return built_in || load(scenario, SCENARIO_NAMES[0], depth + 1, problem);
    const YamlNode *node = yaml_map_find(tree->root, "extends");
    if (depth == MAX_EXTENDS) {
        problem_set(problem, "the files extend one another in a loop, or more than %d deep",
                    MAX_EXTENDS);
        return yaml_blame(tree, node, "extends", problem);
    }
    bool is_file = spelling_find(name, SCENARIO_NAMES) < 0 &&
                   path_beside(tree->path, name, path, sizeof path) && access(path, F_OK) == 0;
    if (is_file)
        return load(scenario, path, depth + 1, problem);
    int index = 0;
    if (choice_read(name, SCENARIO_NAMES, &index, problem))
        return load(scenario, SCENARIO_NAMES[index], depth + 1, problem);
    return yaml_blame(tree, node, "extends (no such file is beside this one)", problem);
}

static bool read_tree(Scenario *scenario, const YamlTree *tree, bool built_in, int depth,
                      Problem *problem)
{
    if (!tree->root)
        return problem_set(problem, "the file is empty") ||
               problem_prefix(problem, "%s", tree->path);
    if (!yaml_expect(tree->root, YAML_MAP, problem))
        return yaml_blame(tree, tree->root, "a scenario", problem);
    if (!read_parent(scenario, tree, built_in, depth, problem))
        return false;
    scenario_name_from_path(tree->path, scenario->name);
    if (!read_text(tree, "name", scenario->name, sizeof scenario->name, problem) ||
        !read_text(tree, "description", scenario->description, sizeof scenario->description,
                   problem))
        return false;
    const YamlNode *meta = yaml_map_find(tree->root, "meta");
    if (meta && !scenario_meta_read(scenario, meta, problem))
        return yaml_blame(tree, meta, "meta", problem);

    Reader reader = {.scenario = scenario, .tree = tree, .problem = problem, .pass = PASS_TERRAIN};
    if (!read_group(&reader, "", tree->root))
        return false;
    reader.pass = PASS_REST;
    return read_group(&reader, "", tree->root);
}

/* Takes over `text`, which is NULL when there is already a problem. */
static bool read_document(Scenario *scenario, const char *path, char *text, bool built_in,
                          int depth, Problem *problem)
{
    YamlTree tree = {0};
    bool read = text && yaml_tree_parse(&tree, path, text, problem) &&
                read_tree(scenario, &tree, built_in, depth, problem);
    yaml_tree_free(&tree);
    free(text);
    return read;
}

static bool load(Scenario *scenario, const char *name_or_path, int depth, Problem *problem)
{
    char file_name[SCENARIO_NAME_SIZE];
    snprintf(file_name, sizeof file_name, "%s.yaml", name_or_path);
    for (const EmbeddedFile *file = EMBEDDED_SCENARIOS; file->name; file++)
        if (strcasecmp(file->name, file_name) == 0)
            return read_document(scenario, file->name,
                                 text_decode((const char *)file->bytes, file->size, problem), true,
                                 depth, problem);

    int index = 0;
    if (!strpbrk(name_or_path, "./") && access(name_or_path, F_OK) != 0 &&
        !choice_read(name_or_path, SCENARIO_NAMES, &index, problem))
        return problem_prefix(problem, "no such scenario or file");
    return read_document(scenario, name_or_path, text_file_read(name_or_path, problem), false,
                         depth, problem);
}

bool scenario_load(Scenario *scenario, const char *name_or_path, Problem *problem)
{
    *scenario = scenario_defaults();
    return load(scenario, name_or_path, 0, problem);
}

bool scenario_parse(Scenario *scenario, const char *path, const char *text, size_t size,
                    Problem *problem)
{
    *scenario = scenario_defaults();
    return read_document(scenario, path, text_decode(text, size, problem), false, 0, problem);
}

void scenario_free(Scenario *scenario)
{
    match_def_free(&scenario->map);
    free(scenario->meta);
    scenario->meta = NULL;
}
