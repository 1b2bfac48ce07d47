/* What every command needs of its process: signals, the clock, complaints and exit codes. */
#ifndef PROCESS_H
#define PROCESS_H

#include "base/subcommand.h"

#include <salient/client.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))
#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))

void process_init(void);

/* A caught signal interrupts the system call that is waiting. */
void process_catch(int signal_number, void (*handler)(int));

/* True once SIGINT, SIGTERM, SIGHUP or SIGQUIT has come. */
bool process_must_stop(void);

double process_now_s(void);

/* Writes one line to stderr. */
PRINTF_LIKE(1) void complain(const char *format, ...);

/* Each of these says on stderr what there is to say, and gives the code to exit with. */
ExitCode exit_for_closure(const SalientEvent *closed);
ExitCode exit_for_write_error(int error);
ExitCode exit_for_no_memory(void);
ExitCode exit_after_flush(void);

#endif
