#include "balance.h"

#include "layout.h"

/* A way's corridor is all the ground that can be taken in for a detour of this much. */
#define DETOUR_M 12.0f
#define DETOUR_SHARE 0.1f

/* Any corridor is narrow at its ends, so this much of each is left out. */
#define END_M 8.0f

/* A corridor's width is measured across bands that are this many cells deep. */
#define BAND_CELLS 2.0f

/* What narrowness costs, in metres of walking: at the narrowest place, divided by the width there,
 * and for each metre of the way, likewise. A door of 2 m counts as 30 m, and so do 120 m of a
 * street that is 8 m wide. */
#define CHOKE_M2 60.0f
#define STREET_M 2.0f

/* Bots go round a choke, or make it their own, so it sways their matches far less than the walk. */
#define NARROWNESS_WEIGHT 0.2f

/* Room is counted within each of these walks of a base, and this near to halfway between them. */
#define BASE_RINGS 2
#define BASE_RING_M 10.0f
#define FRONT_M 10.0f

/* What a difference in room is worth, in shares of the walk between the bases. */
#define BASE_ROOM_WEIGHT 0.08f
#define FRONT_ROOM_WEIGHT 0.12f

/* Each list is sorted, so that it does not matter which point answers to which. */
typedef struct Ways {
    float walks_m[BALANCE_MAX_POINTS], narrowness_m[BALANCE_MAX_POINTS];
} Ways;

static float narrowness_m(const Walks *from, int goal, Walks *corridor)
{
    float cell_m = from->clearance->terrain->cell_m;
    float walk_m = walks_to_m(from, goal);
    walks_flood(corridor, goal, (1.0f + DETOUR_SHARE) * walk_m + DETOUR_M, from);
    float band_m = BAND_CELLS * cell_m;
    float narrowest_m = INFINITY;
    float streets_m = 0.0f;
    int next = 0;
    for (int band = 1; (float)band * band_m < walk_m - END_M; band++) {
        int first = next;
        while (next < corridor->count &&
               walks_to_m(corridor, corridor->cells[next]) < (float)band * band_m)
            next++;
        if ((float)(band - 1) * band_m < END_M)
            continue;
        float width_m = float_max((float)(next - first) / BAND_CELLS, 1.0f) * cell_m;
        narrowest_m = float_min(narrowest_m, width_m);
        streets_m += STREET_M * band_m / width_m;
    }
    return CHOKE_M2 / narrowest_m + streets_m;
}

static void insert_sorted(float *values, int count, float value)
{
    for (; count > 0 && values[count - 1] > value; count--)
        values[count] = values[count - 1];
    values[count] = value;
}

/* Halfway between the walks to its rim, where a capture starts, and to its middle. */
static float walk_to_point_m(const Walks *from, const PointDef *point, int middle)
{
    const Terrain *terrain = from->clearance->terrain;
    const int32_t *rim = from->cells;
    while (*rim != middle &&
           !vec2_within(terrain_centre_of(terrain, *rim), point->position, point->radius_m))
        rim++;
    return 0.5f * (walks_to_m(from, *rim) + walks_to_m(from, middle));
}

static Ways measure_ways(const MatchDef *def, const Walks *from, float limit_m, Walks *corridor)
{
    Ways ways = {0};
    for (int i = 0; i < def->point_count; i++) {
        int goal = layout_point_cell(from->clearance, &def->points[i]);
        bool reached = goal != NO_CELL && walks_to_m(from, goal) >= 0.0f;
        insert_sorted(ways.walks_m, i,
                      reached ? walk_to_point_m(from, &def->points[i], goal) : limit_m);
        insert_sorted(ways.narrowness_m, i, reached ? narrowness_m(from, goal, corridor) : 0.0f);
    }
    return ways;
}

/* Each difference counts, and counts again unless one the other way makes up for it. */
static float difference_m(const float *red, const float *blue, int count)
{
    float each_m = 0.0f;
    float net_m = 0.0f;
    for (int i = 0; i < count; i++) {
        each_m += fabsf(red[i] - blue[i]);
        net_m += red[i] - blue[i];
    }
    return (each_m + fabsf(net_m)) / (float)(2 * count);
}

static float gap_m(const MatchDef *def, const Walks from[CAMP_COUNT], float limit_m,
                   Walks *corridor)
{
    Ways red = measure_ways(def, &from[CAMP_RED], limit_m, corridor);
    Ways blue = measure_ways(def, &from[CAMP_BLUE], limit_m, corridor);
    return difference_m(red.walks_m, blue.walks_m, def->point_count) +
           NARROWNESS_WEIGHT * difference_m(red.narrowness_m, blue.narrowness_m, def->point_count);
}

float balance_gap_m(const MatchDef *def, const Walks from_bases[CAMP_COUNT],
                    const Walks *from_homes, float limit_m, Walks *corridor)
{
    assert(def->point_count > 0 && def->point_count <= BALANCE_MAX_POINTS);
    float from_bases_m = gap_m(def, from_bases, limit_m, corridor);
    return from_bases_m + (from_homes ? gap_m(def, from_homes, limit_m, corridor) : 0.0f);
}

/* In cells, and never 0. */
typedef struct Room {
    int by_base[BASE_RINGS];
    int at_front;
} Room;

static Room measure_room(const Walks *own, const Walks *enemy)
{
    Room room = {{1, 1}, 1};
    for (int i = 0; i < own->count; i++) {
        float walk_m = walks_to_m(own, own->cells[i]);
        float lead_m = 0.5f * (walks_to_m(enemy, own->cells[i]) - walk_m);
        for (int ring = 0; ring < BASE_RINGS; ring++)
            room.by_base[ring] += walk_m < (float)(ring + 1) * BASE_RING_M;
        room.at_front += lead_m > 0.0f && lead_m < FRONT_M;
    }
    return room;
}

static float relative_difference(int red, int blue)
{
    return 2.0f * fabsf((float)(red - blue)) / (float)(red + blue);
}

float balance_room_gap(const Walks from_bases[CAMP_COUNT])
{
    Room red = measure_room(&from_bases[CAMP_RED], &from_bases[CAMP_BLUE]);
    Room blue = measure_room(&from_bases[CAMP_BLUE], &from_bases[CAMP_RED]);
    float gap = FRONT_ROOM_WEIGHT * relative_difference(red.at_front, blue.at_front);
    for (int ring = 0; ring < BASE_RINGS; ring++)
        gap += BASE_ROOM_WEIGHT * relative_difference(red.by_base[ring], blue.by_base[ring]);
    return gap;
}
