/* The tables of a needle. */
#include "kernel.h"

enum { CASE_BIT = 0x20 };

Status make_needle(Needle *needle, const uint8_t *text, size_t size, bool folds_case,
                   bool doubts_zero, bool doubts_non_ascii)
{
    REQUIRE(size <= MAX_NEEDLE_SIZE, BAD_COUNT);
    *needle = (Needle){
        .size = (uint32_t)size, .doubts_zero = doubts_zero, .doubts_non_ascii = doubts_non_ascii};
    Probe fixed[MAX_NEEDLE_SIZE];
    size_t fixed_count = 0;
    uint64_t open_places = 0;
    for (uint32_t place = 0; place < size; place++) {
        uint64_t bit = UINT64_C(1) << place;
        if (text[place] == ANY_BYTE) {
            open_places |= bit;
            continue;
        }
        uint8_t ignored = folds_case && is_letter(text[place]) ? CASE_BIT : 0;
        needle->places_of[text[place]] |= bit;
        needle->places_of[text[place] ^ ignored] |= bit;
        fixed[fixed_count++] = (Probe){place, (uint8_t)~ignored, text[place] & (uint8_t)~ignored};
    }
    REQUIRE(fixed_count > 0, BAD_COUNT);
    for (unsigned byte = 0; byte < 256; byte++)
        needle->places_of[byte] |= byte == ANY_BYTE ? 0 : open_places;
    /* Bytes that lie far apart say the least about each other. */
    for (size_t i = 0; i < PROBE_COUNT; i++)
        needle->probes[i] = fixed[i * (fixed_count - 1) / (PROBE_COUNT - 1)];
    return OK;
}
