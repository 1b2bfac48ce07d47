#include "ticker.h"

#include <criterion/criterion.h>

#define MS 1000000ull

Test(ticker, does_not_drift_when_every_wake_up_is_late)
{
    Ticker ticker = ticker_start(0, 30);
    int ticks = 0;
    for (uint64_t now = 0; now < 3600 * (1000 * MS) + 10 * MS;
         now += ticker_wait_ms(&ticker, now) * MS + 3 * MS / 2)
        while (ticker_take(&ticker, now))
            ticks++;
    cr_assert_eq(ticks, 3600 * 30);
}

Test(ticker, makes_good_a_short_delay_but_not_a_long_stall)
{
    Ticker ticker = ticker_start(0, 30);
    int ticks = 0;
    while (ticker_take(&ticker, 110 * MS))
        ticks++;
    cr_assert_eq(ticks, 3);
    while (ticker_take(&ticker, 10000 * MS))
        ticks++;
    cr_assert_eq(ticks, 4);
    cr_assert_eq(ticker_wait_ms(&ticker, 10000 * MS), 34);
    cr_assert_eq(ticker_wait_ms(&ticker, 20000 * MS), 1);
}
