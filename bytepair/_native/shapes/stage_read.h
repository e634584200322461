/* Stage 4: every field becomes an integer. A number is its value, and any other text is a hash,
 * which a dictionary then numbers. Planning then needs none of a field's bytes. */

enum { PATTERN_BITS = 12 };

KERNEL_INLINE uint64_t hash_of_field(const uint8_t *in, Field field)
{
    return hash_padded(in + field.at, field.size, 0);
}

KERNEL_INLINE uint64_t read_number(const uint8_t *in, Field field, const Column *column,
                                   DigitPattern *patterns)
{
    const uint8_t *text = in + field.at;
    if (UNLIKELY(field.size > 32)) {
        int64_t number;
        return parse_number(&column->form, text, field.size, &number) ? (uint64_t)number : UNFIT;
    }
    uint32_t in_field = low_bits(UINT32_MAX, field.size), digits = digit_bytes(text) & in_field;
    uint64_t name = (uint64_t)digits << 16 | column->number << 8 | field.size;
    DigitPattern *pattern = &patterns[hash_bits(name, PATTERN_BITS)];
    if (UNLIKELY(pattern->name != name ||
                 differing_bytes(text, pattern->text) & in_field & ~digits)) {
        learn_pattern(&column->form, text, field.size, digits, pattern);
        pattern->name = name;
    }
    uint64_t magnitude = number_from_digits(text, pattern->order);
    /* Adding the sign makes a negative zero as unfit as a number that overflows. */
    bool fits = pattern->fits & !(equal_bytes(text, '0') & pattern->nonzero_digits) &
                !((magnitude | (magnitude + pattern->sign)) >> 63);
    return pick(fits, (magnitude ^ pattern->sign) - pattern->sign, UNFIT);
}

/* Reads the fields from `place` on whose indexes are below `end`, and returns the next place. */
STEP uint32_t read_some_fields(const Shaper *shaper, const Column *column, uint32_t place,
                               uint32_t end, DigitPattern *patterns)
{
    const uint8_t *in = shaper->in;
    const Field *fields = shaper->fields.items;
    const uint32_t *indexes = column->fields;
    uint64_t *restrict values = column->values;
    if (column->form.picture.size)
        for (; indexes[place] < end; place++)
            values[place] = read_number(in, fields[indexes[place]], column, patterns);
    else
        for (; indexes[place] < end; place++)
            values[place] = hash_of_field(in, fields[indexes[place]]);
    return place;
}

/* All columns go through the chunk together, so that its bytes come from memory once. */
STEP Status read_columns(Shaper *shaper)
{
    enum { FIELDS_AT_ONCE = 4096 };
    struct {
        uint32_t places[MAX_COLUMNS + 1];
        DigitPattern patterns[1 << PATTERN_BITS];
    } *reader = calloc(1, sizeof *reader);
    REQUIRE(reader, NO_MEMORY);
    for (unsigned number = 1; number <= shaper->column_count; number++)
        choose_form(shaper, &shaper->columns[number]);
    for (uint32_t done = 0; done < shaper->fields.count; done += FIELDS_AT_ONCE)
        for (unsigned number = 1; number <= shaper->column_count; number++)
            reader->places[number] =
                read_some_fields(shaper, &shaper->columns[number], reader->places[number],
                                 done + FIELDS_AT_ONCE, reader->patterns);
    free(reader);
    return OK;
}

/* ---- Dictionaries ---- */

/* A text is known by its hash alone. The decode that checks each chunk would catch a clash. */
typedef struct {
    uint32_t hash[2], entry; /* entry 0 marks a free slot */
} Slot;

typedef struct {
    Slot *slots;
    unsigned bits;
} Dictionary;

KERNEL_INLINE uint64_t hash_in(const Slot *slot)
{
    return (uint64_t)slot->hash[1] << 32 | slot->hash[0];
}

/* The slot that holds this hash, or should. One that is given up on is taken over, so its text will
 * be entered anew, which only costs size. */
KERNEL_INLINE Slot *slot_for(Dictionary dictionary, uint64_t hash)
{
    enum { MAX_PROBES = 16 };
    uint32_t place = hash_bits(hash, dictionary.bits);
    Slot *slot = &dictionary.slots[place];
    for (unsigned probe = 1; UNLIKELY((hash_in(slot) != hash) & (slot->entry != 0)); probe++) {
        if (probe == MAX_PROBES) {
            slot->entry = 0;
            break;
        }
        slot = &dictionary.slots[low_bits(place + probe, dictionary.bits)];
    }
    return slot;
}

STEP Status grow_dictionary(Dictionary *dictionary, unsigned bits)
{
    Dictionary larger = {NEW_ZEROS(Slot, (size_t)1 << bits), bits};
    REQUIRE(larger.slots, NO_MEMORY);
    for (size_t i = 0; dictionary->slots && i < (size_t)1 << dictionary->bits; i++)
        if (dictionary->slots[i].entry)
            *slot_for(larger, hash_in(&dictionary->slots[i])) = dictionary->slots[i];
    free(dictionary->slots);
    *dictionary = larger;
    return OK;
}

/* What stands for a field's text, in a column of numbers too. */
KERNEL_INLINE uint64_t name_of_value(const Shaper *shaper, const Column *column, size_t place)
{
    uint64_t value = column->values[place];
    return UNLIKELY(value == UNFIT) ? hash_of_field(shaper->in, field_of(shaper, column, place))
                                    : value;
}

/* Gives `entries` the column's fields as the entries of a dictionary. The two may be one. */
STEP Status make_dictionary(const Shaper *shaper, const Column *column, Column *entries)
{
    /* A table that is mostly free is seldom probed twice. It may take 3 bytes for each of input. */
    enum { AT_ONCE = 64, FIRST_BITS = 9, SLOTS_PER_ENTRY = 4, CACHED_BITS = 14 };
    unsigned max_bits = MAX(floor_log2(shaper->size) - 2, FIRST_BITS);
    Dictionary dictionary = {0};
    Status status = grow_dictionary(&dictionary, FIRST_BITS);
    uint32_t count = 0, *first_uses = entries->first_uses;
    for (uint32_t place = 0; status == OK && place < column->count;) {
        uint32_t end = MIN(place + AT_ONCE, column->count);
        for (uint32_t ahead = place; dictionary.bits > CACHED_BITS && ahead < end; ahead++)
            prefetch_for_reading(
                (uintptr_t)&dictionary.slots[hash_bits(column->values[ahead], dictionary.bits)]);
        for (; place < end; place++) {
            uint64_t hash = name_of_value(shaper, column, place);
            Slot *slot = slot_for(dictionary, hash);
            if (!slot->entry) {
                *slot = (Slot){{(uint32_t)hash, (uint32_t)(hash >> 32)}, ++count};
                first_uses[count] = place;
            }
            entries->values[place] = slot->entry;
        }
        if (SLOTS_PER_ENTRY * (count + AT_ONCE) >> dictionary.bits && dictionary.bits < max_bits)
            status = grow_dictionary(&dictionary, MIN(dictionary.bits + 2, max_bits));
    }
    free(dictionary.slots);
    entries->entry_count = count;
    entries->form = (NumberForm){0};
    return status;
}
