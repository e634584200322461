/* The coded text of a wide frame, around its streams. Both writers share this. */
#ifndef BYTEPAIR_WIDE_LAYOUT_H
#define BYTEPAIR_WIDE_LAYOUT_H

#include "format.h"

typedef struct {
    uint32_t token_count, rule_count, lane_count;
    uint32_t stream_bits[MAX_STREAMS];
} Contents;

/* More lanes decode faster. But each has its size in the header, and rules are listed later. */
unsigned lanes_for(uint32_t token_count);

/* These come before the streams, and after them. */
void put_header(const Contents *contents, BitWriter *bits);
void put_tables(const Tables *tables, BitWriter *bits);

ALWAYS_INLINE void put_number(BitWriter *bits, const CodeEntry *codes, uint32_t number)
{
    unsigned bucket = bucket_of(number), raw = bucket_raw_bits(bucket);
    put_symbol(bits, codes[bucket], (Bits){low_bits(number, raw), raw});
}

ALWAYS_INLINE uint32_t bits_since(const BitWriter *bits, const uint8_t *start)
{
    return 8 * (uint32_t)(bits->sink.next - start) + bits->pending_count;
}

#endif
