/* The binary transform: an address filter, planes for arrays, and bins for the rest. */
#ifndef BYTEPAIR_SHAPES_BINARY_H
#define BYTEPAIR_SHAPES_BINARY_H

#include "encoder.h"

enum { MAX_ARRAYS = 100 };

/* Whole blocks, unless it reaches the end of the chunk, whose bytes are rows of `stride`. */
typedef struct {
    size_t at, end;
    unsigned stride;
    bool is_text;
    uint8_t modes[MAX_STRIDE];
} Array;

typedef struct {
    Array items[MAX_ARRAYS];
    unsigned count;
    /* What their samples took, as planes and as they were. */
    uint64_t split_size, plain_size;
} Arrays;

static inline size_t min_array_size(unsigned stride)
{
    enum { MIN_ROWS = 128 };
    return MAX(2 * BINARY_BLOCK, MIN_ROWS * stride);
}

/* Adds the array, with its modes, if a sample of it is smaller as planes. */
Status try_array(Workspace *workspace, unsigned level, const uint8_t *in, Array array,
                 Arrays *arrays);

/* Adds all of the chunk as a single plane, for order 0, if nothing in it repeats. */
Status try_one_plane(Workspace *workspace, unsigned level, const uint8_t *in, size_t size,
                     Arrays *arrays);

/* These add the arrays that are smaller as planes. */
Status find_arrays(Workspace *workspace, unsigned level, const uint8_t *in, size_t size,
                   Arrays *arrays);
Status find_arrays_in_text(Workspace *workspace, unsigned level, const uint8_t *in, size_t size,
                           Arrays *arrays);

/* Writes a size, unless that is 0, and a part. */
Status put_sized_part(Workspace *workspace, unsigned level, Content content, const uint8_t *in,
                      size_t size, Sink *sink);

/* Writes the sized parts of an array's `size` bytes. `planes` has room for as many. */
Status put_planes(Workspace *workspace, unsigned level, const uint8_t *in, size_t size,
                  const Array *array, uint8_t *planes, Sink *sink);

/* Gives each block a bin, unless it has BINS already. */
Status sort_into_bins(const uint8_t *in, size_t size, uint8_t *bins);

#endif
