#include "content/settings.h"

#include <stddef.h>

const char *const CAMP_NAMES[] = {"red", "blue", "none", NULL};
const char *const SKILL_NAMES[] = {"easy", "normal", "hard", NULL};
const char *const COMMANDER_NAMES[] = {"tactician", "nearest", "random", NULL};

/* A macro's `field` is a path of members, which cannot stand in brackets. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
/* clang-format off */
#define INT(key, field, min, max, help) {key, SETTING_INT, offsetof(Scenario, field), min, max, NULL, help}
#define FLOAT(key, field, min, max, help) {key, SETTING_FLOAT, offsetof(Scenario, field), min, max, NULL, help}
#define CHOICE(key, field, names, help) {key, SETTING_CHOICE, offsetof(Scenario, field), 0, 0, names, help}

/* Most keys are the path of their field in Rules. */
#define RULE_INT(path, min, max, help) INT(#path, rules.path, min, max, help)
#define RULE(path, min, max, help) FLOAT(#path, rules.path, min, max, help)

#define CAMP(key, camp) \
    INT(key ".soldiers", rules.camps[camp].soldiers, 0, SCENARIO_MAX_SOLDIERS, "how many soldiers it has"), \
    INT(key ".teams", rules.camps[camp].teams, 1, 10000, "how many teams they are split into"), \
    INT(key ".tickets", rules.camps[camp].tickets, 1, 100000000, "it loses when they run out"), \
    FLOAT(key ".bleed_factor", rules.camps[camp].bleed_factor, 0, 1000, "it bleeds this many times match.bleed_per_min"), \
    INT(key ".tanks", forces[camp].tanks, 0, 10000, "those that the map does not place wait at the base"), \
    INT(key ".aircraft", forces[camp].aircraft, 0, 10000, "those that the map does not place are parked there too"), \
    INT(key ".guards", forces[camp].guards, 0, 1000, "those that the map does not place circle the home point"), \
    INT(key ".sentries", forces[camp].sentries, 0, 1000, "guards that walk back and forth"), \
    INT(key ".drones", forces[camp].drones, 0, 1000, "those that the map does not place roam over the home point"), \
    CHOICE(key ".skill", rules.camps[camp].skill, SKILL_NAMES, "how well its bots shoot"), \
    CHOICE(key ".commander", rules.camps[camp].commander, COMMANDER_NAMES, "who gives its teams their targets")

#define SKILL(key, skill) \
    FLOAT(key ".reaction_s", rules.skills[skill].reaction_s, 0, 10, "from picking an enemy to the first shot"), \
    FLOAT(key ".aim_error_deg", rules.skills[skill].aim_error_deg, 0, 15, "the most that the aim is off")

