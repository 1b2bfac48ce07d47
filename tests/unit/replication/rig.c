#include "rig.h"

#define CHAOS_SLOTS 200
#define CHAOS_SIDE 128
#define MAX_DELAY_TICKS 3

static void make_battle(Rig *rig)
{
    Scenario scenario;
    Warnings warnings;
    Problem problem;
    cr_assert(scenario_load(&scenario, "skirmish", &problem) &&
              scenario_set(&scenario, "camps.red.soldiers", "50", &problem) &&
              scenario_set(&scenario, "camps.blue.soldiers", "50", &problem) &&
              scenario_build(&scenario, rig->def.seed, &rig->match_def, &warnings, &problem));
    scenario_free(&scenario);
    rig->match = match_create(&rig->match_def, rig->def.seed);
    for (int tick = 0; tick < 120; tick++)
        rig->frame = *match_step(rig->match, NULL, 0);
    cr_assert_leq(rig->frame.slot_count, RIG_MAX_SLOTS);
}

static void make_chaos(Rig *rig)
{
    rig->match_def.rules = rules_defaults();
    cr_assert(terrain_init(&rig->match_def.terrain, CHAOS_SIDE, CHAOS_SIDE, 1));
    match_def_add_point(&rig->match_def, (PointDef){"Point", {9, 9}, 3});
    rig->teams[1].camp = CAMP_BLUE;
    rig->frame = (Frame){.rules = &rig->match_def.rules,
                         .intents = rig->intents,
                         .slot_count = CHAOS_SLOTS,
                         .points = rig->points,
                         .point_count = 1,
                         .teams = rig->teams,
                         .team_count = 2};
}

Rig *rig_create(RigDef def)
{
    Rig *rig = calloc(1, sizeof *rig);
    cr_assert_not_null(rig);
    rig->def = def;
    rig->world_random = random_from_seed(def.seed);
    rig->network_random = random_from_seed(~def.seed);
    if (def.real_battle)
        make_battle(rig);
    else
        make_chaos(rig);
    MatchLabels labels = {1, def.seed, "rig", "", "rig", {"", ""}};
    cr_assert(projection_init(&rig->projection, &rig->match_def, &rig->frame, &labels));
    rig->tracker = tracker_create(&rig->projection.info);
    rig->subscription = subscription_create(def.first_sequence);
    subscription_set_view(rig->subscription, &def.view);
    cr_assert(subscription_start_match(rig->subscription, &rig->projection.info));

    Writer start = {0};
    match_info_encode(&start, &rig->projection.info);
    rig->mirror.layout = field_layout_of_this_version();
    cr_assert(reader_open(&rig->reader, start.bytes, start.size) &&
              mirror_start_match(&rig->mirror, &rig->reader));
    writer_free(&start);
    return rig;
}

void rig_destroy(Rig *rig)
{
    mirror_free(&rig->mirror);
    reader_free(&rig->reader);
    subscription_destroy(rig->subscription);
    tracker_destroy(rig->tracker);
    projection_free(&rig->projection);
    match_destroy(rig->match);
    match_def_free(&rig->match_def);
    free(rig);
}

void rig_look_at(Rig *rig, SalientArea area)
{
    rig->def.view.area = area;
    subscription_set_view(rig->subscription, &rig->def.view);
}

/* Half of them crowd into one sector, which then needs several packets. */
static Vec2 random_place(Rig *rig, int slot)
{
    return random_in_rect(&rig->world_random, slot % 2 ? (Rect){{33, 33}, {63, 63}}
                                                       : (Rect){{0, 0}, {CHAOS_SIDE, CHAOS_SIDE}});
}

static void stir_entity(Rig *rig, int slot)
{
    Entity *entity = &rig->entities[slot];
    uint32_t tick = rig->frame.tick;
    int draw = random_below(&rig->world_random, 400);
    if (entity->id == NO_ENTITY && tick >= rig->rest_until[slot] && (draw < 40 || tick == 1))
        *entity = (Entity){rig->generations[slot]++ % ENTITY_GENERATIONS << ENTITY_SLOT_BITS | slot,
                           slot % 7 ? KIND_SOLDIER : KIND_TANK,
                           slot % 3 == 0,
                           .type = slot % 7 ? TYPE_SOLDIER : TYPE_TANK,
                           .position = random_place(rig, slot),
                           .hp = 100};
    if (entity->id == NO_ENTITY)
        return;
    entity->position = rect_clamp((Rect){{0, 0}, {CHAOS_SIDE, CHAOS_SIDE}},
                                  vec2_mul_add(entity->position, entity->velocity, TICK_S));
    if (draw == 399) {
        entity->id = NO_ENTITY;
        rig->rest_until[slot] = tick + 2 * TICKS_PER_SECOND;
    } else if (draw > 394) {
        entity->position = random_place(rig, slot);
    } else if (draw > 384) {
        entity->velocity =
            random_in_rect(&rig->world_random, rect_around((Vec2){0}, slot % 2 ? 2 : 30));
    } else if (draw > 374) {
        entity->exposed_until_tick = tick + random_below(&rig->world_random, 30);
    } else if (draw > 368) {
        entity->hp = random_below(&rig->world_random, 3) * 70;
    } else if (draw > 362) {
        entity->heading = entity->turret = random_range(&rig->world_random, -PI, PI);
    } else if (draw > 358) {
        entity->weapon = entity->state = random_below(&rig->world_random, 3);
    }
}

