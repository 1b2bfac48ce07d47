/* A bit for each slot, so that a phase which concerns few need not read the records of all. */
#pragma once

#include "arena.h"
#include "index_batch.h"

typedef struct SlotSet {
    uint64_t *words;
    int word_count;
} SlotSet;

static inline void slot_set_init(SlotSet *set, Arena *arena, int slot_count)
{
    set->word_count = slot_count / 64 + 1;
    set->words = arena_take(arena, set->word_count, sizeof *set->words);
}

static inline void slot_set_add(SlotSet *set, int slot)
{
    set->words[slot / 64] |= (uint64_t)1 << slot % 64;
}

static inline void slot_set_remove(SlotSet *set, int slot)
{
    set->words[slot / 64] &= ~((uint64_t)1 << slot % 64);
}

static inline void slot_set_put(SlotSet *set, int slot, bool is_member)
{
    uint64_t *word = &set->words[(unsigned)slot / 64];
    *word = (*word & ~((uint64_t)1 << (unsigned)slot % 64)) | (uint64_t)is_member
                                                                  << (unsigned)slot % 64;
}

static inline bool slot_set_has(const SlotSet *set, int slot)
{
    return set->words[(unsigned)slot / 64] >> (unsigned)slot % 64 & 1;
}

static inline LaneSet slot_set_has_four(const SlotSet *set, Ints slots)
{
    return (LaneSet)(slot_set_has(set, slots[0]) + 2 * slot_set_has(set, slots[1]) +
                     4 * slot_set_has(set, slots[2]) + 8 * slot_set_has(set, slots[3]));
}

/* The first member after `slot`, or 0 for none. */
static inline int slot_set_next(const SlotSet *set, int slot)
{
    int index = slot / 64;
    uint64_t word = set->words[index] & ~(uint64_t)1 << slot % 64;
    while (word == 0) {
        if (++index == set->word_count)
            return 0;
        word = set->words[index];
    }
    return index * 64 + __builtin_ctzll(word);
}

/* The members from `first`, which starts a word, up to `end`. */
static inline void slot_set_list(const SlotSet *set, int first, int end, IndexBatch *batch)
{
    batch->count = 0;
    for (; first < end; first += 64)
        for (uint64_t left = set->words[first / 64]; left != 0; left &= left - 1)
            index_batch_offer(batch, first + __builtin_ctzll(left),
                              first + __builtin_ctzll(left) < end);
}
