#include "process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static volatile sig_atomic_t stop_requested;

static void request_stop(int signal_number)
{
    (void)signal_number;
    stop_requested = 1;
}

/* Or a socket would take the number of a closed stream. Writes to the stand-in still fail. */
static void reserve_standard_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
}

void process_init(void)
{
    reserve_standard_streams();
    process_catch(SIGINT, request_stop);
    process_catch(SIGTERM, request_stop);
    process_catch(SIGQUIT, request_stop);
    process_catch(SIGPIPE, SIG_IGN);

    struct sigaction hangup;
    bool under_nohup = sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler == SIG_IGN;
    if (!under_nohup)
        process_catch(SIGHUP, request_stop);
}

void process_catch(int signal_number, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler};
    sigemptyset(&action.sa_mask);
    sigaction(signal_number, &action, NULL);
}

bool process_must_stop(void)
{
    return stop_requested;
}

double process_now_s(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void complain(const char *format, ...)
{
    char line[2 * SALIENT_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    salient_text_clean(line);
    fprintf(stderr, "salient-client: %s\n", line);
}

ExitCode exit_for_closure(const SalientEvent *closed)
{
    complain("%s", closed->text[0] ? closed->text : "The server closed the connection.");
    if (closed->closure == SALIENT_CLOSED_GOODBYE)
        return EXIT_OK;
    return closed->closure == SALIENT_CLOSED_BAD_DEF ? EXIT_BAD_INPUT : EXIT_RUN_FAILED;
}

ExitCode exit_for_write_error(int error)
{
    /* A reader such as `head` has had enough, which is no failure. */
    if (error == EPIPE || error == EBADF || process_must_stop())
        return EXIT_OK;
    complain("Cannot write the output: %s.", strerror(error));
    return EXIT_RUN_FAILED;
}

ExitCode exit_for_no_memory(void)
{
    complain("There is not enough memory.");
    return EXIT_RUN_FAILED;
}

ExitCode exit_after_flush(void)
{
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_OK : exit_for_write_error(errno);
}
