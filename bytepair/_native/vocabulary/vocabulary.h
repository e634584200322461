/* A trained vocabulary: see "Vocabulary files" in docs/format.md. */
#ifndef BYTEPAIR_VOCABULARY_H
#define BYTEPAIR_VOCABULARY_H

#include "common/trie.h"
#include "merge.h"

enum { MAX_TOKENS = MAX_TRIE_SYMBOLS, MAX_TOKEN_LENGTH = 128, RECORD_CODE_BITS = 12 };
enum { SHORT_CODE_BITS = 8 };

/* Every code leaves these last codes unused, so that no coded record starts with this byte. */
enum { SPARE_CODES = 1 << (RECORD_CODE_BITS - 8), PLAIN_RECORD = 0xFF };

typedef struct {
    uint32_t offset; /* in the pool */
    uint8_t length;
    uint8_t context; /* of its last byte */
    uint16_t list;
} TokenInfo;

typedef struct {
    uint32_t first; /* in `listed` */
    Extent extent;
} TokenList;

/* Immutable once loaded, so threads may share it. */
typedef struct {
    uint32_t size;
    Merge *merges;              /* by token id; those of the bytes are unset */
    uint8_t *pool;              /* with MAX_TOKEN_LENGTH bytes to spare, for fixed-width copies */
    TokenInfo *tokens, *listed; /* by id; and by list, then id */
    uint32_t *indexes;          /* of each token in its list */
    TokenList lists[NO_SYMBOL + 1];
    unsigned first_context;
    CodeEntry encoding[MAX_PARTS][MAX_ALPHABET], decoding[MAX_PARTS][1 << RECORD_CODE_BITS];
    /* Each token waits for the one before, so what the next one needs is also kept in tables that
     * fit the nearest cache: the entries of short codes, with 0 for the others; and the contexts.
     */
    CodeEntry short_decoding[MAX_PARTS][1 << SHORT_CODE_BITS];
    uint8_t *listed_contexts;
    Trie *trie;
    MergeTable merge_table;
} Vocabulary;

/* Two parts and a class for each token, and the model. */
static inline size_t max_body_size(uint32_t size)
{
    return 6 * (size_t)size + 8192;
}

/* The body is what lies between a .bpv file's header and its checksum. On BAD_REFERENCE, TOO_LONG
 * and DUPLICATE, `culprit` is the token at fault. */
Status vocabulary_load(const uint8_t *body, size_t body_size, uint32_t size, Vocabulary **result,
                       uint32_t *culprit);
void vocabulary_free(Vocabulary *vocabulary);

/* Writes the body. */
Status vocabulary_write(const Merge *merges, const uint8_t *classes, uint32_t size,
                        const Model *model, Sink *sink);

/* Always fits in size + 1 bytes. */
Status record_encode(const Vocabulary *vocabulary, const uint8_t *in, size_t size, Sink *sink);

/* Gives TOO_LONG if the sink is too small. It may scribble on the rest of the sink. */
Status record_decode(const Vocabulary *vocabulary, const uint8_t *in, size_t size, Sink *sink);

/* Bytes that someone else owns. */
typedef struct {
    const uint8_t *bytes;
    size_t size;
} Text;

/* The results of a batch, end to end. Start it as zeros but for `ends`, and free `bytes`. */
typedef struct {
    uint8_t *bytes;
    size_t capacity;
    size_t *ends; /* with room for each record's */
    size_t count; /* after a failure, this is the index of the record at fault */
} Results;

Status records_encode(const Vocabulary *vocabulary, const Text *records, size_t count,
                      Results *results);

/* Gives TOO_LONG for a record of more than `limit` bytes. */
Status records_decode(const Vocabulary *vocabulary, const Text *records, size_t count, size_t limit,
                      Results *results);

#define MAX_TRAINING_SIZE ((size_t)1 << 27)

/* Samples that lie end to end. None is empty. */
typedef struct {
    const uint8_t *text;
    const uint32_t *ends;
    size_t count;
} Samples;

/* Told the number of tokens now and then. It returns false to stop with INTERRUPTED. */
typedef struct {
    bool (*report)(void *context, uint32_t size);
    void *context;
} Progress;

/* Writes the body of a vocabulary of `*size` tokens; or of fewer if the pairs run out, and then
 * lowers `*size`. */
Status vocabulary_train(const Samples *samples, uint32_t *size, Progress progress, Sink *sink);

#endif
