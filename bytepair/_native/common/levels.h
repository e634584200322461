/* What each level does. Nothing here is part of the format. */
#ifndef BYTEPAIR_LEVELS_H
#define BYTEPAIR_LEVELS_H

#include "base.h"

enum { FIRST_LEVEL = 1, LAST_LEVEL = 9 };

/* Levels whose way of coding the others borrow, for a trial or for a part. */
enum {
    COPIES_LEVEL = 0, /* no user's: a wide body with no rules */
    QUICK_CLASSIC_LEVEL = 2,
    LAST_CLASSIC_LEVEL = 3,
    ONE_PASS_LEVEL = 4,
    QUICK_ROUNDS_LEVEL = 5,
    LAST_UNPOLISHED_LEVEL = 6,
    LAST_ROUNDS_LEVEL = 7,
    ONE_REPARSE_LEVEL = 8,
};

enum { MAX_CLASSIC_BLOCK = 128 << 10, MAX_SAMPLE = 32768 };

typedef struct {
    /* Symbols counted for each batch, or the whole block if that is smaller. At most MAX_SAMPLE. */
    unsigned sample_size;
    /* A batch takes pairs with at least this many sixteenths of the best pair's count. */
    unsigned closeness;
    /* A space joins only the word after it, and a control byte only the one before. Otherwise words
     * would have theirs on either side, and later rules would need several forms of each. */
    bool keeps_words;
} MergeEffort;

typedef struct {
    size_t block_size;
    MergeEffort merging;
    bool searches; /* for the best boundaries between blocks */
} ClassicEffort;

/* What follows the rounds. */
typedef struct {
    unsigned reparses;
    int slack; /* as in cheapest_parse */
    /* A text is respelled if it has this promise, as wide/respell.c measures it. It is respelled
     * again, up to so many times in all, while each gains so many hundredths. */
    unsigned least_promise, respellings, gain_percent;
} PolishEffort;

typedef struct {
    unsigned share; /* of the highest count that a round merges, in sixteenths; 0 for one pass */
    unsigned plans; /* passes that choose between a REF and a COPY */
    unsigned max_parts; /* groups, and contexts */
    PolishEffort polish;
} WideEffort;

enum { MAX_RIVALS = 2 };

/* The levels whose wide bodies code the parts of a shaped frame. */
typedef struct {
    unsigned level, rivals[MAX_RIVALS]; /* those that are not 0 are tried too on a short part */
    bool symbols_have_rivals;
    /* Symbols get a wide body only if this share of a sample lies in patterns, and if that sample
     * then comes out well at the trial level. */
    unsigned pattern_percent, trial_level;
    unsigned symbols_per_sampled;
} PartsEffort;

typedef struct {
    unsigned size;       /* in fields */
    unsigned candidates; /* other columns that are tried as a parent or an origin */
} SampleEffort;

typedef struct {
    unsigned string_sample; /* a key's strings that are looked at to see whether they repeat */
    unsigned form_sample;   /* a column's fields that choose the form of its numbers; at most 64 */
    /* Every column is planned on the first. It is planned again on the second if it would cost a
     * bit for each so many bytes of the chunk. */
    SampleEffort short_sample, long_sample;
    unsigned bytes_per_dear_bit;
    /* Numbers are tried as a dictionary if its estimate is under this share of their cost, or if
     * they cost more than so many bits each. */
    unsigned dictionary_percent, long_number_bits;
} FieldsEffort;

typedef struct {
    const FieldsEffort *fields;
    PartsEffort parts, binary_parts;
    PolishEffort polish;      /* of a wide part, in place of that of a whole frame */
    unsigned long_part_share; /* likewise, unless it is 0. Fewer rounds save much on a long part. */
    /* A chunk is not coded plain as well if its shaped body is under the first share of a plain
     * one, as judged by a sample, or else under the second, as judged by a long stretch. */
    unsigned sure_percent_of_sample, sure_percent_of_stretch;
    bool tries_lines_in_tables;
    unsigned max_stride;   /* of an array in binary data */
    bool tries_bins_alone; /* in binary data with no machine code and no arrays */
} ShapesEffort;

typedef struct {
    size_t chunk_size;
    /* The most that one thread needs, with its queue, for each byte of a chunk. */
    unsigned memory_factor;
    size_t plain_chunk_size; /* if text with no fields, and binary data, have a smaller one */
    ClassicEffort classic;
    WideEffort wide;
    ShapesEffort shapes;
} Level;

extern const Level levels[LAST_LEVEL + 1];

#endif
