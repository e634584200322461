/* What kind of character UTF-8 holds. A byte that is part of none is a character of kind OTHER. */
#ifndef BYTEPAIR_CHARACTERS_H
#define BYTEPAIR_CHARACTERS_H

#include "common/base.h"

/* LETTER is \p{L} and NUMBER is \p{N}. \s is SPACE, and NEWLINE, which is CR or LF. */
typedef enum { OTHER, LETTER, NUMBER, SPACE, NEWLINE } Kind;

/* An entry of a page holds a Kind in its low bits, a bit for \w, and two for its case. A letter
 * that has no case counts as both, and so does a mark, \p{M}, which is of kind OTHER. */
enum { KIND_MASK = 7, WORD_CHARACTER = 8, UPPER = 16, LOWER = 32 };
enum { UNICODE_PAGE_SIZE = 256, UNICODE_PAGES = 0xE02, LONGEST_CHARACTER = 4 };

extern const uint8_t unicode_page_numbers[UNICODE_PAGES], unicode_pages[][UNICODE_PAGE_SIZE + 1];

typedef struct {
    uint8_t entry, size;
} Character;

ALWAYS_INLINE Kind kind_of(Character character)
{
    return (Kind)(character.entry & KIND_MASK);
}

ALWAYS_INLINE bool is_space(Character character)
{
    return kind_of(character) >= SPACE;
}

ALWAYS_INLINE bool is_letter_or_mark(Character character)
{
    return character.entry & (UPPER | LOWER);
}

ALWAYS_INLINE bool is_continuation(uint8_t byte)
{
    return (byte & 0xC0) == 0x80;
}

ALWAYS_INLINE Character character_of(uint32_t code_point, uint8_t size)
{
    uint32_t page = code_point / UNICODE_PAGE_SIZE;
    if (page >= UNICODE_PAGES)
        return (Character){OTHER, size};
    return (Character){unicode_pages[unicode_page_numbers[page]][code_point % UNICODE_PAGE_SIZE],
                       size};
}

typedef struct {
    uint32_t value;
    uint8_t size;
} CodePoint;

/* `*at` is not ASCII. Overlong forms, surrogates and what lies past U+10FFFF are stray bytes, each
 * of which reads as U+FFFD. */
ALWAYS_INLINE CodePoint multibyte_code_point_at(const uint8_t *at, const uint8_t *end)
{
    const CodePoint stray_byte = {0xFFFD, 1};
    if (at[0] < 0xC2 || end - at < 2 || !is_continuation(at[1]))
        return stray_byte;
    uint32_t bits = (at[0] & 0x1Fu) << 6 | (at[1] & 0x3Fu);
    if (at[0] < 0xE0)
        return (CodePoint){bits, 2};
    if (end - at < 3 || !is_continuation(at[2]))
        return stray_byte;
    bits = (bits << 6 | (at[2] & 0x3Fu)) & 0xFFFF;
    if (at[0] < 0xF0)
        return bits < 0x800 || bits >> 11 == 0xD800 >> 11 ? stray_byte : (CodePoint){bits, 3};
    if (end - at < 4 || !is_continuation(at[3]))
        return stray_byte;
    bits = bits << 6 | (at[3] & 0x3Fu);
    return bits < 0x10000 || bits > 0x10FFFF ? stray_byte : (CodePoint){bits, 4};
}

static inline Character multibyte_character_at(const uint8_t *at, const uint8_t *end)
{
    CodePoint code_point = multibyte_code_point_at(at, end);
    return character_of(code_point.value, code_point.size);
}

/* `at` is before `end`. */
ALWAYS_INLINE Character character_at(const uint8_t *at, const uint8_t *end)
{
    if (LIKELY(*at < 0x80))
        return (Character){unicode_pages[0][*at], 1};
    return multibyte_character_at(at, end);
}

/* The one that ends at `at`, which is after `start`. */
static inline Character character_before(const uint8_t *start, const uint8_t *at)
{
    const uint8_t *first = at - 1;
    while (first > start && at - first < LONGEST_CHARACTER && is_continuation(*first))
        first--;
    Character character = character_at(first, at);
    return first + character.size == at ? character : (Character){OTHER, 1};
}

#endif