#define BODY(unit, max_radius, max_speed) \
    INT(#unit ".hp", rules.unit.body.hp, 1, 1000000, "health"), \
    FLOAT(#unit ".radius_m", rules.unit.body.radius_m, 0.1, max_radius, "its size"), \
    FLOAT(#unit ".speed_mps", rules.unit.body.speed_mps, 0.5, max_speed, "top speed"), \
    FLOAT(#unit ".turn_dps", rules.unit.body.turn_dps, 20, 1440, "how fast it turns on the spot, in degrees a second"), \
    FLOAT(#unit ".bullet_share", rules.unit.body.bullet_share, 0, 1, "the share of bullet, splash and drone damage that gets through")

#define FIREARM(gun) \
    RULE(gun.range_m, 1, 300, "how far it shoots"), \
    RULE(gun.interval_s, 0.1, 60, "between shots"), \
    RULE_INT(gun.base_damage, 0, 100000, "the least that a hit does"), \
    RULE_INT(gun.bonus_damage, 0, 100000, "added at point-blank range"), \
    RULE(gun.falloff_m, 0.1, 300, "where the bonus has faded to nothing"), \
    RULE(gun.spread_deg, 0, 30, "the most that a shot strays when standing still"), \
    RULE(gun.moving_spread_deg, 0, 30, "and when moving")

#define ORDNANCE(key, field) \
    FLOAT(key ".range_m", rules.field.range_m, 1, 300, "how far it can be aimed"), \
    FLOAT(key ".interval_s", rules.field.interval_s, 0.1, 120, "between shots"), \
    FLOAT(key ".speed_mps", rules.field.speed_mps, 5, 500, "how fast it flies"), \
    INT(key ".damage", rules.field.damage, 0, 100000, "of a direct hit"), \
    INT(key ".splash_damage", rules.field.splash_damage, 0, 100000, "at the centre of the burst"), \
    FLOAT(key ".splash_m", rules.field.splash_m, 0.1, 30, "where the splash has faded to nothing")

#define MISSILE(weapon) \
    ORDNANCE(#weapon, weapon.ordnance), \
    RULE(weapon.lock_m, 0.1, 300, "it starts to home this close to its target"), \
    RULE(weapon.release_m, 0, 300, "and flies straight on from this close"), \
    RULE(weapon.lifetime_s, 0.1, 30, "it bursts after this long"), \
    RULE_INT(weapon.carried, 1, 100, "missiles in a full load")

const Setting SETTINGS[] = {
    CAMP("camps.red", CAMP_RED),
    CAMP("camps.blue", CAMP_BLUE),
    INT("camps.forces_per_soldiers", forces_per_soldiers, 0, SCENARIO_MAX_SOLDIERS,
        "teams, tickets and vehicles are given for this many soldiers, and grow in proportion; 0 keeps them fixed"),

    RULE(match.time_limit_s, 1, 86400, "then the camp with more tickets wins"),
    RULE(match.capture_s, 0.2, 3600, "for one person to take a neutral point"),
    RULE_INT(match.capture_crowd, 1, 1000, "more people are faster, up to a lead of this many"),
    RULE(match.bleed_per_min, 0, 100000, "tickets lost a minute, for each point that a camp is behind"),
    RULE(match.wave_s, 0.1, 3600, "between respawn waves"),
    RULE(match.respawn_s, 3, 86400, "the least time that a soldier stays dead"),
    RULE(match.safe_m, 0, 300, "nobody respawns at a point with an enemy this close"),
    RULE(match.wreck_s, 1, 3600, "how long a wreck is in the way"),
    RULE(match.vehicle_return_s, 3, 86400, "from its loss to its return, and at least 3 s after the wreck has gone"),

    RULE(daylight.day_s, 0, 86400, "the length of the day; 0 is endless night"),
    RULE(daylight.night_s, 0, 86400, "and of the night; 0 is endless day"),
    RULE(daylight.twilight_s, 0, 3600, "of dawn and of dusk, which are part of the day"),
    RULE(daylight.start_s, 0, 172800, "how long after the start of dawn a match begins"),

    RULE(senses.sight_m, 1, 300, "how far people see by day"),
    RULE(senses.night_sight_m, 1, 300, "and at night"),
    RULE(senses.cone_deg, 10, 360, "the width of their view"),
    RULE(senses.hearing_m, 0, 60, "a moving enemy is heard under this walking distance"),
    RULE(senses.gunfire_m, 0, 60, "and a shot under this"),
    RULE(senses.alarm_reach_m, 0, 300, "allies this close to an alarm share it"),
    RULE(senses.alarm_s, 1, 3600, "an alarm that nobody clears lapses after this long"),
    RULE(senses.fog_linger_s, 0.4, 60, "a camp still sees an enemy for this long after losing sight of it"),

    SKILL("skills.easy", SKILL_EASY),
    SKILL("skills.normal", SKILL_NORMAL),
    SKILL("skills.hard", SKILL_HARD),

    FLOAT("movement.ease_s", rules.ease_s, 0.05, 1, "speed and turn rate change over this long"),

    BODY(soldier, 0.45, 12),
    RULE(soldier.hit_radius_m, 0.1, 2, "a shot this close to a person's centre hits"),
    RULE(soldier.spacing_m, 0.5, 6, "how far apart people like to walk"),
    RULE(soldier.climb_speed_mps, 0.3, 12, "over a parked vehicle or a wreck"),
    RULE(soldier.detour_m, 0, 60, "how far it leaves its route for an alarm or a sound"),
    RULE(soldier.flank_share, 0, 1, "the share of squads that go round by a side street"),
    RULE(soldier.launcher_share, 0, 1, "the share of soldiers that carry a launcher"),
    RULE_INT(soldier.medkits, 0, 100, "carried in each life"),
    RULE_INT(soldier.heal_hp, 1, 1000000, "that one medkit restores"),
    RULE(soldier.heal_s, 0.1, 60, "to apply it"),
    RULE(soldier.heal_reach_m, 0.6, 10, "how close a team-mate must be to be healed"),
    RULE(soldier.heal_below_share, 0, 0.99, "a bot heals those with this share of their health or less"),
    RULE(soldier.board_search_m, 1, 100, "it looks this far for an empty vehicle"),
    RULE(soldier.board_search_s, 0.1, 60, "this often"),
    RULE(soldier.board_reach_m, 0.5, 10, "and boards from this far outside the hull"),
    FIREARM(soldier.rifle),
    MISSILE(soldier.launcher),

    RULE_INT(guard.hp, 1, 1000000, "health; in size and agility a guard is a soldier"),
    RULE(guard.patrol_speed_mps, 0.2, 12, "on its route"),
    RULE(guard.chase_speed_mps, 0.5, 12, "toward an alarm or a sound"),
    RULE(guard.return_speed_mps, 0.5, 12, "back to where it left its route"),
    RULE(guard.waypoint_m, 0.05, 10, "it has reached a waypoint when this close"),
    RULE(guard.sentry_waypoint_m, 0.05, 10, "the same on a route of two waypoints"),
    RULE(guard.rest_s, 0, 3600, "at each waypoint"),
    RULE(guard.search_m, 0.5, 30, "it has reached an alarm when this close"),
    RULE(guard.search_s, 0, 25, "and clears it after this long without a sighting"),
    RULE(guard.return_s, 3, 86400, "from its death to its return"),
    FIREARM(guard.rifle),

    BODY(drone, 2, 30),
    RULE(drone.arrive_m, 0.05, 10, "it has reached its spot when this close"),
    RULE(drone.wait_s, 0, 3600, "and waits there this long"),
    RULE(drone.box_m, 1, 200, "the side of the square in which it detects enemies"),
    RULE_INT(drone.damage, 0, 100000, "of each contact"),
    RULE(drone.interval_s, 0.1, 60, "between contacts"),
    RULE(drone.return_s, 3, 86400, "from its loss to its return"),

    BODY(tank, 4, 20),
    RULE(tank.scan_m, 1, 300, "it sees this far all round, by day and night"),
    RULE(tank.turret_dps, 5, 1440, "how fast the turret turns"),
    RULE(tank.shove_speed_mps, 0.5, 3, "while it pushes another vehicle"),
    ORDNANCE("tank.cannon", tank.cannon),

    BODY(aircraft, 6, 100),
    RULE(aircraft.min_speed_mps, 2, 100, "in full flight"),
    RULE(aircraft.turn_radius_m, 4, 200, "of its tightest turn in the air"),
    RULE(aircraft.takeoff_s, 0.2, 15, "to reach full flight"),
    RULE(aircraft.sight_m, 1, 300, "by day; night shortens it as it does for people"),
    RULE(aircraft.rearm_s, 0, 3600, "on its pad, to be reloaded and mended"),
    MISSILE(aircraft.missile),

    INT("crate.hp", rules.crate_hp, 1, 1000000, "health"),

    INT("placement.points", placement.points, 1, 9, "how many capture points a map gets if it places none"),
    FLOAT("placement.point_radius_m", placement.point_radius_m, 1, 100, "of each point that gives no radius of its own"),
    FLOAT("placement.base_distance_m", placement.base_distance_m, 10, 5000,
          "the longest walk between bases that are placed automatically; more for large forces"),

    FLOAT("map.cell_m", cell_m, 0.25, 8, "the side of one cell"),
    INT("map.town.size", town.size, 128, 2048, "cells along each side of a generated town, unless it grows by fronts"),
    INT("map.town.seed", town.seed, 0, 2000000000, "which town; 0 builds a new one for each match"),
    INT("map.town.soldiers_per_front", town.soldiers_per_front, 0, SCENARIO_MAX_SOLDIERS,
        "unless 0, the town grows a district with a point and four bases for every so many soldiers a camp"),
};
/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses) */

const int SETTING_COUNT = sizeof SETTINGS / sizeof SETTINGS[0];
