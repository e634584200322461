/* Stage 5: chooses what a column's values are predicted from, by pricing the ways on a sample.
 * A short sample settles most columns. One that comes out dear is planned again on a long one. */

enum { BATCH = 256, MAX_RUNS = 16, MAX_CANDIDATES = 32, RECENT_BITS = 14 };

typedef struct {
    unsigned from, parent; /* numbers of columns, or 0 */
    bool uses_same;
    uint64_t base;
    /* Of the whole column, in ONE_BIT units. The second is the least without a parent. */
    int64_t cost, cost_without_parent;
} Plan;

typedef struct {
    const Shaper *shaper;
    const Column *column;
    /* The sample is runs of fields from spread places in the column. */
    uint32_t size, run_size, run_count, run_starts[MAX_RUNS];
    uint64_t *values, *previous, *zeros;
    uint8_t *is_new;
    /* Another column's latest values: of the one on trial, and of the one nearest to these. */
    uint64_t *linked, *nearest;
    /* Whether a guess would be right: by the parent on trial, and by the best. */
    uint8_t *hits, *best_hits;
    /* By key: its latest place in the sample plus `epoch`. So an entry from before is too low. */
    uint32_t epoch, recent[1 << RECENT_BITS];
    uint64_t arrays[]; /* that the pointers above lie in */
} Planner;

/* The symbol for a difference whose sign is its lowest bit. This inverts format.md's table of b
 * and m: four buckets for each power of two below 2**16, and one for each above. */
KERNEL_INLINE uint8_t symbol_of(uint64_t folded)
{
    uint64_t magnitude = folded >> 1;
    unsigned top = floor_log2_64(magnitude | EXACT_BUCKETS);
    unsigned fine = 4 * top + 8 + (unsigned)(magnitude >> (top - 2));
    uint64_t bucket = pick(magnitude < EXACT_BUCKETS, magnitude, pick(top < 16, fine, top + 60));
    return (uint8_t)(FIRST_DELTA + 2 * bucket + (folded & 1));
}

/* For up to BATCH values: each one's difference with its sign moved to the lowest bit, and the
 * symbol for that. */
KERNEL_INLINE void code_deltas(const uint64_t *restrict values, const uint64_t *restrict origins,
                               uint64_t base, size_t count, uint64_t *restrict folded,
                               uint8_t *restrict symbols)
{
    enum { VECTOR_BITS = 24 }; /* the most that floor_log2s takes */
    uint32_t narrow[BATCH + VECTOR_LANES];
    uint64_t all = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t delta = values[i] - origins[i] - base;
        all |= folded[i] = delta << 1 ^ -(delta >> 63);
        narrow[i] = (uint32_t)folded[i];
    }
    if (all >> VECTOR_BITS) {
        for (size_t i = 0; i < count; i++)
            symbols[i] = symbol_of(folded[i]);
        return;
    }
    store_vector(narrow + count, splat(0));
    for (size_t i = 0; all >= 2 * EXACT_BUCKETS && i < count; i += VECTOR_LANES) {
        Vector signed_one = load_vector(narrow + i), magnitude = signed_one >> 1;
        Vector top = floor_log2s(magnitude | EXACT_BUCKETS);
        Vector fine = 4 * top + 8 + (magnitude >> (top - 2));
        Vector bucket =
            choose(magnitude - EXACT_BUCKETS, magnitude, choose(top - 16, fine, top + 60));
        store_vector(narrow + i, 2 * bucket + (signed_one & 1));
    }
    for (size_t i = 0; i < count; i++)
        symbols[i] = (uint8_t)(FIRST_DELTA + narrow[i]);
}

/* The other column's latest value at each of these fields, by the quickest of several searches that
 * all agree. They are in `room`, unless the two
 * columns take turns there. `cursor` is a place in the other column that is not too late. */
