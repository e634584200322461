/* Stage 5, for a column that was read as numbers: it stays so, unless a dictionary is cheaper. */

/* Dividing exactly, with no division: a multiple times the odd part's inverse is small. */
typedef struct {
    uint64_t inverse, largest_quotient;
    unsigned shift;
} Divisor;

KERNEL_INLINE Divisor divisor_of(uint64_t step)
{
    enum { NEWTON_ROUNDS = 5 }; /* each doubles the bits that are right, from three */
    unsigned shift = lowest_set_bit_64(step);
    uint64_t odd = step >> shift, inverse = odd;
    for (unsigned round = 0; round < NEWTON_ROUNDS; round++)
        inverse *= 2 - odd * inverse;
    return (Divisor){inverse, INT64_MAX / step, shift};
}

KERNEL_INLINE uint64_t magnitude_of(uint64_t value)
{
    return value >> 63 ? -value : value;
}

/* UNFIT if there is a remainder. */
KERNEL_INLINE uint64_t quotient_of(uint64_t value, Divisor divisor)
{
    uint64_t product = magnitude_of(value) * divisor.inverse, sign = -(value >> 63);
    uint64_t quotient = product >> divisor.shift | product << (-divisor.shift & 63);
    return pick(quotient <= divisor.largest_quotient, (quotient ^ sign) - sign, UNFIT);
}

