#include "help.h"

#include "flags.h"

typedef struct HelpPage {
    const char *usage, *about, *examples;
} HelpPage;

static const HelpPage PAGES[] = {
    [COMMAND_WATCH] =
        {"watch",
         "Shows the battle as a live map. Arrows pan, + and - zoom, 0 fits the whole map,\n"
         "f follows a unit, ? explains every key and symbol, and q quits. It only watches:\n"
         "a player's soldier stands still, and a commander gives no orders.\n\n"
         "When stdout is not a terminal it prints a plain frame each second, of COLUMNS by\n"
         "LINES characters (100 by 36). NO_COLOR turns the colours off.\n",
         "  salient-client watch\n"
         "  salient-client watch 192.168.1.20:7777 --camp red\n"
         "  salient-client watch --count 1 > frame.txt\n"},
    [COMMAND_DUMP] = {"dump",
                      "Prints each snapshot as one line of JSON, in the form of the server's "
                      "--trace.\n",
                      "  salient-client dump 127.0.0.1:7777 --count 1\n"
                      "  salient-client dump --rate 5 | jq '.entities | length'\n"
                      "  salient-client dump --camp blue --area 0,0,100,100 > blue.jsonl\n"},
    [COMMAND_SWARM] =
        {"swarm",
         "Loads a server with real connections that decode all they get. Players also walk\n"
         "to the capture points. It fails if any client cannot connect or is dropped. The\n"
         "server's --max-clients and --max-clients-per-ip must allow for them.\n",
         "  salient-client swarm 127.0.0.1:7777 --clients 200 --seconds 30\n"
         "  salient-client swarm --clients 16 --role player --json\n"},
    [COMMAND_NONE] = {"COMMAND",
                      "A client for Salient battlefield servers.\n\n"
                      "Commands, each with its own --help:\n"
                      "  watch   show the battle as a live map\n"
                      "  dump    print each snapshot as a line of JSON\n"
                      "  swarm   load a server with many connections\n",
                      "  salient-client watch 127.0.0.1:7777\n"
                      "  salient-client dump 127.0.0.1:7777 --count 1\n"
                      "  salient-client swarm 127.0.0.1:7777 --clients 50 --seconds 10 --json\n"},
};

static void print_flag(const Flag *flag)
{
    char usage[32];
    snprintf(usage, sizeof usage, "%s %s", flag->name, flag->value_name ? flag->value_name : "");
    printf("  %-19s %s\n", usage, flag->help);
}

void help_print(Command command)
{
    const HelpPage *page = &PAGES[command];
    printf("Usage: salient-client %s [HOST:PORT] [FLAGS]\n\n%s\n", page->usage, page->about);
    printf("HOST:PORT is 127.0.0.1:%d by default.\n\nFlags:\n", SALIENT_DEFAULT_PORT);
    for (int i = 0; flag_at(i); i++)
        if (flag_belongs_to(flag_at(i), command))
            print_flag(flag_at(i));
    printf("\nExamples:\n%s\n", page->examples);
    puts("Exit codes: 0 done, stopped, or the server said goodbye; 1 unreachable, refused,\n"
         "dropped or lost; 2 bad arguments.");
}
