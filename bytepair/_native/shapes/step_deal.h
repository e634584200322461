/* Step 1: which pieces make up the next block, and where each one's field is in its column. */

STEP size_t find_marks(const FieldsDecoder *decoder, size_t start, size_t max_count)
{
    const uint8_t *text = decoder->text, mark = decoder->mark;
    const size_t size = decoder->text_size;
    uint32_t *marks = decoder->marks;
    size_t count = 0;
    for (size_t at = start; at < size && count <= max_count; at += 64) {
        uint64_t matches = matching_bytes(text + at, 0xFF, mark) |
                           (uint64_t)matching_bytes(text + at + 32, 0xFF, mark) << 32;
        if (UNLIKELY(size - at < 64))
            matches &= ~(UINT64_MAX << (size - at));
        count += append_set_bits(marks + count, (uint32_t)at, matches);
    }
    return count;
}

/* Adds some pieces, each used so many times, to the sizes of their columns and of the output. */
KERNEL_INLINE void count_pieces(FieldsDecoder *decoder, size_t first, size_t end, uint32_t uses)
{
    const uint32_t *marks = decoder->marks;
    for (size_t piece = first; piece < end; piece++)
        decoder->cursors[decoder->piece_columns[piece]] += uses;
    decoder->tail_bytes += (uint64_t)uses * (marks[end] - marks[first] - 2 * (end - first));
}

KERNEL_INLINE Status list_rows(FieldsDecoder *decoder, uint32_t uses[256])
{
    enum { FIELDS_PER_COLUMN = 512, MIN_BLOCK = 4096 };
    const size_t block = MIN(MAX(FIELDS_PER_COLUMN * decoder->column_count, MIN_BLOCK), MAX_BLOCK);
    const uint32_t *starts = decoder->template_starts;
    const uint8_t *row = decoder->next_row, *numbers = decoder->piece_columns;
    size_t count = 0, fresh = decoder->next_fresh;
    while (count < block) {
        size_t first = fresh, size;
        if (row == decoder->rows_end) {
            if (!(size = MIN(block - count, decoder->piece_count - fresh)))
                break;
            fresh += size;
        } else if (*row >= MAX_TEMPLATES) {
            fresh += size = *row++ - MAX_TEMPLATES + 1u;
            REQUIRE(fresh <= decoder->piece_count, BAD_REFERENCE);
        } else {
            size_t number = *row++;
            REQUIRE(number < decoder->template_count, BAD_REFERENCE);
            first = starts[number];
            size = starts[number + 1] - first;
            uses[number]++;
        }
        size_t done = 0;
        do {
            store_vector(decoder->pieces + count + done, lane_numbers() + (uint32_t)(first + done));
            memcpy(decoder->field_columns + count + done, numbers + first + done, VECTOR_LANES);
            PIN(done); /* or the compiler prepares for a long loop, and most rows are short */
        } while ((done += VECTOR_LANES) < size);
        count += size;
    }
    decoder->next_row = row;
    decoder->next_fresh = (uint32_t)fresh;
    decoder->field_count = (uint32_t)count;
    return OK;
}

STEP Status list_block(FieldsDecoder *decoder)
{
    uint32_t uses[256] = {0}, first_fresh = decoder->next_fresh;
    TRY(list_rows(decoder, uses));
    memset(decoder->cursors, 0, sizeof decoder->cursors);
    decoder->field_bytes = decoder->tail_bytes = 0;
    count_pieces(decoder, first_fresh, decoder->next_fresh, 1);
    for (size_t number = 0; number < decoder->template_count; number++)
        if (uses[number])
            count_pieces(decoder, decoder->template_starts[number],
                         decoder->template_starts[number + 1], uses[number]);
    for (uint32_t number = 1, place = 1; number <= decoder->column_count; number++) {
        ColumnReader *column = &decoder->columns[number];
        uint32_t *cursor = &decoder->cursors[number];
        column->size = *cursor;
        REQUIRE(column->size <= column->fields_left, BAD_COUNT);
        column->fields_left -= column->size;
        column->first = *cursor = place;
        place += column->size + COLUMN_GAP;
    }
    return OK;
}

/* Field by field. It touches no value. */
KERNEL_INLINE void deal_with(FieldsDecoder *decoder, size_t at, size_t end, bool has_links)
{
    UNROLLED
    for (; at < end; at++) {
        size_t number = decoder->field_columns[at], place = decoder->cursors[number];
        if (has_links)
            decoder->linked[place] = decoder->cursors[decoder->links[number]];
        decoder->cursors[number] = (uint32_t)place + 1;
        decoder->places[at] = (uint32_t)place;
    }
}

STEP void deal_singly(FieldsDecoder *decoder, size_t at, size_t end)
{
    if (decoder->has_links)
        deal_with(decoder, at, end, true);
    else
        deal_with(decoder, at, end, false);
}

/* In a table the columns take turns. A "round" is one field of each, starting with any. */
enum { TURNS_AT_ONCE = 32, MIN_ROUNDS = 4 };

/* Whether each of TURNS_AT_ONCE fields is followed by one of the next column. */
KERNEL_INLINE bool take_turns(const uint8_t *numbers, uint8_t last)
{
    uint8_t misses = 0;
    for (size_t at = 0; at < TURNS_AT_ONCE; at++) {
        uint8_t before = numbers[at] & (uint8_t)-(numbers[at] != last);
        misses |= (uint8_t)(numbers[at + 1] - 1 - before);
    }
    return !misses;
}

/* Deals more rounds like the one before `at`. Each has every place one further than the last. */
KERNEL_INLINE void deal_rounds(FieldsDecoder *decoder, size_t at, uint32_t rounds)
{
    _Static_assert(VECTOR_LANES <= (int)COLUMN_GAP, "no column's links reach the next column's");
    const size_t width = decoder->column_count;
    uint32_t model[MAX_COLUMNS + VECTOR_LANES], *places = decoder->places + at;
    /* Lanes past the round hold junk, which the next round or the next field overwrites. */
    memcpy(model, places - width, width * sizeof *model);
    for (uint32_t round = 1; round <= rounds; round++, places += width)
        for (size_t turn = 0; turn < width; turn += VECTOR_LANES)
            store_vector(places + turn, load_vector(model + turn) + round);
    for (size_t number = 1; number <= width; number++) {
        uint32_t *linked = decoder->linked + decoder->cursors[number];
        decoder->cursors[number] += rounds;
        if (decoder->links[number] == number)
            continue;
        Vector next = linked[-1] + 1 + lane_numbers();
        for (uint32_t round = 0; round < rounds; round += VECTOR_LANES)
            store_vector(linked + round, next + round);
    }
}

STEP void deal_fields(FieldsDecoder *decoder)
{
    const size_t count = decoder->field_count, width = decoder->column_count;
    size_t dealt = 0;
    for (size_t start = 0, end; start < count; start = end + TURNS_AT_ONCE) {
        for (end = start; end + TURNS_AT_ONCE < count &&
                          take_turns(decoder->field_columns + end, (uint8_t)width);)
            end += TURNS_AT_ONCE;
        if (end - start < MIN_ROUNDS * width)
            continue;
        size_t rounds = (end - start) / width;
        deal_singly(decoder, dealt, start + width);
        deal_rounds(decoder, start + width, (uint32_t)rounds - 1);
        dealt = start + rounds * width;
    }
    deal_singly(decoder, dealt, count);
}
