/* salient-client: watches, dumps or loads a Salient server, through the public library alone. */
#include "dump.h"
#include "help.h"
#include "swarm/swarm.h"
#include "watch/watch.h"

static ExitCode run(const Options *options)
{
    if (options->wants_version) {
        printf("salient-client %s (protocol %d)\n", SALIENT_VERSION, SALIENT_PROTOCOL_VERSION);
        return exit_after_flush();
    }
    if (options->wants_help) {
        help_print(options->command);
        return exit_after_flush();
    }
    if (options->command == COMMAND_WATCH)
        return watch_run(options);
    return options->command == COMMAND_SWARM ? swarm_run(options) : dump_run(options);
}

int main(int argc, char **argv)
{
    process_init();
    Options options;
    return (int)(options_parse(&options, argc, argv) ? run(&options) : EXIT_BAD_ARGUMENTS);
}
