/* A block's rules, each expanded once, so that decoding a symbol is one fixed-width copy. */
#ifndef BYTEPAIR_EXPANDER_H
#define BYTEPAIR_EXPANDER_H

#include "kernel.h"

enum {
    ROW_BYTES = 32,
    ROW_STRIDE = 2 * ROW_BYTES,
    /* A kernel may load a row up to seven steps early. */
    ROWS_BEFORE_FIRST = 4,
};

typedef struct Expander {
    /* For each symbol, ROW_BYTES zeros and then its bytes, zero padded. Unset if it is longer. */
    _Alignas(64) uint8_t rows[(ROWS_BEFORE_FIRST + 256) * ROW_STRIDE];
    /* The length, or ROW_BYTES + 1 for a symbol that does not fit its row. */
    int64_t step[256];
    /* The length, or MAX_CHUNK_SIZE + 1 for any that is longer. */
    uint32_t length[256];
    uint16_t depth[256];
    /* A rule's parts: a symbol, or 256 plus a byte that was no rule when this one was defined. */
    uint16_t parts[256][2];
    /* Where this block's output already holds a long symbol, or NULL. */
    const uint8_t *written[256];
    uint8_t defined[256]; /* the symbols of this block's rules */
    unsigned defined_count, max_depth;
} Expander;

ALWAYS_INLINE uint8_t *expander_row(Expander *expander, size_t symbol)
{
    return expander->rows + (ROWS_BEFORE_FIRST + symbol) * ROW_STRIDE + ROW_BYTES;
}

/* Makes every symbol a literal. `max_depth` is at least ROW_BYTES, so that any symbol that is
 * too deep is also too long for its row, and reaches the check in expand_symbol. */
void expander_init(Expander *expander, unsigned max_depth);

/* Makes every symbol a literal again, for the next block. */
void expander_reset(Expander *expander);

/* From now on the rule's symbol, a literal so far, stands for what its parts stand for now. */
void expander_define(Expander *expander, Rule rule);

/* Appends one symbol of any length, and writes nothing beyond it. */
Status expand_symbol(Expander *expander, unsigned symbol, Sink *sink);

#endif
