#include "host_state.h"

#include "addresses.h"
#include "enet_transport.h"
#include "members.h"
#include "sessions.h"
#include "streaming.h"
#include "web_transport.h"

#include <signal.h>
#include <sodium.h>

/* How long goodbyes get to arrive. */
#define FAREWELL_MS 1000
#define FAREWELL_POLL_MS 10

/* At high speeds, ticks give way to the sockets after this long. */
#define MAX_BATCH_NS 20000000u

#define ROSTER_EVERY_TICKS 15

static void close_everything(Host *host)
{
    uv_close((uv_handle_t *)&host->timer, NULL);
    for (size_t i = 0; i < sizeof host->signals / sizeof host->signals[0]; i++)
        uv_close((uv_handle_t *)&host->signals[i], NULL);
    enet_transport_close(host->enet);
    web_transport_close(host->web);
}

static void on_farewell(uv_timer_t *timer)
{
    Host *host = timer->data;
    enet_transport_service(host->enet);
    if (host_now_ms(host) >= host->stop_by_ms ||
        (enet_transport_is_idle(host->enet) && web_transport_is_idle(host->web)))
        close_everything(host);
}

static void stop(Host *host, const char *code, const char *reason)
{
    if (host->stopping)
        return;
    host->stopping = true;
    host->stop_by_ms = host_now_ms(host) + FAREWELL_MS;
    log_event(host->log, "stopping",
              LOG_FIELDS({"code", code}, {"clients", .number = host->client_count}), "%s", reason);
    for (int i = 0; i < host->session_count; i++)
        session_dismiss(host, host->sessions[i], code, "%s", reason);
    uv_timer_start(&host->timer, on_farewell, 1, FAREWELL_POLL_MS);
}

static void on_signal(uv_signal_t *signal, int number)
{
    (void)number;
    stop(signal->data, "shutdown", "The server is shutting down.");
}

static void tell(void *host, SalientCamp camp, const Writer *message)
{
    sessions_tell(host, camp, message);
}

static void keep_pace(Host *host)
{
    const SourcePlayback *playback = host->source.playback;
    double speed = host->def->speed * (playback ? playback->speed(host->source.self) : 1.0);
    if (speed == host->speed)
        return;
    host->speed = speed;
    host->ticker = ticker_start(uv_hrtime(), SALIENT_TICKS_PER_SECOND * speed);
}

static void tick(Host *host)
{
    SourceStep step = host->source.step(host->source.self, &(Audience){tell, host});
    if (step == SOURCE_NEW_MATCH && !streaming_start_match(host)) {
        log_event(host->log, "error", NULL, "There is not enough memory for the next match.");
        step = SOURCE_FAILED;
    }
    host->failed = step == SOURCE_FAILED;
    if (step == SOURCE_FINISHED || step == SOURCE_FAILED) {
        stop(host, host->failed ? "failed" : "finished",
             host->failed ? "The server cannot go on." : "The last match is over.");
        return;
    }
    if (host->source.tick(host->source.self) % ROSTER_EVERY_TICKS == 0)
        members_update(host);
    streaming_send(host);
    enet_transport_service(host->enet);
    sessions_sweep(host);
    keep_pace(host);
}

static void on_timer(uv_timer_t *timer)
{
    Host *host = timer->data;
    uint64_t began_ns = uv_hrtime();
    for (uint64_t now_ns = began_ns;
         !host->stopping && now_ns - began_ns < MAX_BATCH_NS && ticker_take(&host->ticker, now_ns);
         now_ns = uv_hrtime()) {
        uv_update_time(&host->loop);
        tick(host);
    }
    uv_update_time(&host->loop);
    if (!host->stopping)
        uv_timer_start(timer, on_timer, ticker_wait_ms(&host->ticker, uv_hrtime()), 0);
}

/* The handlers are in place before anything is logged, so a signal after "listening" is always
 * heard. */
static bool start(Host *host)
{
    static const int SIGNALS[] = {SIGINT, SIGTERM};
    uv_timer_init(&host->loop, &host->timer);
    host->timer.data = host;
    for (size_t i = 0; i < sizeof SIGNALS / sizeof SIGNALS[0]; i++) {
        uv_signal_init(&host->loop, &host->signals[i]);
        host->signals[i].data = host;
        uv_signal_start(&host->signals[i], on_signal, SIGNALS[i]);
    }

    host->session_capacity =
        2 * (host->def->max_clients + HOST_SPARE_SLOTS + HOST_MAX_PENDING_STREAMS);
    host->sessions = calloc((size_t)host->session_capacity, sizeof(Session *));
    if (!host->sessions || sodium_init() < 0 || !streaming_start_match(host)) {
        log_event(host->log, "error", NULL, "There is not enough memory to start.");
        return false;
    }
    host->enet = enet_transport_open(host);
    host->web = host->enet ? web_transport_open(host) : NULL;
    if (!host->web || web_transport_port(host->web) <= 0)
        return false;
    enet_transport_widen_buffers(host->enet);
    log_listening(host, enet_transport_port(host->enet), web_transport_port(host->web));
    keep_pace(host);
    uv_timer_start(&host->timer, on_timer, 1, 0);
    return true;
}

bool host_run(const HostDef *def, Source source, Log *log)
{
    Host *host = calloc(1, sizeof *host);
    int error = host ? uv_loop_init(&host->loop) : UV_ENOMEM;
    if (error != 0) {
        log_event(log, "error", NULL, "Cannot start the event loop: %s.", uv_strerror(error));
        free(host);
        return false;
    }
    host->def = def;
    host->source = source;
    host->log = log;
    host->failed = !start(host);
    if (host->failed)
        close_everything(host);
    uv_run(&host->loop, UV_RUN_DEFAULT);

    web_transport_free(host->web);
    sessions_sweep(host);
    streaming_free(host);
    uv_loop_close(&host->loop);
    reader_free(&host->reader);
    writer_free(&host->writer);
    writer_free(&host->roster);
    bool succeeded = !host->failed;
    free(host->sessions);
    free(host);
    return succeeded;
}
