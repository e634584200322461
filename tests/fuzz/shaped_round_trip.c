/* Levels 4 to 9. The first byte chooses the level, and what the bytes after the second are: a
 * recipe for text, a recipe for binary data, or the chunk itself. The second chooses the size. */
#include "chunks.h"
#include "recipes.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { TEXT_RECIPE, OTHER_TEXT_RECIPE, BINARY_RECIPE, AS_IT_IS };
    if (size < 5)
        return 0;
    unsigned sort = data[0] >> 6, level = 4 + data[0] % 64 % 6;
    /* Only long chunks are sampled or put in bins, but they are slow. */
    size_t chunk_size = data[1] < 254 ? 1024 + 41 * (size_t)data[1] : 70001;
    Buffer chunk = sort == AS_IT_IS ? repeated(data + 2, size - 2, data[1])
                                    : cooked(data + 2, size - 2, sort == BINARY_RECIPE, chunk_size);
    free(chunk_round_trip(level, true, chunk.bytes, filled(&chunk)).body.bytes);
    free(chunk.bytes);
    return 0;
}
