#include "sent_packets.h"

#include <criterion/criterion.h>

static void note_sector(void *last, SentSector sector)
{
    *(int *)last = sector.sector;
}

Test(sent_packets,
     a_packet_is_lost_once_skipped_for_200_ms_or_unacked_for_a_second_even_across_the_wrap)
{
    SentPackets sent = {0};
    int lost_sector = -1;
    for (uint32_t i = 0; i < 4; i++)
        cr_assert(sent_packets_add(&sent, UINT32_MAX - 1 + i, 0) &&
                  sent_packets_add_sector(&sent, (SentSector){i, 0}));
    sent_packets_ack(&sent, &(Ack){{{UINT32_MAX, 2}}, 1}, 100);
    cr_assert_eq(sent_packets_settle(&sent, 299, note_sector, &lost_sector), 0);
    cr_assert(sent_packets_settle(&sent, 300, note_sector, &lost_sector) == 1 && lost_sector == 0);
    cr_assert_eq(sent_packets_settle(&sent, 999, note_sector, &lost_sector), 0);
    cr_assert(sent_packets_settle(&sent, 1000, note_sector, &lost_sector) == 1 && lost_sector == 3);
    cr_assert(sent.packets.count == 0 && sent.sectors.count == 0);
    sent_packets_free(&sent);
}
