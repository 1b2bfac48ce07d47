#include "flights.h"

#include <criterion/criterion.h>

static void note_sector(void *last, Cargo cargo)
{
    *(int *)last = cargo.sector;
}

Test(flights, a_packet_is_lost_once_skipped_for_200_ms_or_unacked_for_a_second_even_across_the_wrap)
{
    Flights flights = {0};
    int lost_sector = -1;
    for (uint32_t i = 0; i < 4; i++)
        cr_assert(flights_launch(&flights, UINT32_MAX - 1 + i, 0) &&
                  flights_load(&flights, (Cargo){i, 0}));
    flights_ack(&flights, &(Ack){{{UINT32_MAX, 2}}, 1}, 100);
    cr_assert_eq(flights_settle(&flights, 299, note_sector, &lost_sector), 0);
    cr_assert(flights_settle(&flights, 300, note_sector, &lost_sector) == 1 && lost_sector == 0);
    cr_assert_eq(flights_settle(&flights, 999, note_sector, &lost_sector), 0);
    cr_assert(flights_settle(&flights, 1000, note_sector, &lost_sector) == 1 && lost_sector == 3);
    cr_assert(flights.packets.count == 0 && flights.cargo.count == 0);
    flights_free(&flights);
}
