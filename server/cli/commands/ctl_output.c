#include "ctl_output.h"

#include "base/problem.h"
#include "salient/types.h"

typedef struct Text {
    char letters[PROBLEM_SIZE];
} Text;

static Text text_at(const json_t *object, const char *key)
{
    Text text;
    const char *value = json_string_value(json_object_get(object, key));
    snprintf(text.letters, sizeof text.letters, "%s", value ? value : "-");
    salient_text_clean(text.letters);
    return text;
}

static long long number_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static Text clock_of(long long seconds)
{
    Text text;
    snprintf(text.letters, sizeof text.letters, "%lld:%02lld:%02lld", seconds / 3600,
             seconds / 60 % 60, seconds % 60);
    return text;
}

void ctl_print_status(const json_t *status)
{
    const json_t *match = json_object_get(status, "match");
    const json_t *tickets = json_object_get(match, "tickets");
    const json_t *clients = json_object_get(status, "clients");
    printf("Server   %s, version %s, up for %s\n", text_at(status, "state").letters,
           text_at(status, "version").letters, clock_of(number_at(status, "uptime_s")).letters);
    printf("Match    %lld: %s on %s", number_at(match, "number"),
           text_at(match, "scenario").letters, text_at(match, "map").letters);
    if (json_is_integer(json_object_get(match, "seed")))
        printf(", with seed %lld", number_at(match, "seed"));
    if (json_is_true(json_object_get(match, "warm_up")))
        printf(", as a warm-up");
    printf("\nTime     %s (tick %lld)\n",
           clock_of(number_at(match, "tick") / SALIENT_TICKS_PER_SECOND).letters,
           number_at(match, "tick"));
    printf("Score    red %lld, blue %lld; outcome: %s\n", number_at(tickets, "red"),
           number_at(tickets, "blue"), text_at(match, "outcome").letters);
    printf("Units    %lld\n", number_at(match, "units"));
    printf("Clients  %lld of %lld: %lld watching, %lld playing, %lld commanding\n",
           number_at(clients, "total"), number_at(clients, "max"), number_at(clients, "spectator"),
           number_at(clients, "player"), number_at(clients, "commander"));
    printf("Bans     %lld\n", number_at(status, "bans"));
    printf("Known by #%s\n", text_at(status, "fingerprint").letters);
}

/* The name comes last, as a client chooses it and it may be of any width. */
void ctl_print_clients(const json_t *answer)
{
    const json_t *clients = json_object_get(answer, "clients");
    printf("%6s  %-9s  %-4s  %-15s  %-9s  %8s  %7s  %6s  %s\n", "ID", "ROLE", "CAMP", "ADDRESS",
           "TRANSPORT", "TIME", "RTT", "LOSS", "NAME");
    for (size_t i = 0; i < json_array_size(clients); i++) {
        const json_t *client = json_array_get(clients, i);
        long long packets = number_at(client, "packets");
        double loss = packets > 0 ? (double)number_at(client, "lost_packets") / (double)packets : 0;
        printf("%6lld  %-9s  %-4s  %-15s  %-9s  %8s  %4lld ms  %5.1f%%  %s\n",
               number_at(client, "id"), text_at(client, "role").letters,
               text_at(client, "camp").letters, text_at(client, "address").letters,
               text_at(client, "transport").letters,
               clock_of(number_at(client, "connected_s")).letters,
               number_at(client, "round_trip_ms"), 100 * loss, text_at(client, "name").letters);
    }
    if (number_at(answer, "total") > (long long)json_array_size(clients))
        printf("These are the first %zu of %lld. A server with an admin token lists them all.\n",
               json_array_size(clients), number_at(answer, "total"));
}

void ctl_print_bans(const json_t *answer)
{
    const json_t *bans = json_object_get(answer, "bans");
    printf("%-20s  %10s  %s\n", "ADDRESS OR SUB", "TIME LEFT", "REASON");
    for (size_t i = 0; i < json_array_size(bans); i++) {
        const json_t *ban = json_array_get(bans, i);
        Text left = clock_of(number_at(ban, "seconds_left"));
        printf("%-20s  %10s  %s\n",
               text_at(ban, json_object_get(ban, "sub") ? "sub" : "address").letters,
               json_is_integer(json_object_get(ban, "seconds_left")) ? left.letters : "no end",
               text_at(ban, "reason").letters);
    }
}

void ctl_print_verdict(const json_t *verdict)
{
    puts(text_at(verdict, "reason").letters);
}
