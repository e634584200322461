/* Splitting text into words, which no token crosses. docs/tokenizer.md gives the patterns. */
#ifndef BYTEPAIR_SPLIT_H
#define BYTEPAIR_SPLIT_H

#include "common/base.h"

/* bytepair/_tokenizer/model.py has the same numbers. */
typedef enum {
    NO_RULE,
    EACH_DIGIT,
    DIGIT_RUNS,
    GPT2,
    GPT4,
    GPT4_TIKTOKEN,     /* as GPT4, but white space that ends the text is one word */
    GPT4_LONG_NUMBERS, /* as GPT4_TIKTOKEN, but a number of any length is one word */
    QWEN,              /* as GPT4, but each digit is a word */
    GPT4O,             /* as GPT4, but a capital starts a word, and a contraction ends one */
    RULE_COUNT,
} Rule;

/* The second rule splits each piece that the first makes, as if that were a whole text. */
typedef struct {
    Rule first, second;
} Split;

typedef struct {
    Split split;
    const uint8_t *at, *piece_end, *end;
} Splitter;

/* Words are handed over in batches, so that splitting and looking up are each a tight loop. */
enum { WORD_BATCH = 256 };

static inline Splitter splitter_of(Split split, const uint8_t *text, size_t size)
{
    return (Splitter){split, text, text, text + size};
}

/* Gives the number of words, which is 0 at the end. Word i runs from bounds[i] to bounds[i + 1]. */
size_t next_words(Splitter *splitter, const uint8_t *bounds[WORD_BATCH + 1]);

/* Whether the text's words are those of its two sides, whatever comes after `end`. There must be a
 * byte before `at`, and LONGEST_CHARACTER from it on. */
bool separates_words(Split split, const uint8_t *start, const uint8_t *at, const uint8_t *end);

#endif
