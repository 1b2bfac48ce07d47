/* No setting is read and then ignored: each one changes how a small battle plays. */
#include "content/settings.h"
#include "sim/match.h"

#include <criterion/criterion.h>
#include <string.h>

#define LOOK_EVERY_TICKS 15
#define LOOKS 300

/* Every kind of unit, at close quarters and with short timers, so that all happens in minutes. */
#define BATTLE                                                                                     \
    "camps:\n"                                                                                     \
    "  red: &camp {soldiers: 12, teams: 2, tickets: 500, tanks: 2, aircraft: 1, guards: 1,\n"      \
    "              sentries: 1, drones: 1, skill: easy}\n"                                         \
    "  blue: {<<: *camp, skill: hard}\n"                                                           \
    "match: {capture_s: 8, wave_s: 4, respawn_s: 4, wreck_s: 8, vehicle_return_s: 20, safe_m: "    \
    "15}\n"                                                                                        \
    "daylight: {day_s: 30, night_s: 20, twilight_s: 5, start_s: 5}\n"                              \
    "guard: {return_s: 10, rest_s: 1}\n"                                                           \
    "weapons: {frag: {smoke_m: 2}, smoke: {splash_damage: 20}}\n"                                  \
    "drone: {return_s: 10}\n"                                                                      \
    "soldier: {launcher: {carried: 1}, launcher_share: 0.5}\n"                                     \
    "aircraft: {turn_radius_m: 12, rearm_s: 3, missile: {carried: 2}}\n"

typedef struct Fixture {
    const char *text;
    Scenario scenario;
    uint64_t hashes[LOOKS];
    bool is_played;
} Fixture;

static Settings settings;
static Fixture fixtures[] = {
    {BATTLE "map: {town: {size: 128}}\n"},
    {BATTLE "map: {town: {size: 160}}\naircraft.min_speed_mps: 0\n"},
    {BATTLE "placement: {points: 3, point_radius_m: 6, base_distance_m: 70}\n"
            "types.sandbags.blocks_sight: true\n"},
};
#define FIXTURE_COUNT (sizeof fixtures / sizeof fixtures[0])

static void load_fixtures(void)
{
    Problem problem;
    for (Fixture *fixture = fixtures; fixture < fixtures + FIXTURE_COUNT; fixture++)
        cr_assert(scenario_parse(&fixture->scenario, "fixture.yaml", fixture->text,
                                 strlen(fixture->text), &problem),
                  "%s", problem.message);

    cr_assert(settings_list(&settings, &fixtures[0].scenario));

    /* The last is a field with short walls and crates, on which all is placed automatically. */
    Scenario *field = &fixtures[FIXTURE_COUNT - 1].scenario;
    cr_assert(terrain_init(&field->map.terrain, 72, 64, 1.0f));
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 72; x++)
            if (x % 12 == 6 && y % 14 >= 6 && y % 14 < 11)
                field->map.terrain.cells[y * 72 + x] = y % 14 < 9    ? GROUND_WALL
                                                       : y % 14 == 9 ? GROUND_LOW_CRATE
                                                                     : GROUND_CRATE;

    /* Red has the upper hand here, as blue has in the town, so that each camp bleeds in one. */
    field->rules.camps[CAMP_RED].skill = SKILL_NORMAL;
    field->rules.camps[CAMP_RED].soldiers = 24;
}

static void free_fixtures(void)
{
    settings_free(&settings);
    for (Fixture *fixture = fixtures; fixture < fixtures + FIXTURE_COUNT; fixture++)
        scenario_free(&fixture->scenario);
}

TestSuite(settings, .init = load_fixtures, .fini = free_fixtures);

/* The first call for a fixture notes how it plays. Later ones stop at the first difference. */
static bool plays_differently(Fixture *fixture, const Scenario *scenario)
{
    MatchDef def;
    Warnings warnings;
    Problem problem;
    Match *match =
        scenario_build(scenario, 1, &def, &warnings, &problem) ? match_create(&def, 1) : NULL;
    cr_assert(match || fixture->is_played, "%s", problem.message);
    bool differs = false;
    for (int look = 0; match && look < LOOKS && !differs; look++) {
        for (int tick = 0; tick < LOOK_EVERY_TICKS; tick++)
            match_step(match, NULL, 0);
        if (!fixture->is_played)
            fixture->hashes[look] = match_hash(match);
        differs = fixture->hashes[look] != match_hash(match);
    }
    fixture->is_played = true;
    match_destroy(match);
    match_def_free(&def);
    return differs;
}

/* A value that is refused, or that makes a match which cannot be built, proves nothing. */
static bool matters_at(const Setting *setting, Fixture *fixture, double value)
{
    char text[32];
    Problem problem;
    Scenario changed = fixture->scenario;
    if (setting->choices)
        snprintf(text, sizeof text, "%s",
                 setting->choices[(int)value % (setting->choices[2] ? 3 : 2)]);
    else
        snprintf(text, sizeof text, setting->type == PARAM_INT ? "%.0f" : "%g", value);
    if (!fixture->is_played)
        plays_differently(fixture, &fixture->scenario);
    bool read = setting->type == PARAM_WEAPONS
                    ? memset((char *)&changed + setting->offset, 0, sizeof(WeaponList)) != NULL
                    : setting_read(setting, &changed, text, &problem);
    settings_inherit(&changed);
    return read && plays_differently(fixture, &changed);
}

static bool matters(const Setting *setting)
{
    for (int attempt = 0; attempt < 3; attempt++) {
        /* The towns come first, as automatic placement is slow. */
        for (Fixture *fixture = fixtures; fixture < fixtures + FIXTURE_COUNT; fixture++) {
            double value = param_get(setting, &fixture->scenario);
            double others[] = {fmax(value / 4, setting->min), fmin(2 * value + 6, setting->max),
                               setting->min};
            double other = setting->choices ? value + 1 : others[attempt];
            if (other != value && matters_at(setting, fixture, other))
                return true;
        }
    }
    return false;
}

Test(settings, changing_any_one_changes_how_a_match_plays)
{
    for (const Setting *setting = settings.items; setting < settings.items + settings.count;
         setting++)
        cr_expect(matters(setting), "%s changes nothing", setting->key);
}

Test(settings, a_match_plays_the_same_when_none_is_changed)
{
    const Setting *setting = settings_find(&settings, "tank.hp");
    for (Fixture *fixture = fixtures; fixture < fixtures + FIXTURE_COUNT; fixture++)
        cr_assert(!matters_at(setting, fixture, param_get(setting, &fixture->scenario)));
}
