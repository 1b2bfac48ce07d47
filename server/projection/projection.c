#include "projection/projection.h"

#include "projection/translate.h"
#include "rows.h"
#include "staging.h"

/* Just inside the promised 0.25 m, for clients whose arithmetic rounds differently. */
#define POSITION_TOLERANCE_M 0.245f

/* In steps of the wire. More than half a step, so that a value on an edge does not flicker. */
#define HEADING_TOLERANCE 1.5f
#define TURRET_TOLERANCE 0.8f
#define TURN_RATE_TOLERANCE 0.9f

bool projection_init(Projection *projection, const MatchDef *def, const Frame *frame,
                     const Billing *billing)
{
    *projection = (Projection){0};
    bool ready = staging_build(&projection->stage, def, frame, billing);
    for (int view = 0; view < VIEW_COUNT && ready; view++)
        ready = scene_init(&projection->scenes[view], &projection->stage);
    return ready;
}

void projection_free(Projection *projection)
{
    for (int view = 0; view < VIEW_COUNT; view++)
        scene_free(&projection->scenes[view]);
    stage_free(&projection->stage);
}

static int sector_at(const Stage *stage, Vec2 position)
{
    int column =
        int_clamp(int_floor(position.x / (float)stage->sector_m), 0, stage->sector_columns - 1);
    int row = int_clamp(int_floor(position.y / (float)stage->sector_m), 0, stage->sector_rows - 1);
    return row * stage->sector_columns + column;
}

static bool is_near_sector(const Stage *stage, int sector, Vec2 position)
{
    int row = sector / stage->sector_columns;
    Vec2 centre =
        vec2_scale((Vec2){(float)(sector % stage->sector_columns) + 0.5f, (float)row + 0.5f},
                   (float)stage->sector_m);
    return rect_contains(rect_around(centre, 0.5f * (float)stage->sector_m + STAGE_SECTOR_SLACK_M),
                         position);
}

/* An anchor stands for as long as it predicts the truth. */
static void project_motion(const Stage *stage, WireEntity *wire, const Entity *entity,
                           uint32_t tick, bool fresh)
{
    bool keeps_sector = !fresh && is_near_sector(stage, wire->sector, entity->position);
    SalientPosition predicted = wire_entity_position(wire, tick);
    if (keeps_sector &&
        vec2_within((Vec2){predicted.x, predicted.y}, entity->position, POSITION_TOLERANCE_M))
        return;
    if (!keeps_sector)
        wire->sector = sector_at(stage, entity->position);
    wire->values[VALUE_X] = int_round(entity->position.x * WIRE_POSITION_STEPS);
    wire->values[VALUE_Y] = int_round(entity->position.y * WIRE_POSITION_STEPS);
    wire->values[VALUE_VX] = int_round(entity->velocity.x * WIRE_POSITION_STEPS);
    wire->values[VALUE_VY] = int_round(entity->velocity.y * WIRE_POSITION_STEPS);
    wire->values[VALUE_ANCHOR_TICK] = (int32_t)tick;
}

static void project_angle(int32_t *steps, float radians, float tolerance)
{
    const float step = 2.0f * PI / WIRE_ANGLE_STEPS;
    if (fabsf(angle_wrap(radians - (float)*steps * step)) > tolerance * step)
        *steps = int_round(radians / step) & (WIRE_ANGLE_STEPS - 1);
}

static void project_entity(const Stage *stage, WireEntity *wire, const Entity *entity,
                           uint32_t tick, bool is_enemy)
{
    int32_t generation = (int32_t)(entity->id >> ENTITY_SLOT_BITS);
    bool fresh = !wire->present || wire->values[VALUE_GENERATION] != generation;
    if (fresh)
        *wire = (WireEntity){.present = true};
    int32_t *values = wire->values;
    /* A tracer is drawn along the heading, so that must be right when a shot is fired. */
    bool fired = values[VALUE_SHOTS] != entity->shots % WIRE_SHOT_WRAP;
    project_motion(stage, wire, entity, tick, fresh);
    project_angle(&values[VALUE_HEADING], entity->heading,
                  fresh || fired ? TURRET_TOLERANCE : HEADING_TOLERANCE);
    if (entity->kind == KIND_TANK)
        project_angle(&values[VALUE_TURRET], entity->turret, TURRET_TOLERANCE);
    float turn_steps = degrees_from_radians(entity->turn_rate) / WIRE_TURN_RATE_STEP_DPS;
    if (fabsf(turn_steps - (float)values[VALUE_TURN_RATE]) > TURN_RATE_TOLERANCE)
        values[VALUE_TURN_RATE] = int_round(turn_steps);

    values[VALUE_GENERATION] = generation;
    values[VALUE_KIND] = entity->kind;
    values[VALUE_CAMP] = entity->camp;
    values[VALUE_SHOTS] = entity->shots % WIRE_SHOT_WRAP;
    values[VALUE_SHOT_RANGE] = int_round(entity->shot_range_m);
    values[VALUE_HP] = entity->hp;
    values[VALUE_STATE] = entity->state;
    values[VALUE_ENEMY_IN_SIGHT] = entity->enemy_in_sight;
    values[VALUE_ITEM] = entity->item;
    values[VALUE_ALTITUDE] = -int_floor(-entity->altitude * WIRE_ALTITUDE_STEPS);
    values[VALUE_PLAYER] = entity->player;
    if (is_enemy)
        return;
    values[VALUE_TEAM] = entity->team + 1;
    values[VALUE_VEHICLE] = entity->kind == KIND_SOLDIER ? (int32_t)entity->seat : 0;
    values[VALUE_MISSILES] = entity->missiles;
    values[VALUE_MEDKITS] = entity->medkits;
}

static void project_board(SalientScene *scene, const Frame *frame, SalientCamp view)
{
    scene->score = score_of(frame);
    scene->score.time_of_day = row_round(frame->time_of_day, ROW_TIME_STEPS);
    scene->score.daylight = row_round(frame->daylight, ROW_DAYLIGHT_STEPS);
    for (int i = 0; i < frame->point_count; i++) {
        scene->points[i].owner = (SalientCamp)frame->points[i].owner;
        scene->points[i].progress = row_round(frame->points[i].progress, ROW_PROGRESS_STEPS);
        scene->points[i].contested = frame->points[i].contested;
    }
    for (int i = 0; i < frame->team_count; i++)
        if (view == SALIENT_NO_CAMP || frame->teams[i].camp == (Camp)view)
            scene->teams[i].order = order_to_wire(&frame->teams[i].order);
}

const SalientScene *projection_scene(Projection *projection, const Frame *frame, SalientCamp view)
{
    SalientScene *scene = &projection->scenes[view];
    if (projection->projected[view] && scene->tick == frame->tick)
        return scene;
    projection->projected[view] = true;
    scene->tick = frame->tick;
    for (int slot = 1; slot < frame->slot_count; slot++) {
        const Entity *entity = &frame->entities[slot];
        bool is_enemy = view != SALIENT_NO_CAMP && entity->camp == camp_opponent((Camp)view);
        if (entity->id == NO_ENTITY ||
            (is_enemy && !entity_is_seen_by(entity, (Camp)view, frame->tick)))
            scene->entities[slot].present = false;
        else
            project_entity(scene->stage, &scene->entities[slot], entity, frame->tick, is_enemy);
    }
    project_board(scene, frame, view);
    return scene;
}