KERNEL_INLINE const uint64_t *linked_values(const Column *other, const uint32_t *restrict fields,
                                            size_t count, uint32_t *cursor, uint64_t *restrict room)
{
    const uint32_t *restrict theirs = other->fields;
    size_t at = *cursor;
    enum { FIRST_STEP = 1024 };
    for (size_t step = FIRST_STEP; step; step /= 4)
        while (at + step <= other->count && theirs[at + step - 1] < fields[0])
            at += step;
    if (at && at + count <= other->count + 1) {
        uint32_t out_of_turn = 0;
        for (size_t i = 0; i < count; i++)
            out_of_turn |= (theirs[at + i - 1] > fields[i]) | (theirs[at + i] < fields[i]);
        if (!out_of_turn) {
            *cursor = (uint32_t)(at + count - 1);
            return other->values + at - 1;
        }
    }
    /* Indexes are below 2**31, so the sign of a difference compares them. */
    for (size_t i = 0; i < count; i++) {
        /* Each search waits for the one before, so several share a vector where they can. */
        enum { SHARING = 4, LEAP = 4 * VECTOR_LANES };
        while (i + SHARING < count && at + VECTOR_LANES <= other->count &&
               theirs[at + VECTOR_LANES - 1] > fields[i + SHARING - 1]) {
            const Vector next = load_vector(theirs + at);
            size_t passed = 0;
            UNROLLED
            for (size_t k = 0; k < SHARING; k++)
                room[i + k] =
                    (other->values - 1)[at + (passed = count_flagged(next - fields[i + k]))];
            at += passed;
            i += SHARING;
        }
        while (at + LEAP <= other->count && theirs[at + LEAP - 1] < fields[i])
            at += LEAP;
        for (size_t passed = VECTOR_LANES; passed == VECTOR_LANES; at += passed) {
            if (UNLIKELY(at + VECTOR_LANES > other->count)) {
                while (theirs[at] < fields[i])
                    at++;
                break;
            }
            passed = count_flagged(load_vector(theirs + at) - fields[i]);
        }
        room[i] = (other->values - 1)[at];
    }
    *cursor = (uint32_t)at;
    return room;
}

STEP void take_column_sample(Planner *planner, const Column *column, uint32_t wanted)
{
    enum { MIN_RUNS = 4, LONG_RUN = 1024 };
    planner->column = column;
    planner->run_count =
        column->count <= wanted ? 1 : MIN(MAX(wanted / LONG_RUN, MIN_RUNS), MAX_RUNS);
    planner->run_size = MIN(column->count, wanted) / planner->run_count;
    planner->size = planner->run_count * planner->run_size;
    for (uint32_t run = 0, size = planner->run_size; run < planner->run_count; run++) {
        uint32_t start = run * size + (uint32_t)spread_place(column->count - planner->size, run,
                                                             planner->run_count);
        const uint64_t *values = column->values + (planner->run_starts[run] = start);
        memcpy(planner->values + run * size, values, size * sizeof *values);
        memcpy(planner->previous + run * size, values - 1, size * sizeof *values);
        uint8_t *is_new = memset(planner->is_new + run * size, false, size);
        for (uint32_t i = 0; column->entry_count && i < size; i++)
            is_new[i] = column->first_uses[values[i]] == start + i;
    }
}

STEP void sample_other_column(const Planner *planner, const Column *other, uint64_t *out)
{
    uint32_t cursor = 0;
    for (uint32_t run = 0; run < planner->run_count; run++) {
        const uint32_t *fields = planner->column->fields + planner->run_starts[run];
        for (size_t done = 0, count; done < planner->run_size; done += count, out += count) {
            count = MIN(planner->run_size - done, BATCH);
            const uint64_t *values = linked_values(other, fields + done, count, &cursor, out);
            if (values != out)
                memcpy(out, values, count * sizeof *out);
        }
    }
}

