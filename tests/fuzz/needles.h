/* What a hit is, in the plainest way. */
#ifndef BYTEPAIR_FUZZ_NEEDLES_H
#define BYTEPAIR_FUZZ_NEEDLES_H

#include "fuzz.h"

#include "search/search.h"

/* Some of the text, with the options in the low bits of `flags`. Newlines in it match any byte. */
static inline bool needle_from(Needle *needle, const uint8_t *text, size_t size, size_t start,
                               size_t length, unsigned flags)
{
    length = MIN(1 + length % MAX_NEEDLE_SIZE, size - start);
    return make_needle(needle, text + start, length, flags & 1, flags & 2, flags & 4) == OK;
}

/* Whether the text fits the needle's places from `first` up to `end`. */
static inline bool fits(const Needle *needle, const uint8_t *text, size_t first, size_t end)
{
    for (size_t place = first; place < end; place++)
        if (!(needle->places_of[*text++] >> place & 1))
            return false;
    return true;
}

static inline bool has_plain_hit(const Needle *needle, const uint8_t *text, size_t size)
{
    for (size_t at = 0; at < size; at++) {
        if (text[at] ? text[at] > 127 && needle->doubts_non_ascii : needle->doubts_zero)
            return true;
        if (at + needle->size <= size && fits(needle, text + at, 0, needle->size))
            return true;
    }
    return false;
}

#endif
