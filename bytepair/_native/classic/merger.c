/* Each round counts pairs on a sample, picks up to sixteen that cannot overlap, and replaces them
 * in one pass of the kernel. */
#include "merger.h"

#include "common/text.h"

enum {
    SAMPLE_PIECE = 64,
    /* A rule takes two bytes of table, so it needs three uses to pay. */
    MIN_COUNT = 3,
};

/* Unless the effort keeps words, all bytes are of the first sort. */
enum { PUNCTUATION, IN_WORD, SPACE, CONTROL };

static uint8_t sort_of(uint8_t byte)
{
    if (byte <= ' ')
        return byte == ' ' ? SPACE : CONTROL;
    return is_alphanumeric(byte) || byte >= 0x80 ? IN_WORD : PUNCTUATION;
}

ALWAYS_INLINE bool parts_words(unsigned last_sort, unsigned first_sort)
{
    return ((last_sort <= IN_WORD) & (first_sort == SPACE)) |
           ((last_sort == CONTROL) & (first_sort == IN_WORD));
}

struct Merger {
    const Kernel *kernel;
    unsigned max_depth;
    /* A pair's count is how far its tally exceeds `zero`. Raising `zero` clears every count. */
    unsigned zero;
    uint16_t tally[65536];
    /* Pairs as left | right << 8, later with their count in the upper half. */
    uint32_t candidates[MAX_SAMPLE / 2 + 1];
    uint8_t depth[256];
    /* The sorts of each symbol's first and last bytes. */
    uint8_t first_sorts[256], last_sorts[256];
    Block block;
    uint8_t payload[];
};

Merger *merger_new(const Kernel *kernel, size_t max_size, unsigned max_depth)
{
    Merger *merger = malloc(sizeof(Merger) + max_size);
    if (merger) {
        merger->kernel = kernel;
        merger->max_depth = max_depth;
        merger->zero = UINT16_MAX;
    }
    return merger;
}

size_t collect_values(const Kernel *kernel, const uint8_t *in, size_t size, unsigned limit,
                      ByteSet *used)
{
    *used = (ByteSet){0};
    size_t at = 0;
    for (unsigned count = 0; at < size && count < limit; count++) {
        byte_set_add(used, in[at]);
        at += kernel->span(used, in + at, size - at);
    }
    return at;
}

/* Counts the pairs that start at `size` positions, and lists each as its tally reaches `goal`. */
ALWAYS_INLINE uint32_t *count_piece(uint16_t *tally, unsigned zero, unsigned goal,
                                    const uint8_t *in, size_t size, uint32_t *next)
{
    UNROLLED
    for (size_t at = 0; at < size; at++) {
        unsigned pair = load16(in + at), count = tally[pair];
        count = MAX(count, zero) + 1;
        tally[pair] = (uint16_t)count;
        if (UNLIKELY(count == goal))
            *next++ = pair;
    }
    return next;
}

/* Lists the pairs that occur `threshold` times or more in the sample, and returns how many. */
static size_t count_pairs(Merger *merger, size_t sample_size, unsigned threshold)
{
    const Block *block = &merger->block;
    size_t pairs = block->payload_size - 1;
    if (merger->zero + sample_size > UINT16_MAX) {
        memset(merger->tally, 0, sizeof merger->tally);
        merger->zero = 0;
    }
    unsigned zero = merger->zero, goal = zero + threshold;
    uint32_t *next = merger->candidates;
    if (pairs <= sample_size) {
        next = count_piece(merger->tally, zero, goal, block->payload, pairs, next);
    } else {
        /* The sample moves with every batch, so that no part of the block is always missed. */
        size_t pieces = sample_size / SAMPLE_PIECE, stride = pairs / pieces;
        size_t at = hash_bits(block->rule_count, 24) % (stride - SAMPLE_PIECE + 1);
        for (; pieces--; at += stride)
            next = count_piece(merger->tally, zero, goal, block->payload + at, SAMPLE_PIECE, next);
    }

    unsigned highest = threshold;
    size_t kept = 0;
    for (const uint32_t *found = merger->candidates; found < next; found++) {
        unsigned pair = *found, left = pair & 255, right = pair >> 8;
        unsigned count = merger->tally[pair] - zero;
        highest = MAX(highest, count);
        merger->candidates[kept] = count << 16 | pair;
        kept += (MAX(merger->depth[left], merger->depth[right]) < merger->max_depth) &
                !parts_words(merger->last_sorts[left], merger->first_sorts[right]);
    }
    merger->zero += highest;
    return kept;
}

