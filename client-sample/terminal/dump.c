#include "dump.h"

#include <errno.h>

#define POLL_MS 50

static ExitCode print_snapshots(SalientClient *client, int count)
{
    for (int64_t printed = 0; !process_must_stop() && (count == 0 || printed < count);) {
        const SalientEvent *event = salient_client_poll(client, POLL_MS);
        if (event->type == SALIENT_EVENT_CLOSED)
            return exit_for_closure(event);
        if (event->type == SALIENT_EVENT_NOTICE)
            complain("%s", event->text);
        if (event->type != SALIENT_EVENT_SNAPSHOT)
            continue;
        if (!salient_scene_print(salient_client_scene(client), stdout) || fflush(stdout) != 0)
            return exit_for_write_error(errno);
        printed++;
    }
    return EXIT_OK;
}

ExitCode dump_run(const Options *options)
{
    SalientClient *client = salient_client_create(&options->client);
    if (!client)
        return exit_for_no_memory();
    ExitCode code = print_snapshots(client, options->count);
    salient_client_destroy(client);
    return code;
}
