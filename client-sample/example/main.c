/* The smallest useful Salient client: it joins as a player, walks toward a capture point, and
 * prints where it is once a second. Usage: example [HOST:PORT] [SECONDS] [TYPE] */
#include <salient/client.h>

#include <stdlib.h>

static void play(SalientClient *client, const SalientScene *scene, const SalientOwnUnit *me)
{
    const SalientPoint *point = salient_scene_point(scene, 0);
    uint32_t tick = salient_scene_tick(scene);

    /* The server cuts a move to top speed, so any length will do. */
    SalientInput input = {
        .seen_tick = (float)tick, .move_x = point->x - me->x, .move_y = point->y - me->y};
    salient_client_send_input(client, &input);
    if (tick % SALIENT_TICKS_PER_SECOND != 0)
        return;

    int count = 0;
    SalientEntity entity;
    for (int cursor = 0; salient_scene_next_entity(scene, tick, &cursor, &entity);)
        count++;
    if (salient_scene_find_entity(scene, tick, me->id, &entity))
        printf("At (%.1f, %.1f) on the way to %s, as %s, with %d entities in view.\n",
               (double)me->x, (double)me->y, point->name, salient_scene_type_name(scene, &entity),
               count);
}

int main(int argc, char **argv)
{
    SalientClientDef def = salient_client_defaults();
    def.address = argc > 1 ? argv[1] : def.address;
    def.role = SALIENT_PLAYER;
    def.name = "Example";
    def.type = argc > 3 ? argv[3] : NULL;
    def.view.snapshots_per_second = SALIENT_TICKS_PER_SECOND;
    long ticks_left = (argc > 2 ? strtol(argv[2], NULL, 10) : 10) * SALIENT_TICKS_PER_SECOND;

    SalientClient *client = salient_client_create(&def);
    while (client && ticks_left > 0) {
        const SalientEvent *event = salient_client_poll(client, 100);
        if (event->type == SALIENT_EVENT_CLOSED) {
            fprintf(stderr, "%s\n", event->text);
            break;
        }
        if (event->type == SALIENT_EVENT_NOTICE)
            fprintf(stderr, "%s\n", event->text);
        if (event->type != SALIENT_EVENT_SNAPSHOT)
            continue;
        const SalientScene *scene = salient_client_scene(client);
        const SalientOwnUnit *me = salient_scene_own_unit(scene);
        if (me && me->id != 0)
            play(client, scene, me);
        ticks_left--;
    }
    salient_client_destroy(client);
    return ticks_left > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
