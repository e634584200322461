#include "layout.h"

/* More lanes are read faster, and each costs a few bytes, which few tokens would not repay. */
unsigned lanes_for(uint32_t token_count)
{
    return token_count < 500     ? 1
           : token_count < 2000  ? 4
           : token_count < 10000 ? 8
           : token_count < 30000 ? 16
                                 : MAX_LANES;
}

static unsigned width_of(uint32_t value)
{
    return value ? floor_log2(value) + 1 : 0;
}

static void put_size(BitWriter *bits, uint32_t size)
{
    put_bits(bits, width_of(size), SIZE_WIDTH_BITS);
    put_bits(bits, size, width_of(size));
}

void put_header(const Contents *contents, BitWriter *bits)
{
    unsigned lanes_end = FIRST_LANE + contents->lane_count;
    put_size(bits, contents->token_count);
    put_size(bits, contents->rule_count);
    put_bits(bits, contents->lane_count - 1, LANE_COUNT_BITS);
    for (unsigned stream = 0; stream < FIRST_LANE; stream++)
        put_size(bits, contents->stream_bits[stream]);
    /* Lanes are of much the same size, so each is given as its excess over the least. */
    uint32_t least = UINT32_MAX, most = 0;
    for (unsigned stream = FIRST_LANE; stream < lanes_end; stream++) {
        least = MIN(least, contents->stream_bits[stream]);
        most = MAX(most, contents->stream_bits[stream]);
    }
    put_size(bits, least);
    put_bits(bits, width_of(most - least), SIZE_WIDTH_BITS);
    for (unsigned stream = FIRST_LANE; stream < lanes_end; stream++)
        put_bits(bits, contents->stream_bits[stream] - least, width_of(most - least));
}

void put_tables(const Tables *tables, BitWriter *bits)
{
    put_bits(bits, tables->group_count - 1, PART_COUNT_BITS);
    put_bits(bits, tables->context_count - 1, PART_COUNT_BITS);
    put_array(bits, tables->group_of, 256, tables->group_count);
    put_array(bits, tables->context_of, CAUSES, tables->context_count);
    put_array(bits, tables->main_lengths, tables->context_count * main_alphabet(tables),
              MAIN_BITS + 1);
    put_array(bits, (const uint8_t *)tables->side_lengths, sizeof tables->side_lengths,
              SIDE_BITS + 1);
    put_array(bits, tables->class_of, 256, CLASSES + 1);
}
