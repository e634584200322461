/* The operations of vector_portable.h, on eight lanes. */
#ifndef BYTEPAIR_VECTOR_H
#define BYTEPAIR_VECTOR_H

#include <immintrin.h>

#include "processor.h"
#include "set_bits.h"

#define KERNEL_TARGET AVX2
#define KERNEL_INLINE ALWAYS_INLINE AVX2

enum { VECTOR_LANES = 8 };
typedef uint32_t Vector VECTOR_OF_BYTES(32);

KERNEL_INLINE Vector splat(uint32_t value)
{
    return (Vector)_mm256_set1_epi32((int)value);
}

KERNEL_INLINE Vector lane_numbers(void)
{
    return (Vector){0, 1, 2, 3, 4, 5, 6, 7};
}

KERNEL_INLINE Vector load_vector(const uint32_t *from)
{
    return (Vector)_mm256_loadu_si256((const void *)from);
}

KERNEL_INLINE void store_vector(uint32_t *to, Vector vector)
{
    _mm256_storeu_si256((void *)to, (__m256i)vector);
}

KERNEL_INLINE Vector where_less(Vector a, Vector b)
{
    return (Vector)_mm256_cmpgt_epi32((__m256i)b, (__m256i)a);
}

KERNEL_INLINE Vector where_flagged(Vector flags)
{
    return (Vector)_mm256_srai_epi32((__m256i)flags, 31);
}

KERNEL_INLINE Vector choose(Vector flags, Vector if_flagged, Vector otherwise)
{
    return (Vector)_mm256_blendv_ps((__m256)otherwise, (__m256)if_flagged, (__m256)flags);
}

KERNEL_INLINE Vector lesser(Vector a, Vector b)
{
    return (Vector)_mm256_min_epu32((__m256i)a, (__m256i)b);
}

KERNEL_INLINE Vector floor_log2s(Vector numbers)
{
    return ((Vector)_mm256_cvtepi32_ps((__m256i)numbers) >> 23) - 127;
}

KERNEL_INLINE Vector bits_from(Vector low, Vector high, Vector shift)
{
    return (Vector)_mm256_srlv_epi32((__m256i)low, (__m256i)shift) |
           (Vector)_mm256_sllv_epi32((__m256i)high, (__m256i)(32 - shift));
}

KERNEL_INLINE unsigned count_flagged(Vector flags)
{
    return (unsigned)_mm_popcnt_u32((unsigned)_mm256_movemask_ps((__m256)flags));
}

KERNEL_INLINE Vector permute(Vector values, Vector indexes)
{
    return (Vector)_mm256_permutevar8x32_epi32((__m256i)values, (__m256i)indexes);
}

KERNEL_INLINE size_t append_flagged(uint32_t *list, Vector values, Vector flags)
{
    Vector places = splat(places_of_set_bits[_mm256_movemask_ps((__m256)flags)]);
    store_vector(list, permute(values, places >> 4 * lane_numbers()));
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
    vector += (Vector)_mm256_slli_si256((__m256i)vector, 4);
    vector += (Vector)_mm256_slli_si256((__m256i)vector, 8);
    __m256i low_half_raised = _mm256_permute2x128_si256((__m256i)vector, (__m256i)vector, 8);
    return vector + (Vector)_mm256_shuffle_epi32(low_half_raised, 255);
}

KERNEL_INLINE Vector splat_last(Vector vector)
{
    return permute(vector, splat(7));
}

/* The gather instruction is slower than loads and blends on AMD's cores. `volatile` stops the
 * compiler from extracting each index from the vector that it has just stored, which is too. */
#define INDEX(indexes, lane) ((size_t)((const volatile uint32_t *)(indexes))[lane])
#define BLEND(a, b, mask) _mm256_blend_epi32((__m256i)(a), (__m256i)(b), mask)
#define FROM_EACH_LANE(LOAD)                                                 \
    ((Vector)BLEND(BLEND(BLEND(splat(LOAD(0)), splat(LOAD(1)), 0x02),        \
                         BLEND(splat(LOAD(2)), splat(LOAD(3)), 0x08), 0x0C), \
                   BLEND(BLEND(splat(LOAD(4)), splat(LOAD(5)), 0x20),        \
                         BLEND(splat(LOAD(6)), splat(LOAD(7)), 0x80), 0xC0), \
                   0xF0))

KERNEL_INLINE Vector gather(const uint32_t *table, const uint32_t *indexes)
{
#define FROM_TABLE(lane) table[INDEX(indexes, lane)]
    return FROM_EACH_LANE(FROM_TABLE);
}

KERNEL_INLINE Vector gather_through(const uint32_t *table, const uint16_t *map,
                                    const uint32_t *indexes)
{
#define THROUGH_MAP(lane) table[map[INDEX(indexes, lane)]]
    return FROM_EACH_LANE(THROUGH_MAP);
}

KERNEL_INLINE Vector gather_four_bytes(const uint8_t *bytes, const uint32_t *offsets)
{
#define FOUR_BYTES(lane) load32(bytes + INDEX(offsets, lane))
    return FROM_EACH_LANE(FOUR_BYTES);
}

KERNEL_INLINE void gather_eight_bytes(const uint8_t *bytes, const uint32_t *offsets, Vector *low,
                                      Vector *high)
{
#define EIGHT_BYTES(lane) _mm256_set1_epi64x((long long)load64(bytes + INDEX(offsets, lane)))
#define TWO_LANES(lane, mask) BLEND(EIGHT_BYTES(lane), EIGHT_BYTES(lane + 1), mask)
    __m256 first = (__m256)BLEND(TWO_LANES(0, 0x0C), TWO_LANES(4, 0xC0), 0xF0);
    __m256 second = (__m256)BLEND(TWO_LANES(2, 0x0C), TWO_LANES(6, 0xC0), 0xF0);
    *low = (Vector)_mm256_shuffle_ps(first, second, 0x88);
    *high = (Vector)_mm256_shuffle_ps(first, second, 0xDD);
}

