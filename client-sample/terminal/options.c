#include "options.h"

#include "flags.h"
#include "process.h"
#include "spelling.h"

#include <string.h>

static const char *const COMMAND_NAMES[] = {"watch", "dump", "swarm"};

static bool is_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static bool read_command(Options *options, const char *word)
{
    static const char *const FIRST_FLAGS[] = {"--help", "--version"};
    int nearest = spelling_nearest(word, COMMAND_NAMES, COUNT_OF(COMMAND_NAMES));
    if (strcmp(word, COMMAND_NAMES[nearest]) == 0)
        options->command = (Command)nearest;
    else if (flag_find(word))
        complain("A command (watch, dump or swarm) must come before %s.", word);
    else if (word[0] == '-')
        complain("There is no flag %s without a command; did you mean %s?", word,
                 FIRST_FLAGS[spelling_nearest(word, FIRST_FLAGS, COUNT_OF(FIRST_FLAGS))]);
    else if (strpbrk(word, ".:"))
        complain("A command must come before the address; did you mean \"watch %s\"?", word);
    else
        complain("There is no command \"%s\"; did you mean \"%s\"?", word, COMMAND_NAMES[nearest]);
    return options->command != COMMAND_NONE;
}

/* Takes "--flag", "--flag value" or "--flag=value". Returns how many words that was, or 0. */
static int read_flag(Options *options, const char *word, const char *next_word)
{
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    const Flag *flag = flag_find(name);
    if (!flag) {
        complain("There is no flag %s; did you mean %s?", name,
                 flag_nearest(name, options->command)->name);
        return 0;
    }
    if (!flag_belongs_to(flag, options->command)) {
        complain("%s is not a flag of %s; see \"salient-client %s --help\".", name,
                 COMMAND_NAMES[options->command], COMMAND_NAMES[options->command]);
        return 0;
    }
    const char *equals = strchr(word, '=');
    if (equals && !flag->value_name) {
        complain("%s takes no value.", name);
        return 0;
    }
    bool takes_next = flag->value_name && !equals;
    if (takes_next && (!next_word || flag_find(next_word))) {
        complain("%s needs a value: %s %s.", name, name, flag->value_name);
        return 0;
    }
    return flag->read(options, name, equals ? equals + 1 : next_word) ? 1 + takes_next : 0;
}

/* `words` ends with NULL, as argv does. */
static bool read_arguments(Options *options, char **words)
{
    const char *address = NULL;
    while (*words && !options->wants_help && !options->wants_version) {
        int used = 1;
        if (is_help(*words)) {
            options->wants_help = true;
        } else if (**words == '-') {
            used = read_flag(options, words[0], words[1]);
        } else if (address) {
            complain("Give one address, as HOST:PORT, and not both \"%s\" and \"%s\".", address,
                     *words);
            return false;
        } else {
            options->client.address = address = *words;
        }
        if (used == 0)
            return false;
        words += used;
    }
    return true;
}

bool options_parse(Options *options, int argc, char **argv)
{
    *options = (Options){.command = COMMAND_NONE,
                         .client = salient_client_defaults(),
                         .clients = 10,
                         .join_at_once = 128,
                         .seconds = 10};
    if (argc < 2) {
        complain("Give a command (watch, dump or swarm), or --help.");
        return false;
    }
    options->wants_version = strcmp(argv[1], "--version") == 0;
    options->wants_help = is_help(argv[1]) || strcmp(argv[1], "help") == 0;
    if (options->wants_version)
        return true;
    if (options->wants_help)
        return argc == 2 || read_command(options, argv[2]);
    return read_command(options, argv[1]) && read_arguments(options, argv + 2);
}
