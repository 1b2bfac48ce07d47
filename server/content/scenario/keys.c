#include "keys.h"

#include "base/spelling.h"
#include "content/settings.h"
#include "files.h"
#include "map.h"
#include "meta.h"
#include "rows.h"
#include "scripts.h"
#include "stock.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define KEY_SIZE 128

static const char *const PLAIN_KEYS[] = {"name", "description", "extends", "meta", "script", NULL};
static const char *const ROW_KEYS[] = {"types", "weapons", NULL};

/* The terrain is read before the rest, because a new one drops what the old one placed. */
typedef enum Pass { PASS_TERRAIN, PASS_REST } Pass;

typedef struct Reader {
    Scenario *scenario;
    const YamlTree *tree;
    Problem *problem;
    Pass pass;
    const char *terrain_key; /* the key that has given the terrain */
    Settings settings;
    const YamlNode **given; /* by setting, and then by map key */
} Reader;

/* A right key that only lacks its groups, such as "soldiers", is a better guess than any near
 * spelling. */
static void offer_key(Spelling *spelling, const char *key)
{
    spelling_offer(spelling, key, strlen(key));
    for (const char *dot = strchr(key, '.'); dot && spelling->distance > 0;
         dot = strchr(dot + 1, '.')) {
        if (strcasecmp(dot + 1, spelling->typed) == 0) {
            snprintf(spelling->nearest, sizeof spelling->nearest, "%s", key);
            spelling->distance = 0;
        }
    }
}

/* Offers the key cut to the same number of parts too, so that a mistyped group gets a group. */
static void offer_key_or_group(Spelling *spelling, const char *key)
{
    size_t length = strcspn(key, ".");
    for (const char *dot = strchr(spelling->typed, '.'); dot && key[length];
         dot = strchr(dot + 1, '.'))
        length += 1 + strcspn(key + length + 1, ".");
    spelling_offer(spelling, key, length);
    offer_key(spelling, key);
}

/* For a key that is spelt rightly, but does not suit its row. Empty for any other. */
static const char *why_unsuited(const Settings *settings, const char *key)
{
    const char *last = strrchr(key, '.');
    char crate_key[PARAM_KEY_SIZE];
    snprintf(crate_key, sizeof crate_key, "types%s.blocks_sight", last ? last : "");
    if (strstr(key, ".forces.") && settings_find(settings, crate_key))
        return "; a crate belongs to no camp, so place it with map.crates";
    if (strncasecmp(key, "meta.", strlen("meta.")) == 0)
        return "; meta is given whole, as in meta={key: value}";
    char row[PARAM_KEY_SIZE];
    snprintf(row, sizeof row, "%.*s", last ? (int)(last - key) : 0, key);
    bool is_of_row = scenario_rows_contain(key) && settings_find_in_group(settings, row);
    for (int i = 0; last && is_of_row && i < settings->full_count; i++) {
        const char *its_last = strrchr(settings->items[i].key, '.');
        if (its_last && strcasecmp(its_last, last) == 0 &&
            scenario_rows_contain(settings->items[i].key))
            return "; a type has only the keys of what it extends, and a weapon of its delivery";
    }
    return "";
}

static bool refuse_among(const Settings *settings, const char *key, bool in_file, Problem *problem)
{
    Spelling spelling = spelling_begin(key);
    void (*offer)(Spelling *, const char *) = in_file ? offer_key_or_group : offer_key;
    /* Unlisted keys come last, and only for a key that could be meant for one of them. */
    bool in_rows = scenario_rows_contain(key);
    for (int i = 0; i < (in_rows ? settings->full_count : settings->count); i++)
        offer(&spelling, settings->items[i].key);
    for (int i = 0; ROW_KEYS[i]; i++)
        offer(&spelling, ROW_KEYS[i]);
    for (int i = 0; SCENARIO_MAP_KEYS[i]; i++)
        offer(&spelling, SCENARIO_MAP_KEYS[i]);
    for (int i = 0; PLAIN_KEYS[i]; i++)
        offer(&spelling, PLAIN_KEYS[i]);
    const char *why = why_unsuited(settings, key);
    return problem_set(problem, "there is no setting \"%.80s\"%s", key,
                       *why ? why : spelling_hint(&spelling, "").text);
}

/* The keys of a stock row are offered even before it is in use. */
static bool refuse_key(const Scenario *scenario, const char *key, bool in_file, Problem *problem)
{
    Scenario stocked = *scenario;
    Settings settings;
    stock_add_all(&stocked);
    if (settings_list(&settings, &stocked))
        refuse_among(&settings, key, in_file, problem);
    else
        problem_out_of_memory(problem);
    settings_free(&settings);
    return false;
}

/* PLAIN_KEYS are looked up by their exact name, so one with a space beside it would pass unread. */
static bool is_plain_key(const char *key)
{
    return spelling_find(key, PLAIN_KEYS) >= 0 && !strchr(key, ' ');
}

static bool is_town_key(const char *key)
{
    return strncasecmp(key, "map.town.", strlen("map.town.")) == 0;
}

