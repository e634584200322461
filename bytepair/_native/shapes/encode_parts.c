/* Chooses how each part is coded. */
#include "encoder.h"

#include "wide/wide.h"

uint8_t *take_sample(const uint8_t *in, size_t count, size_t row_size, size_t wanted, size_t places)
{
    uint8_t *sample = NEW_ARRAY(uint8_t, wanted * row_size);
    for (size_t place = 0; sample && place < places; place++) {
        size_t first = wanted * place / places, end = wanted * (place + 1) / places;
        size_t skipped = spread_place(count - wanted, place, places);
        memcpy(sample + first * row_size, in + (first + skipped) * row_size,
               (end - first) * row_size);
    }
    return sample;
}

int64_t entropy_of(const uint32_t counts[256])
{
    int64_t cost = 0;
    uint32_t total = 0;
    for (unsigned symbol = 0; symbol < 256; symbol++) {
        if (counts[symbol])
            cost -= (int64_t)counts[symbol] * log2_cost(counts[symbol]);
        total += counts[symbol];
    }
    return cost + (int64_t)total * log2_cost(MAX(total, 1));
}

/* A coded part, in a buffer of the part's size. `size` is the part's if it gains nothing. */
typedef struct {
    uint8_t *bytes;
    size_t size;
} Coding;

enum { ORDER0_LEVEL = LAST_LEVEL + 1 }; /* any other is that of a wide part */

static Status try_coding(Workspace *workspace, unsigned level, const uint8_t *in, size_t size,
                         Coding *coding)
{
    Sink sink = {coding->bytes, coding->bytes + size - 1};
    Status status = level == ORDER0_LEVEL ? encode_order0(in, size, &sink)
                                          : wide_encode_part(workspace, level, in, size, &sink);
    coding->size = status == OK ? (size_t)(sink.next - coding->bytes) : size;
    return status == NO_ROOM ? OK : status;
}

static Status try_rival(Workspace *workspace, unsigned level, const uint8_t *in, size_t size,
                        Coding *wide)
{
    Coding rival = {NEW_ARRAY(uint8_t, size), size};
    REQUIRE(rival.bytes, NO_MEMORY);
    Status status = try_coding(workspace, level, in, size, &rival);
    if (status == OK && rival.size < wide->size)
        memcpy(wide->bytes, rival.bytes, wide->size = rival.size);
    free(rival.bytes);
    return status;
}

/* No search for rules is best on every part, and a short one can afford several. On a counter, and
 * on random ids, COPYs alone beat them all. */
static Status try_wide(Workspace *workspace, const PartsEffort *effort, bool has_rivals,
                       const uint8_t *in, size_t size, Coding *wide)
{
    enum { MAX_SIZE_FOR_RIVALS = 1 << 20, MAX_CODED_FOR_RIVALS = 128 << 10 };
    enum { MAX_SIZE_FOR_COPIES = 256 << 10, POOR_RATIO = 3 };
    TRY(try_coding(workspace, effort->level, in, size, wide));
    bool is_short = has_rivals && size <= MAX_SIZE_FOR_RIVALS && wide->size <= MAX_CODED_FOR_RIVALS;
    for (size_t i = 0; is_short && i < MAX_RIVALS && effort->rivals[i]; i++)
        TRY(try_rival(workspace, effort->rivals[i], in, size, wide));
    if (effort->level != COPIES_LEVEL &&
        (size <= MAX_SIZE_FOR_COPIES || wide->size > size / POOR_RATIO))
        TRY(try_rival(workspace, COPIES_LEVEL, in, size, wide));
    return OK;
}

/* Whether the symbols depend on those before them, which is far cheaper to see than to code.
 *
 * `point` is the arithmetic code of the symbols so far, the latest first. If they are independent
 * it is spread evenly, and 6% of the points fall in a cell that has been visited. Patterns bring
 * it back to the same cells. Each visit counts by what its symbol costs. */
