#include "forces.h"

#include "guards.h"

#include <stdlib.h>
#include <string.h>

#define PARKING_GAP_M 2.5f
#define PARKING_FROM_BASE_M 7.0f
#define BEST_SCORE 3

/* An aircraft needs this many of its turn radii of map in each direction. */
#define AIRSPACE_RADII 5.0f

typedef struct Parking {
    Layout *layout;
    bool *taken;       /* by cell: too near a parked vehicle for another */
    int cached_region; /* the region last asked about, for the type being parked */
    bool cached_useful;
    int parked[CAMP_COUNT]; /* so far, of all types */
} Parking;

static bool reaches_half_the_points(Parking *parking, const Clearance *clearance, int region)
{
    const MatchDef *def = parking->layout->def;
    if (region != parking->cached_region) {
        int reached = 0;
        for (int point = 0; point < def->point_count; point++)
            reached += layout_reaches(clearance, region, &def->points[point]);
        parking->cached_region = region;
        parking->cached_useful = 2 * reached >= def->point_count;
    }
    return parking->cached_useful;
}

static void reserve_cells(Parking *parking, const PostDef *post)
{
    const MatchDef *def = parking->layout->def;
    const Terrain *terrain = &def->terrain;
    int reach =
        int_round((2.0f * def->rules.types[post->type].radius_m + PARKING_GAP_M) / terrain->cell_m);
    int cell = terrain_cell_at(terrain, post->position);
    for (int y = cell / terrain->width - reach; y <= cell / terrain->width + reach; y++)
        for (int x = cell % terrain->width - reach; x <= cell % terrain->width + reach; x++)
            if (terrain_contains(terrain, x, y))
                parking->taken[y * terrain->width + x] = true;
}

/* Scores up to BEST_SCORE for a cell that is roomy and clear of where soldiers appear, and −1 for
 * one that will not do. The flood from the base must have reached the cell. */
static int parking_score(Parking *parking, int type, int cell)
{
    const Layout *layout = parking->layout;
    bool drives = type_drives(&layout->def->rules.types[type]);
    /* An aircraft likes as much room round it as a tank needs. */
    const Clearance *clearance = drives ? sizes_clearance(&layout->sizes, type) : layout->tank;
    int region = clearance_region(clearance, cell);
    if (parking->taken[cell] ||
        (drives && (region == NO_REGION || !reaches_half_the_points(parking, clearance, region))))
        return -1;
    return (clearance->exits[cell] == ALL_EXITS) + (region != NO_REGION) +
           (search_flood_distance_m(layout->search, cell) >= PARKING_FROM_BASE_M);
}

/* Parks vehicles on the best cells within `limit_m` of the base, nearest first. Returns how many
 * found room, or −1 without memory. */
static int park_at(Parking *parking, int type, const BaseDef *base, int wanted, float limit_m)
{
    Layout *layout = parking->layout;
    const Terrain *terrain = &layout->def->terrain;
    int parked = 0;
    for (int score = BEST_SCORE; score >= 0 && parked < wanted; score--) {
        search_begin_flood(layout->search, layout->foot, terrain_cell_at(terrain, base->position),
                           limit_m);
        for (int cell = search_flood_next(layout->search); cell != NO_CELL && parked < wanted;
             cell = search_flood_next(layout->search)) {
            if (parking_score(parking, type, cell) != score)
                continue;
            PostDef post = {
                .type = type, .camp = base->camp, .position = terrain_centre_of(terrain, cell)};
            post.heading =
                vec2_bearing(post.position, vec2_scale(terrain_bounds(terrain).max, 0.5f));
            reserve_cells(parking, &post);
            if (!match_def_add_post(layout->def, post))
                return -1;
            parked++;
        }
    }
    return parked;
}

static int count_bases(const MatchDef *def, Camp camp)
{
    int count = 0;
    for (int i = 0; i < def->base_count; i++)
        count += def->bases[i].camp == camp;
    return count;
}

/* Spreads vehicles evenly over the camp's bases. Returns how many found room, or −1 without memory.
 */
static int park(Parking *parking, int type, Camp camp, int wanted)
{
    MatchDef *def = parking->layout->def;
    int bases = count_bases(def, camp);
    const BaseDef *base = NULL;
    int parked = 0;
    for (int turn = 1; turn <= bases; turn++) {
        base = layout_next_base(parking->layout, camp, base);
        /* Vehicles park near enough for a soldier at the base to board, and further when there are
         * many. */
        int each =
            (wanted + (type < BUILT_IN_TYPES ? 0 : parking->parked[camp]) + bases - 1) / bases;
        float limit_m =
            0.8f * def->rules.types[TYPE_SOLDIER].board_search_m + 6.0f * sqrtf((float)each);
        int due = (int)((int64_t)wanted * turn / bases);
        int added = park_at(parking, type, base, due - parked, limit_m);
        if (added < 0)
            return -1;
        parked += added;
    }
    parking->parked[camp] += parked;
    return parked;
}

