/* Text that is best as planes: lines of one width, such as a hex dump, a list of ids or base 64. */
#include "binary.h"

/* The width of the line at `at`, with its end, or 0 if that is more than a stride can be. */
static size_t width_at(const uint8_t *in, size_t size, size_t at)
{
    const uint8_t *end = memchr(in + at, '\n', MIN(size - at, MAX_STRIDE));
    return end ? (size_t)(end + 1 - in) - at : 0;
}

/* Where the lines from `at` on stop having this width, or the first place past `limit`. */
static size_t end_of_width(const uint8_t *in, size_t size, size_t at, size_t width, size_t limit)
{
    while (at < limit && width && width_at(in, size, at) == width)
        at += width;
    return at;
}

static bool has_even_lines(const uint8_t *in, size_t size)
{
    enum { PLACES = 8, LINES = 24 };
    unsigned even = 0;
    for (size_t place = 0; place < PLACES; place++) {
        size_t at = spread_place(size, place, PLACES);
        at += width_at(in, size, at);
        size_t width = width_at(in, size, at), limit = at + LINES * width;
        even += width > 1 && end_of_width(in, size, at, width, limit) == limit;
    }
    return even >= PLACES / 2;
}

static Status find_even_lines(Workspace *workspace, unsigned level, const uint8_t *in, size_t size,
                              Arrays *arrays)
{
    for (size_t at = 0, end; at < size && arrays->count < MAX_ARRAYS; at = end) {
        size_t width = width_at(in, size, at);
        end = width ? end_of_width(in, size, at, width, size) : at + MAX_STRIDE;
        /* A run is whole blocks. Its rows need not start where the lines do. */
        Array array = {
            .at = blocks_in(at) * BINARY_BLOCK, .stride = (unsigned)width, .is_text = true};
        array.end = end + width > size ? size : end / BINARY_BLOCK * BINARY_BLOCK;
        if (width > 1 && array.end >= array.at + min_array_size(array.stride))
            TRY(try_array(workspace, level, in, array, arrays));
    }
    return OK;
}

Status find_arrays_in_text(Workspace *workspace, unsigned level, const uint8_t *in, size_t size,
                           Arrays *arrays)
{
    if (has_even_lines(in, size))
        TRY(find_even_lines(workspace, level, in, size, arrays));
    return arrays->count ? OK : try_one_plane(workspace, level, in, size, arrays);
}
