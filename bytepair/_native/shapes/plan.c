/* Chooses how each stream is coded, by pricing the ways on a sample of its fields. */
#include "fields.h"

enum { MAX_CANDIDATES = 32, MIN_SAMPLE = 2048, MEDIAN_SAMPLE = 31, SAMPLED_RUNS = 4 };

/* What the sampled fields would be predicted from, if the stream were linked to a certain one. */
typedef struct {
    uint32_t *guesses; /* as ids */
    uint64_t *numbers; /* only where both streams hold numbers */
} Offer;

/* The best for a parent, the best to take deltas from, and one for trials. */
enum { PARENT_OFFER, NEIGHBOUR_OFFER, TRIAL_OFFER, OFFERS };

typedef struct {
    Shaper *shaper;
    FieldStream *stream;
    /* The sample. For each: its place in the scan, its text, the text before, and their values. */
    uint32_t size, *fields, *ids, *previous_ids;
    uint64_t *values, *previous_values;
    bool *fits, *is_new;
    Offer offers[OFFERS];
    uint32_t *by_id; /* has room for any stream's texts */
    uint8_t *symbols, *widths;
} Planner;

static uint32_t sample_size_for(uint32_t field_count)
{
    return MIN(field_count, MIN_SAMPLE + field_count / 32);
}

/* Returns how often a number follows a text that is none, or the reverse. */
static uint32_t sample_stream(Planner *planner)
{
    const FieldStream *stream = planner->stream;
    uint32_t size = planner->size = sample_size_for(stream->count), flips = 0;
    for (uint32_t run = 0, i = 0; run < SAMPLED_RUNS; run++) {
        uint32_t skipped =
            (uint32_t)((uint64_t)(stream->count - size) * (2 * run + 1) / (2 * SAMPLED_RUNS));
        for (; i < size * (run + 1) / SAMPLED_RUNS; i++) {
            uint32_t at = i + skipped, id = stream->ids[at];
            uint32_t previous = at ? stream->ids[at - 1] : 0;
            const Text *text = &stream->texts[id];
            planner->fields[i] = stream->fields[at];
            planner->ids[i] = id;
            planner->previous_ids[i] = previous;
            planner->values[i] = (uint64_t)text->value;
            planner->previous_values[i] = (uint64_t)stream->texts[previous].value;
            planner->fits[i] = text->fits;
            planner->is_new[i] = text->first == at;
            flips += at && text->fits != stream->texts[previous].fits;
        }
    }
    return flips;
}

/* Returns how many guesses would miss. */
ALWAYS_INLINE uint32_t make_offer(const Planner *planner, const FieldStream *other, Offer offer,
                                  bool has_numbers)
{
    const uint32_t *fields = other->fields, *ids_before = other->ids - 1;
    const size_t size = planner->size, count = other->count;
    uint32_t misses = 0, *by_id = planner->by_id;
    uint64_t number = 0;
    for (size_t i = 0, at = 0; i < size; i++) {
        uint32_t field = planner->fields[i];
        /* Most often the other stream has come one field further, and `at` need not wait to see. */
        if (fields[at] < field) {
            at++;
            PIN(at);
            if (UNLIKELY(fields[at] < field)) {
                while (at + 64 < count && fields[at + 64] < field)
                    at += 64;
                while (fields[at] < field)
                    at++;
            }
        }
        uint32_t id = offer.guesses[i] = at ? ids_before[at] : 0;
        by_id[id] = 0;
        if (has_numbers)
            offer.numbers[i] = number =
                pick(other->texts[id].fits, (uint64_t)other->texts[id].value, number);
    }
    for (size_t i = 0; i < size; i++) {
        uint32_t *slot = &by_id[offer.guesses[i]];
        offer.guesses[i] = (uint32_t)pick(*slot, *slot, planner->previous_ids[i]);
        *slot = planner->ids[i];
        misses += offer.guesses[i] != planner->ids[i];
    }
    return misses;
}

