/* Step 2: one column's symbols become values. Step 3, for a dictionary: values become spans. */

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

KERNEL_INLINE void read_wide_deltas(FieldsDecoder *decoder, ColumnReader *column, size_t count,
                                    bool are_picked, bool may_pass_one_load)
{
    const uint8_t *restrict symbols = column->symbols, *raw_bits = decoder->raw_bits;
    uint64_t *restrict values = decoder->values + column->first, position = column->raw_position;
    const uint64_t base = column->head.base;
    UNROLLED_4
    for (size_t i = 0; i < count; i++) {
        size_t at = are_picked ? decoder->picks[i] : i, width = decoder->raw_widths[symbols[at]];
        uint64_t bits = load64(raw_bits + position / 8) >> position % 8;
        if (may_pass_one_load)
            bits |= load64(raw_bits + position / 8 + 8) << 1 << (63 - position % 8);
        position += width;
        values[at] = base + (decoder->least_deltas[symbols[at]] ^ (bits & ~(UINT64_MAX << width)));
    }
    column->raw_position = position;
}

/* Leaves each field's delta, with the column's base, in its value. Says whether any is a SAME. */
KERNEL_INLINE bool read_deltas(FieldsDecoder *decoder, ColumnReader *column)
{
    const uint8_t *restrict symbols = column->symbols;
    uint64_t *restrict values = decoder->values + column->first;
    const uint64_t base = column->head.base;
    const size_t count = column->size;
    uint8_t lowest = UINT8_MAX, highest = 0;
    uint16_t wide_count = 0;
    for (size_t at = 0; at < count; at++) {
        uint8_t symbol = symbols[at];
        lowest = lowest < symbol ? lowest : symbol;
        highest = highest > symbol ? highest : symbol;
        wide_count += symbol >= FIRST_WIDE_SYMBOL;
    }
    if (raw_bits_of(highest) > 56) {
        read_wide_deltas(decoder, column, count, false, true);
    } else if (wide_count > count / 2) {
        read_wide_deltas(decoder, column, count, false, false);
    } else {
        for (size_t at = 0; at < count; at++)
            values[at] = base + (uint64_t)(int8_t)((symbols[at] / 2 - 1) ^ -(symbols[at] & 1));
        if (wide_count)
            read_wide_deltas(decoder, column, pick_wide_fields(symbols, count, decoder->picks),
                             true, false);
    }
    return lowest == SAME;
}

/* For numbers that are all deltas. */
KERNEL_INLINE void add_up(FieldsDecoder *decoder, ColumnReader *column)
{
    const uint32_t *linked = decoder->linked + column->first;
    uint64_t *values = decoder->values + column->first, value = column->last_value;
    const size_t count = column->size;
    if (column->head.from == OWN_VALUE) {
        UNROLLED
        for (size_t at = 0; at < count; at++)
            values[at] = value += values[at];
    } else if (column->head.from == LINKED_VALUE) {
        UNROLLED
        for (size_t at = 0; at < count; at++)
            values[at] += decoder->values[linked[at] - (size_t)1];
    }
    column->last_value = values[count - 1];
}

KERNEL_INLINE void resolve(FieldsDecoder *decoder, ColumnReader *column, bool has_entries,
                           Origin from, Origin parent)
{
    const uint8_t *symbols = column->symbols;
    const uint32_t *linked = decoder->linked + column->first;
    const uint64_t slot_mask = (UINT64_C(1) << column->head.guess_bits) - 1;
    uint64_t *values = decoder->values + column->first, *guesses = column->guesses;
    uint64_t value = column->last_value, used = column->entries_used;
    UNROLLED
    for (size_t at = 0, count = column->size; at < count; at++) {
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
    column->last_value = value;
    column->entries_used = (uint32_t)used;
}

/* Each mode has a loop of its own, with no branches. */
KERNEL_INLINE void resolve_from(FieldsDecoder *decoder, ColumnReader *column, bool has_entries,
                                Origin from)
{
    if (column->head.parent == NO_VALUE)
        resolve(decoder, column, has_entries, from, NO_VALUE);
    else if (column->head.parent == OWN_VALUE)
        resolve(decoder, column, has_entries, from, OWN_VALUE);
    else
        resolve(decoder, column, has_entries, from, LINKED_VALUE);
}

STEP void find_values(FieldsDecoder *decoder, ColumnReader *column)
{
    bool has_same = read_deltas(decoder, column);
    Origin from = column->head.from;
    if (!has_same && !column->head.entries && !column->head.parent)
        add_up(decoder, column);
    else if (column->head.entries && from == NO_VALUE)
        resolve_from(decoder, column, true, NO_VALUE);
    else if (column->head.entries)
        resolve_from(decoder, column, true, OWN_VALUE);
    else if (from == NO_VALUE)
        resolve_from(decoder, column, false, NO_VALUE);
    else if (from == OWN_VALUE)
        resolve_from(decoder, column, false, OWN_VALUE);
    else
        resolve_from(decoder, column, false, LINKED_VALUE);
    column->symbols += column->size;
}

STEP Status look_up_entries(FieldsDecoder *decoder, const ColumnReader *column)
{
    const uint64_t *values = decoder->values + column->first, entries = column->head.entries;
    const uint32_t *marks = decoder->marks + column->first_entry;
    Span *spans = decoder->spans + column->first;
    UNROLLED
    for (size_t at = 0, count = column->size; at < count; at++) {
        uint64_t entry = values[at] - 1;
        REQUIRE(entry < entries, BAD_REFERENCE);
        uint32_t start = marks[entry] + 1, size = marks[entry + 1] - start;
        store32(spans[at], start);
        store32(spans[at] + 4, size);
    }
    return OK;
}
