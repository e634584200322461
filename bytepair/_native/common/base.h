/* What every native file needs: status codes, little-endian access and hashing. */
#ifndef BYTEPAIR_BASE_H
#define BYTEPAIR_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "compiler.h"

#define MAX_CHUNK_SIZE ((size_t)1 << 26)

enum { CACHE_LINE = 64 };

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* The byte, eight times in a word. */
#define EVERY_BYTE(byte) ((byte) * UINT64_C(0x0101010101010101))

/* It asks for a spare item, so that NULL always means that memory ran out. No code may use it. */
ALWAYS_INLINE void *new_array(size_t count, size_t item_size, bool is_zeroed)
{
    uint8_t *array = is_zeroed ? calloc(count + 1, item_size) : malloc((count + 1) * item_size);
    if (array)
        POISON(array + count * item_size, item_size);
    return array;
}

#define NEW_ARRAY(type, count) ((type *)new_array((size_t)(count), sizeof(type), false))
#define NEW_ZEROS(type, count) ((type *)new_array((size_t)(count), sizeof(type), true))

typedef enum {
    OK,
    NO_MEMORY,
    NO_ROOM, /* an encoder's output, or a record, does not fit the buffer given */
    CUT_SHORT,
    TOO_LONG,
    TOO_SHORT,
    TOO_DEEP,
    CYCLE,
    BAD_TABLE,
    BAD_CODE,
    BAD_REFERENCE,
    BAD_COUNT,
    LEFTOVER,
    DUPLICATE,
    INTERRUPTED, /* by the caller */
} Status;

/* What is wrong with the data, in words. NULL for OK, NO_MEMORY and INTERRUPTED. */
const char *cause_of(Status status);

/* Marks every check on untrusted data. */
#define REQUIRE(condition, failure) \
    do {                            \
        if (UNLIKELY(!(condition))) \
            return (failure);       \
    } while (0)

#define TRY(call)                    \
    do {                             \
        Status status_ = (call);     \
        if (UNLIKELY(status_ != OK)) \
            return status_;          \
    } while (0)

/* The part of an output buffer that is still free. */
typedef struct {
    uint8_t *next, *end;
} Sink;

ALWAYS_INLINE uint16_t load16(const uint8_t *from)
{
    uint16_t value;
    memcpy(&value, from, sizeof value);
    return LITTLE_ENDIAN_OF(16, value);
}

ALWAYS_INLINE uint32_t load32(const uint8_t *from)
{
    uint32_t value;
    memcpy(&value, from, sizeof value);
    return LITTLE_ENDIAN_OF(32, value);
}

ALWAYS_INLINE uint64_t load64(const uint8_t *from)
{
    uint64_t value;
    memcpy(&value, from, sizeof value);
    return LITTLE_ENDIAN_OF(64, value);
}

ALWAYS_INLINE void store32(uint8_t *to, uint32_t value)
{
    value = LITTLE_ENDIAN_OF(32, value);
    memcpy(to, &value, sizeof value);
}

ALWAYS_INLINE void store64(uint8_t *to, uint64_t value)
{
    value = LITTLE_ENDIAN_OF(64, value);
    memcpy(to, &value, sizeof value);
}

ALWAYS_INLINE uint32_t swap_bytes(uint32_t value)
{
    return SWAP_BYTES(32, value);
}

/* How many of the first bytes are alike, up to the limit. */
ALWAYS_INLINE size_t common_length(const uint8_t *a, const uint8_t *b, size_t limit)
{
    size_t length = 0;
    for (; length + 8 <= limit; length += 8) {
        uint64_t difference = load64(a + length) ^ load64(b + length);
        if (difference)
            return length + lowest_set_bit_64(difference) / 8;
    }
    while (length < limit && a[length] == b[length])
        length++;
    return length;
}

/* For qsort. */
static inline int by_uint64(const void *first, const void *second)
{
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

/* For a condition that is hard to predict, of which compilers would often make a branch. */
ALWAYS_INLINE uint64_t pick(bool condition, uint64_t if_true, uint64_t otherwise)
{
    PIN_BOTH(if_true, otherwise);
    uint64_t picked = UNPREDICTABLE(condition) ? if_true : otherwise;
    PIN(picked);
    return picked;
}

/* Odd multipliers for hashes. The first two are near the word's range over the golden ratio. */
#define GOLDEN_32 UINT32_C(0x9E3779B1)
#define GOLDEN_64 UINT64_C(0x9E3779B97F4A7C15)
#define SCRAMBLER_64 UINT64_C(0xD6E8FEB86659FD93)

/* The top `bits` bits (1 to 32) of a multiplicative hash. */
ALWAYS_INLINE uint32_t hash_bits(uint64_t key, unsigned bits)
{
    return (uint32_t)((key * GOLDEN_64) >> (64 - bits));
}

/* XORed into the keys of a table that is filled from a file, so that no file can be made to crowd
 * it. It moves entries and changes no result. */
static inline uint64_t salt_from(const void *allocation)
{
    uint64_t product = (uint64_t)(uintptr_t)allocation * SCRAMBLER_64;
    return product ^ product >> 32;
}

#endif
