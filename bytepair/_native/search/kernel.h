/* What the files of this folder share. */
#ifndef BYTEPAIR_SEARCH_KERNEL_H
#define BYTEPAIR_SEARCH_KERNEL_H

#include "search.h"

#include "common/text.h"

/* The hot loops, for one instruction set. All give the same results. */
typedef struct {
    /* The first hit, or `end`. */
    const uint8_t *(*find_hit)(const Needle *, const uint8_t *at, const uint8_t *end);
    Thinning (*thin)(const Needle *, const uint8_t *start, const uint8_t *end, size_t context,
                     bool keeps_numbers, Sink *);
    Survey (*survey)(const uint8_t *start, const uint8_t *end);
    size_t (*divide)(const Window *, const uint8_t *start, const uint8_t *end, Time *, Stretch *,
                     size_t room);
} SearchKernel;

extern const SearchKernel portable_search_kernel, avx2_search_kernel, neon_search_kernel;
const SearchKernel *search_kernel_for(InstructionSet set);

ALWAYS_INLINE bool is_doubtful(const Needle *needle, uint8_t byte)
{
    return byte ? byte >= 0x80 && needle->doubts_non_ascii : needle->doubts_zero;
}

/* No byte further than this before the colon after its hour bears on a timestamp. */
enum { STAMP_REACH = 16 };

/* The time, to the minute, of the timestamp whose hour ends at this colon, or 0 if there is none.
 * `first` becomes the timestamp's first byte. */
Time read_minute(const uint8_t *start, const uint8_t *colon, const uint8_t *end,
                 const uint8_t **first);

/* The time as the two letters at `word` make it, if they are AM or PM. The second is an M. */
Time by_half_of_day(Time time, const uint8_t *word, const uint8_t *end);

#endif