/* Notes which values a table of guesses by these keys would hold, and returns how many. */
STEP uint32_t try_guesses(Planner *planner, const uint64_t *keys, uint8_t *restrict hits)
{
    const uint64_t *values = planner->values, *previous = planner->previous;
    const uint32_t size = planner->size, epoch = planner->epoch;
    uint32_t *recent = planner->recent, count = 0;
    for (uint32_t i = 0; i < size; i++) {
        uint32_t *slot = &recent[low_bits(keys[i], RECENT_BITS)], place = *slot - epoch;
        *slot = epoch + i;
        const uint64_t *guess = (const uint64_t *)(uintptr_t)pick(
            place < size, (uintptr_t)values + place * sizeof *values, (uintptr_t)(previous + i));
        count += hits[i] = *guess == values[i];
    }
    planner->epoch += size;
    return count;
}

/* About how many bits the differences from these numbers take. */
STEP uint64_t distance_from(const Planner *planner, const uint64_t *numbers)
{
    enum { MAX_COMPARED = 512 };
    uint64_t bits = 0;
    for (uint32_t i = 0; i < planner->size; i += planner->size / MAX_COMPARED + 1) {
        uint64_t delta = planner->values[i] - numbers[i], sign = -(delta >> 63);
        bits += floor_log2_64(((delta ^ sign) - sign) << 1 | 1);
    }
    return bits;
}

STEP uint64_t median_delta(const Planner *planner, const uint64_t *origins)
{
    enum { COMPARED = 31 };
    int64_t deltas[COMPARED];
    for (uint32_t step = 0; step < COMPARED; step++) {
        uint32_t i = (2 * step + 1) * planner->size / (2 * COMPARED);
        deltas[step] = (int64_t)(planner->values[i] - origins[i]);
    }
    int64_t median = INT64_MIN;
    for (uint32_t i = 0; i < COMPARED; i++) {
        uint64_t below = 0;
        for (uint32_t j = 0; j < COMPARED; j++)
            below += deltas[j] < deltas[i];
        median = below <= COMPARED / 2 ? MAX(median, deltas[i]) : median;
    }
    return (uint64_t)median;
}

/* A sampled value's symbol is counted under one of four outcomes: which guesses would be right. */
enum { LIKE_PREVIOUS = 1, LIKE_GUESS = 2, OUTCOMES = 4 };
typedef uint32_t Histogram[SYMBOLS][OUTCOMES];

KERNEL_INLINE void count_outcomes(const Planner *planner, const uint64_t *origins, uint64_t base,
                                  const uint8_t *hits, Histogram histogram)
{
    memset(histogram, 0, sizeof(Histogram));
    for (size_t first = 0; first < planner->size; first += BATCH) {
        size_t count = MIN(planner->size - first, BATCH);
        const uint64_t *values = planner->values + first, *previous = planner->previous + first;
        const uint8_t *is_new = planner->is_new + first;
        uint64_t folded[BATCH];
        uint8_t symbols[BATCH], outcomes[BATCH];
        code_deltas(values, origins + first, base, count, folded, symbols);
        for (size_t i = 0; i < count; i++) {
            outcomes[i] = (uint8_t)((values[i] == previous[i]) + LIKE_GUESS * hits[first + i]);
            symbols[i] = is_new[i] ? NEW : symbols[i];
        }
        for (size_t i = 0; i < count; i++)
            histogram[symbols[i]][outcomes[i]]++;
    }
}

/* Of the whole column, if each value whose outcome has one of these bits is coded as SAME. */
KERNEL_INLINE int64_t price_outcomes(const Planner *planner, Histogram histogram,
                                     const uint8_t *used, unsigned used_count, unsigned as_same)
{
    enum { SYMBOL_COST = 6 * ONE_BIT }; /* of its place in the code */
    int64_t cost = (int64_t)planner->size * log2_cost(planner->size), table_cost = 0;
    uint32_t sames = planner->size;
    for (const uint8_t *symbol = used; symbol < used + used_count; symbol++) {
        uint32_t count = 0;
        for (unsigned outcome = 0; outcome < OUTCOMES; outcome++)
            count += outcome & as_same ? 0 : histogram[*symbol][outcome];
        sames -= count;
        cost += (int64_t)count * (raw_bits_of(*symbol) * ONE_BIT - log2_cost(MAX(count, 1)));
        table_cost += count ? SYMBOL_COST : 0;
    }
    cost -= (int64_t)sames * log2_cost(MAX(sames, 1));
    return cost * planner->column->count / planner->size + table_cost + (sames ? SYMBOL_COST : 0);
}

