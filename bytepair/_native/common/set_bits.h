/* The places of the bits that are set in a mask. */
#ifndef BYTEPAIR_SET_BITS_H
#define BYTEPAIR_SET_BITS_H

#include "base.h"

/* Puts `bit` in front of the places of the higher ones, if it is set. */
#define WITH_BIT(byte, bit, higher) \
    ((higher) << 4 * ((byte) >> bit & 1) | ((byte) >> bit & 1) * bit##u)
#define HIGH_PLACES(b) WITH_BIT(b, 4, WITH_BIT(b, 5, WITH_BIT(b, 6, WITH_BIT(b, 7, 0u))))
#define PLACES_1(b) WITH_BIT(b, 0, WITH_BIT(b, 1, WITH_BIT(b, 2, WITH_BIT(b, 3, HIGH_PLACES(b)))))
#define PLACES_4(b) PLACES_1(b), PLACES_1(b + 1), PLACES_1(b + 2), PLACES_1(b + 3)
#define PLACES_16(b) PLACES_4(b), PLACES_4(b + 4), PLACES_4(b + 8), PLACES_4(b + 12)
#define PLACES_64(b) PLACES_16(b), PLACES_16(b + 16), PLACES_16(b + 32), PLACES_16(b + 48)

/* For each byte: the places of its set bits, lowest first, in four bits each. */
static const uint32_t places_of_set_bits[256] = {PLACES_64(0), PLACES_64(64), PLACES_64(128),
                                                 PLACES_64(192)};

/* Appends `first` plus the place of each set bit, and returns how many. It may write 4 more. */
ALWAYS_INLINE size_t append_set_bits(uint32_t *list, uint32_t first, uint64_t bits)
{
    const size_t count = count_set_bits_64(bits);
    volatile uint32_t *next = list; /* or gcc gathers each four in a vector, which is slower */
    /* Going in fours makes the number of rounds easier to predict. */
    do {
        UNROLLED
        for (unsigned i = 0; i < 4; i++, bits &= bits - 1)
            *next++ = first + lowest_set_bit_64(bits | UINT64_C(1) << 63);
    } while (bits);
    return count;
}

#endif