KERNEL_INLINE uint64_t common_divisor(uint64_t a, uint64_t b)
{
    while (b) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* What a step saves on the numbers at every so many places, in ONE_BIT units. It saves nothing on
 * one that is 0 or a repeat, and one that it does not divide must stay in the rows, as text. */
KERNEL_INLINE int64_t saving_of_step(const Column *column, uint64_t step, size_t stride)
{
    enum { ODD_ONE_COST = 36 * ONE_BIT };
    Divisor divisor = divisor_of(step);
    int64_t divided = 0, odd_ones = 0;
    for (size_t place = 0; place < column->count; place += stride) {
        uint64_t value = column->values[place];
        bool is_odd = quotient_of(value, divisor) == UNFIT;
        odd_ones += is_odd & (value != UNFIT);
        divided += !is_odd & (value != 0) & (value != (column->values - 1)[place]);
    }
    unsigned shift = floor_log2_64(step) / 32 * 32;
    int64_t step_cost = log2_cost((uint32_t)(step >> shift)) + (int)shift * ONE_BIT;
    return divided * step_cost - odd_ones * ODD_ONE_COST;
}

/* The divisor that saves most, of those that a few numbers have in common. */
STEP uint64_t choose_step(const Column *column)
{
    enum { GROUPS = 8, GROUP_SIZE = 6, SAMPLE = 512 };
    uint64_t best = 1;
    int64_t most = 0;
    for (uint64_t group = 0; group < GROUPS; group++) {
        uint64_t step = 0;
        for (uint64_t i = group; i < GROUPS * GROUP_SIZE && step != 1; i += GROUPS) {
            uint64_t value = column->values[column->count * i / (GROUPS * GROUP_SIZE)];
            step = value == UNFIT ? step : common_divisor(magnitude_of(value), step);
        }
        int64_t saving =
            step > 1 && step != best ? saving_of_step(column, step, column->count / SAMPLE | 1) : 0;
        best = saving > most ? step : best;
        most = MAX(most, saving);
    }
    return best > 1 && saving_of_step(column, best, 1) > 0 ? best : 1;
}

typedef struct {
    uint32_t unfit, flips; /* a flip is a number after a text that is none, or the reverse */
} Misfits;

STEP Misfits divide_by_step(Column *column)
{
    uint64_t *values = column->values;
    const size_t count = column->count;
    if ((column->step = choose_step(column)) > 1) {
        Divisor divisor = divisor_of(column->step);
        for (size_t place = 0; place < count; place++)
            values[place] = quotient_of(values[place], divisor);
    }
    uint64_t unfit = 0, flips = 0;
    for (size_t place = 0; place < count; place++)
        unfit += values[place] == UNFIT;
    for (size_t place = 1; unfit && place < count; place++)
        flips += (values[place] == UNFIT) != (values[place - 1] == UNFIT);
    return (Misfits){(uint32_t)unfit, (uint32_t)flips};
}

/* What a number takes as an entry of a dictionary. A text that is none costs as much in a row. */
KERNEL_INLINE int64_t entry_cost(const Shaper *shaper, const Column *column, size_t place)
{
    enum { ENTRY_COST = 5 * ONE_BIT, DIGIT_COST = 33 * ONE_BIT / 10 };
    const NumberForm *form = &column->form;
    int64_t others = form->picture.size - form->digits.all + form->prefix.size + form->suffix.size;
    int64_t digits = MAX(field_of(shaper, column, place).size - others, 1);
    return column->values[place] == UNFIT ? 0 : ENTRY_COST + DIGIT_COST * digits;
}

typedef struct {
    uint32_t entries;
    int64_t cost; /* of the whole column, with no parent */
} Estimate;

/* What a dictionary would come to, going by a spread sample. Values that it has once and twice say
 * how many it has missed, by Chao's formula. */
STEP Estimate estimate_dictionary(const Shaper *shaper, const Column *column)
{
    enum { MAX_SIZE = 512, BITS = 10 };
    uint32_t size = MIN(column->count, MAX_SIZE), hashes[1 << BITS] = {0}, distinct = 0;
    uint16_t counts[1 << BITS] = {0}, used[MAX_SIZE];
    int64_t entries_cost = 0, cost = (int64_t)size * log2_cost(size);
    for (uint64_t i = 0; i < size; i++) {
        size_t place = (size_t)(column->count * i / size);
        uint32_t hash = hash_bits(name_of_value(shaper, column, place), 32),
                 slot = hash >> (32 - BITS);
        while (counts[slot] && hashes[slot] != hash)
            slot = low_bits(slot + 1, BITS);
        hashes[slot] = hash;
        if (!counts[slot]++) {
            used[distinct++] = (uint16_t)slot;
            entries_cost += entry_cost(shaper, column, place);
        }
    }
    uint64_t once = 0, twice = 0;
    for (uint32_t i = 0; i < distinct; i++) {
        uint32_t count = counts[used[i]];
        cost -= (int64_t)count * log2_cost(count);
        once += count == 1;
        twice += count == 2;
    }
    uint64_t unseen = MIN(once * once / (2 * twice + 1), once * (column->count - size) / size);
    uint32_t entries = distinct + (uint32_t)unseen;
    cost += (int64_t)once * (log2_cost(entries) - log2_cost(distinct));
    return (Estimate){entries, cost * column->count / size + entries_cost * entries / distinct};
}

KERNEL_INLINE int64_t cost_of_entries(const Shaper *shaper, const Column *column,
                                      const Column *entries)
{
    enum { PRICED_ENTRIES = 256 };
    uint32_t stride = entries->entry_count / PRICED_ENTRIES + 1;
    int64_t cost = 0;
    for (uint32_t entry = 1; entry <= entries->entry_count; entry += stride)
        cost += entry_cost(shaper, column, entries->first_uses[entry]);
    return cost * stride;
}

/* Copies the fields that are numbers. The two may be one. */
STEP void keep_numbers(const Column *column, Column *numbers)
{
    uint32_t kept = 0;
    for (uint32_t place = 0, count = column->count; place < count; place++) {
        numbers->fields[kept] = column->fields[place];
        kept += (numbers->values[kept] = column->values[place]) != UNFIT;
    }
    numbers->fields[numbers->count = kept] = UINT32_MAX;
}

/* The other fields lose their keys, and so stay in the rows. */
STEP void leave_misfits_in_rows(Shaper *shaper, Column *column)
{
    for (uint32_t place = 0; place < column->count; place++)
        if (column->values[place] == UNFIT)
            shaper->fields.items[column->fields[place]].key &= STARTS_ROW;
    keep_numbers(column, column);
}

/* A column with more values than this is varied. */
enum { FEW_VALUES = 16 };

/* Makes the column one of numbers or of entries, and plans it. `spare` can hold any column. */
STEP Status choose_coding(Shaper *shaper, Planner *planner, Column *column, const Column *spare,
                          Plan *plan)
{
    enum { MIN_NUMBERS = 4, FLIP_BITS = 3 };
    Misfits misfits =
        column->form.picture.size ? divide_by_step(column) : (Misfits){.unfit = column->count};
    if (column->count - misfits.unfit < MIN_NUMBERS) {
        TRY(make_dictionary(shaper, column, column));
        column->is_varied = column->entry_count > FEW_VALUES;
        *plan = plan_column(planner, column);
        return OK;
    }
    Column other = *column;
    if (misfits.unfit) {
        other.fields = spare->fields;
        other.values = spare->values;
        keep_numbers(column, &other);
    }
    *plan = plan_column(planner, &other);
    /* The places of the texts that stay in the rows cost bits there. */
    int64_t flips_cost =
        (int64_t)misfits.flips *
        (log2_cost(column->count) - log2_cost(MAX(misfits.flips, 1)) + FLIP_BITS * ONE_BIT);
    Estimate estimate = estimate_dictionary(shaper, column);
    column->is_varied = estimate.entries > FEW_VALUES;
    int64_t bound =
        (plan->cost_without_parent + flips_cost) / 100 * shaper->effort->dictionary_percent;
    /* The sample is too short to show that many long numbers come twice. */
    bool are_long =
        plan->cost > (int64_t)column->count * shaper->effort->long_number_bits * ONE_BIT;
    if (estimate.cost < bound || are_long) {
        other = *column;
        other.values = spare->values;
        TRY(make_dictionary(shaper, column, &other));
        int64_t entries_cost = cost_of_entries(shaper, column, &other);
        int64_t allowed = plan->cost + flips_cost - entries_cost;
        Plan as_entries = allowed > 0 ? plan_column(planner, &other) : (Plan){0};
        if (as_entries.cost < allowed) {
            other.values = memcpy(column->values, other.values, column->count * sizeof(uint64_t));
            *column = other;
            *plan = as_entries;
            return OK;
        }
    }
    if (misfits.unfit)
        leave_misfits_in_rows(shaper, column);
    return OK;
}