/* Prices one origin and base in three ways: alone, with SAME, and with its parent's guesses. */
STEP void try_way(const Planner *planner, Plan way, const uint64_t *origins, const uint8_t *hits,
                  Plan *best)
{
    /* Guesses and links take the decoder time, so they must gain a little. */
    enum { PARENT_TIME = ONE_BIT / 10, PARENT_PERCENT = 103, LINK_PERCENT = 102 };
    enum { BASE_COST = 16 * ONE_BIT };
    Histogram histogram;
    count_outcomes(planner, origins, way.base, hits, histogram);
    uint8_t used[SYMBOLS];
    unsigned count = 0;
    for (unsigned symbol = 0; symbol < SYMBOLS; symbol++) {
        const uint32_t *outcomes = histogram[symbol];
        used[count] = (uint8_t)symbol;
        count += (outcomes[0] | outcomes[1] | outcomes[2] | outcomes[3]) != 0;
    }
    int64_t alone = price_outcomes(planner, histogram, used, count, 0);
    int64_t with_same = price_outcomes(planner, histogram, used, count, LIKE_PREVIOUS);
    int64_t with_parent =
        price_outcomes(planner, histogram, used, count, LIKE_GUESS) * PARENT_PERCENT / 100 +
        (int64_t)planner->column->count * PARENT_TIME;
    int64_t without_parent = MIN(alone, with_same);
    way.uses_same = MIN(with_same, with_parent) < alone;
    way.parent = with_parent < without_parent ? way.parent : 0;
    way.cost = MIN(without_parent, with_parent) + (way.base ? BASE_COST : 0);
    if (way.from && way.from != planner->column->number)
        way.cost = way.cost * LINK_PERCENT / 100;
    way.cost_without_parent = MIN(best->cost_without_parent, without_parent);
    *best = way.cost < best->cost ? way : *best;
    best->cost_without_parent = way.cost_without_parent;
}

KERNEL_INLINE void try_origin(const Planner *planner, Plan way, const uint64_t *origins,
                              const uint8_t *hits, Plan *best)
{
    try_way(planner, way, origins, hits, best);
    if (!planner->column->entry_count && (way.base = median_delta(planner, origins)))
        try_way(planner, way, origins, hits, best);
}

typedef struct {
    unsigned count;
    uint8_t numbers[MAX_CANDIDATES];
} Candidates;

/* The earlier columns that come just before three of this one's fields, the nearest first. */
STEP Candidates list_candidates(const Shaper *shaper, const Column *column)
{
    Candidates candidates = {0};
    bool is_listed[MAX_COLUMNS + 1] = {true};
    for (uint32_t back = 1; back <= 2 * MAX_CANDIDATES; back++)
        for (uint64_t quarter = 1; quarter < 4 && candidates.count < MAX_CANDIDATES; quarter++) {
            uint32_t index = column->fields[column->count * quarter / 4];
            unsigned key = index >= back ? shaper->fields.items[index - back].key & KEY_MASK : 0;
            uint8_t number = shaper->column_of_key[key];
            if (number < column->number && !is_listed[number])
                candidates.numbers[candidates.count++] = number;
            is_listed[number] = true;
        }
    return candidates;
}

#define SWAP(type, a, b) \
    do {                 \
        type kept = (a); \
        (a) = (b);       \
        (b) = kept;      \
    } while (0)

