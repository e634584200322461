/* The order-1 model that wide frames and vocabularies share: see "Models" in docs/format.md.
 * A token is coded as its list, which is the group of its first byte and its class of frequency,
 * then its index in that list. The context of the byte before it picks the code for the list. */
#ifndef BYTEPAIR_MODEL_H
#define BYTEPAIR_MODEL_H

#include "huffman.h"

enum { PART_COUNT_BITS = 4, MAX_PARTS = 1 << PART_COUNT_BITS };
enum { CLASSES = 24, MAX_LISTS = MAX_PARTS * CLASSES, FIRST_PREVIOUS_BYTE = '\n' };

/* The byte values, divided into 1 to MAX_PARTS parts. */
typedef struct {
    unsigned count;
    uint8_t part_of[256];
} Partition;

typedef struct {
    Partition groups, contexts;
    /* A main code has some symbols of the user's own, then one for each list of the groups. */
    unsigned alphabet;
    uint8_t lengths[MAX_PARTS * MAX_ALPHABET]; /* of each context's main code in turn */
} Model;

static inline unsigned list_of(const Model *model, uint8_t first_byte, unsigned frequency_class)
{
    return model->groups.part_of[first_byte] * CLASSES + frequency_class;
}

/* For each byte value, how often each of up to MAX_ALPHABET things goes with it. */
typedef uint32_t Tally[256][MAX_ALPHABET];

/* Counts in rows that are `stride` apart, with at most MAX_ALPHABET columns. */
typedef struct {
    uint32_t *cells;
    unsigned rows, columns, stride;
} Counts;

/* The limit is on the sum of all counts. Four times it must fit 32 bits, with room to spare. */
enum { MAX_COUNT_ROWS = 640, MAX_COUNT_SUM = 3 << 28 };

/* About how many bits one more group adds to the codes of all contexts, and the reverse. */
enum { PART_COST = 1000 };

/* Puts rows that are alike together, in as many parts as save `part_cost` bits each. */
Status find_parts(Counts counts, unsigned max_parts, unsigned part_cost, uint8_t *part_of,
                  unsigned *part_count);

/* Groups and contexts from a tally of [first byte][previous byte], which becomes one of
 * [previous byte][group]. */
Status find_contexts(Tally boundaries, Partition *groups, Partition *contexts);

/* The sum of the rows in one part. */
void sum_part(Tally tally, const Partition *partition, unsigned part, uint32_t sum[MAX_ALPHABET]);

void put_model(BitWriter *writer, const Model *model, unsigned max_bits);
Status get_model(BitReader *reader, Model *model, unsigned extra_symbols, unsigned max_bits);

#endif
