/* The portable kernel, and the choice among kernels at run time. */
#include "kernel.h"

#include "expander.h"

size_t span_portable(const ByteSet *set, const uint8_t *in, size_t size)
{
    size_t at = 0;
    while (at < size && byte_set_has(set, in[at]))
        at++;
    return at;
}

size_t merge_portable(const Batch *batch, const uint8_t *in, size_t size, uint8_t *out)
{
    /* Rule i is bit i. Pairs are distinct, so at most one bit survives the AND below. */
    uint16_t as_left[256] = {0}, as_right[256] = {0};
    uint8_t change[BATCH_RULES + 1] = {0};
    for (unsigned i = 0; i < batch->count; i++) {
        Rule rule = batch->rules[i];
        as_left[rule.left] |= (uint16_t)(1u << i);
        as_right[rule.right] |= (uint16_t)(1u << i);
        change[i] = rule.left ^ rule.symbol;
    }

    /* No branches: whether a pair matches cannot be predicted. `keep` is 0 where the byte is the
     * right half of a merged pair. kept <= at, so a store never reaches a byte not yet read. */
    size_t kept = 0, keep = 1;
    for (size_t at = 0; at + 1 < size; at++) {
        unsigned match = as_left[in[at]] & as_right[in[at + 1]];
        out[kept] = in[at] ^ change[lowest_set_bit(match | 1u << BATCH_RULES)];
        kept += keep;
        keep = (keep & (match != 0)) ^ 1;
    }
    if (size && keep)
        out[kept++] = in[size - 1];
    return kept;
}

Status expand_portable(Expander *expander, const uint8_t *payload, size_t size, Sink *sink)
{
    enum { NARROW = ROW_BYTES / 2 };
    uint8_t *out = sink->next, *end = sink->end;
    /* All before `out` is final. A short symbol is stored at a fixed width, and the next store
     * covers the excess. Only expand_symbol can fail, and it gets every symbol in doubt. */
    for (size_t at = 0; at < size; at++) {
        unsigned symbol = payload[at];
        size_t length = (size_t)expander->step[symbol];
        if (LIKELY(length <= NARROW && end - out >= NARROW)) {
            memcpy(out, expander_row(expander, symbol), NARROW);
            out += length;
        } else {
            sink->next = out;
            TRY(expand_symbol(expander, symbol, sink));
            out = sink->next;
        }
    }
    sink->next = out;
    return OK;
}

const Kernel *kernel_for(InstructionSet set)
{
    static const Kernel portable = {span_portable, merge_portable, expand_portable};
    static const Kernel *const kernels[INSTRUCTION_SETS] = {
        [PORTABLE_SET] = &portable,
#if defined(HAS_AVX2_KERNELS)
        [AVX2_SET] = &kernel_avx2,
        [AVX512_SET] = &kernel_avx512,
#elif defined(HAS_NEON_KERNELS)
        [NEON_SET] = &kernel_neon,
#endif
    };
    return kernels[set];
}
