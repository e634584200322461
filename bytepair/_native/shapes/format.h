/* What the writer and the decoder of shaped frames agree on. */
#ifndef BYTEPAIR_SHAPES_FORMAT_H
#define BYTEPAIR_SHAPES_FORMAT_H

#include "common/bits.h"
#include "common/varint.h"
#include "shapes.h"

enum { FIELDS_SHAPE, BINARY_SHAPE };

/* ---- Parts ---- */

enum { MIN_STATE_LOG = 5, MAX_STATE_LOG = 12, STATE_LOG_BITS = 3, STATES_IN_TURN = 4 };

/* So that a table takes time in proportion to its part. */
static inline unsigned max_state_log(size_t part_size)
{
    return MIN(floor_log2((uint32_t)part_size) + MIN_STATE_LOG, MAX_STATE_LOG);
}

/* The symbols that an order-0 part uses, in rising order. */
typedef struct {
    unsigned count, state_log;
    uint8_t symbols[256], roots[256];
    uint16_t frequencies[256];
} Distribution;

/* Works out the frequencies. False if the states are too few. */
bool share_out_states(Distribution *distribution);

/* The symbols are laid in a row, each as often as its frequency. State x has the one at x times
 * this. */
static inline unsigned state_stride(unsigned state_log)
{
    return UINT32_C(0x9E3779B9) >> (32 - state_log) | 1;
}

/* ---- Fields ---- */

enum { MAX_COLUMNS = 255, MAX_TEMPLATES = 192, MAX_FRESH_RUN = 256 - MAX_TEMPLATES };
enum { MAX_GUESS_BITS = 16, MAX_GUESSES = 1 << 20, GUESSES_PER_FIELD = 16 };

static inline size_t max_fields_for(size_t chunk_size)
{
    return chunk_size / 2;
}

static inline size_t max_text_for(size_t chunk_size)
{
    return MIN(chunk_size + chunk_size / 2, MAX_CHUNK_SIZE);
}

/* A field's symbol. Those from FIRST_DELTA on are a bucket of magnitudes and a sign. */
enum { SAME, NEW, FIRST_DELTA, EXACT_BUCKETS = 32, FINE_BUCKETS = 76, DELTA_BUCKETS = 123 };
enum { SYMBOLS = FIRST_DELTA + 2 * DELTA_BUCKETS };

/* In bytes alone, so that compilers make vectors of a loop over it. */
ALWAYS_INLINE uint8_t raw_bits_of(uint8_t symbol)
{
    uint8_t fine = (uint8_t)((uint8_t)(symbol - FIRST_DELTA) / 8 - 5);
    uint8_t coarse = (uint8_t)(symbol / 2 - 61);
    uint8_t is_fine = symbol >= FIRST_DELTA + 2 * EXACT_BUCKETS ? 0xFF : 0;
    uint8_t is_coarse = symbol >= FIRST_DELTA + 2 * FINE_BUCKETS ? 0xFF : 0;
    return (uint8_t)((fine & is_fine & ~is_coarse) | (coarse & is_coarse));
}

/* Which value a column's deltas start from, or its guesses depend on. */
typedef enum { NO_VALUE, OWN_VALUE, LINKED_VALUE } Origin;

/* With 19 digits and a sign, a number takes at most MAX_NUMBER_SIZE bytes. */
enum { MAX_DIGITS = 19, MAX_SEPARATORS = 12, MAX_NUMBER_SIZE = MAX_DIGITS + MAX_SEPARATORS + 1 };

/* Such as "00:00.000". Up to `trim` zeros are dropped from a number's end. */
typedef struct {
    uint8_t size, trim, text[MAX_NUMBER_SIZE];
} Picture;

/* The digits in a picture, in its first run of them, and in its last. */
typedef struct {
    unsigned all, first, last;
} DigitCounts;

/* False if the picture is invalid. */
bool count_digits(const Picture *picture, DigitCounts *counts);

typedef struct {
    uint32_t count;
    uint32_t entries; /* in its dictionary; 0 for a column of numbers */
    Origin from, parent;
    unsigned link, guess_bits;
    uint64_t base, step;
    Picture picture;
} ColumnHead;

static inline bool has_link(const ColumnHead *head)
{
    return head->from == LINKED_VALUE || head->parent == LINKED_VALUE;
}

/* A head's mode byte is `from`, then `parent`, then guess_bits - 1. */
enum { ORIGIN_MASK = 3, PARENT_SHIFT = 2, GUESS_BITS_SHIFT = 4 };

static inline size_t guess_count_of(const ColumnHead *head)
{
    return head->parent ? (size_t)1 << head->guess_bits : 0;
}

/* ---- Binary data ---- */

typedef enum { NO_FILTER, X86_FILTER, X86_64_FILTER, ARM64_FILTER, THUMB_FILTER, FILTERS } Filter;

/* A run's type is a bin, or else BINS + a stride. */
enum { BINARY_BLOCK = 2048, BINS = 8, MAX_STRIDE = 240 };
enum { PLAIN_PLANE, DELTA_PLANE, CARRY_PLANE, PLANE_MODES };

static inline size_t blocks_in(size_t size)
{
    return (size + BINARY_BLOCK - 1) / BINARY_BLOCK;
}

static inline size_t max_layout_for(size_t chunk_size)
{
    return chunk_size / 8 + 256;
}

#endif
