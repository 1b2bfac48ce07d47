#include "input_queue.h"

/* A player that falls silent carries on for this long, and then stands still. */
#define COAST_TICKS 15

/* Inputs that are never needed as a reserve are only delay. */
#define MAX_SURPLUS_TICKS 30

static void pop(InputQueue *queue)
{
    queue->count--;
    memmove(queue->waiting, queue->waiting + 1, (size_t)queue->count * sizeof *queue->waiting);
    memmove(queue->sequences, queue->sequences + 1,
            (size_t)queue->count * sizeof *queue->sequences);
}

/* A press of a button is not lost with its input. */
static void skip_oldest(InputQueue *queue)
{
    queue->waiting[1].fire |= queue->waiting[0].fire;
    if (queue->waiting[0].use && !queue->waiting[1].use)
        queue->waiting[1].seat = queue->waiting[0].seat;
    if (queue->waiting[1].weapon == 0)
        queue->waiting[1].weapon = queue->waiting[0].weapon;
    queue->waiting[1].use |= queue->waiting[0].use;
    if (queue->waiting[1].item == SALIENT_NO_ITEM)
        queue->waiting[1].item = queue->waiting[0].item;
    pop(queue);
}

void input_queue_add(InputQueue *queue, const Inputs *inputs)
{
    for (int i = inputs->count - 1; i >= 0; i--) {
        uint32_t sequence = inputs->newest - (uint32_t)i;
        if (queue->has_received && (int32_t)(sequence - queue->newest) <= 0)
            continue;
        if (queue->count == INPUT_QUEUE_SIZE)
            skip_oldest(queue);
        queue->waiting[queue->count] = inputs->items[i];
        queue->sequences[queue->count++] = queue->newest = sequence;
        queue->has_received = true;
    }
}

bool input_queue_next(InputQueue *queue, SalientInput *input)
{
    if (queue->count == 0) {
        queue->surplus_ticks = 0;
        queue->starved_ticks += queue->starved_ticks <= COAST_TICKS;
        *input = (SalientInput){.aim = queue->last.aim};
        return queue->has_received && queue->starved_ticks == COAST_TICKS;
    }
    queue->surplus_ticks = queue->count > 2 ? queue->surplus_ticks + 1 : 0;
    if (queue->surplus_ticks > MAX_SURPLUS_TICKS)
        skip_oldest(queue);
    *input = queue->last = queue->waiting[0];
    queue->applied = queue->sequences[0];
    queue->starved_ticks = 0;
    pop(queue);
    return true;
}
