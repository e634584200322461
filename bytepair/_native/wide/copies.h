/* A text as single bytes and COPYs, with no rules, as in LZ77. It is the quickest way to a wide
 * body, and is for the parts of shaped frames and for estimates. */
#ifndef BYTEPAIR_WIDE_COPIES_H
#define BYTEPAIR_WIDE_COPIES_H

#include "format.h"

typedef struct {
    uint32_t gap : 26, gap_symbol : 6;
    uint32_t count; /* of the tokens that it joins */
} Copy;

typedef struct {
    /* Each token's main symbol. Byte b has a list to itself, whose symbol is REF_BASE + b. */
    uint16_t *symbols;
    Copy *copies;
    uint32_t token_count, copy_count;
} Copies;

/* The caller frees both arrays, whatever the status. */
Status find_copies(InstructionSet set, const uint8_t *text, size_t size, Copies *copies);

/* It spoils the symbols. */
Status write_copies(Copies *copies, Sink *sink);

#endif
