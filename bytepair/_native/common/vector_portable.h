/* The operations that kernels are written in, on vectors of VECTOR_LANES 32-bit numbers. A kernel's
 * file includes this header, vector_avx2.h or vector_neon.h, and then its steps. All three also
 * take C's arithmetic operators. These are in the compiler's own vectors, which suit any processor.
 *
 * A lane is "flagged" if its top bit is set. */
#ifndef BYTEPAIR_VECTOR_H
#define BYTEPAIR_VECTOR_H

#include "processor.h"

#define KERNEL_TARGET
#define KERNEL_INLINE ALWAYS_INLINE

enum { VECTOR_LANES = 4 };
typedef uint32_t Vector VECTOR_OF_BYTES(16);
typedef int32_t SignedVector VECTOR_OF_BYTES(16);
typedef float FloatVector VECTOR_OF_BYTES(16);

KERNEL_INLINE Vector splat(uint32_t value)
{
    return (Vector){value, value, value, value};
}

/* 0, 1, 2 and so on. */
KERNEL_INLINE Vector lane_numbers(void)
{
    return (Vector){0, 1, 2, 3};
}

KERNEL_INLINE Vector load_vector(const uint32_t *from)
{
    Vector vector;
    memcpy(&vector, from, sizeof vector);
    return vector;
}

KERNEL_INLINE void store_vector(uint32_t *to, Vector vector)
{
    memcpy(to, &vector, sizeof vector);
}

/* All ones where a < b, as signed numbers, and otherwise 0. */
KERNEL_INLINE Vector where_less(Vector a, Vector b)
{
    return (Vector)((SignedVector)a < (SignedVector)b);
}

/* All ones in the flagged lanes, and otherwise 0. */
KERNEL_INLINE Vector where_flagged(Vector flags)
{
    return (Vector)((SignedVector)flags >> 31);
}

KERNEL_INLINE Vector choose(Vector flags, Vector if_flagged, Vector otherwise)
{
    return otherwise ^ ((if_flagged ^ otherwise) & where_flagged(flags));
}

KERNEL_INLINE Vector lesser(Vector a, Vector b)
{
    return b ^ ((a ^ b) & where_less(a, b));
}

/* Of numbers from 1 to 2**24. A float's exponent is far quicker than x86's `bsr` on AMD's cores. */
KERNEL_INLINE Vector floor_log2s(Vector numbers)
{
    return ((Vector)CONVERT_LANES((SignedVector)numbers, FloatVector) >> 23) - 127;
}

/* The 32 bits of high:low that start at bit `shift`, which is at most 32. */
KERNEL_INLINE Vector bits_from(Vector low, Vector high, Vector shift)
{
    for (size_t lane = 0; lane < VECTOR_LANES; lane++)
        low[lane] = (uint32_t)(((uint64_t)high[lane] << 32 | low[lane]) >> shift[lane]);
    return low;
}

KERNEL_INLINE unsigned count_flagged(Vector flags)
{
    flags >>= 31;
    return flags[0] + flags[1] + flags[2] + flags[3];
}

/* Appends the values in the flagged lanes to a list, and returns how many. It may write a whole
 * vector. */
KERNEL_INLINE size_t append_flagged(uint32_t *list, Vector values, Vector flags)
{
    size_t count = 0;
    flags >>= 31;
    UNROLLED
    for (size_t lane = 0; lane < VECTOR_LANES; count += flags[lane++])
        list[count] = values[lane];
    return count;
}

/* Of logs up to 30. */
KERNEL_INLINE Vector powers_of_two(Vector logs)
{
    return (Vector)CONVERT_LANES((FloatVector)((logs + 127) << 23), SignedVector);
}

/* table[index], where every index is below VECTOR_LANES. It may read that many of the table. */
KERNEL_INLINE Vector pick_near(const uint32_t *table, Vector indexes)
{
    return (Vector){table[indexes[0]], table[indexes[1]], table[indexes[2]], table[indexes[3]]};
}

/* Each lane plus all those before it. */
KERNEL_INLINE Vector running_sums(Vector vector)
{
    vector += SHUFFLE_LANES(splat(0), vector, 0, 4, 5, 6);
    return vector + SHUFFLE_LANES(splat(0), vector, 0, 1, 4, 5);
}

KERNEL_INLINE Vector splat_last(Vector vector)
{
    return splat(vector[3]);
}

#include "vector_gathers.h"

KERNEL_INLINE void gather_eight_bytes(const uint8_t *bytes, const uint32_t *offsets, Vector *low,
                                      Vector *high)
{
    *low = gather_four_bytes(bytes, offsets);
    *high = gather_four_bytes(bytes + 4, offsets);
}

