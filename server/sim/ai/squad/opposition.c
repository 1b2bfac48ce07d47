#include "opposition.h"

#include "threats.h"

#define KNOWN_FOR_S 20.0f
#define LOOK_AHEAD_PLACES 6
#define LOOK_SPACING_M 6.0f

/* A choke with this much danger in it is taken to hide so many soldiers. */
#define DEADLY_CHOKE_M 20.0f
#define CHOKE_DEFENDERS 3.0f

/* As far along its detour as it looks along the shortest way, which it rejoins at `beyond`. */
static Vec2 place_on_detour(const Squad *squad, Vec2 beyond)
{
    Vec2 place = squad->position;
    float left_m = LOOK_AHEAD_PLACES * LOOK_SPACING_M;
    for (int i = squad->detour.next; i <= squad->detour.count && left_m > 0.0f; i++) {
        Vec2 leg = vec2_sub(i < squad->detour.count ? squad->detour.waypoints[i] : beyond, place);
        place = vec2_add(place, vec2_limit(leg, left_m));
        left_m -= vec2_length(leg);
    }
    return place;
}

Opposition opposition_ahead(Squads *squads, const Squad *squad)
{
    const World *world = squads->world;
    Vec2 places[LOOK_AHEAD_PLACES];
    int count = squad->objective.point == NO_POINT
                    ? 0
                    : navigator_trace_to_point(squads->nav, squad->objective.point, squad->position,
                                               LOOK_SPACING_M, places, LOOK_AHEAD_PLACES);
    if (count == 0)
        return (Opposition){0};
    Vec2 end =
        squad_has_waypoint(squad) ? place_on_detour(squad, places[count - 1]) : places[count - 1];
    Opposition opposition = {
        end, alarms_strength(squads->alarms, world, squad->camp, end, GROUP_M, KNOWN_FOR_S),
        REASON_GATHER};
    for (int i = 1; i < count && !squad_has_waypoint(squad); i++) {
        int area = areas_at(&squads->analysis.areas, places[i]);
        if (opposition.strength < CHOKE_DEFENDERS &&
            danger_cost_m(&squads->danger, squad->camp, area, world->tick) >= DEADLY_CHOKE_M &&
            squads->analysis.areas.items[area].is_choke)
            opposition = (Opposition){places[i], CHOKE_DEFENDERS, REASON_CHOKE};
    }
    return opposition;
}
