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
    enum { PLACES = 8, LINES = 48 };
    unsigned even = 0;
    for (size_t place = 0; place < PLACES; place++) {
        size_t at = spread_place(size, place, PLACES);
        at += width_at(in, size, at);
        size_t width = width_at(in, size, at), limit = at + LINES * width;
        even += width > 1 && end_of_width(in, size, at, width, limit) == limit;
    }
    return even >= PLACES / 2;
}

/* The first long run of lines from `*at` on, which moves past it. With none, the stride is 0. */
static Array next_run(const uint8_t *in, size_t size, size_t *at)
{
    while (*at < size) {
        size_t width = width_at(in, size, *at);
        /* A run is whole blocks. Its rows need not start where the lines do. */
        Array run = {blocks_in(*at) * BINARY_BLOCK, 0, (unsigned)width, .is_text = true};
        *at = width ? end_of_width(in, size, *at, width, size) : *at + MAX_STRIDE;
        run.end = *at + width > size ? size : *at / BINARY_BLOCK * BINARY_BLOCK;
        if (width > 1 && run.end >= run.at + min_array_size(run.stride))
            return run;
    }
    return (Array){0};
}

/* Numbers that happen to keep their width for a while are better as fields, and get no trial. */
static bool is_mostly_runs(const uint8_t *in, size_t size)
{
    enum { PERCENT = 60 };
    uint64_t covered = 0;
    size_t at = 0;
    for (unsigned count = 0; count < MAX_ARRAYS; count++) {
        Array run = next_run(in, size, &at);
        covered += run.end - run.at;
    }
    return 100 * covered > PERCENT * (uint64_t)size;
}

Status find_arrays_in_text(Workspace *workspace, unsigned level, const uint8_t *in, size_t size,
                           Arrays *arrays)
{
    bool has_runs = has_even_lines(in, size) && is_mostly_runs(in, size);
    for (size_t at = 0; has_runs && at < size && arrays->count < MAX_ARRAYS;) {
        Array run = next_run(in, size, &at);
        if (run.stride)
            TRY(try_array(workspace, level, in, run, arrays));
    }
    return arrays->count ? OK : try_one_plane(workspace, level, in, size, arrays);
}
