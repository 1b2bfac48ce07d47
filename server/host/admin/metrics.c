#include "metrics.h"

#include "session/sessions.h"

#include <dirent.h>

typedef struct Family {
    FILE *file;
    const char *name;
} Family;

static Family begin(FILE *file, const char *type, const char *name, const char *help)
{
    fprintf(file, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
    return (Family){file, name};
}

static void sample(Family family, const char *label, const char *label_value, double value)
{
    fprintf(family.file, "%s{%s=\"%s\"} %.15g\n", family.name, label, label_value, value);
}

static void single(FILE *file, const char *type, const char *name, const char *help, double value)
{
    begin(file, type, name, help);
    fprintf(file, "%s %.15g\n", name, value);
}

static void gauge(FILE *file, const char *name, const char *help, double value)
{
    single(file, "gauge", name, help, value);
}

static void counter(FILE *file, const char *name, const char *help, uint64_t value)
{
    single(file, "counter", name, help, (double)value);
}

/* Up to `count` of them, or the first that has no name. */
static void counters_by(Family family, const char *label, const char *const *names,
                        const uint64_t *values, int count)
{
    for (int i = 0; i < count && names[i]; i++)
        sample(family, label, names[i], (double)values[i]);
}

static void histogram(FILE *file, const char *name, const char *help, const Histogram *values)
{
    unsigned long long count = 0;
    begin(file, "histogram", name, help);
    for (int i = 0; i < HISTOGRAM_BOUNDS; i++) {
        count += values->counts[i];
        fprintf(file, "%s_bucket{le=\"%g\"} %llu\n", name, values->bounds_s[i], count);
    }
    count += values->counts[HISTOGRAM_BOUNDS];
    fprintf(file, "%s_bucket{le=\"+Inf\"} %llu\n%s_sum %.15g\n%s_count %llu\n", name, count, name,
            values->sum_s, name, count);
}

int metrics_count_units(const Host *host, int counts[UNIT_KIND_COUNT])
{
    const SalientScene *scene = host_whole_scene(host);
    int sum = 0;
    memset(counts, 0, UNIT_KIND_COUNT * sizeof *counts);
    for (int slot = 0; slot < scene->info->slot_count; slot++) {
        const WireEntity *entity = &scene->entities[slot];
        int32_t kind = entity->values[VALUE_KIND];
        if (!entity->present || kind < 0 || kind >= UNIT_KIND_COUNT ||
            entity->values[VALUE_STATE] == SALIENT_DEAD)
            continue;
        counts[kind]++;
        sum++;
    }
    return sum;
}

static void write_match(const Host *host, FILE *file)
{
    const Counters *counters = &host->counters;
    histogram(file, "salient_tick_seconds", "Time to play a tick and send it.",
              &counters->tick_time);
    histogram(file, "salient_tick_lateness_seconds", "How long after it was due a tick began.",
              &counters->tick_lateness);
    counter(file, "salient_late_ticks_total", "Ticks that began after the next was due.",
            counters->late_ticks);
    counter(file, "salient_stalls_total", "Delays that were too long to make good.",
            counters->stalls);
    counter(file, "salient_matches_total", "Matches started.", counters->matches);
    gauge(file, "salient_paused", "1 while an administrator has paused the match.",
          host->life.paused);
    gauge(file, "salient_draining", "1 once the server takes no new clients.",
          host->life.phase != PHASE_SERVING);

    gauge(file, "salient_spectators_delayed", "1 while spectators are kept behind the match.",
          host->delay.is_on);
    const SourceMatches *matches = host->source.matches;
    counter(file, "salient_failed_recordings_total", "Recordings that stopped before their match.",
            matches ? matches->failed_recordings(host->source.self) : 0);

    int units[UNIT_KIND_COUNT];
    metrics_count_units(host, units);
    Family family = begin(file, "gauge", "salient_units", "Living units.");
    for (int kind = 0; kind < UNIT_KIND_COUNT; kind++)
        sample(family, "kind", salient_kind_name((SalientKind)kind), units[kind]);
}

static void write_clients(const Host *host, FILE *file)
{
    const Counters *counters = &host->counters;
    Family family = begin(file, "gauge", "salient_clients", "Clients that have joined.");
    for (int role = 0; role < HOST_ROLE_COUNT; role++)
        sample(family, "role", salient_role_name((SalientRole)role),
               sessions_in_role(host, (SalientRole)role));
    gauge(file, "salient_max_clients", "Clients that the server takes.", host->def->max_clients);
    counter(file, "salient_joins_total", "Clients welcomed.", counters->joins);
    counters_by(begin(file, "counter", "salient_refusals_total", "Joins and API calls refused."),
                "reason", counters->refusals.codes, counters->refusals.counts, TALLY_MAX_CODES);
    counters_by(begin(file, "counter", "salient_drops_total", "Clients dropped or lost."), "reason",
                counters->drops.codes, counters->drops.counts, TALLY_MAX_CODES);
    counters_by(begin(file, "counter", "salient_limited_total", "Traffic ignored or cut off."),
                "limit", LIMIT_NAMES, counters->limits, LIMIT_COUNT);
    gauge(file, "salient_bans", "Bans in force.", host->bans.count);
}

static double largest_backlog_bytes(const Host *host)
{
    size_t largest = 0;
    for (int i = 0; i < host->session_count; i++) {
        const Link *link = host->sessions[i]->link;
        largest = link && link->backlog_bytes > largest ? link->backlog_bytes : largest;
    }
    return (double)largest;
}

static void write_traffic(const Host *host, FILE *file)
{
    const Counters *counters = &host->counters;
    gauge(file, "salient_largest_backlog_bytes", "The most that is queued for one client.",
          largest_backlog_bytes(host));
    counters_by(begin(file, "counter", "salient_sent_bytes_total",
                      "Bytes sent in datagrams or WebSocket messages."),
                "transport", TRANSPORT_NAMES, counters->sent_bytes, TRANSPORT_COUNT);
    counters_by(begin(file, "counter", "salient_received_bytes_total",
                      "Bytes received in datagrams or WebSocket messages."),
                "transport", TRANSPORT_NAMES, counters->received_bytes, TRANSPORT_COUNT);
    histogram(file, "salient_round_trip_seconds", "Each client's round trip, once a second.",
              &counters->round_trips);

    SubscriptionStats streamed = counters->streamed;
    for (int i = 0; i < host->session_count; i++)
        if (host->sessions[i]->subscription)
            stream_stats_add(&streamed, subscription_stats(host->sessions[i]->subscription));
    counter(file, "salient_snapshot_packets_total", "Snapshot packets sent.", streamed.packets);
    counter(file, "salient_lost_packets_total", "Snapshot packets that were not acked in time.",
            streamed.lost_packets);
    counter(file, "salient_deferred_updates_total",
            "Updates of a sector that had to wait for a client's byte budget.",
            streamed.deferred_blocks);
    counter(file, "salient_unrepaired_snapshots_total",
            "Snapshots sent without repairs, because their client acks nothing.",
            streamed.unrepaired_snapshots);
}

static void write_open_files(FILE *file)
{
    DIR *folder = opendir("/proc/self/fd");
    if (!folder)
        return;
    int count = -1; /* the folder's own is listed too */
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        count += entry->d_name[0] != '.';
    closedir(folder);
    gauge(file, "process_open_fds", "Open file descriptors.", count);
}

static double seconds_of(uv_timeval_t time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static void write_process(const Host *host, FILE *file)
{
    size_t resident_bytes = 0;
    uv_rusage_t usage;
    sample(begin(file, "gauge", "salient_build_info", "Always 1."), "version", SALIENT_VERSION, 1);
    counter(file, "salient_log_lines_left_out_total", "Log lines over a limit, or with no room.",
            log_lines_left_out(host->log));
    gauge(file, "process_start_time_seconds", "When the server started, since 1970.",
          host->counters.started_s);
    if (uv_resident_set_memory(&resident_bytes) == 0)
        gauge(file, "process_resident_memory_bytes", "Resident memory.", (double)resident_bytes);
    if (uv_getrusage(&usage) == 0)
        single(file, "counter", "process_cpu_seconds_total", "Processor time, user and system.",
               seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime));
    write_open_files(file);
}

void metrics_write(const Host *host, FILE *file)
{
    write_match(host, file);
    write_clients(host, file);
    write_traffic(host, file);
    write_process(host, file);
}
