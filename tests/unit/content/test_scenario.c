#include "content/settings.h"

#include <criterion/criterion.h>
#include <string.h>

static Scenario scenario;
static Problem problem;

static void tear_down(void)
{
    scenario_free(&scenario);
}

TestSuite(scenario, .fini = tear_down);

static bool parse(const char *text)
{
    scenario_free(&scenario);
    return scenario_parse(&scenario, "my.yaml", text, strlen(text), &problem);
}

static void assert_refused(const char *text, const char *message)
{
    cr_assert(!parse(text), "%s", text);
    cr_assert(strstr(problem.message, message), "%s", problem.message);
}

static char *written(const Scenario *source)
{
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    scenario_write(source, file);
    fclose(file);
    return text;
}

Test(scenario, a_file_gives_only_what_differs_from_the_one_that_it_extends)
{
    cr_assert(parse("Extends: Skirmish\nTANK: {Cannon: {damage: \"7\"}}\ncamps.blue.skill: HARD\n"),
              "%s", problem.message);
    cr_assert(scenario.rules.weapons[WEAPON_CANNON].damage == 7 &&
              scenario.rules.camps[CAMP_BLUE].skill == SKILL_HARD);
    cr_assert(scenario.rules.camps[CAMP_RED].soldiers == 8 && scenario.map.point_count == 3);
    cr_assert_str_eq(scenario.name, "my");
}

Test(scenario, a_new_terrain_drops_what_the_old_one_placed_wherever_it_stands_in_the_file)
{
    cr_assert(
        parse("extends: outpost\nmap:\n  points: [{at: [1, 1]}]\n  rows: |\n    ..x\n    #~.\n"),
        "%s", problem.message);
    cr_assert(scenario.map.point_count == 1 && scenario.map.post_count == 0 &&
              scenario.map.base_count == 0);
    cr_assert_arr_eq(scenario.map.terrain.cells,
                     ((uint8_t[]){0, 0, GROUND_CRATE, GROUND_WALL, GROUND_WATER, 0}), 6);
}

Test(scenario, an_error_gives_the_place_the_key_what_was_found_and_what_is_allowed)
{
    assert_refused(
        "tank:\n  hp: lots\n",
        "my.yaml:2:7: tank.hp: found \"lots\", but it must be a whole number from 1 to 1000000");
    assert_refused(
        "tank:\n  sped_mps: 3\n",
        "my.yaml:2:3: there is no setting \"tank.sped_mps\"; did you mean \"tank.speed_mps\"?");
    assert_refused("soldiers: 3\n", "did you mean \"camps.red.soldiers\"?");
    assert_refused("meta.music: drums\n", "meta is given whole");
    assert_refused("tnak: {hp: 3}\n", "did you mean \"tank\"?");
    assert_refused("tank:\n  speed_mps: 1,5\n", "is ambiguous");
    assert_refused("tank: {speed_mps: 1,5}\n", "my.yaml:1:19: speed_mps: \"1,5\" is ambiguous");
    assert_refused("tank: {hp: 1.000}\n", "tank.hp: \"1.000\" is ambiguous");
    assert_refused("map: {points: [{at: [1,5, 3]}]}\n", "a decimal comma is ambiguous");
    assert_refused("\"name \": x\n", "did you mean \"name\"?");
    assert_refused("tank: {<<: 3}\n", "my.yaml:1:8: << merges keys with values");
    assert_refused("map:\n  rows: |\n    ...\n    .o.\n", "my.yaml:4:6: map.rows: cell 2");
    assert_refused("map:\n  file: gone.tmx\n", "my.yaml:2:9: map.file: gone.tmx: cannot open it");
    assert_refused("<map/>", "this is a map, not a scenario");
    assert_refused("tank: {hp: 0x10}\n", "found \"0x10\"");
    assert_refused("tank: {hp: [1]}\n", "found a list, but it must be a single value");
    assert_refused("tank: {hp: 1}\nTank: {hp: 2}\n",
                   "my.yaml:2:1: the key \"Tank\" is already given on line 1");
    assert_refused("tank: {hp: 1}\ntank.hp: 2\n", "tank.hp: it is already given on line 1");
    assert_refused("camps: {red: {commander: tactican}}\n", "did you mean \"tactician\"?");
    assert_refused("map:\n  rows: |\n    ...\n    ..\n",
                   "my.yaml:4:7: map.rows: this row has 2 cells, but the first has 3");
    assert_refused("map: {rows: ..., town: {seed: 2}}\n", "give only one of rows, file and town");
    assert_refused("map: {bases: [{camp: red}]}\n", "map.bases: this item needs \"at\"");
    assert_refused("extends: conquets\n", "did you mean \"conquest\"?");
    assert_refused("tank: {hp: 1\n", "this is not valid YAML");
    assert_refused("tank:\n\thp: 1\n", "my.yaml:2:1: this line is indented with a tab");
    assert_refused("name:\xC2\xA0x\ntank: {hp: 1}\n", "a no-break space");
    assert_refused("name: a\n---\nname: b\n", "a second document");
    assert_refused("# nothing\n", "the file is empty");
}

