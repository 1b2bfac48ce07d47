#include "input_queue.h"

#include <criterion/criterion.h>

/* Each input's aim is its sequence number, modulo 1,000. */
static void receive(InputQueue *queue, uint32_t newest, int count)
{
    Inputs inputs = {.newest = newest, .count = count};
    for (int i = 0; i < count; i++)
        inputs.items[i] = (SalientInput){.move_x = 1, .aim = (newest - i) % 1000};
    input_queue_add(queue, &inputs);
}

Test(inputs, are_played_once_each_in_order_despite_loss_repeats_and_the_wrap)
{
    InputQueue queue = {0};
    SalientInput input;
    receive(&queue, UINT32_MAX - 1, 1);
    receive(&queue, 1, 4);
    receive(&queue, 0, 4);
    for (uint32_t sequence = UINT32_MAX - 1; sequence != 2; sequence++)
        cr_assert(input_queue_next(&queue, &input) && input.aim == sequence % 1000 &&
                  queue.applied == sequence);
    cr_assert(!input_queue_next(&queue, &input));
}

Test(inputs, a_backlog_drains_instead_of_lagging_for_ever)
{
    InputQueue queue = {0};
    SalientInput input;
    receive(&queue, 8, 8);
    for (uint32_t sequence = 9; sequence < 60; sequence++) {
        input_queue_next(&queue, &input);
        receive(&queue, sequence, 4);
    }
    cr_assert_leq(queue.count, 3);
}

Test(inputs, a_silent_player_coasts_for_half_a_second_and_then_stands)
{
    InputQueue queue = {0};
    SalientInput input;
    receive(&queue, 7, 1);
    input_queue_next(&queue, &input);
    int ticks = 1;
    while (!input_queue_next(&queue, &input) && ticks < 100)
        ticks++;
    cr_assert(ticks == 15 && input.move_x == 0 && input.aim == 7);
}
