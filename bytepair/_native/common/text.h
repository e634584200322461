/* The sorts of byte in a text, and a hash of its words. */
#ifndef BYTEPAIR_TEXT_H
#define BYTEPAIR_TEXT_H

#include "base.h"

ALWAYS_INLINE bool is_digit(uint8_t byte)
{
    return (uint8_t)(byte - '0') < 10;
}

ALWAYS_INLINE bool is_letter(uint8_t byte)
{
    return (uint8_t)((byte | 32) - 'a') < 26;
}

ALWAYS_INLINE bool is_alphanumeric(uint8_t byte)
{
    return (int)is_digit(byte) | is_letter(byte);
}

ALWAYS_INLINE bool is_hex(uint8_t byte)
{
    return is_digit(byte) | ((uint8_t)((byte | 32) - 'a') < 6);
}

/* It reads up to 16 bytes past the text. */
ALWAYS_INLINE uint64_t hash_padded(const uint8_t *text, size_t size, uint64_t seed)
{
    static const uint64_t ones_then_zeros[4] = {UINT64_MAX, UINT64_MAX};
    uint64_t hash = (seed << 32 | size) * GOLDEN_64 ^ SCRAMBLER_64;
    for (; size > 16; text += 16, size -= 16)
        hash += folded_product(load64(text) ^ GOLDEN_64, load64(text + 8) ^ hash);
    const uint8_t *kept = (const uint8_t *)ones_then_zeros + 16 - size;
    return folded_product((load64(text) & load64(kept)) ^ GOLDEN_64,
                          (load64(text + 8) & load64(kept + 8)) ^ hash);
}

#endif
