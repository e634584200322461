/* The syntax of numbers: how a column's are written, and what each stands for. */
#include "fields.h"

enum { MAX_AFFIX = 40 };

ALWAYS_INLINE bool has_affix(const uint8_t *text, Affix affix)
{
    return !affix.size || memcmp(text, affix.bytes, affix.size) == 0;
}

bool parse_number(const NumberForm *form, const uint8_t *text, size_t size, int64_t *number)
{
    const Picture *picture = &form->picture;
    if (size <= form->prefix.size + form->suffix.size || !picture->size)
        return false;
    const uint8_t *end = text + size - form->suffix.size;
    if (!has_affix(text, form->prefix) || !has_affix(end, form->suffix))
        return false;
    text += form->prefix.size;
    bool is_negative = *text == '-';
    const uint8_t *digits = text += is_negative;
    uint64_t magnitude = 0;
    for (; text < end && is_digit(*text); text++)
        magnitude = 10 * magnitude + (uint64_t)(*text - '0');
    /* The first run may be longer than the picture's, but not for padding. */
    size_t extra = (size_t)(text - digits) - form->digits.first;
    if (extra > MAX_DIGITS - form->digits.all || (extra && *digits == '0'))
        return false;
    size_t at = form->digits.first, missing = picture->size - at - (size_t)(end - text);
    if (missing > picture->size - at)
        return false;
    for (; text < end; text++, at++) {
        if (picture->text[at] == '0' ? !is_digit(*text) : *text != picture->text[at])
            return false;
        magnitude = picture->text[at] == '0' ? 10 * magnitude + (uint64_t)(*text - '0') : magnitude;
    }
    /* The decoder drops all the zeros that it may, and the separator with the last of a run. */
    if (missing == form->digits.last)
        return false;
    size_t zeros = missing - (missing == form->digits.last + 1);
    if (missing > form->digits.last + 1 || zeros > picture->trim ||
        (zeros < picture->trim && end[-1] == '0'))
        return false;
    while (zeros--)
        magnitude *= 10;
    *number = (int64_t)(is_negative ? -magnitude : magnitude);
    return magnitude >> 63 == 0 && (magnitude || !is_negative);
}

void learn_pattern(const NumberForm *form, const uint8_t *text, uint32_t size,
                   uint32_t digit_places, DigitPattern *pattern)
{
    enum { ORDERED_DIGITS = 24, NO_DIGIT = 128 };
    *pattern = (DigitPattern){0};
    memset(pattern->order, NO_DIGIT, sizeof pattern->order);
    uint8_t *ones = pattern->text;
    for (uint32_t at = 0; at < size; at++)
        ones[at] = digit_places >> at & 1 ? '1' : text[at];
    int64_t number;
    if (!(pattern->fits = parse_number(form, ones, size, &number)))
        return;
    pattern->sign = -(uint64_t)(number < 0);
    /* Any zeros at the end of the number were trimmed from the text. */
    uint32_t place = ORDERED_DIGITS;
    for (; number % 10 == 0; number /= 10)
        place--;
    for (uint32_t at = size; at--;)
        if (digit_places >> at & 1)
            pattern->order[--place] = (uint8_t)at;
    /* Only a zero at either end could be written back otherwise. */
    const uint32_t ends[] = {lowest_set_bit(digit_places), floor_log2(digit_places)};
    for (size_t i = 0; i < 2; i++) {
        ones[ends[i]] = '0';
        pattern->nonzero_digits |= (uint32_t)!parse_number(form, ones, size, &number) << ends[i];
        ones[ends[i]] = '1';
    }
}

typedef enum { KEEPS_ZEROS, KEEPS_ONE_DECIMAL, KEEPS_NO_DECIMAL, TRIMMINGS } Trimming;