/* About how many bits the differences from the offered numbers take. */
static uint64_t distance_from(const Planner *planner, Offer offer)
{
    uint64_t bits = 0;
    for (uint32_t i = 0; i < planner->size; i++) {
        uint64_t delta = planner->values[i] - offer.numbers[i], sign = -(delta >> 63);
        bits += planner->fits[i] * floor_log2_64(((delta ^ sign) - sign) << 1 | 1);
    }
    return bits;
}

/* Itself, and the earlier streams that come just before three of its fields. */
static unsigned list_candidates(const Planner *planner, unsigned candidates[MAX_CANDIDATES])
{
    const FieldStream *stream = planner->stream;
    bool is_listed[MAX_STREAMS + 1] = {true};
    unsigned count = 1;
    candidates[0] = stream->number;
    for (uint32_t back = 1; back <= 2 * MAX_CANDIDATES; back++)
        for (uint64_t quarter = 1; quarter < 4 && count < MAX_CANDIDATES; quarter++) {
            uint32_t field = stream->fields[stream->count * quarter / 4];
            unsigned number = field >= back ? planner->shaper->scan.fields[field - back].stream : 0;
            if (number < stream->number && !is_listed[number])
                candidates[count++] = number;
            is_listed[number] = true;
        }
    return count;
}

/* The parent with the fewest misses, and the other stream with the nearest numbers, or 0. */
static void find_relatives(Planner *planner, unsigned *parent, unsigned *neighbour)
{
    const FieldStream *stream = planner->stream;
    unsigned candidates[MAX_CANDIDATES], count = list_candidates(planner, candidates);
    uint64_t fewest = UINT64_MAX, nearest = UINT64_MAX;
    Offer trial = planner->offers[TRIAL_OFFER];
    const size_t size = planner->size;
    *parent = *neighbour = 0;
    for (unsigned i = 0; i < count; i++) {
        const FieldStream *other = &planner->shaper->streams[candidates[i]];
        bool has_numbers = stream->is_number && other->is_number && other != stream;
        uint32_t misses = make_offer(planner, other, trial, has_numbers);
        if (misses < fewest) {
            fewest = misses;
            *parent = other->number;
            memcpy(planner->offers[PARENT_OFFER].guesses, trial.guesses,
                   size * sizeof *trial.guesses);
        }
        uint64_t distance = has_numbers ? distance_from(planner, trial) : UINT64_MAX;
        if (distance < nearest) {
            nearest = distance;
            *neighbour = other->number;
            memcpy(planner->offers[NEIGHBOUR_OFFER].guesses, trial.guesses,
                   size * sizeof *trial.guesses);
            memcpy(planner->offers[NEIGHBOUR_OFFER].numbers, trial.numbers,
                   size * sizeof *trial.numbers);
        }
    }
}

typedef struct {
    bool is_number, uses_same;
    unsigned from, parent;
    uint64_t base;
    int64_t cost;
} Way;

ALWAYS_INLINE uint64_t delta_at(const Planner *planner, Way way, uint32_t i)
{
    if (!way.is_number)
        return (uint64_t)planner->ids[i] - (way.from ? planner->previous_ids[i] : 0);
    const uint64_t *origins = way.from == planner->stream->number
                                  ? planner->previous_values
                                  : planner->offers[NEIGHBOUR_OFFER].numbers;
    return planner->values[i] - (way.from ? origins[i] : 0) - way.base;
}

/* A text that is no number, in a stream of them, gets a symbol that is left out of the price. */
enum { NOT_LIFTED = 255 };

static void code_sample(Planner *planner, Way way)
{
    for (uint32_t i = 0; i < planner->size; i++) {
        Delta delta = code_delta(delta_at(planner, way, i));
        bool has_delta = way.is_number ? planner->fits[i] : !planner->is_new[i];
        planner->symbols[i] =
            (uint8_t)pick(has_delta, delta.symbol, way.is_number ? NOT_LIFTED : NEW);
        planner->widths[i] = (uint8_t)(delta.width & -(unsigned)has_delta);
    }
}

