#include "hovering.h"

#include "flight.h"
#include "locomotion.h"

#define EASE_S 1.0f
#define APPROACH_S 1.5f

/* It finds its own way down, more briskly than it can be steered. */
#define LANDING_EASE_S 0.4f
#define LANDING_APPROACH_S 0.6f
#define LANDING_SEARCH_M 6.0f
#define TOUCHDOWN_M 0.04f
#define LOWEST_ALTITUDE 0.05f

Vec2 hovering_approach(const Entity *aircraft, Vec2 place, float speed_mps)
{
    return vec2_limit(vec2_scale(vec2_sub(place, aircraft->position), 1.0f / APPROACH_S),
                      speed_mps);
}

/* Those aboard get out where it stands, so that must be somewhere that they can. */
static bool find_landing_site(const Navigator *nav, const Entity *aircraft, Vec2 *site)
{
    const World *world = nav->world;
    *site = world->slots[world_slot_of(world, aircraft)].post->position;
    if (vec2_within(aircraft->position, *site, HOVERING_PAD_M))
        return true;
    int cell = clearance_nearest(sizes_on_foot(&nav->sizes), aircraft->position, NO_REGION,
                                 LANDING_SEARCH_M);
    if (cell != NO_CELL)
        *site = terrain_centre_of(&world->terrain, cell);
    return cell != NO_CELL;
}

/* It gathers way as it climbs. */
static void fly(const World *world, Entity *aircraft, const Intent *intent)
{
    const TypeDef *type = world_type(world, aircraft);
    float way = vec2_is_zero(intent->move) ? aircraft->heading : vec2_angle(intent->move);
    aircraft->altitude = float_min(aircraft->altitude + TICK_S / type->takeoff_s, 1.0f);
    locomotion_strafe(aircraft, vec2_limit(intent->move, aircraft->altitude * type->speed_mps),
                      intent->face_aim ? intent->aim : way, type->turn_dps,
                      locomotion_ease(EASE_S));
    flight_drift(world, aircraft);
}

static FlightPhase land(const World *world, Entity *aircraft, Vec2 site)
{
    const TypeDef *type = world_type(world, aircraft);
    aircraft->turn_rate = 0.0f;
    if (aircraft->altitude <= LOWEST_ALTITUDE &&
        vec2_within(aircraft->position, site, TOUCHDOWN_M)) {
        aircraft->position = site;
        aircraft->drive = (Vec2){0};
        aircraft->altitude = 0.0f;
        return FLIGHT_GROUNDED;
    }
    Vec2 wanted = vec2_scale(vec2_sub(site, aircraft->position), 1.0f / LANDING_APPROACH_S);
    aircraft->drive = vec2_lerp(aircraft->drive, vec2_limit(wanted, type->speed_mps),
                                locomotion_ease(LANDING_EASE_S));
    flight_drift(world, aircraft);
    aircraft->altitude = float_max(aircraft->altitude - TICK_S / type->takeoff_s, LOWEST_ALTITUDE);
    return FLIGHT_LANDING;
}

void hovering_move(const Navigator *nav, Entity *aircraft, const Intent *intent)
{
    Gear *gear = &nav->world->gear[world_slot_of(nav->world, aircraft)];
    if (gear->flight_phase == FLIGHT_LANDING) {
        gear->flight_phase = (uint8_t)land(nav->world, aircraft, gear->landing_site);
    } else if (gear->flight_phase != FLIGHT_GROUNDED || !vec2_is_zero(intent->move)) {
        fly(nav->world, aircraft, intent);
        gear->flight_phase = aircraft->altitude < 1.0f ? FLIGHT_TAKING_OFF : FLIGHT_CRUISING;
        if (gear->flight_phase == FLIGHT_CRUISING && intent->use &&
            find_landing_site(nav, aircraft, &gear->landing_site))
            gear->flight_phase = FLIGHT_LANDING;
    }
}
