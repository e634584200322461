/* The operations of vector_portable.h, on four lanes. */
#ifndef BYTEPAIR_VECTOR_H
#define BYTEPAIR_VECTOR_H

#include <arm_neon.h>

#include "processor.h"
#include "set_bits.h"

#define KERNEL_TARGET
#define KERNEL_INLINE ALWAYS_INLINE

enum { VECTOR_LANES = 4 };
typedef uint32x4_t Vector;

KERNEL_INLINE Vector splat(uint32_t value)
{
    return vdupq_n_u32(value);
}

KERNEL_INLINE Vector lane_numbers(void)
{
    return (Vector){0, 1, 2, 3};
}

KERNEL_INLINE Vector load_vector(const uint32_t *from)
{
    return vld1q_u32(from);
}

KERNEL_INLINE void store_vector(uint32_t *to, Vector vector)
{
    vst1q_u32(to, vector);
}

KERNEL_INLINE Vector where_less(Vector a, Vector b)
{
    return vcltq_s32(vreinterpretq_s32_u32(a), vreinterpretq_s32_u32(b));
}

KERNEL_INLINE Vector where_flagged(Vector flags)
{
    return vcltzq_s32(vreinterpretq_s32_u32(flags));
}

KERNEL_INLINE Vector choose(Vector flags, Vector if_flagged, Vector otherwise)
{
    return vbslq_u32(where_flagged(flags), if_flagged, otherwise);
}

KERNEL_INLINE Vector lesser(Vector a, Vector b)
{
    return vminq_u32(a, b);
}

KERNEL_INLINE Vector floor_log2s(Vector numbers)
{
    return 31 - vclzq_u32(numbers);
}

KERNEL_INLINE Vector bits_from(Vector low, Vector high, Vector shift)
{
    return vshlq_u32(low, vreinterpretq_s32_u32(0 - shift)) |
           vshlq_u32(high, vreinterpretq_s32_u32(32 - shift));
}

KERNEL_INLINE unsigned count_flagged(Vector flags)
{
    return vaddvq_u32(flags >> 31);
}

KERNEL_INLINE Vector permute(Vector values, Vector indexes)
{
    uint8x16_t bytes = vreinterpretq_u8_u32(indexes * 0x04040404 + 0x03020100);
    return vreinterpretq_u32_u8(vqtbl1q_u8(vreinterpretq_u8_u32(values), bytes));
}

KERNEL_INLINE size_t append_flagged(uint32_t *list, Vector values, Vector flags)
{
    Vector places = splat(places_of_set_bits[vaddvq_u32(flags >> 31 << lane_numbers())]);
    store_vector(list, permute(values, places >> 4 * lane_numbers() & 3));
    return count_flagged(flags);
}

KERNEL_INLINE Vector powers_of_two(Vector logs)
{
    return splat(1) << logs;
}

KERNEL_INLINE Vector pick_near(const uint32_t *table, Vector indexes)
{
    return permute(load_vector(table), indexes);
}

KERNEL_INLINE Vector running_sums(Vector vector)
{
    vector += vextq_u32(splat(0), vector, 3);
    return vector + vextq_u32(splat(0), vector, 2);
}

KERNEL_INLINE Vector splat_last(Vector vector)
{
    return vdupq_laneq_u32(vector, 3);
}

#include "vector_gathers.h"

KERNEL_INLINE void gather_eight_bytes(const uint8_t *bytes, const uint32_t *offsets, Vector *low,
                                      Vector *high)
{
    uint8x16_t first = vcombine_u8(vld1_u8(bytes + offsets[0]), vld1_u8(bytes + offsets[1]));
    uint8x16_t second = vcombine_u8(vld1_u8(bytes + offsets[2]), vld1_u8(bytes + offsets[3]));
    *low = vuzp1q_u32(vreinterpretq_u32_u8(first), vreinterpretq_u32_u8(second));
    *high = vuzp2q_u32(vreinterpretq_u32_u8(first), vreinterpretq_u32_u8(second));
}

KERNEL_INLINE void transpose_square(const uint32_t *from, uint32_t *to, size_t stride)
{
    uint32x4x2_t even = vzipq_u32(load_vector(from), load_vector(from + 2 * stride));
    uint32x4x2_t odd = vzipq_u32(load_vector(from + stride), load_vector(from + 3 * stride));
    for (size_t half = 0; half < 2; half++) {
        store_vector(to + 2 * half * stride, vzip1q_u32(even.val[half], odd.val[half]));
        store_vector(to + (2 * half + 1) * stride, vzip2q_u32(even.val[half], odd.val[half]));
    }
}

