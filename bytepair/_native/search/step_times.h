/* Finding each line's first timestamp. Every form has a digit and then a colon. */

typedef struct {
    const uint8_t *start, *end;
    /* The start of the first line that has not been looked at, and the newlines before it. */
    const uint8_t *next;
    size_t line_count;
    /* The last timestamp that was read in full. Most lines repeat it but for the seconds. */
    Time minute;
    const uint8_t *known;  /* STAMP_REACH before its colon */
    uint32_t known_places; /* of the bytes from there on that decided its minute; 0 if unknown */
    /* The last line with a timestamp, if its minute ended within 32 bytes: its start, and the place
     * of the colon. A line that starts alike need not be searched. */
    const uint8_t *known_line;
    unsigned colon_place;
} StampFinder;

/* The time, with its seconds and any AM or PM. */
KERNEL_INLINE Time with_seconds(const StampFinder *finder, const uint8_t *colon)
{
    enum { MILLISECONDS_SIZE = 4 };
    const uint8_t *after = colon + 3, *end = finder->end;
    Time time = finder->minute;
    if (end - after >= 3 && *after == ':' && is_digit(after[1]) && is_digit(after[2])) {
        unsigned seconds = 10u * (after[1] - '0') + (after[2] - '0');
        if (seconds > 60)
            return time;
        time += seconds;
        after += 3;
        if (end - after > MILLISECONDS_SIZE && (*after == '.' || *after == ',') &&
            is_digit(after[1]) && is_digit(after[2]) && is_digit(after[3]))
            after += MILLISECONDS_SIZE;
    }
    after += after < end && *after == ' ';
    return UNLIKELY(end - after >= 2 && (after[1] | 0x20) == 'm') ? by_half_of_day(time, after, end)
                                                                  : time;
}

KERNEL_INLINE Time time_at(StampFinder *finder, const uint8_t *colon)
{
    bool has_room = colon - finder->start >= STAMP_REACH && finder->end - colon >= 32 - STAMP_REACH;
    if (UNLIKELY(!has_room || !finder->known_places ||
                 differing_bytes(colon - STAMP_REACH, finder->known) & finder->known_places)) {
        const uint8_t *first;
        Time minute = read_minute(finder->start, colon, finder->end, &first);
        if (!minute)
            return 0;
        finder->minute = minute;
        finder->known_places = 0;
        if (has_room) {
            /* From the byte before the timestamp to the last digit of its minute. */
            finder->known = colon - STAMP_REACH;
            finder->known_places = (8u << STAMP_REACH) - (1u << (first - 1 - finder->known));
        }
    }
    return with_seconds(finder, colon);
}

/* Where an hour may end, among 32 bytes. It reads one more. */
KERNEL_INLINE uint32_t hour_ends_in(const uint8_t *bytes)
{
    return bytes_within(bytes, '0', '9') & matching_bytes(bytes + 1, 0xFF, ':');
}

/* Gives the time of the next line that has a timestamp, or 0 if none has. It moves to the colon,
 * and then finish_line() must be called. */
KERNEL_INLINE Time find_stamp(StampFinder *finder)
{
    const uint8_t *const line = finder->next;
    if (finder->known_line && finder->end - line >= 32 &&
        !(differing_bytes(line, finder->known_line) << (29 - finder->colon_place)))
        return with_seconds(finder, finder->next = line + finder->colon_place);
    for (const uint8_t *at = line;; at += 64) {
        uint8_t padded[64 + 1];
        const uint8_t *bytes = at;
        size_t left = (size_t)(finder->end - at);
        if (UNLIKELY(left < sizeof padded))
            bytes = memcpy(memset(padded, 0, sizeof padded), at, left);
        uint64_t newlines = newlines_in(bytes) | (uint64_t)newlines_in(bytes + 32) << 32;
        uint64_t hours = hour_ends_in(bytes) | (uint64_t)hour_ends_in(bytes + 32) << 32;
        for (; hours; hours &= hours - 1) {
            unsigned place = lowest_set_bit_64(hours);
            Time time = time_at(finder, at + place + 1);
            if (time) {
                unsigned passed = count_set_bits_64(newlines & ~(UINT64_MAX << place));
                finder->known_line = at == line && !passed && place < 29 ? line : NULL;
                finder->colon_place = place + 1;
                finder->line_count += passed;
                finder->next = at + place + 1;
                return time;
            }
        }
        finder->line_count += count_set_bits_64(newlines);
        if (UNLIKELY(left <= 64)) {
            finder->next = finder->end;
            return 0;
        }
    }
}

KERNEL_INLINE void finish_line(StampFinder *finder)
{
    finder->next = next_line(finder->next, finder->end);
    finder->line_count += LIKELY(finder->next < finder->end) || finder->end[-1] == '\n';
}

KERNEL_INLINE void widen(Period *period, Time time)
{
    period->earliest = MIN(period->earliest - 1, time - 1) + 1; /* so that 0 gives way */
    period->latest = MAX(period->latest, time);
}

STEP Survey survey(const uint8_t *start, const uint8_t *end)
{
    StampFinder finder = {.start = start, .end = end, .next = start};
    Survey found = {0};
    for (Time time; (time = find_stamp(&finder)); finish_line(&finder)) {
        if (time < ONE_YEAR)
            widen(&found.yearless, time);
        else
            widen(&found.dated, time);
        found.last = time;
    }
    found.line_count = finder.line_count;
    return found;
}

KERNEL_INLINE bool is_in_window(const Window *window, Time time)
{
    bool is_inside = false;
    for (unsigned span = 0; span < WINDOW_SPANS; span++)
        is_inside |= (window->since[span] <= time) & (time < window->until[span]);
    return is_inside;
}

STEP size_t divide(const Window *window, const uint8_t *start, const uint8_t *end, Time *time,
                   Stretch *stretches, size_t room)
{
    StampFinder finder = {.start = start, .end = end, .next = start};
    bool is_inside = is_in_window(window, *time);
    const uint8_t *done = start;
    size_t count = 0, lines_done = 0;
    for (; count < room; finish_line(&finder)) {
        Time next = find_stamp(&finder);
        if (!next || is_in_window(window, next) != is_inside) {
            const uint8_t *border = next ? line_start(done, finder.next) : end;
            if (border > done)
                stretches[count++] =
                    (Stretch){(size_t)(border - done), finder.line_count - lines_done, is_inside};
            if (!next || count == room)
                break;
            done = border;
            lines_done = finder.line_count;
            is_inside = !is_inside;
        }
        *time = next;
    }
    return count;
}
