/* The x86-64 kernel. */
#include "expander.h"
#include "kernel_shuffles.h"

#ifdef HAS_AVX2_KERNELS
#include <immintrin.h>

AVX2 ALWAYS_INLINE __m128i load_half(const void *from)
{
    return _mm_loadu_si128((const __m128i *)from);
}

AVX2 ALWAYS_INLINE __m256i load(const void *from)
{
    return _mm256_loadu_si256((const __m256i *)from);
}

AVX2 ALWAYS_INLINE __m256i by_low_nibble(const uint8_t table[16], __m256i bytes)
{
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(load_half(table)),
                               _mm256_and_si256(bytes, _mm256_set1_epi8(15)));
}

AVX2 ALWAYS_INLINE __m256i by_high_nibble(const uint8_t table[16], __m256i bytes)
{
    return by_low_nibble(table, _mm256_srli_epi16(bytes, 4));
}

AVX2 ALWAYS_INLINE uint32_t zero_positions(__m256i bytes)
{
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_setzero_si256()));
}

AVX2 size_t span_avx2(const ByteSet *set, const uint8_t *in, size_t size)
{
    static const uint8_t bit[16] = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    size_t at = 0;
    for (; size - at >= 32; at += 32) {
        __m256i bytes = load(in + at);
        __m256i row = _mm256_blendv_epi8(by_low_nibble(set->bits[0], bytes),
                                         by_low_nibble(set->bits[1], bytes), bytes);
        uint32_t missing = zero_positions(_mm256_and_si256(row, by_high_nibble(bit, bytes)));
        if (missing)
            return at + _tzcnt_u32(missing);
    }
    return at + span_portable(set, in + at, size - at);
}

/* 32 bytes, each replaced by the rule that starts there, if any. */
AVX2 ALWAYS_INLINE __m256i replace(const BatchTables *tables, unsigned table_count,
                                   const uint8_t *in, uint64_t *misses)
{
    __m256i left = load(in), right = load(in + 1), change = _mm256_setzero_si256();
    for (const BatchTables *t = tables; t < tables + table_count; t++) {
        __m256i match = by_low_nibble(t->left[0], left) & by_high_nibble(t->left[1], left) &
                        by_low_nibble(t->right[0], right) & by_high_nibble(t->right[1], right);
        change |= by_low_nibble(t->change[0], match) | by_high_nibble(t->change[1], match);
    }
    *misses = zero_positions(change);
    return left ^ change;
}

AVX2 ALWAYS_INLINE uint8_t *squeeze(__m128i bytes, uint64_t dropped, uint8_t *out)
{
    size_t low = dropped & 255, high = dropped >> 8 & 255;
    __m128i control =
        load_half(squeeze_low[low]) | load_half(squeeze_high[high] + _mm_popcnt_u64(low));
    _mm_storeu_si128((__m128i *)out, _mm_shuffle_epi8(bytes, control));
    return out + 16 - _mm_popcnt_u64(dropped & 0xFFFF);
}

AVX2 ALWAYS_INLINE size_t merge_with(unsigned table_count, const Batch *batch, const uint8_t *in,
                                     size_t size, uint8_t *out)
{
    const BatchTables tables[] = {batch_tables(batch, 0), batch_tables(batch, 8)};
    uint8_t *next = out;
    uint64_t carry = 0;
    size_t at = 0;
    /* next - out <= at, and stores end within the 64 bytes just read, so merging in place is safe.
     * `carry` is 1 if the byte at `at` is the right half of a pair that was merged. */
    for (; size - at > 64; at += 64) {
        uint64_t first_misses, second_misses;
        __m256i first = replace(tables, table_count, in + at, &first_misses);
        __m256i second = replace(tables, table_count, in + at + 32, &second_misses);
        uint64_t dropped = dropped_positions(~(first_misses | second_misses << 32), &carry);
        next = squeeze(_mm256_castsi256_si128(first), dropped, next);
        next = squeeze(_mm256_extracti128_si256(first, 1), dropped >> 16, next);
        next = squeeze(_mm256_castsi256_si128(second), dropped >> 32, next);
        next = squeeze(_mm256_extracti128_si256(second, 1), dropped >> 48, next);
    }
    at += carry;
    return (size_t)(next - out) + merge_portable(batch, in + at, size - at, next);
}

