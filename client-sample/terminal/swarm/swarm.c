#include "swarm.h"

#include "summary.h"

#include <poll.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

/* A join costs the server a map and a full snapshot, so only this many are under way at once. */
#define MAX_JOINING 32

/* Quiet connections need service too, to resend, ack and time out. */
#define SWEEP_EVERY_S 0.1

/* Each round looks at every socket, so packets are left this long to gather. */
#define REST_NS 2000000

#define SPARE_FILES 16

typedef struct Swarm {
    const Options *options;
    Connection *connections;
    struct pollfd *sockets;
    int dialled;
    double next_sweep_s, next_input_s;
} Swarm;

static bool raise_file_limit(int clients)
{
    rlim_t needed = (rlim_t)clients + SPARE_FILES;
    struct rlimit limit = {0};
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= needed)
        return true;
    limit.rlim_cur = needed;
    if (setrlimit(RLIMIT_NOFILE, &limit) == 0)
        return true;
    complain("%d clients need %llu open files, but the limit is %llu (see ulimit -Hn).", clients,
             (unsigned long long)needed, (unsigned long long)limit.rlim_max);
    return false;
}

static bool dial_next(Swarm *swarm)
{
    SalientClient *client = salient_client_create(&swarm->options->client);
    if (!client)
        return false;
    swarm->connections[swarm->dialled].client = client;
    swarm->sockets[swarm->dialled] =
        (struct pollfd){.fd = salient_client_socket(client), .events = POLLIN};
    swarm->dialled++;
    return true;
}

static void send_inputs(Swarm *swarm, double now_s)
{
    if (swarm->options->client.role != SALIENT_PLAYER || now_s < swarm->next_input_s)
        return;
    const double tick_s = 1.0 / SALIENT_TICKS_PER_SECOND;
    bool fell_behind = now_s - swarm->next_input_s > tick_s;
    swarm->next_input_s = (fell_behind ? now_s : swarm->next_input_s) + tick_s;
    for (int i = 0; i < swarm->dialled; i++)
        connection_play(&swarm->connections[i], i);
}

static void service_round(Swarm *swarm)
{
    nanosleep(&(struct timespec){.tv_nsec = REST_NS}, NULL);
    poll(swarm->sockets, (nfds_t)swarm->dialled, 0);
    double now_s = process_now_s();
    bool sweep = now_s >= swarm->next_sweep_s;
    if (sweep)
        swarm->next_sweep_s = now_s + SWEEP_EVERY_S;
    for (int i = 0; i < swarm->dialled; i++) {
        if (!sweep && !swarm->sockets[i].revents)
            continue;
        connection_service(&swarm->connections[i]);
        swarm->sockets[i].fd = salient_client_socket(swarm->connections[i].client);
    }
    send_inputs(swarm, now_s);
}

typedef struct Census {
    int joining, live;
    bool hopeless; /* something closed that a further attempt would only repeat */
} Census;

static Census take_census(const Swarm *swarm)
{
    Census census = {0};
    for (int i = 0; i < swarm->dialled; i++) {
        const Connection *connection = &swarm->connections[i];
        if (connection->closed)
            census.hopeless |= connection->closed->closure != SALIENT_CLOSED_REFUSED;
        else if (connection->joined)
            census.live++;
        else
            census.joining++;
    }
    census.hopeless &= census.live == 0;
    return census;
}

/* Returns false when there is no memory. */
static bool join_all(Swarm *swarm)
{
    while (!process_must_stop()) {
        Census census = take_census(swarm);
        int wanted = census.hopeless ? swarm->dialled : swarm->options->clients;
        if (census.joining == 0 && swarm->dialled == wanted)
            break;
        for (int i = census.joining; i < MAX_JOINING && swarm->dialled < wanted; i++)
            if (!dial_next(swarm))
                return false;
        service_round(swarm);
    }
    return true;
}

static Summary measure(Swarm *swarm)
{
    double start_s = process_now_s();
    for (int i = 0; i < swarm->dialled; i++)
        swarm->connections[i].at_start = *salient_client_stats(swarm->connections[i].client);
    while (!process_must_stop() && take_census(swarm).live > 0 &&
           process_now_s() - start_s < swarm->options->seconds)
        service_round(swarm);
    return summary_make(swarm->connections, swarm->dialled, start_s, process_now_s());
}

static ExitCode run(Swarm *swarm)
{
    if (!swarm->connections || !swarm->sockets || !join_all(swarm))
        return exit_for_no_memory();
    const SalientEvent *closed = swarm->connections[0].closed;
    if (closed && closed->closure == SALIENT_CLOSED_BAD_DEF)
        return exit_for_closure(closed);

    Summary summary = measure(swarm);
    summary_print(&summary, swarm->options->clients, swarm->options->json);
    ExitCode written = exit_after_flush();
    summary_explain_closures(swarm->connections, swarm->dialled, swarm->options->clients);
    bool all_well = summary.connected == swarm->options->clients && summary.dropped == 0;
    return all_well || process_must_stop() ? written : EXIT_FAILED;
}

ExitCode swarm_run(const Options *options)
{
    if (!raise_file_limit(options->clients))
        return EXIT_FAILED;
    Swarm swarm = {.options = options,
                   .connections = calloc((size_t)options->clients, sizeof *swarm.connections),
                   .sockets = calloc((size_t)options->clients, sizeof *swarm.sockets)};
    ExitCode code = run(&swarm);
    for (int i = 0; i < swarm.dialled; i++)
        salient_client_destroy(swarm.connections[i].client);
    free(swarm.connections);
    free(swarm.sockets);
    return code;
}
