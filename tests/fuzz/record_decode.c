/* Two bytes of room, then a record, under one fixed vocabulary. */
#include "vocabularies.h"

static Vocabulary *make_vocabulary(void)
{
    /* Words of a few letters, and a run that makes tokens of the greatest length. */
    static uint8_t text[60000];
    for (uint32_t at = 0; at < sizeof text; at++) {
        uint32_t random = hash_bits(hash_bits(at / 4 % 3000, 32) % 700 * 4 + at % 4, 16);
        text[at] = at < 2000      ? '-'
                   : at % 40 == 0 ? '\n'
                   : at % 4 == 0  ? ' '
                                  : "etaoin01"[random % 8];
    }
    return train_on_lines(text, sizeof text, 2000);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static Vocabulary *vocabulary;
    if (!vocabulary)
        vocabulary = make_vocabulary();
    if (size < 2)
        return 0;
    Buffer out = new_buffer(load16(data));
    if (record_decode(vocabulary, data + 2, size - 2, &out.sink) == OK && filled(&out) < 256)
        check_round_trips(vocabulary, out.bytes, filled(&out));
    free(out.bytes);
    return 0;
}