AVX2 static size_t merge(const Batch *batch, const uint8_t *in, size_t size, uint8_t *out)
{
    return batch->count <= 8 ? merge_with(1, batch, in, size, out)
                             : merge_with(2, batch, in, size, out);
}

/* Overlapping unaligned stores are slow on some processors, so several symbols share a store:
 * a row loaded k bytes early is its symbol shifted by k, and such rows are ORed together.
 * A group that outgrows a row is done again one symbol at a time. */
AVX2 ALWAYS_INLINE Status expand_groups(Expander *expander, const uint8_t *in, size_t size,
                                        Sink *sink, unsigned group)
{
    const uint8_t *in_end = in + size, *rows = expander_row(expander, 0);
    const uint8_t *steps = (const uint8_t *)expander->step;
    uint8_t *out = sink->next, *end = sink->end;
    /* All before `out` is final. Until `stop`, the sink has room for a whole row for each group,
     * and within a group, rows - shifted is the length of its symbols so far. */
    for (;;) {
        size_t groups = MIN((size_t)(in_end - in) / group, (size_t)(end - out) / ROW_BYTES);
        if (!groups)
            break;
        const uint8_t *stop = in + groups * group;
        do {
            const uint8_t *shifted = rows;
            __m256i bytes = _mm256_setzero_si256();
            UNROLLED
            for (unsigned i = 0; i < group; i++) {
                /* The empty statements pin both addresses to one scaled index and a running
                 * base: four instructions a symbol. */
                size_t index = in[i] * sizeof(int64_t);
                PIN(index);
                bytes |= load(shifted + index * (ROW_STRIDE / sizeof(int64_t)));
                shifted -= *(const int64_t *)(steps + index);
                PIN_WITH_X86_VECTOR(shifted, bytes);
            }
            size_t length = (size_t)(rows - shifted);
            if (UNLIKELY(length > ROW_BYTES))
                break;
            _mm256_storeu_si256((__m256i *)out, bytes);
            out += length;
            in += group;
        } while (in < stop);
        if (in == stop)
            continue;
        for (stop = in + group; in < stop; in++) {
            int64_t length = expander->step[*in];
            if (LIKELY(length <= ROW_BYTES && end - out >= ROW_BYTES)) {
                _mm256_storeu_si256((__m256i *)out, load(expander_row(expander, *in)));
                out += length;
            } else {
                sink->next = out;
                TRY(expand_symbol(expander, *in, sink));
                out = sink->next;
            }
        }
    }
    sink->next = out;
    return expand_portable(expander, in, (size_t)(in_end - in), sink);
}

/* Takes the largest group that seldom outgrows a row in a sample of the payload. */
AVX2 Status expand_avx2(Expander *expander, const uint8_t *payload, size_t size, Sink *sink)
{
    enum { MAX_SAMPLES = 32, SYMBOLS_A_SAMPLE = 128 };
    size_t samples = MIN(size / SYMBOLS_A_SAMPLE, MAX_SAMPLES), long_eights = 0, long_fours = 0;
    for (size_t i = 0; i < samples; i++) {
        const uint8_t *in = payload + size / samples * i;
        int64_t halves[2] = {0, 0};
        for (unsigned k = 0; k < 8; k++)
            halves[k / 4] += expander->step[in[k]];
        long_eights += halves[0] + halves[1] > ROW_BYTES;
        long_fours += (halves[0] > ROW_BYTES) + (halves[1] > ROW_BYTES);
    }
    if (long_eights <= samples / 16)
        return expand_groups(expander, payload, size, sink, 8);
    if (long_fours <= 3 * samples / 8)
        return expand_groups(expander, payload, size, sink, 4);
    return expand_groups(expander, payload, size, sink, 1);
}

const Kernel kernel_avx2 = {span_avx2, merge, expand_avx2};
#endif