KERNEL_INLINE void move_32_bytes(uint8_t *to, const uint8_t *from)
{
    uint8x16_t first = vld1q_u8(from), second = vld1q_u8(from + 16);
    vst1q_u8(to, first);
    vst1q_u8(to + 16, second);
}

KERNEL_INLINE Vector multiply_high(Vector vector, uint32_t factor)
{
    return vuzp2q_u32(vreinterpretq_u32_u64(vmull_n_u32(vget_low_u32(vector), factor)),
                      vreinterpretq_u32_u64(vmull_high_n_u32(vector, factor)));
}

KERNEL_INLINE void store_pairs(uint8_t *to, size_t stride, Vector first, Vector second)
{
    uint8x16_t low = vreinterpretq_u8_u32(vzip1q_u32(first, second));
    uint8x16_t high = vreinterpretq_u8_u32(vzip2q_u32(first, second));
    vst1_u8(to, vget_low_u8(low));
    vst1_u8(to + stride, vget_high_u8(low));
    vst1_u8(to + 2 * stride, vget_low_u8(high));
    vst1_u8(to + 3 * stride, vget_high_u8(high));
}

/* A bit for each of 32 bytes, which are all ones or all zeros. */
KERNEL_INLINE uint32_t bits_of_bytes(uint8x16_t first, uint8x16_t second)
{
    const uint8x16_t weights = vreinterpretq_u8_u64(vdupq_n_u64(UINT64_C(0x8040201008040201)));
    uint8x16_t sums = vpaddq_u8(first & weights, second & weights);
    sums = vpaddq_u8(sums, sums);
    return vgetq_lane_u32(vreinterpretq_u32_u8(vpaddq_u8(sums, sums)), 0);
}

KERNEL_INLINE uint32_t matching_bytes(const uint8_t *bytes, uint8_t mask, uint8_t value)
{
    return bits_of_bytes(vceqq_u8(vld1q_u8(bytes) & mask, vdupq_n_u8(value)),
                         vceqq_u8(vld1q_u8(bytes + 16) & mask, vdupq_n_u8(value)));
}

KERNEL_INLINE uint32_t bytes_within(const uint8_t *bytes, uint8_t low, uint8_t high)
{
    uint8x16_t width = vdupq_n_u8((uint8_t)(high - low));
    return bits_of_bytes(vcleq_u8(vld1q_u8(bytes) - low, width),
                         vcleq_u8(vld1q_u8(bytes + 16) - low, width));
}

KERNEL_INLINE uint32_t differing_bytes(const uint8_t *a, const uint8_t *b)
{
    return ~bits_of_bytes(vceqq_u8(vld1q_u8(a), vld1q_u8(b)),
                          vceqq_u8(vld1q_u8(a + 16), vld1q_u8(b + 16)));
}

/* Sixteen digits, as two numbers of eight. */
KERNEL_INLINE uint64x2_t eights_of(uint8x16_t digits)
{
    uint16x8_t twos = vpaddlq_u8(digits * vreinterpretq_u8_u16(vdupq_n_u16(1 << 8 | 10)));
    uint32x4_t fours = vpaddlq_u16(twos * vreinterpretq_u16_u32(vdupq_n_u32(1 << 16 | 100)));
    return vpaddlq_u32(fours * (Vector){10000, 1, 10000, 1});
}

KERNEL_INLINE uint64_t number_from_digits(const uint8_t *bytes, const uint8_t *places)
{
    uint8x16x2_t table = {{vld1q_u8(bytes) & 15, vld1q_u8(bytes + 16) & 15}};
    uint64x2_t high = eights_of(vqtbl2q_u8(table, vld1q_u8(places)));
    uint64x2_t low = eights_of(vqtbl2q_u8(table, vld1q_u8(places + 16)));
    const uint64_t eight_digits = 100000000;
    return (high[0] * eight_digits + high[1]) * eight_digits + low[0];
}

KERNEL_INLINE Vector multiply_halves(Vector vector, uint16_t factor, bool keeps_high)
{
    uint16x8_t halves = vreinterpretq_u16_u32(vector);
    uint16x8_t high = vuzp2q_u16(vreinterpretq_u16_u32(vmull_n_u16(vget_low_u16(halves), factor)),
                                 vreinterpretq_u16_u32(vmull_high_n_u16(halves, factor)));
    return vreinterpretq_u32_u16(keeps_high ? high : vmulq_n_u16(halves, factor));
}

#endif
