/* GPT-4's rule and those that follow it are one splitter. This is how they differ. */
#ifndef BYTEPAIR_SPLIT_VARIANTS_H
#define BYTEPAIR_SPLIT_VARIANTS_H

#include "split.h"

enum { ANY_DIGITS = 0 };

typedef struct {
    uint8_t most_digits;     /* in a word: 1, 3 or ANY_DIGITS */
    bool keeps_last_spaces;  /* white space that ends the text is one word */
    bool goes_by_case;       /* a word is capitals, then small letters; marks count as letters */
    bool keeps_contractions; /* 's and the like end the word before them, and start none */
    bool keeps_slashes;      /* slashes go with the newlines that follow punctuation */
} Variant;

/* The rule is GPT4 or a later one. */
ALWAYS_INLINE Variant variant_of(Rule rule)
{
    static const Variant variants[RULE_COUNT] = {
        [GPT4] = {.most_digits = 3},
        [GPT4_TIKTOKEN] = {.most_digits = 3, .keeps_last_spaces = true},
        [GPT4_LONG_NUMBERS] = {.most_digits = ANY_DIGITS, .keeps_last_spaces = true},
        [QWEN] = {.most_digits = 1},
        [GPT4O] = {.most_digits = 3,
                   .goes_by_case = true,
                   .keeps_contractions = true,
                   .keeps_slashes = true},
    };
    return variants[rule];
}

#endif
