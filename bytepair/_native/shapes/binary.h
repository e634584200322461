/* The binary transform: an address filter, planes for arrays, and bins for the rest. */
#ifndef BYTEPAIR_SHAPES_BINARY_H
#define BYTEPAIR_SHAPES_BINARY_H

#include "encoder.h"

enum { MAX_ARRAYS = 100, MIN_ROWS_FOR_OWN_PARTS = 4096 };

/* Whole blocks, unless it reaches the end of the chunk, whose bytes are rows of `stride`. */
typedef struct {
    size_t at, end;
    unsigned stride;
    uint8_t modes[MAX_STRIDE];
} Array;

typedef struct {
    Array items[MAX_ARRAYS];
    unsigned count;
    /* What their samples took, as planes and as they were. */
    uint64_t split_size, plain_size;
} Arrays;

/* All the parts of binary data are coded at one level. */
static inline PartsEffort binary_parts_at(unsigned level)
{
    return (PartsEffort){level, level, .pattern_percent = 18, .trial_level = QUICK_ROUNDS_LEVEL,
                         .symbols_per_sampled = 16};
}

/* Finds the arrays that are smaller as planes. */
Status find_arrays(Workspace *workspace, unsigned max_stride, const uint8_t *in, size_t size,
                   Arrays *arrays);

void split_planes(const uint8_t *in, size_t rows, const Array *array, uint8_t *planes);

/* Gives each block a bin, unless it has BINS already. */
Status sort_into_bins(const uint8_t *in, size_t size, uint8_t *bins);

#endif
