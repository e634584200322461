/* The tables and bit tricks that the vector kernels share. */
#ifndef BYTEPAIR_KERNEL_SHUFFLES_H
#define BYTEPAIR_KERNEL_SHUFFLES_H

#include "kernel.h"

/* Eight rules of a batch as 16-entry tables, each indexed by the low [0] or high [1] half of a
 * byte. ANDing the four `left` and `right` lookups leaves bit i where rule i matches. That bit's
 * two `change` lookups, XORed into the left byte, make it the rule's symbol. */
typedef struct {
    uint8_t left[2][16], right[2][16], change[2][16];
} BatchTables;

static inline BatchTables batch_tables(const Batch *batch, unsigned first)
{
    BatchTables tables = {0};
    for (unsigned i = 0; i < 8 && first + i < batch->count; i++) {
        Rule rule = batch->rules[first + i];
        uint8_t bit = (uint8_t)(1u << i);
        tables.left[0][rule.left & 15] |= bit;
        tables.left[1][rule.left >> 4] |= bit;
        tables.right[0][rule.right & 15] |= bit;
        tables.right[1][rule.right >> 4] |= bit;
        tables.change[i / 4][1u << i % 4] = rule.left ^ rule.symbol;
    }
    return tables;
}

/* Of 64 positions where a pair matches, every second one in each run is merged, and the byte
 * after it is dropped. `carry` is 1 when the last position before these was merged. */
ALWAYS_INLINE uint64_t dropped_positions(uint64_t matches, uint64_t *carry)
{
    const uint64_t odd = UINT64_C(0xAAAAAAAAAAAAAAAA);
    matches &= ~*carry;
    /* The borrow runs through each run of matches and flips the parity of those that start even. */
    uint64_t merged = (((matches << 1 | odd) - matches) ^ odd) & matches;
    uint64_t dropped = merged << 1 | *carry;
    *carry = merged >> 63;
    return dropped;
}

/* Shuffle controls that squeeze the dropped bytes out of 16, indexed by 8 drop bits. The control
 * for both halves is low[first bits] ORed with 16 bytes of high[second bits], read from an offset
 * of as many bytes as the first half drops. */
extern const uint8_t squeeze_low[256][16], squeeze_high[256][32];

#endif