Test(scenario, a_merged_anchor_gives_the_keys_that_are_not_given_beside_it)
{
    cr_assert(
        parse("camps:\n  red: &camp {soldiers: 5, tanks: 2}\n  blue: {Tanks: 1, <<: *camp}\n"),
        "%s", problem.message);
    cr_assert(scenario.rules.camps[CAMP_BLUE].soldiers == 5 &&
              scenario.forces[CAMP_BLUE].tanks == 1);
}

Test(scenario, a_bare_town_replaces_an_inherited_map)
{
    cr_assert(parse("extends: skirmish\nmap:\n  town:\n"), "%s", problem.message);
    cr_assert(!scenario.map.terrain.cells && scenario.map.point_count == 0);
}

Test(scenario, alias_bombs_and_deep_nesting_are_refused)
{
    char text[2048] = "meta:\n  a0: &a0 [1, 1, 1, 1, 1, 1, 1, 1, 1]\n";
    for (int i = 1; i < 12; i++)
        snprintf(text + strlen(text), sizeof text - strlen(text),
                 "  a%d: &a%d [*a%d, *a%d, *a%d, *a%d, *a%d, *a%d]\n", i, i, i - 1, i - 1, i - 1,
                 i - 1, i - 1, i - 1);
    assert_refused(text, "more than 1000000 values");
    memset(text, '[', 1000);
    assert_refused(text, "nested more than 24 deep");
    assert_refused("meta: &loop [*loop]\n", "inside its own anchor");
}

Test(scenario, utf16_a_byte_order_mark_and_crlf_read_the_same)
{
    cr_assert(parse("\xEF\xBB\xBFname: 桥\r\ntank:\r\n  hp: 5"));
    cr_assert(strcmp(scenario.name, "桥") == 0 && scenario.rules.types[TYPE_TANK].hp == 5);
    static const char UTF16[] = "\xFF\xFEn\0a\0m\0e\0:\0 \0\x65\x68\x3C\xD8\x89\xDF\r\0\n\0";
    scenario_free(&scenario);
    cr_assert(scenario_parse(&scenario, "my.yaml", UTF16, sizeof UTF16 - 1, &problem), "%s",
              problem.message);
    cr_assert_str_eq(scenario.name, "桥🎉");
}

Test(scenario, each_built_in_one_prints_as_a_file_that_reads_back_the_same)
{
    for (int i = 0; SCENARIO_NAMES[i]; i++) {
        Scenario built_in;
        cr_assert(scenario_load(&built_in, SCENARIO_NAMES[i], &problem), "%s", problem.message);
        char *text = written(&built_in);
        cr_assert(parse(text), "%s", problem.message);
        char *again = written(&scenario);
        cr_assert_str_eq(again, text);
        Settings settings;
        cr_assert(settings_list(&settings, &built_in));
        for (const Setting *setting = settings.items; setting < settings.items + settings.count;
             setting++)
            cr_assert_eq(param_get(setting, &scenario), param_get(setting, &built_in), "%s",
                         setting->key);
        free(text);
        free(again);
        settings_free(&settings);
        scenario_free(&built_in);
    }
}

static void assert_settings_at(const Settings *settings, const void *member, int least, int most)
{
    size_t offset = (const char *)member - (const char *)&scenario;
    int count = 0;
    for (int i = 0; i < settings->count; i++)
        count += settings->items[i].offset == offset;
    cr_assert(count >= least && count <= most, "the member at %zu has %d", offset, count);
}

/* A row's member needs one unless it is zero, or is a guard's and so inherited. */
Test(scenario, every_number_of_the_rules_has_exactly_one_setting)
{
    Settings settings;
    cr_assert(parse("name: a") && settings_list(&settings, &scenario));
    const Rules *rules = &scenario.rules;
    for (const int *member = (const int *)rules; member < &rules->type_count; member++) {
        bool counts_types = false;
        for (const CampDef *camp = rules->camps; camp < rules->camps + CAMP_COUNT; camp++)
            counts_types |= member >= camp->of_type && member < camp->of_type + MAX_TYPES;
        assert_settings_at(&settings, member, !counts_types, !counts_types);
    }
    for (int i = 0; i < BUILT_IN_TYPES; i++)
        for (const int *member = &rules->types[i].hp; member <= &rules->types[i].blocks_sight;
             member++)
            assert_settings_at(&settings, member, *member != 0 && i != TYPE_GUARD, 1);
    for (const WeaponDef *weapon = rules->weapons; weapon < rules->weapons + BUILT_IN_WEAPONS;
         weapon++)
        for (const int *member = (const int *)&weapon->range_m; member <= &weapon->heal_hp;
             member++)
            assert_settings_at(&settings, member, *member != 0, 1);
    settings_free(&settings);
}