/* A NULL `tree` says that the value does not come from a file. */
static bool set(Scenario *scenario, const Setting *setting, const YamlTree *tree,
                const YamlNode *value, Problem *problem)
{
    if (is_town_key(setting->key) && !scenario_map_is_town(scenario))
        scenario_map_clear(scenario);
    Camp commanded = scenario_commander_at(setting->offset);
    bool read = commanded != CAMP_NONE
                    ? scenario_commander_read(scenario, commanded, tree ? tree->path : NULL,
                                              value->text, problem)
                    : setting->type == PARAM_WEAPONS ||
                          setting_read(setting, scenario, value->text, problem);
    if (!read)
        return problem_prefix(problem, "%s", setting->key);
    return source_locations_add(&scenario->locations, setting_location_key(setting->offset),
                                tree ? tree->path : NULL, value->line, value->column) ||
           problem_out_of_memory(problem);
}

/* A dotted key and a nested one can name the same setting. */
static bool is_first_mention(Reader *reader, int index, const YamlNode *key_node, const char *key)
{
    const YamlNode *earlier = reader->given[index];
    reader->given[index] = key_node;
    if (!earlier)
        return true;
    problem_set(reader->problem, "it is already given on line %d", earlier->line);
    return yaml_error_at(reader->tree, key_node, key, reader->problem);
}

static bool claim_terrain(Reader *reader, const YamlNode *key_node, const char *source)
{
    if (reader->terrain_key && strcmp(reader->terrain_key, source) != 0) {
        problem_set(reader->problem,
                    "the terrain already comes from %s; give only one of rows, file and town",
                    reader->terrain_key);
        return yaml_error_at(reader->tree, key_node, source, reader->problem);
    }
    reader->terrain_key = source;
    return true;
}

static bool read_setting(Reader *reader, const Setting *setting, const YamlNode *key_node,
                         const YamlNode *value)
{
    if (is_town_key(setting->key) != (reader->pass == PASS_TERRAIN))
        return true;
    /* A setting may have two names, and counts as the first. */
    int index = 0;
    while (reader->settings.items[index].offset != setting->offset)
        index++;
    if (!is_first_mention(reader, index, key_node, setting->key) ||
        (reader->pass == PASS_TERRAIN && !claim_terrain(reader, key_node, "map.town")))
        return false;
    if (setting->type == PARAM_WEAPONS &&
        !scenario_rows_read_weapons(reader->scenario, setting, reader->tree, value,
                                    reader->problem))
        return false;
    if (setting->type != PARAM_WEAPONS && !yaml_expect(value, YAML_TEXT, reader->problem))
        return yaml_error_at(reader->tree, value, setting->key, reader->problem);
    return set(reader->scenario, setting, reader->tree, value, reader->problem) ||
           yaml_error_at(reader->tree, value, "", reader->problem);
}

static bool read_map_key(Reader *reader, int index, const YamlNode *key_node, const YamlNode *value)
{
    const char *key = SCENARIO_MAP_KEYS[index];
    bool is_terrain = index == MAP_ROWS || index == MAP_FILE;
    if (is_terrain != (reader->pass == PASS_TERRAIN))
        return true;
    return is_first_mention(reader, reader->settings.full_count + index, key_node, key) &&
           (!is_terrain || claim_terrain(reader, key_node, key)) &&
           scenario_map_read(reader->scenario, reader->tree, (MapKey)index, value, reader->problem);
}

static bool read_group(Reader *reader, const char *prefix, const YamlNode *group)
{
    bool is_empty = group->is_null || (group->kind == YAML_TEXT && !*group->text);
    if (!is_empty && !yaml_expect(group, YAML_MAP, reader->problem))
        return yaml_error_at(reader->tree, group, *prefix ? prefix : "a scenario", reader->problem);
    /* Even a bare "town:" asks for a generated town. */
    if (reader->pass == PASS_TERRAIN && strcasecmp(prefix, "map.town") == 0) {
        if (!claim_terrain(reader, group, "map.town"))
            return false;
        if (!scenario_map_is_town(reader->scenario))
            scenario_map_clear(reader->scenario);
    }
    bool good = true;
    for (int i = 0; i < group->item_count && good; i += 2) {
        const YamlNode *key_node = group->items[i];
        const YamlNode *value = group->items[i + 1];
        char key[KEY_SIZE];
        snprintf(key, sizeof key, "%s%s%s", prefix, *prefix ? "." : "", key_node->text);
        const Setting *setting = settings_find(&reader->settings, key);
        if (setting)
            good = read_setting(reader, setting, key_node, value);
        else if (spelling_find(key, SCENARIO_MAP_KEYS) >= 0)
            good = read_map_key(reader, spelling_find(key, SCENARIO_MAP_KEYS), key_node, value);
        else if (settings_find_in_group(&reader->settings, key))
            good = read_group(reader, key, value);
        else if (!is_plain_key(key) && !scenario_rows_have_read(key))
            good = refuse_key(reader->scenario, key, true, reader->problem) ||
                   yaml_error_at(reader->tree, key_node, "", reader->problem);
    }
    return good;
}

