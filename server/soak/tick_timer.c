#include "tick_timer.h"

#include <fcntl.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

struct TickTimer {
    Timing *timing;
    clockid_t clock;
    double reading_ms;
    double began_ms, took_ms, total_ms, scripts_ms;
    uint64_t unit_ticks;
    uint32_t count, capacity;
    float tick_ms[];
};

/* The fields of statm are size, resident, shared, text, 0 and data, in pages. */
Memory memory_now(void)
{
    char text[128] = {0};
    int descriptor = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return (Memory){0};
    ssize_t size = read(descriptor, text, sizeof text - 1);
    close(descriptor);
    long long kb[6] = {0};
    char *next = text;
    for (int i = 0; i < 6 && size > 0; i++) {
        long long amount = strtoll(next, &next, 10) * (sysconf(_SC_PAGESIZE) / 1024);
        kb[i] = amount < INT32_MAX ? amount : INT32_MAX;
    }
    return (Memory){(int)kb[1], (int)kb[5]};
}

static void sample_memory(TickTimer *timer)
{
    Memory memory = memory_now();
    series_add(&timer->timing->memory_kb, memory.resident_kb, memory.reserved_kb);
}

static double now_ms(const TickTimer *timer)
{
    struct timespec now;
    clock_gettime(timer->clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

/* Each interval includes one reading of the clock, which can take longer than a script's tick. */
static double least_reading_ms(const TickTimer *timer)
{
    double least_ms = HUGE_VAL;
    for (int i = 0; i < 100; i++) {
        double began_ms = now_ms(timer);
        least_ms = fmin(least_ms, now_ms(timer) - began_ms);
    }
    return least_ms;
}

TickTimer *tick_timer_create(uint32_t most_ticks, int thread_count, Timing *timing)
{
    TickTimer *timer = calloc(1, sizeof *timer + ((size_t)most_ticks + 1) * sizeof(float));
    if (!timer)
        return NULL;
    timer->timing = timing;
    timer->clock = thread_count > 1 ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID;
    timer->reading_ms = least_reading_ms(timer);
    timer->capacity = most_ticks + 1;
    sample_memory(timer);
    return timer;
}

void tick_timer_destroy(TickTimer *timer)
{
    free(timer);
}

void tick_timer_start(TickTimer *timer)
{
    timer->began_ms = now_ms(timer);
}

void tick_timer_stop(TickTimer *timer)
{
    timer->took_ms = now_ms(timer) - timer->began_ms;
}

void tick_timer_stop_scripts(TickTimer *timer)
{
    timer->scripts_ms +=
        fmax(now_ms(timer) - timer->began_ms - timer->took_ms - timer->reading_ms, 0.0);
}

void tick_timer_count(TickTimer *timer, uint32_t tick, int living_units)
{
    timer->total_ms += timer->took_ms;
    timer->unit_ticks += (uint64_t)living_units;
    if (timer->count < timer->capacity)
        timer->tick_ms[timer->count++] = (float)timer->took_ms;
    double bin = ceil(RESULT_BINS_PER_DOUBLING * log2(fmax(timer->took_ms * 1e3, 1.0)));
    timer->timing->tick_bins[int_min((int)bin, RESULT_TIME_BINS - 1)]++;
    if (series_is_due(&timer->timing->memory_kb, tick))
        sample_memory(timer);
}

static int ascending(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

void tick_timer_finish(TickTimer *timer)
{
    Timing *timing = timer->timing;
    size_t count = timer->count;
    qsort(timer->tick_ms, count, sizeof *timer->tick_ms, ascending);
    timing->ns_per_unit_tick =
        timer->unit_ticks ? timer->total_ms * 1e6 / (double)timer->unit_ticks : 0.0;
    double steps_ms = fmax(timer->total_ms - timer->count * timer->reading_ms, 0.0);
    timing->script_share =
        timer->scripts_ms > 0 ? timer->scripts_ms / (timer->scripts_ms + steps_ms) : 0.0;
    timing->tick_p50_ms = (double)timer->tick_ms[count / 2];
    timing->tick_p99_ms = (double)timer->tick_ms[count * 99 / 100];
    timing->tick_max_ms = (double)timer->tick_ms[count > 0 ? count - 1 : 0];
}
