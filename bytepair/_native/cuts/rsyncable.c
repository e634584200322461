/* The cut follows the 64 bytes with the highest hash. Unlike a threshold, a maximum always exists,
 * so data with little variety is cut by its content too. */
#include "cuts.h"

enum { WINDOW = 64 }; /* each step shifts the hash by one bit, so older bytes have left it */

size_t cut_by_content(const uint8_t *data, size_t size, size_t shortest)
{
    uint64_t gears[256], state = 0;
    for (unsigned byte = 0; byte < 256; byte++) {
        state = (state + 1) * GOLDEN_64;
        gears[byte] = state ^= state >> 29;
    }
    uint64_t hash = 0;
    for (size_t i = shortest - MIN(shortest, WINDOW); i < shortest; i++)
        hash = (hash << 1) + gears[data[i]];

    uint64_t highest = hash;
    size_t cut = shortest;
    for (size_t i = shortest; i < size; i++) {
        hash = (hash << 1) + gears[data[i]];
        if (UNLIKELY(hash >= highest)) { /* the last of equals, so a run gets whole chunks */
            highest = hash;
            cut = i + 1;
        }
    }
    return cut;
}
