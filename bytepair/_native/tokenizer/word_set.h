/* Distinct words, numbered in the order of their coming. */
#ifndef BYTEPAIR_WORD_SET_H
#define BYTEPAIR_WORD_SET_H

#include "vocabulary/vocabulary.h"
#include "word_key.h"

#define NO_WORD UINT32_MAX

typedef struct {
    uint32_t hash, number_after; /* the word's number plus 1; 0 in an empty slot */
} WordSlot;

typedef struct {
    uint8_t *pool;    /* the words end to end, and KEY_BYTES to spare */
    uint32_t *starts; /* in the pool, of each word and of the next to come */
    size_t pool_capacity, start_capacity;
    uint32_t count;
    WordSlot *slots; /* at most half full */
    unsigned slot_bits;
    uint64_t salt;
} WordSet;

/* `set` starts as zeros, and must be freed even if this fails. */
Status word_set_init(WordSet *set);
void word_set_free(WordSet *set);

/* Gives the word the next number. An empty one takes a number, and is never found. The caller
 * keeps the pool under 4 GiB. */
Status word_set_add(WordSet *set, Text word);

/* Keeps the words that are marked, and numbers them anew in their order. */
void word_set_keep(WordSet *set, const bool *is_kept);

/* Asks for the memory that finding the words with these hashes will read. */
void word_set_prefetch(const WordSet *set, const uint32_t *hashes, size_t count);

ALWAYS_INLINE Text word_at(const WordSet *set, uint32_t number)
{
    return (Text){set->pool + set->starts[number], set->starts[number + 1] - set->starts[number]};
}

ALWAYS_INLINE WordKey key_in(const WordSet *set, Text word)
{
    return word_key(word.bytes, word.size, set->pool + set->starts[set->count] + KEY_BYTES,
                    set->salt);
}

/* The word's number, or NO_WORD. Its key was made with the set's salt. */
ALWAYS_INLINE uint32_t word_set_find(const WordSet *set, Text word, WordKey key)
{
    uint32_t hash = key_hash(key, set->salt), mask = (UINT32_C(1) << set->slot_bits) - 1;
    for (uint32_t at = hash >> (32 - set->slot_bits);; at = (at + 1) & mask) {
        WordSlot slot = set->slots[at];
        if (!slot.number_after)
            return NO_WORD;
        if (slot.hash != hash)
            continue;
        Text known = word_at(set, slot.number_after - 1);
        if (known.size == word.size &&
            (word.size <= SHORT_WORD ? same_key(key_in(set, known), key)
                                     : memcmp(known.bytes, word.bytes, word.size) == 0))
            return slot.number_after - 1;
    }
}

/* The same, for a word that is not empty and has no key yet. */
static inline uint32_t number_of_word(const WordSet *set, Text word)
{
    return word_set_find(set, word,
                         word_key(word.bytes, word.size, word.bytes + word.size, set->salt));
}

#endif
