/* What each level does. Nothing here is part of the format. */
#ifndef BYTEPAIR_LEVELS_H
#define BYTEPAIR_LEVELS_H

#include "base.h"

enum { FIRST_LEVEL = 1, LAST_LEVEL = 9 };

/* Levels whose way of coding the others borrow, for a trial or for a part. */
enum {
    QUICK_CLASSIC_LEVEL = 2,
    LAST_CLASSIC_LEVEL = 3,
    ONE_PASS_LEVEL = 4,
    QUICK_ROUNDS_LEVEL = 5,
    LAST_ROUNDS_LEVEL = 7,
    ONE_REPARSE_LEVEL = 8,
};

enum { MAX_CLASSIC_BLOCK = 128 << 10, MAX_SAMPLE = 32768 };

typedef struct {
    /* Symbols counted for each batch, or the whole block if that is smaller. At most MAX_SAMPLE. */
    unsigned sample_size;
    /* A batch takes pairs with at least this many sixteenths of the best pair's count. */
    unsigned closeness;
} MergeEffort;

typedef struct {
    size_t block_size;
    MergeEffort merging;
    bool searches; /* for the best boundaries between blocks */
} ClassicEffort;

typedef struct {
    unsigned share; /* of the highest count that a round merges, in sixteenths; 0 for one pass */
    unsigned reparses;
    int slack;          /* as in cheapest_parse */
    unsigned plans;     /* passes that choose between a REF and a COPY */
    unsigned max_parts; /* groups, and contexts */
} WideEffort;

typedef struct {
    /* The size of a plain sample, in percent of the shaped one, above which the whole chunk is
     * worth shaping, and above which it need not be coded plain as well. 0 for no shapes. */
    unsigned worth_trying, sure;
    bool tries_both_scanners;
    unsigned max_stride;   /* of an array in binary data */
    bool tries_bins_alone; /* in binary data with no machine code and no arrays */
} ShapesEffort;

typedef struct {
    size_t chunk_size;
    /* The most that one thread needs, with its queue, for each byte of a chunk. */
    unsigned memory_factor;
    ClassicEffort classic;
    WideEffort wide;
    ShapesEffort shapes;
} Level;

extern const Level levels[LAST_LEVEL + 1];

#endif
