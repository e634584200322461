#include "word_set.h"

#include "common/growth.h"

enum { FIRST_SLOT_BITS = 10 };

Status word_set_init(WordSet *set)
{
    set->slot_bits = FIRST_SLOT_BITS;
    if (!(set->slots = NEW_ZEROS(WordSlot, 1 << FIRST_SLOT_BITS)))
        return NO_MEMORY;
    set->salt = salt_from(set->slots);
    RESERVE(set->pool, set->pool_capacity, KEY_BYTES);
    RESERVE(set->starts, set->start_capacity, 1);
    set->starts[0] = 0;
    return OK;
}

void word_set_free(WordSet *set)
{
    free(set->pool);
    free(set->starts);
    free(set->slots);
}

static void place(WordSet *set, WordSlot slot)
{
    uint32_t mask = (UINT32_C(1) << set->slot_bits) - 1, at = slot.hash >> (32 - set->slot_bits);
    while (set->slots[at].number_after)
        at = (at + 1) & mask;
    set->slots[at] = slot;
}

static Status double_slots(WordSet *set)
{
    size_t old_count = (size_t)1 << set->slot_bits;
    WordSlot *old = set->slots, *slots = NEW_ZEROS(WordSlot, 2 * old_count);
    if (!slots)
        return NO_MEMORY;
    set->slots = slots;
    set->slot_bits++;
    for (size_t at = 0; at < old_count; at++)
        if (old[at].number_after)
            place(set, old[at]);
    free(old);
    return OK;
}

/* There is room. The word may lie further on in the pool. */
static void append(WordSet *set, Text word)
{
    uint32_t start = set->starts[set->count];
    set->starts[++set->count] = start + (uint32_t)word.size;
    if (word.size) {
        word.bytes = memmove(set->pool + start, word.bytes, word.size);
        place(set, (WordSlot){key_hash(key_in(set, word), set->salt), set->count});
    }
}

Status word_set_add(WordSet *set, Text word)
{
    RESERVE(set->pool, set->pool_capacity, set->starts[set->count] + word.size + KEY_BYTES);
    RESERVE(set->starts, set->start_capacity, set->count + 2);
    if (set->count >> (set->slot_bits - 1))
        TRY(double_slots(set));
    append(set, word);
    return OK;
}

/* Each step needs the one before, so it is taken for all the words, and their waits overlap. */
void word_set_prefetch(const WordSet *set, const uint32_t *hashes, size_t count)
{
    unsigned shift = 32 - set->slot_bits;
    for (size_t i = 0; i < count; i++)
        prefetch_for_reading((uintptr_t)&set->slots[hashes[i] >> shift]);
    for (size_t i = 0; i < count; i++) {
        WordSlot slot = set->slots[hashes[i] >> shift];
        bool is_likely = slot.hash == hashes[i] && slot.number_after;
        uint32_t start = set->starts[pick(is_likely, slot.number_after - 1, 0)];
        prefetch_for_reading((uintptr_t)(set->pool + start));
    }
}

void word_set_keep(WordSet *set, const bool *is_kept)
{
    uint32_t old_count = set->count, start = 0;
    set->count = 0;
    memset(set->slots, 0, sizeof(WordSlot) << set->slot_bits);
    for (uint32_t number = 0; number < old_count; number++) {
        uint32_t end = set->starts[number + 1];
        if (is_kept[number])
            append(set, (Text){set->pool + start, end - start});
        start = end;
    }
}
