/* Respelling: the cheapest way through a text in bytes, REFs and COPYs, at the prices of an earlier
 * spelling. Merging is greedy, and knows nothing of COPYs; this mends both.
 *
 * The rules that were listed stay where they were defined. All else is chosen anew, and a run that
 * is copied often becomes a rule when the new spelling is planned. */
#ifndef BYTEPAIR_WIDE_RESPELL_H
#define BYTEPAIR_WIDE_RESPELL_H

#include "spelling.h"

#include "common/trie.h"

/* A match this long is taken at once. A longer rule is found only as a COPY. */
enum { LONG_MATCH = 256 };

typedef struct {
    uint32_t at, end;   /* in the text */
    uint32_t listed_at; /* where the batch that holds its end is over */
    uint32_t list;
} KeptRule;

/* What a written spelling teaches. Prices are in ONE_BIT units. */
typedef struct {
    /* Rule r has the id 256 + r in the trie. They are in the order in which they are listed. */
    KeptRule *rules;
    uint32_t rule_count;
    Trie *trie;
    uint64_t *edges; /* a bit for each place in the text, set where a rule starts or ends */
    uint32_t byte_counts[MAX_LISTS];
    uint8_t context_of[CAUSES];
    int16_t main[MAX_PARTS][MAX_ALPHABET]; /* a COPY's includes the bits of its gap */
    int16_t run_counts[BUCKETS];
} Lesson;

/* `lesson` starts as zeros. The caller frees its arrays, whatever the status. */
Status learn_from(const Spelling *written, const Tables *tables, const uint8_t *text, size_t size,
                  Lesson *lesson);

/* A token of the new spelling. */
typedef struct {
    uint32_t start;
    uint32_t source,
        count; /* a COPY's first token and its tokens, or else an id in the trie and 0 */
} Hop;

/* The first of `count` hops that starts at `at` or later. */
static inline uint32_t hop_at(const Hop *path, uint32_t count, uint32_t at)
{
    uint32_t low = 0;
    for (uint32_t high = count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (path[middle].start < at)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* `path` has room for a hop for each byte, and one more, which starts at the end of the text.
 * NO_ROOM if the search is given up as too much work. */
Status find_path(const Lesson *lesson, const uint8_t *text, size_t size, uint32_t expected_count,
                 Hop *path, uint32_t *count);

#endif
