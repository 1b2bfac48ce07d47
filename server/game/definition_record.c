/* Rules go by the keys of their settings, and the rest as arrays:
 *   base   [camp, x, y]
 *   point  [owner, x, y, radius, name]
 *   post   [camp, x, y, kind, heading, left, top, right, bottom, [x, y, …]] */
#include "definition_record.h"

#include "content/settings.h"
#include "recording/format.h"

#define MAX_ROUTE_NUMBERS 200000

/* A scenario's tickets and teams grow with its soldiers, beyond what their settings allow. */
#define MAX_SCALED_TEAMS 16000

static bool is_rule(const Setting *setting)
{
    return setting->offset - offsetof(Scenario, rules) < sizeof(Rules);
}

static void write_rules(Writer *writer, const Rules *rules)
{
    Scenario scenario = {.rules = *rules};
    int count = 0;
    for (int i = 0; i < SETTING_COUNT; i++)
        count += is_rule(&SETTINGS[i]);
    write_text(writer, "rules");
    write_map(writer, count);
    for (const Setting *setting = SETTINGS; setting < SETTINGS + SETTING_COUNT; setting++) {
        if (!is_rule(setting))
            continue;
        double value = setting_get(setting, &scenario);
        if (setting->type == SETTING_CHOICE)
            write_key_text(writer, setting->key, setting->choices[(int)value]);
        else if (setting->type == SETTING_INT)
            write_key_int(writer, setting->key, (int64_t)value);
        else
            write_key_float(writer, setting->key, (float)value);
    }
}

static void write_place(Writer *writer, Vec2 place)
{
    write_float(writer, place.x);
    write_float(writer, place.y);
}

static void open_item(Writer *writer, int count, Camp camp, Vec2 place)
{
    write_array(writer, count);
    write_int(writer, camp);
    write_place(writer, place);
}

static void write_post(Writer *writer, const MatchDef *def, const PostDef *post)
{
    open_item(writer, 10, post->camp, post->position);
    write_int(writer, post->kind);
    write_float(writer, post->heading);
    write_place(writer, post->area.min);
    write_place(writer, post->area.max);
    write_array(writer, 2 * post->waypoint_count);
    for (int i = 0; i < post->waypoint_count; i++)
        write_place(writer, def->waypoints[post->first_waypoint + i]);
}

void definition_record_encode(Writer *writer, const MatchDef *def)
{
    write_message(writer, RECORD_DEFINITION, 4);
    write_rules(writer, &def->rules);
    write_key_array(writer, "bases", def->base_count);
    for (int i = 0; i < def->base_count; i++)
        open_item(writer, 3, def->bases[i].camp, def->bases[i].position);
    write_key_array(writer, "points", def->point_count);
    for (int i = 0; i < def->point_count; i++) {
        open_item(writer, 5, def->points[i].owner, def->points[i].position);
        write_float(writer, def->points[i].radius_m);
        write_text(writer, def->points[i].name);
    }
    write_key_array(writer, "posts", def->post_count);
    for (int i = 0; i < def->post_count; i++)
        write_post(writer, def, &def->posts[i]);
}

static int64_t most_of(const Setting *setting, const Scenario *scenario, const int *field)
{
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT; camp++) {
        if (field == &scenario->rules.camps[camp].teams)
            return MAX_SCALED_TEAMS;
        if (field == &scenario->rules.camps[camp].tickets)
            return INT32_MAX;
    }
    return (int64_t)setting->max;
}

static void read_rule(Reader *reader, const Value *value, const Setting *setting,
                      Scenario *scenario)
{
    void *field = (char *)scenario + setting->offset;
    if (setting->type == SETTING_CHOICE) {
        *(int *)field = read_name(reader, value, setting->key, setting->choices, 0, true);
    } else if (setting->type == SETTING_INT) {
        *(int *)field = (int)read_int(reader, value, setting->key, (int64_t)setting->min,
                                      most_of(setting, scenario, field), 0);
    } else {
        float number = *(float *)field = read_float(reader, value, setting->key);
        if (number < (float)setting->min || number > (float)setting->max)
            reader_refuse(reader, "%s is out of range", setting->key);
    }
}