static void drop_last(MatchDef *def, int type, Camp camp, int count)
{
    for (int i = def->post_count - 1; i >= 0 && count > 0; i--) {
        if (def->posts[i].type == type && def->posts[i].camp == camp) {
            memmove(&def->posts[i], &def->posts[i + 1],
                    (size_t)(--def->post_count - i) * sizeof *def->posts);
            count--;
        }
    }
}

/* What one camp has no room for, the other goes without as well. */
static bool park_fairly(Parking *parking, int type, int red_wanted, int blue_wanted)
{
    Layout *layout = parking->layout;
    int wanted[CAMP_COUNT] = {red_wanted, blue_wanted};
    int parked[CAMP_COUNT];
    int missing = 0;
    parking->cached_region = NO_REGION;
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT; camp++) {
        wanted[camp] = int_max(wanted[camp] - match_def_count_posts(layout->def, type, camp), 0);
        parked[camp] = park(parking, type, camp, wanted[camp]);
        if (parked[camp] < 0)
            return false;
        missing = int_max(missing, wanted[camp] - parked[camp]);
    }
    for (Camp camp = CAMP_RED; camp < CAMP_COUNT; camp++)
        drop_last(layout->def, type, camp, parked[camp] - int_max(wanted[camp] - missing, 0));
    Noun noun = layout_vehicles(&layout->def->rules, type);
    if (missing > 0 && type_drives(&layout->def->rules.types[type]))
        warnings_add(layout->warnings,
                     "%d of each camp's %s are left out: there is no room by both bases from "
                     "which they could reach half the points",
                     missing, noun.text);
    else if (missing > 0)
        warnings_add(layout->warnings,
                     "%d of each camp's %s are left out: there is no room for them by both bases",
                     missing, noun.text);
    return true;
}

static bool has_airspace(const Layout *layout, int type)
{
    const TypeDef *def = &layout->def->rules.types[type];
    Vec2 size_m = terrain_bounds(&layout->def->terrain).max;
    float needed_m = AIRSPACE_RADII * def->turn_radius_m;
    if (type_locomotion(def) != LOCOMOTION_FLY || float_min(size_m.x, size_m.y) >= needed_m)
        return true;
    warnings_add(layout->warnings,
                 "%s are left out: they need a map of at least %.0f m each way to turn in",
                 layout_vehicles(&layout->def->rules, type).text, (double)needed_m);
    return false;
}

/* Ground vehicles are parked first, as they are harder to find room for. */
static bool place_vehicles(Parking *parking, const Forces *red, const Forces *blue)
{
    const MatchDef *def = parking->layout->def;
    const TypeDef *types = def->rules.types;
    for (int i = 0; i < def->post_count; i++)
        if (kind_is_vehicle(types[def->posts[i].type].kind))
            reserve_cells(parking, &def->posts[i]);
    bool stored = true;
    for (int flying = false; flying <= true; flying++)
        for (int type = 0; type < def->rules.type_count && stored; type++)
            if (kind_is_vehicle(types[type].kind) && type_flies(&types[type]) == flying &&
                red->of_type[type] + blue->of_type[type] > 0 && has_airspace(parking->layout, type))
                stored = park_fairly(parking, type, red->of_type[type], blue->of_type[type]);
    return stored;
}

/* Gives each of blue's posts the place of its red twin, turned half round. */
static void mirror_posts(MatchDef *def)
{
    Vec2 corner = terrain_bounds(&def->terrain).max;
    PostDef *blue = def->posts;
    for (const PostDef *red = def->posts; red < def->posts + def->post_count; red++) {
        if (red->camp != CAMP_RED)
            continue;
        while (blue->camp != CAMP_BLUE)
            blue++;
        blue->position = vec2_sub(corner, red->position);
        blue->heading = angle_wrap(red->heading + PI);
        blue->area = (Rect){vec2_sub(corner, red->area.max), vec2_sub(corner, red->area.min)};
        for (int i = 0; i < red->waypoint_count; i++)
            def->waypoints[blue->first_waypoint + i] =
                vec2_sub(corner, def->waypoints[red->first_waypoint + i]);
        blue++;
    }
}

bool place_forces(Layout *layout, const Forces forces[CAMP_COUNT], bool mirrored)
{
    mirrored &= layout->def->post_count == 0 &&
                memcmp(&forces[CAMP_RED], &forces[CAMP_BLUE], sizeof *forces) == 0;
    Parking parking = {layout,
                       calloc((size_t)terrain_cell_count(&layout->def->terrain), sizeof(bool)),
                       NO_REGION, false};
    bool placed = parking.taken &&
                  place_vehicles(&parking, &forces[CAMP_RED], &forces[CAMP_BLUE]) &&
                  place_guards_and_drones(layout, CAMP_RED, &forces[CAMP_RED]) &&
                  place_guards_and_drones(layout, CAMP_BLUE, &forces[CAMP_BLUE]);
    free(parking.taken);
    if (placed && mirrored && layout->def->post_count > 0)
        mirror_posts(layout->def);
    return placed || problem_out_of_memory(layout->problem);
}
