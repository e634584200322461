/* Stage 6: a planned column becomes symbols and raw bits. This mirrors the decoder's find_values.
 */

KERNEL_INLINE Origin origin_of(const Column *column, unsigned number)
{
    return !number ? NO_VALUE : number == column->number ? OWN_VALUE : LINKED_VALUE;
}

/* Enough guesses to tell the parent's values apart, within the format's limits. */
STEP unsigned guess_bits_for(const Column *column, const Column *parent, size_t room)
{
    enum { SAMPLE = 256 };
    uint64_t differing = parent->entry_count;
    for (uint64_t i = 0; !parent->entry_count && i < SAMPLE; i++)
        differing |=
            2 * magnitude_of(parent->values[parent->count * i / SAMPLE] - parent->values[0]);
    uint64_t wanted = MIN(differing, GUESSES_PER_FIELD / 2 * (uint64_t)column->count - 1);
    /* Each later column is left room for two. */
    room -= 2 * (MAX_COLUMNS - column->number);
    return MIN(MIN(floor_log2_64(wanted | 1) + 1, floor_log2((uint32_t)room)), MAX_GUESS_BITS);
}

KERNEL_INLINE ColumnHead head_of(const Shaper *shaper, const Column *column, const Plan *plan,
                                 size_t guess_room)
{
    ColumnHead head = {
        .count = column->count,
        .entries = column->entry_count,
        .from = origin_of(column, plan->from),
        .parent = origin_of(column, plan->parent),
        .guess_bits = 1,
        .base = plan->base,
        .step = column->step,
        .picture = column->form.picture,
    };
    head.link = head.from == LINKED_VALUE ? plan->from : plan->parent;
    if (plan->parent)
        head.guess_bits = guess_bits_for(column, &shaper->columns[plan->parent], guess_room);
    return head;
}

KERNEL_INLINE void look_up_guesses(const uint64_t *values, const uint64_t *keys, size_t count,
                                   unsigned bits, uint64_t *restrict table,
                                   uint64_t *restrict guesses)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t *slot = &table[low_bits(keys[i], bits)];
        guesses[i] = *slot;
        *slot = values[i];
    }
    for (size_t i = 0; i < count; i++)
        guesses[i] |= (values - 1)[i] & -(uint64_t)!guesses[i];
}

KERNEL_INLINE void put_raw_bits(const uint8_t *symbols, const uint64_t *folded, size_t count,
                                BitWriter *writer)
{
    enum { MAX_PUT = 56, HALF = 32 };
    uint8_t widths[BATCH] = {0}, widest = 0;
    for (size_t i = 0; i < count; i++)
        widths[i] = raw_bits_of(symbols[i]);
    for (size_t i = 0; i < BATCH; i++) /* in the loop above, gcc would not use vectors */
        widest = widest > widths[i] ? widest : widths[i];
    uint32_t places[BATCH + 4];
    size_t wide_count = 0, i = 0;
    for (uint32_t first = 0; widest && first < count; first += 32)
        wide_count += append_set_bits(places + wide_count, first, ~equal_bytes(widths + first, 0));
    BitWriter bits = *writer; /* which can stay in registers */
    for (; 2 * widest <= MAX_PUT && i + 1 < wide_count; i += 2) {
        unsigned width = widths[places[i]], next_width = widths[places[i + 1]];
        uint64_t next = low_bits(folded[places[i + 1]] >> 1, next_width);
        put_bits(&bits, low_bits(folded[places[i]] >> 1, width) | next << width,
                 width + next_width);
    }
    for (; i < wide_count; i++) {
        unsigned width = widths[places[i]];
        uint64_t raw = folded[places[i]] >> 1 & ~(UINT64_MAX << width);
        if (UNLIKELY(width > MAX_PUT)) {
            put_bits(&bits, (uint32_t)raw, HALF);
            raw >>= HALF;
            width -= HALF;
        }
        put_bits(&bits, raw, width);
    }
    *writer = bits;
}

