#include "ticker.h"

/* Lateness up to this is made good. */
#define MAX_LATENESS_NS 200000000u
#define NS_PER_MS 1000000u

Ticker ticker_start(uint64_t now_ns, double ticks_per_second)
{
    return (Ticker){.period_ns = 1e9 / ticks_per_second, .origin_ns = now_ns};
}

static uint64_t deadline_ns(const Ticker *ticker)
{
    return ticker->origin_ns + (uint64_t)((double)(ticker->ticks + 1) * ticker->period_ns);
}

bool ticker_take(Ticker *ticker, uint64_t now_ns)
{
    if (now_ns < deadline_ns(ticker))
        return false;
    ticker->lateness_ns = now_ns - deadline_ns(ticker);
    ticker->stalled = ticker->lateness_ns > MAX_LATENESS_NS;
    ticker->was_late = ticker->stalled || (double)ticker->lateness_ns > ticker->period_ns;
    ticker->origin_ns = ticker->stalled ? now_ns : ticker->origin_ns;
    ticker->ticks = ticker->stalled ? 0 : ticker->ticks + 1;
    return true;
}

uint64_t ticker_wait_ms(const Ticker *ticker, uint64_t now_ns)
{
    uint64_t deadline = deadline_ns(ticker);
    return deadline > now_ns ? (deadline - now_ns + NS_PER_MS - 1) / NS_PER_MS : 1;
}
