/* The classic codec's three hot loops, once for each instruction set.
 * Every kernel gives the bytes that the portable one gives. */
#ifndef BYTEPAIR_KERNEL_H
#define BYTEPAIR_KERNEL_H

#include "common/processor.h"

enum { BATCH_RULES = 16 };

typedef struct {
    uint8_t symbol, left, right;
} Rule;

/* Rules with distinct pairs, to be applied in one pass. */
typedef struct {
    unsigned count;
    Rule rules[BATCH_RULES];
} Batch;

/* Byte v is bit (v >> 4) & 7 of bits[v >> 7][v & 15]: a layout that nibble shuffles can test. */
typedef struct {
    uint8_t bits[2][16];
} ByteSet;

ALWAYS_INLINE bool byte_set_has(const ByteSet *set, unsigned value)
{
    return set->bits[value >> 7][value & 15] >> (value >> 4 & 7) & 1;
}

ALWAYS_INLINE void byte_set_add(ByteSet *set, unsigned value)
{
    set->bits[value >> 7][value & 15] |= (uint8_t)(1u << (value >> 4 & 7));
}

struct Expander;

typedef struct {
    /* The length of the longest prefix whose bytes are all in the set. */
    size_t (*span)(const ByteSet *set, const uint8_t *in, size_t size);

    /* Replaces the batch's pairs from left to right, and returns the new size.
     * `out` has room for `size` bytes and may be `in`. */
    size_t (*merge)(const Batch *batch, const uint8_t *in, size_t size, uint8_t *out);

    /* Appends what the payload stands for. It may scribble on the rest of the sink. */
    Status (*expand)(struct Expander *expander, const uint8_t *payload, size_t size, Sink *sink);
} Kernel;

const Kernel *kernel_for(InstructionSet set);

extern const Kernel kernel_avx2, kernel_avx512, kernel_neon;

/* Vector kernels finish their last bytes with these. */
size_t span_portable(const ByteSet *set, const uint8_t *in, size_t size);
size_t merge_portable(const Batch *batch, const uint8_t *in, size_t size, uint8_t *out);
Status expand_portable(struct Expander *expander, const uint8_t *payload, size_t size, Sink *sink);

/* The AVX-512 kernel has no faster way to do these. */
size_t span_avx2(const ByteSet *set, const uint8_t *in, size_t size);
Status expand_avx2(struct Expander *expander, const uint8_t *payload, size_t size, Sink *sink);

#endif