/* The parent whose guesses hit most often, and the column with the nearest numbers, or 0. */
KERNEL_INLINE Plan find_relatives(Planner *planner, const Candidates *candidates)
{
    const Column *column = planner->column;
    Plan relatives = {.parent = column->number};
    uint32_t most_hits = try_guesses(planner, planner->previous, planner->best_hits);
    uint64_t least_distance = UINT64_MAX;
    for (unsigned i = 0; i < candidates->count; i++) {
        const Column *other = &planner->shaper->columns[candidates->numbers[i]];
        sample_other_column(planner, other, planner->linked);
        uint32_t hits = try_guesses(planner, planner->linked, planner->hits);
        if (hits > most_hits) {
            most_hits = hits;
            relatives.parent = other->number;
            SWAP(uint8_t *, planner->hits, planner->best_hits);
        }
        bool are_numbers = !column->entry_count && !other->entry_count;
        uint64_t distance = are_numbers ? distance_from(planner, planner->linked) : UINT64_MAX;
        if (distance < least_distance) {
            least_distance = distance;
            relatives.from = other->number;
            SWAP(uint64_t *, planner->linked, planner->nearest);
        }
    }
    return relatives;
}

STEP Plan plan_on_sample(Planner *planner, const Column *column, uint32_t sample_size,
                         const Candidates *candidates)
{
    take_column_sample(planner, column, sample_size);
    Plan relatives = find_relatives(planner, candidates);
    Plan best = {.cost = INT64_MAX, .cost_without_parent = INT64_MAX};
    const uint8_t *hits = planner->best_hits;
    try_origin(planner, (Plan){.parent = relatives.parent}, planner->zeros, hits, &best);
    try_origin(planner, (Plan){.from = column->number, .parent = relatives.parent},
               planner->previous, hits, &best);
    if (!relatives.from)
        return best;
    /* A column has only one link. */
    if (relatives.parent != column->number && relatives.parent != relatives.from) {
        relatives.parent = relatives.from;
        try_guesses(planner, planner->nearest, planner->best_hits);
    }
    try_origin(planner, relatives, planner->nearest, hits, &best);
    return best;
}

STEP Plan plan_column(Planner *planner, const Column *column)
{
    const Shaper *shaper = planner->shaper;
    const FieldsEffort *effort = shaper->effort;
    Candidates all = list_candidates(shaper, column), some = all;
    some.count = MIN(all.count, effort->short_sample.candidates);
    Plan plan = plan_on_sample(planner, column, effort->short_sample.size, &some);
    bool is_dear = plan.cost / ONE_BIT * effort->bytes_per_dear_bit > shaper->size;
    if (!is_dear || column->count <= effort->short_sample.size)
        return plan;
    some.count = 0;
    for (unsigned i = 0, others = 0; i < all.count; i++) {
        unsigned number = all.numbers[i];
        bool is_chosen = number == plan.from || number == plan.parent;
        if (is_chosen ||
            (shaper->columns[number].is_varied && others++ < effort->long_sample.candidates))
            some.numbers[some.count++] = (uint8_t)number;
    }
    return plan_on_sample(planner, column, effort->long_sample.size, &some);
}

/* Release it with free(). */
STEP Planner *new_planner(const Shaper *shaper, uint32_t longest_column)
{
    enum { WORD_ARRAYS = 5, BYTE_ARRAYS = 3 };
    size_t size = MIN(longest_column, shaper->effort->long_sample.size);
    Planner *planner =
        malloc(sizeof(Planner) + size * (WORD_ARRAYS * sizeof(uint64_t) + BYTE_ARRAYS));
    if (!planner)
        return NULL;
    memset(planner, 0, sizeof *planner);
    planner->shaper = shaper;
    planner->epoch = 1;
    planner->values = planner->arrays;
    planner->previous = planner->values + size;
    planner->linked = planner->previous + size;
    planner->nearest = planner->linked + size;
    planner->zeros = memset(planner->nearest + size, 0, size * sizeof(uint64_t));
    planner->is_new = (uint8_t *)(planner->zeros + size);
    planner->hits = planner->is_new + size;
    planner->best_hits = planner->hits + size;
    return planner;
}
