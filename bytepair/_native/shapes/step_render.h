/* Step 3: one column's numbers become text.
 *
 * Each number is set against the right edge of a slot, so that every digit has a fixed place, and
 * the slots are filled a strip of eight bytes at a time, from the right. Leading and trailing
 * zeros are written too: they only move the start and the end of the span. */

static const uint64_t powers_of_ten[MAX_DIGITS] = {1,
                                                   10,
                                                   100,
                                                   1000,
                                                   10000,
                                                   100000,
                                                   1000000,
                                                   10000000,
                                                   100000000,
                                                   1000000000,
                                                   10000000000,
                                                   100000000000,
                                                   1000000000000,
                                                   10000000000000,
                                                   100000000000000,
                                                   1000000000000000,
                                                   10000000000000000,
                                                   100000000000000000,
                                                   1000000000000000000};

/* Of numbers below 2**31, by 10 to the power of 0 to 4. */
KERNEL_INLINE Vector divide(Vector numbers, unsigned digits)
{
#define RECIPROCAL(divisor, shift)                                                 \
    {                                                                              \
        (uint32_t)(((UINT64_C(1) << (31 + shift)) + divisor - 1) / divisor), shift \
    }
    static const struct {
        uint32_t factor, shift;
    } by[] = {RECIPROCAL(1, 0), RECIPROCAL(10, 4), RECIPROCAL(100, 7), RECIPROCAL(1000, 10),
              RECIPROCAL(10000, 14)};
    return multiply_high(numbers + numbers, by[digits].factor) >> by[digits].shift;
}

/* Of numbers below 10,000: a digit in each byte, the first lowest. */
KERNEL_INLINE Vector four_digits(Vector numbers)
{
    enum { HUNDREDTH = (1 << 19) / 100 + 1, TENTH = (1 << 16) / 10 + 1 };
    Vector hundreds = multiply_halves(numbers, HUNDREDTH, true) >> 3;
    Vector pairs = hundreds | (numbers - multiply_halves(hundreds, 100, false)) << 16;
    Vector tens = multiply_halves(pairs, TENTH, true);
    return tens | (pairs - multiply_halves(tens, 10, false)) << 8;
}

/* From the slot's end: the place of the first digit that is not 0, and that after the last. */
typedef struct {
    Vector start, end;
} Significant;

/* Takes a word's digits off the ends of the numbers. `place` counts back from the slot's end. */
KERNEL_INLINE Vector render_word(const Word *word, uint32_t place, bool trims, Vector *rest,
                                 Significant *significant)
{
    Vector quotients = divide(*rest, word->digits);
    Vector digits = four_digits(
        (*rest - multiply_halves(quotients, (uint16_t)powers_of_ten[word->digits], false)) &
        0xFFFF);
    *rest = quotients;
    digits =
        (digits >> word->shifts[0] & word->masks[0]) | (digits >> word->shifts[1] & word->masks[1]);
    Vector is_zero = digits - 1;
    significant->start =
        choose(is_zero, significant->start, place - (floor_log2s(digits & -digits) >> 3));
    if (trims)
        significant->end = choose(is_zero, significant->end,
                                  lesser(significant->end, place - 1 - (floor_log2s(digits) >> 3)));
    return digits | word->fixed;
}

KERNEL_INLINE void render_strip(FieldsDecoder *decoder, const ColumnReader *column, size_t count,
                                uint8_t *slots, size_t slot_size, uint32_t strip, bool trims,
                                bool is_narrow)
{
    const Word words[2] = {column->words[2 * strip], column->words[2 * strip + 1]};
    const Picture *picture = &column->head.picture;
    const Significant none = {splat(0), splat(picture->trim)};
    slots += slot_size - 8 * (strip + 1);
    for (size_t at = 0; at < count; at += VECTOR_LANES) {
        Vector rest = load_vector(decoder->rests + at);
        Significant significant = strip ? (Significant){load_vector(decoder->starts + at),
                                                        load_vector(decoder->ends + at)}
                                        : none;
        Vector right = render_word(&words[0], 8 * strip + 4, trims, &rest, &significant);
        Vector left =
            is_narrow ? right : render_word(&words[1], 8 * strip + 8, trims, &rest, &significant);
        store_pairs(slots + at * slot_size, slot_size, left, right);
        store_vector(decoder->rests + at, rest);
        store_vector(decoder->starts + at, significant.start);
        store_vector(decoder->ends + at, significant.end);
    }
}

KERNEL_INLINE void split_by(FieldsDecoder *decoder, size_t count, uint64_t divisor)
{
    for (size_t at = 0; at < count; at++) {
        decoder->rests[at] = (uint32_t)(decoder->magnitudes[at] % divisor);
        decoder->magnitudes[at] /= divisor;
    }
}

/* Takes a strip's digits off numbers that are too large for vectors. With a constant divisor,
 * the compiler multiplies. */
STEP void split_magnitudes(FieldsDecoder *decoder, size_t count, unsigned digits)
{
#define SPLIT(n)                                    \
    case n:                                         \
        split_by(decoder, count, powers_of_ten[n]); \
        break
    switch (digits) {
        SPLIT(0);
        SPLIT(1);
        SPLIT(2);
        SPLIT(3);
        SPLIT(4);
        SPLIT(5);
        SPLIT(6);
        SPLIT(7);
        SPLIT(8);
    }
}

