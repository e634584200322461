/* Moving among lines. */

KERNEL_INLINE uint32_t newlines_in(const uint8_t *bytes)
{
    return matching_bytes(bytes, 0xFF, '\n');
}

/* The place after the next newline, or `end`. */
KERNEL_INLINE const uint8_t *next_line(const uint8_t *at, const uint8_t *end)
{
    for (; end - at >= 64; at += 64) {
        uint64_t newlines = newlines_in(at) | (uint64_t)newlines_in(at + 32) << 32;
        if (newlines)
            return at + lowest_set_bit_64(newlines) + 1;
    }
    while (at < end && *at++ != '\n')
        ;
    return at;
}

/* The place after the last newline before `at`, or `start`. */
KERNEL_INLINE const uint8_t *line_start(const uint8_t *start, const uint8_t *at)
{
    for (; at - start >= 32; at -= 32) {
        uint32_t newlines = newlines_in(at - 32);
        if (newlines)
            return at - 31 + floor_log2(newlines);
    }
    while (at > start && at[-1] != '\n')
        at--;
    return at;
}

KERNEL_INLINE const uint8_t *lines_on(const uint8_t *at, const uint8_t *end, size_t count)
{
    for (; count && at < end; count--)
        at = next_line(at, end);
    return at;
}

/* The start of the line that is `count` lines before the one that `at` is in. */
KERNEL_INLINE const uint8_t *lines_back(const uint8_t *start, const uint8_t *at, size_t count)
{
    for (at = line_start(start, at); count && at > start; count--)
        at = line_start(start, at - 1);
    return at;
}

KERNEL_INLINE size_t count_newlines(const uint8_t *at, const uint8_t *end)
{
    size_t count = 0;
    for (; end - at >= 32; at += 32)
        count += count_set_bits(newlines_in(at));
    for (; at < end; at++)
        count += *at == '\n';
    return count;
}
