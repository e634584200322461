/* Step 2: one stream's symbols become values, and a dictionary's values become spans. */

STEP Status survey_symbols(const uint8_t *symbols, size_t count, uint64_t *raw_bits, uint32_t *news)
{
    enum { AT_ONCE = 1024 }; /* whose sums fit in 16 bits */
    uint8_t highest = 0;
    *news = 0;
    for (size_t first = 0; first < count; first += AT_ONCE) {
        uint16_t some_bits = 0, some_news = 0;
        for (size_t at = first, end = MIN(first + AT_ONCE, count); at < end; at++) {
            uint8_t symbol = symbols[at];
            highest = highest > symbol ? highest : symbol;
            some_bits += raw_bits_of(symbol);
            some_news += symbol == NEW;
        }
        *raw_bits += some_bits;
        *news += some_news;
    }
    REQUIRE(highest < SYMBOLS, BAD_CODE);
    return OK;
}

/* A field is "wide" if its symbol has raw bits. */
enum { FIRST_WIDE_SYMBOL = FIRST_DELTA + 2 * EXACT_BUCKETS };

/* Lists the wide fields, and returns how many. */
KERNEL_INLINE size_t pick_wide_fields(const uint8_t *symbols, size_t count, uint32_t *picks)
{
    size_t found = 0;
    for (size_t at = 0; at < count; at += 32) {
        uint8_t are_wide[32];
        for (size_t i = 0; i < 32; i++)
            are_wide[i] = symbols[at + i] >= FIRST_WIDE_SYMBOL;
        uint32_t bits = low_bits(matching_bytes(are_wide, 1, 1), (unsigned)MIN(count - at, 32));
        found += append_set_bits(picks + found, (uint32_t)at, bits);
    }
    return found;
}

KERNEL_INLINE void read_wide_deltas(FieldsDecoder *decoder, Stream *stream, size_t count,
                                    bool are_picked, bool may_pass_one_load)
{
    const uint8_t *restrict symbols = stream->symbols, *raw_bits = decoder->raw_bits;
    uint64_t *restrict values = decoder->values + stream->first, position = stream->raw_position;
    const uint64_t base = stream->head.base;
    UNROLLED_4
    for (size_t i = 0; i < count; i++) {
        size_t at = are_picked ? decoder->picks[i] : i, width = decoder->raw_widths[symbols[at]];
        uint64_t bits = load64(raw_bits + position / 8) >> position % 8;
        if (may_pass_one_load)
            bits |= load64(raw_bits + position / 8 + 8) << 1 << (63 - position % 8);
        position += width;
        values[at] = base + (decoder->least_deltas[symbols[at]] ^ (bits & ~(UINT64_MAX << width)));
    }
    stream->raw_position = position;
}

/* Leaves each field's delta, with the stream's base, in its value. Says whether any is a SAME. */
KERNEL_INLINE bool read_deltas(FieldsDecoder *decoder, Stream *stream)
{
    const uint8_t *restrict symbols = stream->symbols;
    uint64_t *restrict values = decoder->values + stream->first;
    const uint64_t base = stream->head.base;
    const size_t count = stream->size;
    uint8_t lowest = UINT8_MAX, highest = 0;
    uint16_t wide_count = 0;
    for (size_t at = 0; at < count; at++) {
        uint8_t symbol = symbols[at];
        lowest = lowest < symbol ? lowest : symbol;
        highest = highest > symbol ? highest : symbol;
        wide_count += symbol >= FIRST_WIDE_SYMBOL;
    }
    if (raw_bits_of(highest) > 56) {
        read_wide_deltas(decoder, stream, count, false, true);
    } else if (wide_count > count / 2) {
        read_wide_deltas(decoder, stream, count, false, false);
    } else {
        for (size_t at = 0; at < count; at++)
            values[at] = base + (uint64_t)(int8_t)((symbols[at] / 2 - 1) ^ -(symbols[at] & 1));
        if (wide_count)
            read_wide_deltas(decoder, stream, pick_wide_fields(symbols, count, decoder->picks),
                             true, false);
    }
    return lowest == SAME;
}

