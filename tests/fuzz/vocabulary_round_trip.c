/* Trains on the first half of the input, to a size that its first byte chooses, and codes it all.
 */
#include "vocabularies.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 2)
        return 0;
    Buffer text = repeated(data + 2, size - 2, data[1]);
    Vocabulary *vocabulary = train_on_lines(text.bytes, filled(&text) / 2, 256 + 4u * data[0]);
    check_round_trips(vocabulary, text.bytes, filled(&text));
    vocabulary_free(vocabulary);
    free(text.bytes);
    return 0;
}