/* A rule that came after the recording keeps its default. */
static Rules read_rules(Reader *reader, const Value *map, float cell_m)
{
    Scenario scenario = {.rules = rules_defaults(), .cell_m = cell_m};
    for (const Setting *setting = SETTINGS; setting < SETTINGS + SETTING_COUNT; setting++) {
        const Value *value = is_rule(setting) ? value_key(map, setting->key) : NULL;
        if (value)
            read_rule(reader, value, setting, &scenario);
    }
    Problem problem;
    if (!settings_agree(&scenario, &problem))
        reader_refuse(reader, "%s", problem.message);
    return scenario.rules;
}

static Vec2 read_pair(Reader *reader, const Value *items, int at)
{
    Vec2 pair = {read_float(reader, value_item(items, at), "x")};
    pair.y = read_float(reader, value_item(items, at + 1), "y");
    return pair;
}

static Camp read_camp(Reader *reader, const Value *items)
{
    return (Camp)read_int(reader, value_item(items, 0), "camp", CAMP_RED, CAMP_NONE, CAMP_RED);
}

static bool read_route(Reader *reader, const Value *numbers, MatchDef *def, PostDef *post)
{
    post->waypoint_count = read_count(reader, numbers, "a route", MAX_ROUTE_NUMBERS) / 2;
    if (post->waypoint_count == 0)
        return true;
    Vec2 *grown = realloc(def->waypoints,
                          (size_t)(def->waypoint_count + post->waypoint_count) * sizeof *grown);
    if (!grown)
        return false;
    def->waypoints = grown;
    post->first_waypoint = def->waypoint_count;
    for (int i = 0; i < post->waypoint_count; i++)
        def->waypoints[def->waypoint_count++] = read_pair(reader, numbers, 2 * i);
    return true;
}

static bool read_post(Reader *reader, const Value *items, MatchDef *def)
{
    PostDef post = {.kind = (Kind)read_int(reader, value_item(items, 3), "kind", 0, KIND_COUNT - 1,
                                           KIND_CRATE)};
    post.camp = read_camp(reader, items);
    post.position = read_pair(reader, items, 1);
    post.heading = read_float(reader, value_item(items, 4), "heading");
    post.area.min = read_pair(reader, items, 5);
    post.area.max = read_pair(reader, items, 7);
    return read_route(reader, value_item(items, 9), def, &post) && match_def_add_post(def, post);
}

static bool read_point(Reader *reader, const Value *items, MatchDef *def)
{
    PointDef point = {.owner = read_camp(reader, items)};
    point.position = read_pair(reader, items, 1);
    point.radius_m = read_float(reader, value_item(items, 3), "radius");
    read_text_cut(reader, value_item(items, 4), "name", point.name, sizeof point.name);
    return match_def_add_point(def, point);
}

static bool read_base(Reader *reader, const Value *items, MatchDef *def)
{
    BaseDef base = {.camp = read_camp(reader, items)};
    base.position = read_pair(reader, items, 1);
    return match_def_add_base(def, base);
}

static void read_list(Reader *reader, const Value *list, const char *what, int most,
                      bool (*read_item)(Reader *, const Value *, MatchDef *), MatchDef *def)
{
    int count = read_count(reader, list, what, most);
    for (int i = 0; i < count && reader_is_good(reader); i++)
        if (!read_item(reader, value_item(list, i), def))
            reader_refuse(reader, "there is no memory for its %s", what);
}

bool definition_record_decode(Reader *reader, const MatchInfo *info, MatchDef *def)
{
    const SalientMatch *match = &info->match;
    const Value *body = read_body(reader);
    *def = (MatchDef){.rules = read_rules(reader, value_key(body, "rules"), match->cell_size)};
    if (!terrain_copy(&def->terrain,
                      &(Terrain){match->width, match->height, match->cell_size, info->cells}))
        return reader_refuse(reader, "there is no memory for its map");
    read_list(reader, KEY(body, "bases"), MATCH_MAX_LIST, read_base, def);
    read_list(reader, KEY(body, "points"), MATCH_MAX_LIST, read_point, def);
    read_list(reader, KEY(body, "posts"), MAX_POSTS, read_post, def);
    DefFault fault;
    return reader_is_good(reader) &&
           (match_def_check(def, &fault) || reader_refuse(reader, "%s", fault.message));
}