static uint32_t largest(const uint32_t *values, size_t count)
{
    uint32_t best = 0;
    for (size_t i = 0; i < count; i++)
        best = MAX(best, values[i]);
    return best;
}

/* Fills the batch's pairs, most frequent first, and returns the highest count. */
static unsigned choose_pairs(uint32_t *candidates, size_t count, unsigned closeness, unsigned room,
                             Batch *batch)
{
    uint32_t best = largest(candidates, count);
    unsigned highest = best >> 16;
    uint32_t least = MAX(highest * closeness / 16, MIN_COUNT) << 16;
    while (best >= least && batch->count < room) {
        uint8_t left = (uint8_t)best, right = (uint8_t)(best >> 8);
        batch->rules[batch->count++] = (Rule){0, left, right};
        uint32_t taken = best;
        size_t kept = 0;
        best = 0;
        for (size_t i = 0; i < count; i++) {
            uint32_t other = candidates[i];
            uint32_t stays = (other >= least) & (other != taken) & ((uint8_t)other != right) &
                             ((uint8_t)(other >> 8) != left);
            candidates[kept] = other;
            kept += stays;
            best = MAX(best, other & -stays);
        }
        count = kept;
    }
    return highest;
}

const Block *merge_block(Merger *merger, const uint8_t *in, size_t size, const ByteSet *used,
                         MergeEffort effort)
{
    uint8_t unused[257];
    unsigned unused_count = 0;
    for (unsigned value = 0; value < 256; value++) {
        unused[unused_count] = (uint8_t)value;
        unused_count += !byte_set_has(used, value);
        merger->first_sorts[value] = merger->last_sorts[value] =
            effort.keeps_words ? sort_of((uint8_t)value) : PUNCTUATION;
    }
    memset(merger->depth, 0, sizeof merger->depth);
    Block *block = &merger->block;
    block->rule_count = 0;
    block->payload = in;
    block->payload_size = size;

    /* Listing only pairs near the last round's best keeps the list short. */
    unsigned threshold = MAX(MIN(size, effort.sample_size) / 256, MIN_COUNT);
    /* At the top of a round the rules expand the payload to the input, and rule i has the symbol
     * unused[i]. A round adds a rule, or lowers the threshold, or is the last. */
    while (block->rule_count < unused_count && block->payload_size > MIN_COUNT) {
        Batch batch = {0};
        size_t count = count_pairs(merger, effort.sample_size, threshold);
        unsigned room = MIN(unused_count - block->rule_count, BATCH_RULES);
        unsigned highest = choose_pairs(merger->candidates, count, effort.closeness, room, &batch);
        if (!batch.count && threshold == MIN_COUNT)
            break;
        threshold = MAX(highest / 2, MIN_COUNT);
        if (!batch.count)
            continue;
        for (Rule *rule = batch.rules; rule < batch.rules + batch.count; rule++) {
            rule->symbol = unused[block->rule_count];
            merger->depth[rule->symbol] =
                (uint8_t)(MAX(merger->depth[rule->left], merger->depth[rule->right]) + 1);
            merger->first_sorts[rule->symbol] = merger->first_sorts[rule->left];
            merger->last_sorts[rule->symbol] = merger->last_sorts[rule->right];
            block->rules[block->rule_count++] = *rule;
        }
        block->payload_size =
            merger->kernel->merge(&batch, block->payload, block->payload_size, merger->payload);
        block->payload = merger->payload;
    }
    return block;
}
