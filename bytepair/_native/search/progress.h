/* Following a needle through text that is known only in parts, by the Shift-And method. */
#ifndef BYTEPAIR_SEARCH_PROGRESS_H
#define BYTEPAIR_SEARCH_PROGRESS_H

#include "search.h"

/* Bit i is set if the last i + 1 bytes could be the needle's first i + 1 places. */
typedef uint64_t Progress;

ALWAYS_INLINE Progress whole_of(const Needle *needle)
{
    return (Progress)1 << (needle->size - 1);
}

/* Of a needle across two chunks, either the first has more than this, or the second has the rest.
 * So each chunk can tell by itself whether it must be looked at. */
ALWAYS_INLINE Progress first_half_of(const Needle *needle)
{
    return ((Progress)1 << needle->size / 2) - 1;
}

/* For one byte, which may stand in these places. */
ALWAYS_INLINE Progress advance(Progress progress, Progress places)
{
    return (progress << 1 | 1) & places;
}

/* What these bytes make of earlier progress. A whole needle stays in the result. */
ALWAYS_INLINE Progress continued(const Needle *needle, Progress progress, const uint8_t *at,
                                 const uint8_t *end)
{
    Progress seen = 0;
    for (; progress && at < end; at++)
        seen |= progress = progress << 1 & needle->places_of[*at];
    return progress | (seen & whole_of(needle));
}

/* The progress that starts within these bytes and lasts to their end. */
ALWAYS_INLINE Progress begun(const Needle *needle, const uint8_t *start, const uint8_t *end)
{
    Progress progress = 0, possible = UINT64_MAX;
    for (unsigned back = 0; possible && end > start; back++) {
        possible &= needle->places_of[*--end] << back;
        progress |= possible & (Progress)1 << back;
        possible &= ~progress;
    }
    return progress;
}

#endif