bool scenario_keys_recognise(const Scenario *scenario, const YamlNode *root)
{
    Settings settings;
    bool known = false;
    bool listed = settings_list(&settings, scenario);
    for (int i = 0; listed && root && root->kind == YAML_MAP && i < root->item_count && !known;
         i += 2) {
        const char *key = root->items[i]->text;
        known = spelling_is_same(key, "extends") || spelling_is_same(key, "script") ||
                settings_find_in_group(&settings, key) || settings_find(&settings, key) ||
                spelling_find(key, SCENARIO_MAP_KEYS) >= 0;
    }
    settings_free(&settings);
    return known;
}

bool scenario_keys_read_text(const YamlTree *tree, const char *key, char *text, size_t size,
                             Problem *problem)
{
    const YamlNode *node = yaml_map_find(tree->root, key);
    if (!node || node->is_null)
        return true;
    if (!yaml_expect(node, YAML_TEXT, problem) ||
        (strlen(node->text) >= size &&
         !problem_set(problem, "it can have at most %zu bytes", size - 1)))
        return yaml_error_at(tree, node, key, problem);
    if (*node->text)
        snprintf(text, size, "%s", node->text);
    return true;
}

bool scenario_keys_read(Scenario *scenario, const YamlTree *tree, Problem *problem)
{
    if (!scenario_keys_read_text(tree, "name", scenario->name, sizeof scenario->name, problem) ||
        !scenario_keys_read_text(tree, "description", scenario->description,
                                 sizeof scenario->description, problem))
        return false;
    const YamlNode *meta = yaml_map_find(tree->root, "meta");
    if (meta && !meta_read(&scenario->meta, SCENARIO_MAX_META_BYTES, meta, problem))
        return yaml_error_at(tree, meta, "meta", problem);

    Reader reader = {.scenario = scenario, .tree = tree, .problem = problem, .pass = PASS_TERRAIN};
    if (!scenario_rows_declare(scenario, tree, problem))
        return false;
    if (settings_list(&reader.settings, scenario))
        reader.given =
            calloc((size_t)reader.settings.full_count + MAP_KEY_COUNT, sizeof(const YamlNode *));
    bool good = reader.given ? read_group(&reader, "", tree->root) : problem_out_of_memory(problem);
    reader.pass = PASS_REST;
    good = good && read_group(&reader, "", tree->root);
    settings_inherit(scenario);
    free(reader.given);
    settings_free(&reader.settings);
    return good;
}

/* The value is read as that of a document with just this key. */
static bool change_as_yaml(Scenario *scenario, const char *key, const char *value, Problem *problem)
{
    YamlTree tree;
    bool changed = yaml_tree_parse(&tree, "<value>", value, problem) &&
                   (tree.root || problem_set(problem, "%s: the value is empty", key));
    if (changed) {
        YamlNode *pair[] = {&(YamlNode){YAML_TEXT, 1, 1, (char *)key}, (YamlNode *)tree.root};
        YamlTree document = tree;
        document.root = &(YamlNode){YAML_MAP, 1, 1, .items = pair, .item_count = 2};
        changed = scenario_keys_read(scenario, &document, problem) &&
                  scenario_script_read(scenario, &document, false, problem);
    }
    yaml_tree_free(&tree);
    return changed;
}

static bool change(Scenario *scenario, const Settings *settings, const char *key, const char *value,
                   Problem *problem)
{
    const Setting *setting = settings_find(settings, key);
    if (setting && setting->type != PARAM_WEAPONS)
        return set(scenario, setting, NULL, &(YamlNode){.text = (char *)value}, problem);
    if (strcasecmp(key, "extends") == 0)
        return problem_set(problem, "only a file can say what it extends");
    bool is_forces =
        strcasecmp(key, "camps.red.forces") == 0 || strcasecmp(key, "camps.blue.forces") == 0;
    if (!setting && !is_forces && spelling_find(key, SCENARIO_MAP_KEYS) < 0 && !is_plain_key(key) &&
        !scenario_rows_contain(key))
        return refuse_key(scenario, key, false, problem);
    return change_as_yaml(scenario, key, value, problem);
}

bool scenario_change(Scenario *scenario, const char *key, const char *value, Problem *problem)
{
    Settings settings;
    bool changed = settings_list(&settings, scenario)
                       ? change(scenario, &settings, key, value, problem)
                       : problem_out_of_memory(problem);
    settings_inherit(scenario);
    settings_free(&settings);
    return changed;
}

/* How a map file is read depends on the map's keys, and on the types that it can place. */
bool scenario_set(Scenario *scenario, const char *key, const char *value, Problem *problem)
{
    bool bears_on_map = strncasecmp(key, "map.", strlen("map.")) == 0 || scenario_rows_contain(key);
    return scenario_change(scenario, key, value, problem) &&
           (!bears_on_map || scenario_map_load(scenario, problem));
}
