/* The kernel for x86-64 processors that can permute and pack 64 bytes at once. */
#include "kernel_shuffles.h"

#ifdef HAS_AVX2_KERNELS
#include <immintrin.h>

enum { LANES = 64 };

AVX512 ALWAYS_INLINE __m512i load(const void *from)
{
    return _mm512_loadu_si512(from);
}

AVX512 ALWAYS_INLINE __m512i four_times(const uint8_t table[16])
{
    return _mm512_broadcast_i32x4(_mm_loadu_si128((const void *)table));
}

/* Eight rules. A permutation uses six bits of each index, so a table of 16 stands four times. */
typedef struct {
    __m512i left[2], right[2];
    __m512i changes; /* the matrix over GF(2) that takes bit i to rule i's change */
} Rules;

AVX512 ALWAYS_INLINE Rules rules_of(const Batch *batch, unsigned first)
{
    BatchTables tables = batch_tables(batch, first);
    uint64_t changes = 0;
    for (unsigned i = 0; i < 8; i++)
        changes = changes << 8 | tables.change[i / 4][1u << i % 4];
    /* Taking each bit in turn through a matrix transposes it. */
    __m512i transposed = _mm512_gf2p8affine_epi64_epi8(_mm512_set1_epi64(0x0102040810204080),
                                                       _mm512_set1_epi64((long long)changes), 0);
    return (Rules){{four_times(tables.left[0]), four_times(tables.left[1])},
                   {four_times(tables.right[0]), four_times(tables.right[1])},
                   transposed};
}

AVX512 ALWAYS_INLINE __m512i by_nibbles(const __m512i tables[2], __m512i bytes)
{
    return _mm512_permutexvar_epi8(bytes, tables[0]) &
           _mm512_permutexvar_epi8(_mm512_srli_epi16(bytes, 4), tables[1]);
}

/* What to XOR into each left byte to make it the rule that starts there; 0 if none does. */
AVX512 ALWAYS_INLINE __m512i changes(const Rules *rules, __m512i left, __m512i right)
{
    __m512i match = by_nibbles(rules->left, left) & by_nibbles(rules->right, right);
    return _mm512_gf2p8affine_epi64_epi8(match, rules->changes, 0);
}

AVX512 ALWAYS_INLINE size_t merge_with(bool has_second, const Batch *batch, const uint8_t *in,
                                       size_t size, uint8_t *out)
{
    const Rules first = rules_of(batch, 0), second = rules_of(batch, 8);
    uint8_t *next = out;
    uint64_t carry = 0;
    size_t at = 0;
    /* next - out <= at, and stores end within the bytes just read, so merging in place is safe. */
    for (; size - at > LANES; at += LANES) {
        __m512i left = load(in + at), right = load(in + at + 1);
        __m512i change = changes(&first, left, right);
        if (has_second)
            change |= changes(&second, left, right);
        uint64_t kept = ~dropped_positions(_mm512_test_epi8_mask(change, change), &carry);
        _mm512_storeu_si512(next, _mm512_maskz_compress_epi8(kept, left ^ change));
        next += _mm_popcnt_u64(kept);
    }
    uint64_t lefts = _bzhi_u64(UINT64_MAX, (unsigned)(size - at)), rights = lefts >> 1;
    __m512i left = _mm512_maskz_loadu_epi8(lefts, in + at);
    __m512i right = _mm512_maskz_loadu_epi8(rights, in + at + (size > 0));
    __m512i change =
        _mm512_maskz_mov_epi8(rights, changes(&first, left, right) | changes(&second, left, right));
    uint64_t kept = lefts & ~dropped_positions(_mm512_test_epi8_mask(change, change), &carry);
    _mm512_mask_storeu_epi8(next, lefts, _mm512_maskz_compress_epi8(kept, left ^ change));
    return (size_t)(next - out) + (size_t)_mm_popcnt_u64(kept);
}

AVX512 static size_t merge(const Batch *batch, const uint8_t *in, size_t size, uint8_t *out)
{
    return batch->count <= 8 ? merge_with(false, batch, in, size, out)
                             : merge_with(true, batch, in, size, out);
}

const Kernel kernel_avx512 = {span_avx2, merge, expand_avx2};
#endif
