/* A word as sixteen bytes, for the hash tables. */
#ifndef BYTEPAIR_WORD_KEY_H
#define BYTEPAIR_WORD_KEY_H

#include "common/base.h"

enum { KEY_BYTES = 16, SHORT_WORD = KEY_BYTES - 1 };

/* A short word's key is the word itself, with its size in the last byte. A longer word's is a hash
 * and its size, so a match must be checked. No key's `high` is 0. */
typedef struct {
    uint64_t low, high;
} WordKey;

/* With this bit of `high` flipped, a key equals no word's. */
#define KEY_MARK (UINT64_C(1) << 62)

ALWAYS_INLINE bool same_key(WordKey a, WordKey b)
{
    return ((a.low ^ b.low) | (a.high ^ b.high)) == 0;
}

ALWAYS_INLINE uint64_t mixed(uint64_t value)
{
    value *= SCRAMBLER_64;
    return value ^ value >> 32;
}

static inline WordKey long_word_key(const uint8_t *word, size_t size, uint64_t salt)
{
    uint64_t hash = salt;
    for (size_t at = 0; at + 8 < size; at += 8)
        hash = mixed(mixed(hash ^ load64(word + at)));
    return (WordKey){hash ^ load64(word + size - 8), (uint64_t)0xFF << 56 | size};
}

/* The word is not empty, and all up to `readable_end` may be read. */
ALWAYS_INLINE WordKey word_key(const uint8_t *word, size_t size, const uint8_t *readable_end,
                               uint64_t salt)
{
    static const uint8_t ones_then_zeros[32] = {255, 255, 255, 255, 255, 255, 255, 255,
                                                255, 255, 255, 255, 255, 255, 255, 255};
    if (UNLIKELY(size > SHORT_WORD))
        return long_word_key(word, size, salt);
    uint8_t padded[KEY_BYTES];
    if (UNLIKELY(readable_end - word < KEY_BYTES))
        word = memcpy(memset(padded, 0, sizeof padded), word, size);
    const uint8_t *mask = ones_then_zeros + KEY_BYTES - size;
    return (WordKey){load64(word) & load64(mask),
                     (load64(word + 8) & load64(mask + 8)) | (uint64_t)size << 56};
}

/* Its top bits are the best. A sum would keep the distances between keys whatever the salt. */
ALWAYS_INLINE uint32_t key_hash(WordKey key, uint64_t salt)
{
    return hash_bits(mixed(key.low ^ salt) ^ key.high, 32);
}

#endif
