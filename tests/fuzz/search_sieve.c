/* Four bytes choose a needle. Three bytes of original size follow, of which 16 bits count, and then
 * a shaped body. The sieve must be safe on any body, and right on any that decodes. */
#include "needles.h"

#include "shapes/shapes.h"

static bool has_half_at_an_end(const Needle *needle, const uint8_t *chunk, size_t size,
                               bool at_start, bool at_end)
{
    for (size_t before = 1; before < needle->size; before++) {
        bool is_start = before <= needle->size / 2;
        if (is_start ? at_start && needle->size - before <= size &&
                           fits(needle, chunk, before, needle->size)
                     : at_end && before <= size && fits(needle, chunk + size - before, 0, before))
            return true;
    }
    return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { BODY = 7, IS_CHANGED = 8, AT_START = 16, AT_END = 32 };
    if (size <= BODY || !load16(data + 4))
        return 0;
    size_t chunk_size = load16(data + 4);
    Buffer chunk = new_buffer(chunk_size);
    bool is_valid = shaped_decode(workspace_at(0), data + BODY, size - BODY, &chunk.sink) == OK;
    uint8_t text[MAX_NEEDLE_SIZE], flags = data[3];
    memset(text, '1', sizeof text);
    size_t start = load16(data) * chunk_size >> 16;
    if (is_valid)
        memcpy(text, chunk.bytes + start, MIN(sizeof text, chunk_size - start));
    text[data[0] % sizeof text] ^= flags & IS_CHANGED;
    Needle needle;
    for (unsigned kernel = 0; workspace_at(kernel); kernel++) {
        if (!needle_from(&needle, text, sizeof text, 0, data[2], flags))
            break;
        bool at_start = flags & AT_START, at_end = flags & AT_END;
        if (rules_out(workspace_at(kernel), &needle, data + BODY, size - BODY, chunk_size, at_start,
                      at_end) &&
            is_valid)
            check(!has_plain_hit(&needle, chunk.bytes, chunk_size) &&
                  !has_half_at_an_end(&needle, chunk.bytes, chunk_size, at_start, at_end));
    }
    free(chunk.bytes);
    return 0;
}
