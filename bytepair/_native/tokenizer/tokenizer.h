/* A language model's tokenizer: it finds markers, splits the rest into words, and merges each. */
#ifndef BYTEPAIR_TOKENIZER_H
#define BYTEPAIR_TOKENIZER_H

#include "joints.h"
#include "markers.h"
#include "split.h"
#include "word_set.h"

enum { MAX_MERGES = 1 << 21 };

#define LONGEST_WORD MAX_CHUNK_SIZE

/* A merge, and the token that it makes. */
typedef struct {
    uint32_t left, right, id;
} RankedMerge;

/* None of this is trusted, and none is needed once the tokenizer is made. */
typedef struct {
    const Text *tokens; /* by id; empty where no word can have that id */
    size_t token_count;
    const RankedMerge *merges; /* the first has the lowest rank */
    size_t merge_count;
    const Marker *markers;
    size_t marker_count;
    Split split;
    bool normalizes;  /* to NFC */
    bool adds_space;  /* before each stretch of text that does not start with one */
    bool whole_words; /* a word that is a token is that token, whatever the merges would make */
} TokenizerModel;

/* Immutable, so threads may share it. */
typedef struct {
    WordSet tokens; /* a token's number is its id */
    MergeTable merge_table;
    Joints joints;
    Markers markers;
    Split split;
    bool normalizes, adds_space, whole_words, lacks_bytes;
} Tokenizer;

Status tokenizer_new(const TokenizerModel *model, Tokenizer **result);
void tokenizer_free(Tokenizer *tokenizer);

/* The first byte of the text that has no token, or NULL. */
static inline const uint8_t *first_missing_byte(const Tokenizer *tokenizer, Text text)
{
    for (size_t at = 0; tokenizer->lacks_bytes && at < text.size; at++)
        if (tokenizer->merge_table.byte_ids[text.bytes[at]] == NO_WORD)
            return text.bytes + at;
    return NULL;
}

/* Finds the merges that a .tiktoken file implies, where any two neighbours that make a token merge,
 * and its id is the rank. `merges` has room for one a token. */
Status implied_merges(const Text *tokens, size_t token_count, RankedMerge *merges,
                      size_t *merge_count);

/* The last offset at which the start of a longer text can be cut with no change to its ids,
 * or 0 if there is none. The first `searched` bytes are known to have given 0. */
size_t last_cut(const Tokenizer *tokenizer, Text text, size_t searched);

/* One thread's cache of words, for one tokenizer. */
typedef struct WordCache WordCache;

WordCache *word_cache_new(const Tokenizer *tokenizer);
void word_cache_free(WordCache *cache);

typedef enum {
    WITH_SPECIAL = 1, /* special markers are tokens */
    AFTER_CUT = 2,    /* the text goes on from last_cut() */
    COUNT_ONLY = 4,   /* ids are added to `dropped`, and are not kept */
} EncodeOption;

/* Start it as zeros, and free `ids`. */
typedef struct {
    uint32_t *ids;
    size_t count, capacity, dropped;
    uint8_t missing_byte;
} IdList;

/* Appends the ids. Gives BAD_REFERENCE, and sets `missing_byte`, for a byte that has no token,
 * TOO_LONG for a word past LONGEST_WORD, and whatever to_nfc() gives. Only a tokenizer that
 * normalizes uses `normalizer`. */
Status tokenizer_encode(const Tokenizer *tokenizer, WordCache *cache, const Normalizer *normalizer,
                        Text text, unsigned options, IdList *list);

/* A longer word is counted in pieces of this size. */
enum { LONGEST_COUNTED_WORD = 1 << 16 };

/* Each word weighs its size and WORD_WEIGHT, which follows what training needs for it. */
enum { WORD_WEIGHT = 4, MAX_WORDS_WEIGHT = 1 << 28 };

typedef struct {
    WordSet words;
    uint64_t *counts; /* by the word's number */
    size_t count_capacity;
    size_t max_weight;
    uint64_t forgotten; /* how many words have been dropped to stay within it */
} WordCounts;

/* When the words would weigh more than `max_weight`, the rarer half by weight is forgotten. */
WordCounts *word_counts_new(size_t max_weight);
void word_counts_free(WordCounts *counts);

/* Counts the words that the tokenizer finds between its markers. Its tokens play no part. */
Status count_words(WordCounts *counts, const Tokenizer *tokenizer, Text text);
Status add_counts(WordCounts *counts, const WordCounts *more);

/* Finds the merges of the tokens from 256 to `*size`, and lowers `*size` if the pairs run out. */
Status train_on_words(const WordCounts *counts, uint32_t *size, Progress progress,
                      RankedMerge *merges);

#endif
