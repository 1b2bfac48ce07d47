/* The client's end: the input is a server's messages, one after another. The library reads them,
 * and then everything that its API offers is asked of the scene. */
#include "target.h"

#include "client_state.h"

static void use_scene(const SalientScene *scene, FILE *sink)
{
    const SalientMatch *match = salient_scene_match(scene);
    double tick = salient_scene_tick(scene) + 0.5;
    SalientEntity entity;
    for (int cursor = 0; salient_scene_next_entity(scene, tick, &cursor, &entity);) {
        salient_scene_find_entity(scene, tick, entity.id, &entity);
        fprintf(sink, "%s %s %s %s", salient_kind_name(entity.kind), salient_camp_name(entity.camp),
                salient_state_name(entity.state), salient_item_name(entity.item));
    }
    for (int i = 0; i < match->point_count; i++)
        fputs(salient_scene_point(scene, i)->name, sink);
    for (int i = 0; i < match->team_count; i++)
        fputs(salient_scene_team(scene, i)->order.reason, sink);
    salient_scene_ground(scene, match->width - 1, match->height - 1);
    salient_scene_rule(scene, "soldier.speed_mps", 0);
    salient_scene_own_unit(scene);
    salient_scene_goal(scene);
    salient_scene_print(scene, sink);
}

static void take_events(SalientClient *client, FILE *sink)
{
    const SalientEvent *event = &client->event;
    bool has_more = true;
    for (client->events_given = 0; has_more; client->events_given++) {
        client->event = (SalientEvent){.type = SALIENT_EVENT_NONE};
        has_more = client_read_event(client) && reader_is_good(&client->reader);
        fprintf(sink, "%s %s %s", event->name, event->code, event->text);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static FILE *sink;
    sink = sink ? sink : fopen("/dev/null", "w");
    SalientClient *client = calloc(1, sizeof *client);
    if (!sink || !client)
        abort();
    Reader *reader = &client->reader;
    /* The real client hangs up at the first message that makes no sense. */
    for (size_t at = 0, length = 0; !client->closed && reader_is_good(reader) &&
                                    reader_open_first(reader, bytes + at, size - at, &length);
         at += length)
        take_events(client, sink);
    if (salient_client_scene(client))
        use_scene(salient_client_scene(client), sink);
    salient_client_destroy(client);
    return 0;
}
