/* Firmware that decodes a file in flash, a byte at a time, and compares it with its original. */
#include <stdbool.h>

#include "bytepair_embedded.h"

extern const uint8_t packed[], packed_end[], original[], original_end[];

typedef struct {
    bytepair_status status;
    bool gave_original;
} outcome;

/* Feeds the file up to `end`, with one bit flipped in the byte at `damaged`, if there is one. */
static outcome decode(const uint8_t *end, const uint8_t *damaged)
{
    bytepair_decoder decoder;
    const uint8_t *expected = original;
    bool same = true;

    bytepair_init(&decoder);
    for (const uint8_t *next = packed; next < end; next++) {
        uint8_t in = *next ^ (next == damaged), out;
        bytepair_buffers buffers = {&in, 1, &out, 1};
        bytepair_status status;
        do {
            buffers.out = &out;
            buffers.out_size = 1;
            status = bytepair_decode(&decoder, &buffers);
            if (buffers.out_size == 0)
                same = same && expected < original_end && out == *expected++;
        } while (status == BYTEPAIR_OUTPUT_FULL || status == BYTEPAIR_FRAME_VERIFIED);
    }
    return (outcome){bytepair_finish(&decoder), same && expected == original_end};
}

int main(void)
{
    const uint8_t *middle = packed + (packed_end - packed) / 2;
    outcome whole = decode(packed_end, NULL);
    bool passed = whole.status == BYTEPAIR_OK && whole.gave_original &&
                  decode(middle, NULL).status == BYTEPAIR_TRUNCATED &&
                  decode(packed_end, middle).status == BYTEPAIR_INVALID;
    return !passed;
}