/* The form that one text would have, if its first digits are padded or not. */
static bool form_of(const uint8_t *text, size_t size, bool is_padded, Trimming trimming,
                    NumberForm *form)
{
    const uint8_t *at = text, *end = text + size;
    if (size > 2 * MAX_AFFIX)
        return false;
    while (at < end && !is_digit(*at))
        at++;
    while (at < end && !is_digit(end[-1]))
        end--;
    bool has_sign = at > text && at[-1] == '-';
    *form = (NumberForm){.prefix = {text, (uint32_t)(at - text) - has_sign},
                         .suffix = {end, (uint32_t)(text + size - end)}};
    while (!is_padded && end - at > 1 && is_digit(at[1]))
        at++;
    Picture *picture = &form->picture;
    if (end - at >= MAX_NUMBER_SIZE)
        return false;
    for (; at < end; at++)
        picture->text[picture->size++] = is_digit(*at) ? '0' : *at;
    if (!count_digits(picture, &form->digits))
        return false;
    if (trimming == KEEPS_ZEROS)
        return true;
    uint8_t separator = form->digits.last < picture->size
                            ? picture->text[picture->size - form->digits.last - 1]
                            : 0;
    picture->trim = (uint8_t)(form->digits.last - (trimming == KEEPS_ONE_DECIMAL));
    return picture->trim && (separator == '.' || separator == ',');
}

/* About how many digits it saves to lift a field. Trimmed zeros are coded as any other digits, so a
 * picture that is long enough for a few fields can cost all the others more than those few gain. */
static unsigned worth_of(const NumberForm *form, int64_t number)
{
    enum { FULL_WORTH = 8 };
    unsigned zeros = 0;
    for (; number && number % 10 == 0 && zeros < form->picture.trim; number /= 10)
        zeros++;
    return FULL_WORTH - MIN(zeros, FULL_WORTH - 1);
}

enum { MAX_FORM_SAMPLE = 64 };

typedef struct {
    const uint8_t *in;
    uint32_t count;
    Field fields[MAX_FORM_SAMPLE]; /* none of them empty */
} FormSample;

/* What the form gains on the sample, or 0 unless most of that fits. */
static unsigned score_form(const FormSample *sample, const NumberForm *form)
{
    uint32_t worth = 0, misses = 0;
    for (uint32_t i = 0; i < sample->count && 2 * misses < sample->count; i++) {
        int64_t number;
        if (parse_number(form, sample->in + sample->fields[i].at, sample->fields[i].size, &number))
            worth += worth_of(form, number);
        else
            misses++;
    }
    /* Of those that gain as much, the shortest picture is the likeliest to fit the rest. */
    return 2 * misses < sample->count
               ? 2 * MAX_NUMBER_SIZE * worth + MAX_NUMBER_SIZE - form->picture.size
               : 0;
}

static uint64_t hash_form(const NumberForm *form)
{
    uint64_t hash = form->picture.trim;
    for (unsigned at = 0; at < form->picture.size; at++)
        hash = mix((uint32_t)hash, form->picture.text[at]);
    hash = hash_padded(form->prefix.bytes, form->prefix.size, hash);
    return hash_padded(form->suffix.bytes, form->suffix.size, (uint32_t)hash);
}

/* A column may be mostly empty, so each sampled place moves on to a field that is not. */
static void sample_fields(const Shaper *shaper, const Column *column, FormSample *sample)
{
    uint32_t wanted = MIN(column->count, shaper->effort->form_sample), place = 0;
    *sample = (FormSample){.in = shaper->in};
    for (uint64_t i = 0; i < wanted; i++) {
        place = MAX(place, (uint32_t)(column->count * (2 * i + 1) / (2 * wanted)));
        while (place < column->count && !field_of(shaper, column, place).size)
            place++;
        if (place < column->count)
            sample->fields[sample->count++] = field_of(shaper, column, place++);
    }
}

void choose_form(const Shaper *shaper, Column *column)
{
    /* One field in so many of the sample suggests forms. */
    enum { MODEL_STRIDE = 4, WAYS = 2 * TRIMMINGS };
    FormSample sample;
    sample_fields(shaper, column, &sample);
    uint64_t tried[MAX_FORM_SAMPLE / MODEL_STRIDE * WAYS];
    uint32_t tried_count = 0, best = 0;
    for (uint32_t model = 0; model < sample.count; model += MODEL_STRIDE) {
        Field field = sample.fields[model];
        for (unsigned way = 0; way < WAYS; way++) {
            NumberForm form;
            if (!form_of(shaper->in + field.at, field.size, way % 2, way / 2, &form))
                continue;
            uint64_t hash = hash_form(&form);
            uint32_t known = 0;
            while (known < tried_count && tried[known] != hash)
                known++;
            if (known < tried_count)
                continue;
            tried[tried_count++] = hash;
            uint32_t score = score_form(&sample, &form);
            column->form = score > best ? form : column->form;
            best = MAX(best, score);
        }
    }
}