/* A square of VECTOR_LANES a side, between two arrays whose rows are `stride` apart. */
KERNEL_INLINE void transpose_square(const uint32_t *from, uint32_t *to, size_t stride)
{
    Vector a = load_vector(from), b = load_vector(from + stride),
           c = load_vector(from + 2 * stride), d = load_vector(from + 3 * stride);
    Vector ab0 = SHUFFLE_LANES(a, b, 0, 4, 1, 5), ab1 = SHUFFLE_LANES(a, b, 2, 6, 3, 7),
           cd0 = SHUFFLE_LANES(c, d, 0, 4, 1, 5), cd1 = SHUFFLE_LANES(c, d, 2, 6, 3, 7);
    store_vector(to, SHUFFLE_LANES(ab0, cd0, 0, 1, 4, 5));
    store_vector(to + stride, SHUFFLE_LANES(ab0, cd0, 2, 3, 6, 7));
    store_vector(to + 2 * stride, SHUFFLE_LANES(ab1, cd1, 0, 1, 4, 5));
    store_vector(to + 3 * stride, SHUFFLE_LANES(ab1, cd1, 2, 3, 6, 7));
}

/* All is read before any is written. */
KERNEL_INLINE void move_32_bytes(uint8_t *to, const uint8_t *from)
{
    uint8_t first[16], second[16];
    memcpy(first, from, 16);
    memcpy(second, from + 16, 16);
    memcpy(to, first, 16);
    memcpy(to + 16, second, 16);
}

/* The top 32 bits of each product. */
KERNEL_INLINE Vector multiply_high(Vector vector, uint32_t factor)
{
    UNROLLED
    for (size_t lane = 0; lane < VECTOR_LANES; lane++)
        vector[lane] = (uint32_t)((uint64_t)vector[lane] * factor >> 32);
    return vector;
}

/* For each lane, eight bytes: its first number and then its second, both little-endian. */
KERNEL_INLINE void store_pairs(uint8_t *to, size_t stride, Vector first, Vector second)
{
    UNROLLED
    for (size_t lane = 0; lane < VECTOR_LANES; lane++, to += stride) {
        store32(to, first[lane]);
        store32(to + 4, second[lane]);
    }
}

/* Bit i is the top bit of byte i. */
KERNEL_INLINE uint32_t top_bits_of(uint64_t word)
{
    return (uint32_t)((word >> 7 & EVERY_BYTE(1)) * UINT64_C(0x0102040810204080) >> 56);
}

KERNEL_INLINE uint32_t nonzero_bytes_of(uint64_t word)
{
    return top_bits_of(((word & EVERY_BYTE(0x7F)) + EVERY_BYTE(0x7F)) | word);
}

/* Bit i is set if (bytes[i] & mask) == value, for 32 bytes. */
KERNEL_INLINE uint32_t matching_bytes(const uint8_t *bytes, uint8_t mask, uint8_t value)
{
    uint32_t others = 0;
    UNROLLED
    for (unsigned at = 0; at < 32; at += 8)
        others |= nonzero_bytes_of((load64(bytes + at) & EVERY_BYTE(mask)) ^ EVERY_BYTE(value))
                  << at;
    return ~others;
}

/* Bit i is set if low <= bytes[i] <= high, for 32 bytes. Both bounds are below 128. */
KERNEL_INLINE uint32_t bytes_within(const uint8_t *bytes, uint8_t low, uint8_t high)
{
    uint32_t matches = 0;
    UNROLLED
    for (unsigned at = 0; at < 32; at += 8) {
        uint64_t word = load64(bytes + at), sevens = word & EVERY_BYTE(0x7F);
        uint64_t tops = (sevens + EVERY_BYTE(0x80 - low)) & ~(sevens + EVERY_BYTE(0x7F - high));
        matches |= top_bits_of(tops & ~word) << at;
    }
    return matches;
}

/* Bit i is set if a[i] != b[i], for 32 bytes. */
KERNEL_INLINE uint32_t differing_bytes(const uint8_t *a, const uint8_t *b)
{
    uint32_t differences = 0;
    UNROLLED
    for (unsigned at = 0; at < 32; at += 8)
        differences |= nonzero_bytes_of(load64(a + at) ^ load64(b + at)) << at;
    return differences;
}

/* The number, modulo 2**64, whose 24 decimal digits are at these places among 32 bytes. A place of
 * 128 stands for a 0, as do the last 8 of the 32 places. */
KERNEL_INLINE uint64_t number_from_digits(const uint8_t *bytes, const uint8_t *places)
{
    size_t at = 0;
    while (at < 16 && load64(places + at) == EVERY_BYTE(128))
        at += 8;
    uint64_t number = 0;
    for (; at < 24; at++)
        number = 10 * number + (places[at] < 32 ? bytes[places[at] % 32] - (unsigned)'0' : 0);
    return number;
}

/* Multiplies each half of each lane, and keeps the high or the low 16 bits of the product. This is
 * no loop over halves, since gcc 12 gets that wrong for processors without vector instructions. */
KERNEL_INLINE Vector multiply_halves(Vector vector, uint16_t factor, bool keeps_high)
{
    Vector low = (vector & 0xFFFF) * (uint32_t)factor, high = (vector >> 16) * (uint32_t)factor;
    return keeps_high ? low >> 16 | (high & 0xFFFF0000) : (low & 0xFFFF) | high << 16;
}

#endif