static void stir(Rig *rig)
{
    for (int slot = 1; slot < CHAOS_SLOTS; slot++)
        stir_entity(rig, slot);
    int draw = random_below(&rig->world_random, 60);
    if (draw < 2)
        rig->teams[draw].order = (Order){.kind = 1 + random_below(&rig->world_random, 2),
                                         .reason = {(char)('a' + rig->frame.tick % 26)}};
    else if (draw == 2)
        rig->points[0].progress = random_range(&rig->world_random, -1, 1);
    else if (draw == 3)
        rig->frame.tickets[CAMP_RED]++;
}

/* Even the fog stands still, and nothing moves, so nothing is sent again by chance. */
static void stand_still(Rig *rig)
{
    for (Entity *entity = rig->entities; entity < rig->entities + RIG_MAX_SLOTS; entity++) {
        entity->velocity = (Vec2){0};
        entity->exposed_until_tick += entity->exposed_until_tick >= rig->frame.tick;
    }
}

static void advance_world(Rig *rig)
{
    rig->frame.tick++;
    if (rig->frozen) {
        stand_still(rig);
    } else if (rig->match) {
        rig->frame = *match_step(rig->match, NULL, 0);
        memcpy(rig->entities, rig->frame.entities, rig->frame.slot_count * sizeof(Entity));
    } else {
        stir(rig);
    }
    rig->frame.entities = rig->entities;
}

static const SalientScene *project(Rig *rig)
{
    if (!rig->def.scramble_unseen)
        return projection_scene(&rig->projection, &rig->frame, rig->def.camp);
    Entity entities[RIG_MAX_SLOTS];
    Team teams[16];
    Frame frame = rig->frame;
    memcpy(entities, frame.entities, sizeof entities);
    memcpy(teams, frame.teams, frame.team_count * sizeof *teams);
    for (int slot = 1; slot < frame.slot_count; slot++) {
        uint32_t noise = random_next(&rig->scramble_random);
        if (entities[slot].id == NO_ENTITY ||
            !entity_is_seen_by(&entities[slot], CAMP_RED, frame.tick))
            entities[slot] = (Entity){
                noise % 3 ? (noise % 100) << ENTITY_SLOT_BITS | slot : NO_ENTITY, KIND_SOLDIER,
                CAMP_BLUE, .position = {noise % 80, noise % 47}, .hp = noise % 100};
        else if (entities[slot].camp == CAMP_BLUE)
            entities[slot].seat = entities[slot].reservation = entities[slot].team = noise % 100;
    }
    for (int team = 0; team < frame.team_count; team++)
        if (teams[team].camp == CAMP_BLUE)
            teams[team].order =
                (Order){.kind = ORDER_DEFEND, .reason = {(char)('A' + frame.tick % 26)}};
    frame.entities = entities;
    frame.teams = teams;
    return projection_scene(&rig->projection, &frame, rig->def.camp);
}

static void post(Rig *rig, bool to_client, const uint8_t *bytes, size_t size)
{
    int copies = 1 + random_chance(&rig->network_random, 0.5f * rig->loss);
    for (int copy = 0; copy < copies; copy++) {
        if (random_chance(&rig->network_random, rig->loss))
            continue;
        if (rig->in_flight_count == RIG_MAX_IN_FLIGHT)
            abort();
        Datagram *datagram = &rig->in_flight[rig->in_flight_count++];
        datagram->due_tick =
            rig->frame.tick +
            (rig->loss > 0 ? random_between(&rig->network_random, 0, MAX_DELAY_TICKS) : 0);
        datagram->to_client = to_client;
        datagram->size = size;
        memcpy(datagram->bytes, bytes, size);
    }
}

static void send_to_client(void *receiver, const uint8_t *bytes, size_t size)
{
    Rig *rig = receiver;
    rig->largest_packet = size > rig->largest_packet ? size : rig->largest_packet;
    for (size_t i = 0; i < size; i++)
        rig->sent_hash = (rig->sent_hash ^ bytes[i]) * 0x100000001B3u;
    post(rig, true, bytes, size);
}

static uint64_t now_ms(const Rig *rig)
{
    return (uint64_t)rig->frame.tick * 1000 / TICKS_PER_SECOND;
}

