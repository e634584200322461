/* GPT-4's split of 64 bytes at once, with no branch for each word. Bit i of a mask is for byte i,
 * so `mask << 1` marks the bytes that follow those of `mask`. */
#ifndef BYTEPAIR_SPLIT_ASCII_H
#define BYTEPAIR_SPLIT_ASCII_H

#include "split_variants.h"

enum { ASCII_BLOCK = 64 };

/* A blank is white space other than a newline, and a sign is any other ASCII. */
typedef struct {
    uint64_t signs, apostrophes, letters, digits, blanks, spaces, newlines, not_ascii;
    uint64_t capitals, slashes; /* 0 unless the variant tells them from other letters and signs */
} ByteMasks;

/* The compiler does this for many bytes at once. */
ALWAYS_INLINE uint8_t class_of(uint8_t byte)
{
    bool is_letter = (uint8_t)((byte | 0x20) - 'a') < 26, is_digit = (uint8_t)(byte - '0') < 10;
    bool is_control_space = (uint8_t)(byte - '\t') < 5;
    bool is_newline = (byte == '\n') | (byte == '\r');
    return (uint8_t)((byte == '\'') + 2 * is_letter + 3 * is_digit + 4 * (byte == ' ') +
                     5 * is_control_space + is_newline + 7 * (byte >= 0x80));
}

/* One bit of each class. */
ALWAYS_INLINE uint64_t plane_of(const uint8_t classes[ASCII_BLOCK], unsigned bit)
{
    const uint64_t to_top_byte = UINT64_C(0x0102040810204080);
    uint64_t plane = 0;
    for (unsigned at = 0; at < ASCII_BLOCK; at += 8)
        plane |= (load64(classes + at) >> bit & EVERY_BYTE(1)) * to_top_byte >> 56 << at;
    return plane;
}

ALWAYS_INLINE uint64_t capitals_and_slashes(const uint8_t *block)
{
    uint8_t found[ASCII_BLOCK];
    for (unsigned at = 0; at < ASCII_BLOCK; at++)
        found[at] = ((uint8_t)(block[at] - 'A') < 26) | (block[at] == '/');
    return plane_of(found, 0);
}

ALWAYS_INLINE ByteMasks masks_of(Variant variant, const uint8_t *block)
{
    uint8_t classes[ASCII_BLOCK];
    for (unsigned at = 0; at < ASCII_BLOCK; at++)
        classes[at] = class_of(block[at]);
    uint64_t one = plane_of(classes, 0), two = plane_of(classes, 1), four = plane_of(classes, 2);
    uint64_t eight =
        variant.goes_by_case || variant.keeps_slashes ? capitals_and_slashes(block) : 0;
    return (ByteMasks){.signs = ~four & ~two,
                       .apostrophes = ~four & ~two & one,
                       .letters = ~four & two & ~one,
                       .digits = ~four & two & one,
                       .blanks = four & ~two,
                       .spaces = four & ~two & ~one,
                       .newlines = four & two & ~one,
                       .not_ascii = four & two & one,
                       .capitals = variant.goes_by_case ? eight & two : 0,
                       .slashes = variant.keeps_slashes ? eight & ~two : 0};
}

ALWAYS_INLINE uint64_t run_starts(uint64_t mask)
{
    return mask & ~(mask << 1);
}

ALWAYS_INLINE uint64_t starts_in_numbers(uint64_t digits, unsigned most_digits)
{
    uint64_t starts = run_starts(digits), after_two = digits & digits << 1 & digits << 2;
    for (uint64_t next = starts; most_digits == 3 && (next = next << 3 & after_two);)
        starts |= next;
    return most_digits == 1 ? digits : starts;
}

/* The newlines after a sign belong to its word, with any slashes among them. A carry runs from the
 * first of each such run, and clears it. */
ALWAYS_INLINE uint64_t tails_of_signs(const ByteMasks *masks)
{
    uint64_t members = masks->newlines | masks->slashes;
    uint64_t after_signs = masks->newlines & masks->signs << 1;
    return (members & ~(members + after_signs)) | after_signs;
}

/* A run of white space is cut after its last newline, and before a last blank. */
ALWAYS_INLINE uint64_t starts_in_white_space(const ByteMasks *masks, uint64_t tails)
{
    uint64_t blanks = masks->blanks, newlines = masks->newlines, before_newline = 0;
    for (uint64_t next = newlines; (next = next >> 1 & blanks);)
        before_newline |= next;
    return run_starts(blanks | (newlines & ~tails)) | (newlines << 1 & blanks & ~before_newline) |
           (blanks & ~((blanks | newlines) >> 1));
}

/* A word starts the block. This gives the starts of the next ones, as far as they are sure: up to
 * the last visible byte that follows no contraction, and nothing but ASCII. */
ALWAYS_INLINE uint64_t later_word_starts(Variant variant, const uint8_t *block)
{
    ByteMasks masks = masks_of(variant, block);
    uint64_t tails = tails_of_signs(&masks);
    uint64_t sign_starts = run_starts(masks.signs & ~tails) & ~(masks.spaces << 1);
    uint64_t letter_starts = run_starts(masks.letters) & ~((masks.blanks | sign_starts) << 1);
    uint64_t case_starts = masks.capitals & (masks.letters & ~masks.capitals) << 1;
    uint64_t starts = sign_starts | letter_starts | case_starts |
                      starts_in_white_space(&masks, tails) |
                      starts_in_numbers(masks.digits, variant.most_digits);
    uint64_t contractions = variant.keeps_contractions
                                ? masks.letters << 1 & masks.apostrophes
                                : (sign_starts & masks.apostrophes) << 1 & masks.letters;
    uint64_t doubts = masks.not_ascii | contractions;
    uint64_t sure = (masks.signs | masks.letters | masks.digits) & ~doubts & (doubts - 1);
    return starts & UINT64_MAX >> (63 - floor_log2_64(sure | 1)) & ~UINT64_C(1);
}

#endif