/* `table` has room for any column's guesses. */
STEP void make_symbols(Shaper *shaper, const Column *column, bool uses_same, uint64_t *table,
                       uint8_t *restrict symbols)
{
    static const uint64_t zeros[BATCH];
    const ColumnHead *head = &shaper->heads[column->number];
    memset(table, 0, guess_count_of(head) * sizeof *table);
    uint32_t cursor = 0, next_entry = 1;
    for (uint32_t first = 0; first < column->count; first += BATCH, symbols += BATCH) {
        const size_t count = MIN(column->count - first, BATCH);
        uint64_t room[BATCH], guessed[BATCH], folded[BATCH];
        const uint64_t *values = column->values + first, *guesses = values - 1;
        const uint64_t *sources[] = {[NO_VALUE] = zeros, [OWN_VALUE] = values - 1, NULL};
        if (has_link(head))
            sources[LINKED_VALUE] = linked_values(&shaper->columns[head->link],
                                                  column->fields + first, count, &cursor, room);
        code_deltas(values, sources[head->from], head->base, count, folded, symbols);
        if (head->parent) {
            look_up_guesses(values, sources[head->parent], count, head->guess_bits, table, guessed);
            guesses = guessed;
        }
        for (size_t i = 0; uses_same && i < count; i++)
            symbols[i] = values[i] == guesses[i] ? SAME : symbols[i];
        for (; next_entry <= head->entries && column->first_uses[next_entry] < first + count;
             next_entry++)
            symbols[column->first_uses[next_entry] - first] = NEW;
        put_raw_bits(symbols, folded, count, &shaper->raw_bits);
    }
}

STEP void put_entries(Shaper *shaper, const Column *column)
{
    enum { FETCHED_AHEAD = 8 };
    uint8_t *next = shaper->entries + shaper->entries_size;
    for (uint32_t entry = 1; entry <= column->entry_count; entry++) {
        uint32_t ahead = column->first_uses[MIN(entry + FETCHED_AHEAD, column->entry_count)];
        prefetch_for_reading((uintptr_t)(shaper->in + field_of(shaper, column, ahead).at));
        Field field = field_of(shaper, column, column->first_uses[entry]);
        *next++ = shaper->mark;
        next = copy_padded(next, shaper->in + field.at, field.size);
    }
    shaper->entries_size = (size_t)(next - shaper->entries);
}

/* Stages 4 to 6 for the columns, each of which needs the values of those before it. */
KERNEL_INLINE Status code_each_column(Shaper *shaper, Planner *planner, const Column *spare,
                                      uint64_t *guesses)
{
    TRY(read_columns(shaper));
    uint8_t *symbols = shaper->symbols;
    size_t guess_room = MAX_GUESSES;
    for (unsigned number = 1; number <= shaper->column_count; number++) {
        Column *column = &shaper->columns[number];
        Plan plan;
        column->first_uses = spare->first_uses;
        TRY(choose_coding(shaper, planner, column, spare, &plan));
        shaper->heads[number] = head_of(shaper, column, &plan, guess_room);
        guess_room -= guess_count_of(&shaper->heads[number]);
        make_symbols(shaper, column, plan.uses_same, guesses, symbols);
        put_entries(shaper, column);
        symbols += column->count;
    }
    return shaper->raw_bits.overflowed ? NO_ROOM : OK;
}

STEP Status code_columns(Shaper *shaper)
{
    uint32_t total = 0, longest = 0;
    for (unsigned number = 1; number <= shaper->column_count; number++) {
        total += shaper->columns[number].count;
        longest = MAX(longest, shaper->columns[number].count);
    }
    /* Each column's values follow a 0, and those of the spare one come last. */
    uint64_t *values = NEW_ARRAY(uint64_t, total + longest + shaper->column_count + 1);
    uint32_t *places = NEW_ARRAY(uint32_t, 2 * (longest + 1));
    uint64_t *guesses = NEW_ARRAY(uint64_t, MIN(GUESSES_PER_FIELD * longest, 1 << MAX_GUESS_BITS));
    Planner *planner = new_planner(shaper, longest);
    shaper->symbols = NEW_ARRAY(uint8_t, total);
    shaper->entries = NEW_ARRAY(uint8_t, shaper->size + total + PADDING);
    Status status = NO_MEMORY;
    if (values && places && guesses && planner && shaper->symbols && shaper->entries) {
        uint64_t *next = values;
        for (unsigned number = 1; number <= shaper->column_count; number++) {
            *next++ = 0;
            shaper->columns[number].values = next;
            next += shaper->columns[number].count;
        }
        *next++ = 0;
        Column spare = {.fields = places, .first_uses = places + longest + 1, .values = next};
        status = code_each_column(shaper, planner, &spare, guesses);
    }
    free(values);
    free(places);
    free(guesses);
    free(planner);
    return status;
}
