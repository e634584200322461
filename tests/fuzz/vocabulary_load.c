/* Two bytes of token count, then the body of a .bpv file. */
#include "vocabularies.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Vocabulary *vocabulary;
    uint32_t culprit;
    if (size < 2 || vocabulary_load(data + 2, size - 2, load16(data), &vocabulary, &culprit) != OK)
        return 0;
    check_round_trips(vocabulary, data, size);
    check_round_trips(vocabulary, vocabulary->pool + 256,
                      vocabulary->tokens[vocabulary->size - 1].offset - 255);
    Buffer out = new_buffer(size);
    record_decode(vocabulary, data, size, &out.sink);
    free(out.bytes);
    vocabulary_free(vocabulary);
    return 0;
}