KERNEL_INLINE void transpose_square(const uint32_t *from, uint32_t *to, size_t stride)
{
    UNROLLED
    for (unsigned half = 0; half < 2; half++, from += 4, to += 4 * stride) {
        __m256i rows[4];
        UNROLLED
        for (size_t row = 0; row < 4; row++)
            rows[row] = _mm256_loadu2_m128i((const void *)(from + (row + 4) * stride),
                                            (const void *)(from + row * stride));
        __m256i low01 = _mm256_unpacklo_epi32(rows[0], rows[1]);
        __m256i low23 = _mm256_unpacklo_epi32(rows[2], rows[3]);
        __m256i high01 = _mm256_unpackhi_epi32(rows[0], rows[1]);
        __m256i high23 = _mm256_unpackhi_epi32(rows[2], rows[3]);
        store_vector(to, (Vector)_mm256_unpacklo_epi64(low01, low23));
        store_vector(to + stride, (Vector)_mm256_unpackhi_epi64(low01, low23));
        store_vector(to + 2 * stride, (Vector)_mm256_unpacklo_epi64(high01, high23));
        store_vector(to + 3 * stride, (Vector)_mm256_unpackhi_epi64(high01, high23));
    }
}

KERNEL_INLINE void move_32_bytes(uint8_t *to, const uint8_t *from)
{
    _mm256_storeu_si256((void *)to, _mm256_loadu_si256((const void *)from));
}

KERNEL_INLINE Vector multiply_high(Vector vector, uint32_t factor)
{
    __m256i even = _mm256_mul_epu32((__m256i)vector, (__m256i)splat(factor));
    __m256i odd = _mm256_mul_epu32(_mm256_srli_epi64((__m256i)vector, 32), (__m256i)splat(factor));
    return (Vector)BLEND(_mm256_srli_epi64(even, 32), odd, 0xAA);
}

KERNEL_INLINE void store_pairs(uint8_t *to, size_t stride, Vector first, Vector second)
{
    __m256i low = _mm256_unpacklo_epi32((__m256i)first, (__m256i)second);
    __m256i high = _mm256_unpackhi_epi32((__m256i)first, (__m256i)second);
    __m128i twos[4] = {_mm256_castsi256_si128(low), _mm256_castsi256_si128(high),
                       _mm256_extracti128_si256(low, 1), _mm256_extracti128_si256(high, 1)};
    UNROLLED
    for (size_t i = 0; i < 4; i++, to += 2 * stride) {
        if (stride == 8) {
            _mm_storeu_si128((void *)to, twos[i]);
        } else {
            _mm_storel_epi64((void *)to, twos[i]);
            _mm_storel_epi64((void *)(to + stride), _mm_unpackhi_epi64(twos[i], twos[i]));
        }
    }
}

KERNEL_INLINE uint32_t matching_bytes(const uint8_t *bytes, uint8_t mask, uint8_t value)
{
    __m256i masked = _mm256_loadu_si256((const void *)bytes) & _mm256_set1_epi8((char)mask);
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(masked, _mm256_set1_epi8((char)value)));
}

KERNEL_INLINE uint32_t bytes_within(const uint8_t *bytes, uint8_t low, uint8_t high)
{
    /* The range is moved to the bottom of the signed bytes, so that one comparison finds it. */
    __m256i moved = _mm256_add_epi8(_mm256_loadu_si256((const void *)bytes),
                                    _mm256_set1_epi8((char)(128 - low)));
    __m256i bound = _mm256_set1_epi8((char)(high - low - 127));
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpgt_epi8(bound, moved));
}

KERNEL_INLINE uint32_t differing_bytes(const uint8_t *a, const uint8_t *b)
{
    return ~(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_loadu_si256((const void *)a),
                                                             _mm256_loadu_si256((const void *)b)));
}

KERNEL_INLINE uint64_t number_from_digits(const uint8_t *bytes, const uint8_t *places)
{
    __m256i order = _mm256_loadu_si256((const void *)places);
    __m256i first = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)bytes));
    __m256i second = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)(bytes + 16)));
    __m256i digits =
        _mm256_blendv_epi8(_mm256_shuffle_epi8(first, order), _mm256_shuffle_epi8(second, order),
                           _mm256_slli_epi16(order, 3)) &
        _mm256_set1_epi8(15);
    __m256i twos = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
    __m256i fours = _mm256_madd_epi16(twos, _mm256_set1_epi32(1 << 16 | 100));
    __m128i packed =
        _mm_packus_epi32(_mm256_castsi256_si128(fours), _mm256_extracti128_si256(fours, 1));
    __m128i eights = _mm_madd_epi16(packed, _mm_set1_epi32(1 << 16 | 10000));
    uint64_t high = (uint64_t)_mm_cvtsi128_si64(eights), eight_digits = 100000000;
    return ((uint32_t)high * eight_digits + (high >> 32)) * eight_digits +
           (uint32_t)_mm_extract_epi32(eights, 2);
}

KERNEL_INLINE Vector multiply_halves(Vector vector, uint16_t factor, bool keeps_high)
{
    __m256i factors = _mm256_set1_epi16((short)factor);
    return (Vector)(keeps_high ? _mm256_mulhi_epu16((__m256i)vector, factors)
                               : _mm256_mullo_epi16((__m256i)vector, factors));
}

#endif