static void receive(Rig *rig, const Datagram *datagram)
{
    reader_open(&rig->reader, datagram->bytes, datagram->size);
    if (datagram->to_client) {
        SnapshotHeader header = snapshot_header_decode(&rig->reader);
        rig->largest_snapshot = int_max(rig->largest_snapshot, header.packet_count);
        if (mirror_wants(&rig->mirror, header))
            mirror_apply(&rig->mirror, &rig->reader, header);
    } else {
        Ack ack = ack_decode(&rig->reader);
        subscription_ack(rig->subscription, &ack, now_ms(rig));
    }
    if (!reader_is_good(&rig->reader))
        cr_assert_fail("%s", rig->reader.fault);
}

static void deliver(Rig *rig)
{
    int kept = 0;
    for (int i = 0; i < rig->in_flight_count; i++) {
        if (rig->in_flight[i].due_tick <= rig->frame.tick)
            receive(rig, &rig->in_flight[i]);
        else if (kept++ != i)
            rig->in_flight[kept - 1] = rig->in_flight[i];
    }
    rig->in_flight_count = kept;
}

void rig_run(Rig *rig, int ticks)
{
    Writer ack = {0};
    for (; ticks > 0; ticks--) {
        advance_world(rig);
        if (rig->frame.tick % (TICKS_PER_SECOND / rig->def.view.snapshots_per_second) == 0) {
            tracker_publish(rig->tracker, project(rig));
            if (!subscription_send(rig->subscription, rig->tracker,
                                   &(Dispatch){now_ms(rig), rig->def.packet_limit,
                                               .send = send_to_client, .receiver = rig}))
                abort();
        }
        deliver(rig);
        if (rig->frame.tick % 5 == 0 && !rig->acks_nothing) {
            writer_clear(&ack);
            ack_encode(&ack, &rig->mirror.applied);
            post(rig, false, ack.bytes, ack.size);
        }
    }
    writer_free(&ack);
}

/* NULL when all is well. Sectors reach past the area, so those just outside may be there or not. */
static const char *fault_in_slot(const Rig *rig, int slot)
{
    const WireEntity *held = &rig->mirror.scene.entities[slot];
    const WireEntity *sent = &rig->projection.scenes[rig->def.camp].entities[slot];
    const Entity *truth = &rig->entities[slot];
    SalientArea area = rig->def.view.area;
    Rect wanted = area.width > 0
                      ? (Rect){{area.x, area.y}, {area.x + area.width, area.y + area.height}}
                      : rect_around((Vec2){0}, 1e6f);
    bool visible =
        truth->id != NO_ENTITY && (rig->def.camp == SALIENT_NO_CAMP ||
                                   entity_is_seen_by(truth, (Camp)rig->def.camp, rig->frame.tick));
    if (!held->present)
        return visible && rect_contains(wanted, truth->position) ? "is missing" : NULL;
    if (!visible ||
        !rect_contains(rect_inset(wanted, -32 - 2 * MATCH_SECTOR_SLACK_M), truth->position))
        return "is a ghost";
    if (held->sector != sent->sector ||
        memcmp(held->values, sent->values, sizeof held->values) != 0)
        return "has stale fields";
    SalientPosition position = wire_entity_position(held, rig->frame.tick);
    bool is_true = wire_entity_id(held, slot) == truth->id && held->values[VALUE_HP] == truth->hp &&
                   held->values[VALUE_STATE] == truth->state &&
                   vec2_within((Vec2){position.x, position.y}, truth->position, 0.25f);
    return is_true ? NULL : "is not true to the frame";
}

void rig_assert_converged(const Rig *rig)
{
    const SalientScene *held = &rig->mirror.scene;
    const SalientScene *sent = &rig->projection.scenes[rig->def.camp];
    unsigned long seed = rig->def.seed;
    for (int slot = 1; slot < rig->frame.slot_count; slot++)
        if (fault_in_slot(rig, slot))
            cr_assert_fail("seed %lu, tick %u: slot %d %s", seed, rig->frame.tick, slot,
                           fault_in_slot(rig, slot));
    bool same = held->tick == rig->frame.tick &&
                held->score.tickets[CAMP_RED] == rig->frame.tickets[CAMP_RED];
    for (int i = 0; i < rig->frame.point_count; i++)
        same &= fabsf(held->points[i].progress - sent->points[i].progress) < 0.001f &&
                held->points[i].owner == sent->points[i].owner;
    for (int i = 0; i < rig->frame.team_count; i++)
        same &= held->teams[i].order.kind == sent->teams[i].order.kind &&
                strcmp(held->teams[i].order.reason, sent->teams[i].order.reason) == 0;
    cr_assert(same, "seed %lu: the tick, score, points or orders are stale", seed);
}