/* For numbers that are all deltas. */
KERNEL_INLINE void add_up(FieldsDecoder *decoder, Stream *stream)
{
    const uint32_t *linked = decoder->linked + stream->first;
    uint64_t *values = decoder->values + stream->first, value = stream->last_value;
    const size_t count = stream->size;
    if (stream->head.from == OWN_VALUE) {
        UNROLLED
        for (size_t at = 0; at < count; at++)
            values[at] = value += values[at];
    } else if (stream->head.from == LINKED_VALUE) {
        UNROLLED
        for (size_t at = 0; at < count; at++)
            values[at] += decoder->values[linked[at] - (size_t)1];
    }
    stream->last_value = values[count - 1];
}

KERNEL_INLINE void resolve(FieldsDecoder *decoder, Stream *stream, bool has_entries, Origin from,
                           Origin parent)
{
    const uint8_t *symbols = stream->symbols;
    const uint32_t *linked = decoder->linked + stream->first;
    const uint64_t slot_mask = (UINT64_C(1) << stream->head.guess_bits) - 1;
    uint64_t *values = decoder->values + stream->first, *guesses = stream->guesses;
    uint64_t value = stream->last_value, used = stream->entries_used;
    UNROLLED
    for (size_t at = 0, count = stream->size; at < count; at++) {
        bool needs_link = from == LINKED_VALUE || parent == LINKED_VALUE;
        uint64_t other = needs_link ? decoder->values[linked[at] - (size_t)1] : 0, guess = value;
        uint64_t slot = (parent == OWN_VALUE ? value : other) & slot_mask, symbol = symbols[at];
        uint64_t coded = values[at] + (from == OWN_VALUE      ? value
                                       : from == LINKED_VALUE ? other
                                                              : 0);
        if (parent)
            guess = pick(guesses[slot], guesses[slot], value);
        if (has_entries) {
            used += symbol == NEW;
            coded = pick(symbol == NEW, used, coded);
        }
        values[at] = value = pick(symbol == SAME, guess, coded);
        if (parent)
            guesses[slot] = value;
    }
    stream->last_value = value;
    stream->entries_used = (uint32_t)used;
}

/* Each mode has a loop of its own, with no branches. */
KERNEL_INLINE void resolve_from(FieldsDecoder *decoder, Stream *stream, bool has_entries,
                                Origin from)
{
    if (stream->head.parent == NO_VALUE)
        resolve(decoder, stream, has_entries, from, NO_VALUE);
    else if (stream->head.parent == OWN_VALUE)
        resolve(decoder, stream, has_entries, from, OWN_VALUE);
    else
        resolve(decoder, stream, has_entries, from, LINKED_VALUE);
}

STEP void find_values(FieldsDecoder *decoder, Stream *stream)
{
    bool has_same = read_deltas(decoder, stream);
    Origin from = stream->head.from;
    if (!has_same && !stream->head.entries && !stream->head.parent)
        add_up(decoder, stream);
    else if (stream->head.entries && from == NO_VALUE)
        resolve_from(decoder, stream, true, NO_VALUE);
    else if (stream->head.entries)
        resolve_from(decoder, stream, true, OWN_VALUE);
    else if (from == NO_VALUE)
        resolve_from(decoder, stream, false, NO_VALUE);
    else if (from == OWN_VALUE)
        resolve_from(decoder, stream, false, OWN_VALUE);
    else
        resolve_from(decoder, stream, false, LINKED_VALUE);
    stream->symbols += stream->size;
}

STEP Status look_up_entries(FieldsDecoder *decoder, const Stream *stream)
{
    const uint64_t *values = decoder->values + stream->first, entries = stream->head.entries;
    const uint32_t *marks = decoder->marks + stream->first_entry;
    Span *spans = decoder->spans + stream->first;
    UNROLLED
    for (size_t at = 0, count = stream->size; at < count; at++) {
        uint64_t entry = values[at] - 1;
        REQUIRE(entry < entries, BAD_REFERENCE);
        uint32_t start = marks[entry] + 1, size = marks[entry + 1] - start;
        store32(spans[at], start);
        store32(spans[at] + 4, size);
    }
    return OK;
}