/* Of the whole stream, as the sample was last coded. With guesses, each that is right is a SAME. */
static int64_t price(const Planner *planner, const uint32_t *guesses)
{
    enum { SYMBOL_COST = 6 * ONE_BIT };
    uint32_t counts[256] = {0}, hits = 0;
    int64_t raw_bits = 0, table_cost = 0;
    for (uint32_t i = 0; i < planner->size; i++) {
        unsigned symbol = planner->symbols[i];
        bool is_hit =
            guesses && (guesses[i] == planner->ids[i]) & (symbol > NEW) & (symbol != NOT_LIFTED);
        counts[symbol] += !is_hit;
        hits += is_hit;
        raw_bits += planner->widths[i] & -!is_hit;
    }
    counts[SAME] = hits;
    counts[NOT_LIFTED] = 0;
    for (unsigned symbol = 0; symbol < SYMBOLS; symbol++)
        table_cost += counts[symbol] ? SYMBOL_COST : 0;
    int64_t sample_cost = entropy_of(counts) + raw_bits * ONE_BIT;
    return sample_cost / 16 * planner->stream->count / planner->size * 16 + table_cost;
}

static uint64_t median_delta(const Planner *planner, Way way)
{
    int64_t sorted[MEDIAN_SAMPLE];
    unsigned count = 0;
    for (uint32_t step = 0; step < MEDIAN_SAMPLE; step++) {
        uint32_t i = step * planner->size / MEDIAN_SAMPLE, at = count;
        if (!planner->fits[i])
            continue;
        int64_t delta = (int64_t)delta_at(planner, way, i);
        for (count++; at && sorted[at - 1] > delta; at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = delta;
    }
    return count ? (uint64_t)sorted[count / 2] : 0;
}

/* Given what deltas start from, adds in turn a base, SAME and a parent, where each pays. */
static Way refine(Planner *planner, Way way, unsigned parent)
{
    enum { BASE_COST = 16 * ONE_BIT, PARENT_TIME = ONE_BIT / 10, PARENT_PERCENT = 103 };
    const FieldStream *stream = planner->stream;
    code_sample(planner, way);
    way.cost = price(planner, NULL);
    Way trial = way;
    if (way.is_number && (trial.base = median_delta(planner, way))) {
        code_sample(planner, trial);
        trial.cost = price(planner, NULL) + BASE_COST;
        if (trial.cost < way.cost)
            way = trial;
        else
            code_sample(planner, way);
    }
    trial = way;
    trial.uses_same = true;
    trial.cost = price(planner, planner->previous_ids);
    way = trial.cost < way.cost ? trial : way;
    /* A stream has only one link. */
    bool shares_link = way.from && way.from != stream->number && parent != stream->number;
    trial.parent = shares_link ? way.from : parent;
    const Offer *offer = &planner->offers[shares_link ? NEIGHBOUR_OFFER : PARENT_OFFER];
    trial.cost = price(planner, offer->guesses) * PARENT_PERCENT / 100 +
                 (int64_t)stream->count * PARENT_TIME;
    return trial.cost < way.cost ? trial : way;
}

/* A guess at what the numbers would cost as the entries of a dictionary. */
static int64_t dictionary_cost(const Scan *scan, const FieldStream *stream)
{
    enum { ENTRY_COST = 5 * ONE_BIT, DIGIT_COST = 33 * ONE_BIT / 10 };
    const NumberForm *form = &stream->form;
    int64_t others = form->picture.size - form->digits.all + form->prefix.size + form->suffix.size;
    uint32_t stride = stream->text_count / 256 + 1;
    int64_t cost = 0;
    for (uint32_t id = 1; id <= stream->text_count; id += stride)
        if (stream->texts[id].fits)
            cost += ENTRY_COST + DIGIT_COST * (first_field_of(scan, stream, id)->size - others);
    return cost * stride;
}

/* Texts that are no numbers stay in the skeleton, where their places cost bits. */
static int64_t cost_of_flips(const Planner *planner, uint32_t sampled_flips)
{
    if (!sampled_flips)
        return 0;
    int64_t flips = (int64_t)((uint64_t)sampled_flips * planner->stream->count / planner->size);
    return flips * (log2_cost(planner->size) - log2_cost(sampled_flips) + ONE_BIT);
}

static void plan_stream(Planner *planner)
{
    FieldStream *stream = planner->stream;
    uint32_t flips = sample_stream(planner);
    unsigned parent, neighbour;
    find_relatives(planner, &parent, &neighbour);
    int64_t unfit_cost = cost_of_flips(planner, flips);
    int64_t entries_cost = stream->is_number ? dictionary_cost(&planner->shaper->scan, stream) : 0;
    enum { NUMBERS, OWN_DELTAS, LINKED_DELTAS, ENTRIES, ENTRY_DELTAS, WAYS };
    const Way ways[WAYS] = {
        [NUMBERS] = {.is_number = true},
        [OWN_DELTAS] = {.is_number = true, .from = stream->number},
        [LINKED_DELTAS] = {.is_number = true, .from = neighbour},
        [ENTRIES] = {.is_number = false},
        [ENTRY_DELTAS] = {.is_number = false, .from = stream->number},
    };
    Way best = {.cost = INT64_MAX};
    for (unsigned i = stream->is_number ? NUMBERS : ENTRIES; i < WAYS; i++) {
        bool is_linked = i == LINKED_DELTAS;
        if (ways[i].is_number ? is_linked && !neighbour : entries_cost >= best.cost)
            continue;
        Way way = refine(planner, ways[i], parent);
        way.cost += (way.is_number ? unfit_cost : entries_cost) + (is_linked ? way.cost / 50 : 0);
        best = way.cost < best.cost ? way : best;
    }
    stream->is_number = best.is_number;
    if (!best.is_number)
        stream->form = (NumberForm){0};
    stream->uses_same = best.uses_same;
    stream->from = best.from;
    stream->parent = best.parent;
    stream->base = (int64_t)best.base;
}

Status plan_streams(Shaper *shaper)
{
    uint32_t most_fields = 0, most_texts = 0;
    for (unsigned number = 1; number <= shaper->stream_count; number++) {
        most_fields = MAX(most_fields, shaper->streams[number].count);
        most_texts = MAX(most_texts, shaper->streams[number].text_count);
    }
    size_t size = sample_size_for(most_fields);
    uint64_t *wide = NEW_ARRAY(uint64_t, (2 + OFFERS) * size);
    uint32_t *narrow = NEW_ARRAY(uint32_t, (3 + OFFERS) * size + most_texts + 1);
    uint8_t *bytes = NEW_ARRAY(uint8_t, 2 * size);
    bool *flags = NEW_ARRAY(bool, 2 * size);
    Status status = wide && narrow && bytes && flags ? OK : NO_MEMORY;
    if (status == OK) {
        Planner planner = {
            .shaper = shaper,
            .fields = narrow,
            .ids = narrow + size,
            .previous_ids = narrow + 2 * size,
            .by_id = narrow + (3 + OFFERS) * size,
            .values = wide,
            .previous_values = wide + size,
            .fits = flags,
            .is_new = flags + size,
            .symbols = bytes,
            .widths = bytes + size,
        };
        for (size_t i = 0; i < OFFERS; i++)
            planner.offers[i] = (Offer){narrow + (3 + i) * size, wide + (2 + i) * size};
        for (unsigned number = 1; number <= shaper->stream_count; number++) {
            planner.stream = &shaper->streams[number];
            plan_stream(&planner);
        }
    }
    free(wide);
    free(narrow);
    free(bytes);
    free(flags);
    return status;
}
