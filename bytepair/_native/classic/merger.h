/* Gage's algorithm on one block: frequent pairs become byte values that the block does not use. */
#ifndef BYTEPAIR_MERGER_H
#define BYTEPAIR_MERGER_H

#include "common/levels.h"
#include "kernel.h"

typedef struct {
    unsigned rule_count;
    Rule rules[256]; /* in rising order of symbol; parts are literals or earlier rules */
    const uint8_t *payload;
    size_t payload_size;
} Block;

typedef struct Merger Merger;

/* For blocks of up to `max_size` bytes. Release it with free(). */
Merger *merger_new(const Kernel *kernel, size_t max_size, unsigned max_depth);

/* The length of the longest prefix with at most `limit` distinct values, which go into `used`. */
size_t collect_values(const Kernel *kernel, const uint8_t *in, size_t size, unsigned limit,
                      ByteSet *used);

/* `used` holds every value in the input. The result lasts until the next call. */
const Block *merge_block(Merger *merger, const uint8_t *in, size_t size, const ByteSet *used,
                         MergeEffort effort);

#endif
