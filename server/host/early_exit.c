#include "early_exit.h"

#include "agones/agones.h"
#include "host/host.h"
#include "host/http_client.h"

#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>
#include <uv.h>

/* In case the call needs a lock that the interrupted thread holds. */
#define PATIENCE_S 2

/* A handler cannot make an HTTP call, so it wakes a thread that can. */
static sem_t signalled;
static atomic_bool has_thread;
static int sidecar_port;

static void tell_agones_and_exit(void *unused)
{
    (void)unused;
    while (sem_wait(&signalled) != 0)
        continue;
    agones_leave_unstarted(sidecar_port);
    _exit(EXIT_SUCCESS);
}

/* With signals blocked: if the handler ran on that thread, nobody would be left to make the call.
 */
static void start_thread(void)
{
    sigset_t all;
    sigset_t before;
    uv_thread_t thread;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    has_thread = uv_thread_create(&thread, tell_agones_and_exit, NULL) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void host_tell_agones_on_exit(int agones_port)
{
    sidecar_port = agones_port;
    if (agones_port != HOST_NO_PORT && http_client_init() && sem_init(&signalled, 0, 0) == 0)
        start_thread();
}

static void on_signal(int signal_number)
{
    (void)signal_number;
    if (has_thread && sem_post(&signalled) == 0)
        sleep(PATIENCE_S);
    _exit(EXIT_SUCCESS);
}

void early_exit_on(int signal_number)
{
    sigaction(signal_number, &(struct sigaction){.sa_handler = on_signal}, NULL);
}