/* Returns a bound on the magnitudes. */
KERNEL_INLINE uint64_t find_magnitudes(FieldsDecoder *decoder, const uint64_t *restrict values,
                                       size_t count, uint64_t step, bool *has_signs)
{
    uint64_t *restrict magnitudes = decoder->magnitudes, bound = 0, signs = 0;
    for (size_t at = 0; at < count; at++) {
        uint64_t number = values[at] * step, sign = -(number >> 63);
        bound |= magnitudes[at] = (number ^ sign) - sign;
        signs |= sign;
    }
    *has_signs = signs;
    return bound;
}

KERNEL_INLINE void fill_slots(FieldsDecoder *decoder, const ColumnReader *column, size_t count,
                              uint8_t *slots, size_t size, uint64_t bound)
{
    const size_t slot_size = (size + 7) / 8 * 8;
    store_vector(decoder->rests + count, splat(0));
    bool are_small = false;
    for (uint32_t strip = 0; 8 * strip < size; strip++) {
        unsigned digits = column->words[2 * strip].digits + column->words[2 * strip + 1].digits;
        if (bound >> 31) {
            split_magnitudes(decoder, count, digits);
            bound /= powers_of_ten[digits];
        } else if (!are_small) {
            for (size_t at = 0; at < count; at++)
                decoder->rests[at] = (uint32_t)decoder->magnitudes[at];
            are_small = true;
        }
        if (column->head.picture.trim)
            render_strip(decoder, column, count, slots, slot_size, strip, true, false);
        else if (size <= 4)
            render_strip(decoder, column, count, slots, 8, 0, false, true);
        else if (size <= 8)
            render_strip(decoder, column, count, slots, 8, 0, false, false);
        else
            render_strip(decoder, column, count, slots, slot_size, strip, false, false);
    }
}

KERNEL_INLINE void make_spans(FieldsDecoder *decoder, const ColumnReader *column, size_t count,
                              uint32_t first_slot, uint32_t slot_size)
{
    const Picture *picture = &column->head.picture;
    /* If its last run of digits goes, so does the separator before it. */
    const Vector kept_separator = splat(column->digits.last - 1), least_size = splat(picture->size);
    Vector slot_ends = first_slot + (lane_numbers() + 1) * slot_size;
    for (uint32_t at = 0; at < count; at += VECTOR_LANES, slot_ends += VECTOR_LANES * slot_size) {
        Vector start = load_vector(decoder->starts + at), end = load_vector(decoder->ends + at);
        start = choose(start - least_size, least_size, start);
        Vector sizes = start - (end - where_less(kept_separator, end));
        store_pairs(decoder->spans[column->first + at], sizeof(Span), slot_ends - start, sizes);
    }
}

KERNEL_INLINE void add_signs(FieldsDecoder *decoder, const ColumnReader *column,
                             const uint64_t *restrict values, size_t count)
{
    const uint64_t step = column->head.step;
    Span *restrict spans = decoder->spans + column->first;
    uint8_t *text = decoder->text;
    UNROLLED
    for (size_t at = 0; at < count; at++)
        text[load32(spans[at]) - (size_t)1] = '-';
    /* A negative number starts a byte earlier, and is a byte longer. */
    for (size_t at = 0; at < count; at++)
        store64(spans[at], load64(spans[at]) + (UINT32_MAX & -(values[at] * step >> 63)));
}

/* Gives the values the column's first spans. Returns how much of the text it took. */
STEP uint32_t render_values(FieldsDecoder *decoder, const ColumnReader *column,
                            const uint64_t *values, size_t count, uint32_t first_slot)
{
    bool has_signs;
    uint64_t bound = column->head.step == 1
                         ? find_magnitudes(decoder, values, count, 1, &has_signs)
                         : find_magnitudes(decoder, values, count, column->head.step, &has_signs);
    unsigned digits = column->digits.all;
    while (digits < MAX_DIGITS && bound >= powers_of_ten[digits])
        digits++;
    uint32_t size = column->head.picture.size + digits - column->digits.all + has_signs;
    uint32_t slot_size = (size + 7) / 8 * 8;
    fill_slots(decoder, column, count, decoder->text + first_slot, size, bound);
    make_spans(decoder, column, count, first_slot, slot_size);
    if (has_signs)
        add_signs(decoder, column, values, count);
    return (uint32_t)((count + VECTOR_LANES - 1) / VECTOR_LANES * VECTOR_LANES * slot_size);
}

KERNEL_INLINE bool mostly_repeats(const uint64_t *values, size_t count)
{
    size_t repeats = 0;
    for (size_t at = 1; at < count; at++)
        repeats += values[at] == values[at - 1];
    return repeats > count / 2;
}

/* Timestamps are long and often repeat, and then a run of them shares one text. */
STEP uint32_t render_numbers(FieldsDecoder *decoder, const ColumnReader *column,
                             uint32_t first_slot)
{
    const uint64_t *values = decoder->values + column->first;
    const size_t count = column->size;
    if (column->head.picture.size <= 8 || !mostly_repeats(values, count))
        return render_values(decoder, column, values, count, first_slot);
    uint64_t previous = values[0];
    size_t run = 0;
    UNROLLED
    for (size_t at = 0; at < count; at++) {
        run += values[at] != previous;
        decoder->changes[run] = previous = values[at];
        decoder->picks[at] = (uint32_t)run;
    }
    uint32_t taken = render_values(decoder, column, decoder->changes, run + 1, first_slot);
    Span *spans = decoder->spans + column->first;
    /* Backwards, since no run's span lies after its fields. */
    UNROLLED
    for (size_t at = count; at--;)
        store64(spans[at], load64(spans[decoder->picks[at]]));
    return taken;
}
