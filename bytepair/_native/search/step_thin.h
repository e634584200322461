/* Finding a needle's hits, and keeping only the lines near them. */

KERNEL_INLINE bool is_hit(const Needle *needle, const uint8_t *at, const uint8_t *end)
{
    if (is_doubtful(needle, *at))
        return true;
    if ((size_t)(end - at) < needle->size)
        return false;
    for (uint32_t place = 0; place < needle->size; place++)
        if (!(needle->places_of[at[place]] >> place & 1))
            return false;
    return true;
}

KERNEL_INLINE const uint8_t *find_hit_with(const Needle *needle, const uint8_t *at,
                                           const uint8_t *end, bool doubts_zero,
                                           bool doubts_non_ascii)
{
    Probe probes[PROBE_COUNT];
    memcpy(probes, needle->probes, sizeof probes);
    for (; end - at >= 32 + MAX_NEEDLE_SIZE; at += 32) {
        uint32_t candidates = UINT32_MAX;
        UNROLLED
        for (unsigned i = 0; i < PROBE_COUNT; i++)
            candidates &= matching_bytes(at + probes[i].place, probes[i].mask, probes[i].value);
        if (doubts_non_ascii)
            candidates |= ~bytes_within(at, doubts_zero, 0x7F);
        else if (doubts_zero)
            candidates |= matching_bytes(at, 0xFF, 0);
        for (; UNLIKELY(candidates); candidates &= candidates - 1)
            if (is_hit(needle, at + lowest_set_bit(candidates), end))
                return at + lowest_set_bit(candidates);
    }
    while (at < end && !is_hit(needle, at, end))
        at++;
    return at;
}

STEP const uint8_t *find_hit(const Needle *needle, const uint8_t *at, const uint8_t *end)
{
    if (needle->doubts_non_ascii)
        return find_hit_with(needle, at, end, needle->doubts_zero, true);
    return needle->doubts_zero ? find_hit_with(needle, at, end, true, false)
                               : find_hit_with(needle, at, end, false, false);
}

/* Copies from `first` to `last`, less what is before `*done`, after blanking any gap before it. */
KERNEL_INLINE void keep_lines(const uint8_t **done, const uint8_t *first, const uint8_t *last,
                              bool keeps_numbers, Sink *sink)
{
    if (first > *done) {
        size_t blanks = keeps_numbers ? count_newlines(*done, first) : 1;
        memset(sink->next, '\n', blanks);
        sink->next += blanks;
        *done = first;
    }
    if (last > *done) {
        memcpy(sink->next, *done, (size_t)(last - *done));
        sink->next += last - *done;
        *done = last;
    }
}

STEP Thinning thin(const Needle *needle, const uint8_t *start, const uint8_t *end, size_t context,
                   bool keeps_numbers, Sink *sink)
{
    /* Once it has kept this much, and over a quarter of what it has seen, grep is quicker by
     * itself. */
    enum { DENSE_SIZE = 16 << 10 };
    const Thinning whole = {true, true, true};
    /* The margins hold any line that a neighbour shares, with that line's context. */
    const uint8_t *head_end = lines_on(start, end, context + 1);
    const uint8_t *foot = lines_back(start, end, context), *done = start;
    if (head_end >= foot)
        return whole;
    Thinning thinning = {.needs_before = continued(needle, first_half_of(needle), start, end) &
                                         whole_of(needle),
                         .needs_after = begun(needle, start, end) > first_half_of(needle)};
    const uint8_t *const out = sink->next;
    size_t kept = 0;
    keep_lines(&done, start, head_end, keeps_numbers, sink);
    for (const uint8_t *at = start, *hit; (hit = find_hit(needle, at, end)) < end;) {
        if ((kept > DENSE_SIZE && kept > (size_t)(hit - start) / 4) || !*hit)
            return whole;
        thinning.needs_before |= hit < head_end;
        thinning.needs_after |= hit >= foot;
        /* Lines before `done` are kept already. Not walking them again keeps the time linear. */
        bool is_kept = hit < done;
        const uint8_t *first = is_kept ? done : lines_back(done, hit, context);
        const uint8_t *after = next_line(hit, end);
        const uint8_t *last = is_kept && at > start ? lines_on(done, end, count_newlines(at, after))
                                                    : lines_on(after, end, context);
        kept += (size_t)(last - first);
        keep_lines(&done, MIN(first, foot), last, keeps_numbers, sink);
        at = after;
    }
    keep_lines(&done, foot, end, keeps_numbers, sink);
    /* What follows a hit in its line has not been looked at. */
    bool has_zero = needle->doubts_zero && memchr(out, 0, (size_t)(sink->next - out));
    return has_zero ? whole : thinning;
}
