#include "live.h"

#include "controls.h"
#include "watch/panels/frame.h"
#include "watch/screen/display.h"
#include "watch/screen/keys.h"
#include "watch/screen/tty.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#define FRAME_S (1.0 / 15)
#define CTRL_L 0x0C

/* The server gives up on a silent client, so after a longer suspension we join afresh. */
#define LONGEST_SLEEP_S 2.0

typedef struct Live {
    Viewer *viewer;
    Tty tty;
    Canvas shown; /* emptied to force a repaint */
    KeyDecoder decoder;
    double next_frame_s;
    bool quit;
    int error; /* the errno that ended the watching */
} Live;

static void read_keys(Live *live)
{
    unsigned char bytes[64];
    ssize_t count = read(STDIN_FILENO, bytes, sizeof bytes);
    bool hung_up = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
    live->quit |= hung_up;
    for (ssize_t i = 0; i < count; i++) {
        int key = keys_decode(&live->decoder, bytes[i]);
        live->quit |= key == 'q' || key == 'Q';
        if (key == CTRL_L)
            canvas_free(&live->shown);
        controls_press(live->viewer, key);
    }
    live->next_frame_s = 0;
}

static void wait_for_input(Live *live)
{
    struct pollfd sources[] = {
        {.fd = live->tty.has_keyboard ? STDIN_FILENO : -1, .events = POLLIN},
        {.fd = salient_client_socket(live->viewer->client), .events = POLLIN}};
    int wait_ms = (int)ceil(1000 * fmax(live->next_frame_s - process_now_s(), 0));
    if (poll(sources, COUNT_OF(sources), wait_ms) > 0 && sources[0].revents)
        read_keys(live);
}

/* A frame goes out in one write, so that the terminal does not show half of it. */
static void show_frame(Live *live)
{
    int width = 80;
    int height = 24;
    tty_size(&width, &height);
    char *bytes = NULL;
    size_t size = 0;
    FILE *buffer = open_memstream(&bytes, &size);
    bool made = buffer && frame_draw(live->viewer, width, height) &&
                display_write_changes(buffer, &live->shown, &live->viewer->canvas);
    if (!buffer || fclose(buffer) != 0 || !made)
        live->error = ENOMEM;
    else if (!tty_write(bytes, size))
        live->error = errno;
    free(bytes);
}

static void suspend_if_asked(Live *live)
{
    double before_s = process_now_s();
    tty_suspend_if_asked(&live->tty);
    if (process_now_s() - before_s > LONGEST_SLEEP_S && !viewer_connect(live->viewer))
        live->error = ENOMEM;
}

/* Returns the event that closed the connection, or NULL if it ended otherwise. */
static const SalientEvent *run_frames(Live *live)
{
    while (!live->quit && !live->error && !process_must_stop()) {
        if (tty_needs_repaint(&live->tty))
            canvas_free(&live->shown);
        if (live->tty.taken_over && process_now_s() >= live->next_frame_s) {
            live->next_frame_s = process_now_s() + FRAME_S;
            show_frame(live);
        }
        wait_for_input(live);
        suspend_if_asked(live);
        const SalientEvent *closed = live->error ? NULL : viewer_receive(live->viewer);
        if (closed)
            return closed;
    }
    return NULL;
}

ExitCode live_run(Viewer *viewer)
{
    Live live = {.viewer = viewer};
    tty_enter(&live.tty);
    viewer->hint =
        live.tty.has_keyboard ? "? help  q quit  arrows pan  +/- zoom  f follow" : "Ctrl-C quits";
    const SalientEvent *closed = run_frames(&live);
    tty_leave(&live.tty);
    canvas_free(&live.shown);
    if (closed)
        return exit_for_closure(closed);
    if (live.error == ENOMEM)
        return exit_for_no_memory();
    return live.error ? exit_for_write_error(live.error) : EXIT_OK;
}