Status find_patterns(const uint8_t *in, size_t size, unsigned least_percent, bool *found)
{
    enum { CELLS_PER_SYMBOL = 8 };
    uint32_t counts[256] = {0};
    for (size_t at = 0; at < size; at++)
        counts[in[at]]++;
    struct {
        uint32_t start, width, cost;
    } ranges[256];
    for (uint32_t symbol = 0, start = 0; symbol < 256; start += ranges[symbol++].width) {
        ranges[symbol].start = start;
        ranges[symbol].width = counts[symbol] * (UINT32_MAX / (uint32_t)size);
        ranges[symbol].cost =
            (uint32_t)(log2_cost((uint32_t)size) - log2_cost(MAX(counts[symbol], 1)));
    }
    uint8_t *is_visited = NEW_ZEROS(uint8_t, CELLS_PER_SYMBOL * size);
    REQUIRE(is_visited, NO_MEMORY);
    uint64_t point = 0, revisits = 0;
    for (size_t at = 0; at < size; at++) {
        point = ranges[in[at]].start + (point * ranges[in[at]].width >> 32);
        uint8_t *cell = &is_visited[point * CELLS_PER_SYMBOL * size >> 32];
        revisits += *cell * ranges[in[at]].cost;
        *cell = true;
    }
    free(is_visited);
    *found = 100 * revisits > least_percent * (uint64_t)entropy_of(counts);
    return OK;
}

/* Symbols are worth a wide part only if one is near order 0 on a sample. */
static Status try_symbols(Workspace *workspace, const PartsEffort *effort, const uint8_t *in,
                          size_t size, Coding *order0, Coding *wide)
{
    enum { MIN_WORTHWHILE = 100, SAMPLES_IN_LEAST = 128 << 10, NEAR_PERCENT = 103 };
    size_t sample_size = MIN(size, (SAMPLES_IN_LEAST + size) / effort->symbols_per_sampled);
    const uint8_t *sample = in + (size - sample_size) / 2;
    TRY(try_coding(workspace, ORDER0_LEVEL, in, size, order0));
    bool has_patterns = false;
    if (order0->size >= MIN_WORTHWHILE)
        TRY(find_patterns(sample, sample_size, effort->pattern_percent, &has_patterns));
    if (!has_patterns)
        return OK;
    TRY(try_coding(workspace, ORDER0_LEVEL, sample, sample_size, wide));
    size_t sample_at_order0 = wide->size;
    TRY(try_coding(workspace, effort->trial_level, sample, sample_size, wide));
    if (wide->size * 100 > sample_at_order0 * NEAR_PERCENT)
        wide->size = size;
    else if (sample_size < size || effort->level != effort->trial_level)
        TRY(try_wide(workspace, effort, effort->symbols_have_rivals, in, size, wide));
    return OK;
}

/* A text of random ids has nothing to copy. */
static Status try_text(Workspace *workspace, const PartsEffort *effort, const uint8_t *in,
                       size_t size, Coding *order0, Coding *wide)
{
    enum { POOR_PERCENT = 45 };
    TRY(try_wide(workspace, effort, true, in, size, wide));
    if (100 * (uint64_t)wide->size > POOR_PERCENT * (uint64_t)size)
        TRY(try_coding(workspace, ORDER0_LEVEL, in, size, order0));
    return OK;
}

static Status put_best(Content content, const uint8_t *in, size_t size, Coding order0, Coding wide,
                       Sink *sink)
{
    /* Order 0 is faster to read, so symbols take a wide part only if it is clearly smaller. */
    enum { SET_UP_BYTES = 50, WIDE_PERCENT = 110 };
    uint64_t wide_price = content == TEXT_CONTENT
                              ? wide.size
                              : ((uint64_t)wide.size + SET_UP_BYTES) * WIDE_PERCENT / 100;
    bool is_wide = order0.size == size || wide_price < order0.size;
    Coding best = is_wide ? wide : order0;
    TRY(put_varint(sink, best.size == size ? 0 : 2 * best.size - is_wide));
    return put_bytes(sink, best.size == size ? in : best.bytes, best.size);
}

Status put_part(Workspace *workspace, const PartsEffort *effort, Content content, const uint8_t *in,
                size_t size, Sink *sink)
{
    if (!size)
        return OK;
    uint8_t *buffer = NEW_ARRAY(uint8_t, 2 * size);
    REQUIRE(buffer, NO_MEMORY);
    Coding order0 = {buffer, size}, wide = {buffer + size, size};
    Status status = content == TEXT_CONTENT ? try_text(workspace, effort, in, size, &order0, &wide)
                    : content == BINARY_CONTENT
                        ? try_wide(workspace, effort, true, in, size, &wide)
                        : try_symbols(workspace, effort, in, size, &order0, &wide);
    if (status == OK)
        status = put_best(content, in, size, order0, wide, sink);
    free(buffer);
    return status;
}
