#include "plain.h"

#include "watch/panels/frame.h"
#include "watch/screen/display.h"
#include "watch/screen/tty.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>

#define FRAME_S 1.0
#define POLL_MS 50

static int size_from_environment(const char *name, int otherwise)
{
    const char *text = getenv(name);
    long size = text ? strtol(text, NULL, 10) : 0;
    return size > 0 && size <= UINT16_MAX ? (int)size : otherwise;
}

static bool draw(Viewer *viewer)
{
    int width = 100;
    int height = 36;
    tty_size(&width, &height);
    return frame_draw(viewer, size_from_environment("COLUMNS", width),
                      size_from_environment("LINES", height));
}

ExitCode plain_run(Viewer *viewer)
{
    /* This tells the camera its viewport before the match arrives. */
    if (!draw(viewer))
        return exit_for_no_memory();
    int count = viewer->options->count;
    double next_frame_s = 0;
    for (int64_t printed = 0; !process_must_stop() && (count == 0 || printed < count);) {
        poll(&(struct pollfd){.fd = salient_client_socket(viewer->client), .events = POLLIN}, 1,
             POLL_MS);
        const SalientEvent *closed = viewer_receive(viewer);
        if (closed)
            return exit_for_closure(closed);
        if (!viewer->has_snapshot || !viewer->has_map || process_now_s() < next_frame_s)
            continue;
        next_frame_s = process_now_s() + FRAME_S;
        if (!draw(viewer))
            return exit_for_no_memory();
        display_write_plain(stdout, &viewer->canvas);
        if (fflush(stdout) != 0 || ferror(stdout))
            return exit_for_write_error(errno);
        printed++;
    }
    return EXIT_OK;
}
