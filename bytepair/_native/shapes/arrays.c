/* Finds arrays of numbers, sound and images, whose bytes are near those of the row before. */
#include "binary.h"

/* What a plane's byte is expected to be, and what the difference then carries to the next plane. */
ALWAYS_INLINE uint8_t difference(uint8_t byte, uint8_t above, unsigned mode, int *carry)
{
    int guess = mode == PLAIN_PLANE ? 0 : above + (mode == CARRY_PLANE ? *carry : 0);
    uint8_t delta = (uint8_t)(byte - guess);
    *carry = (guess + (int8_t)delta) >> 8;
    return delta;
}

void split_planes(const uint8_t *in, size_t rows, const Array *array, uint8_t *planes)
{
    const size_t stride = array->stride;
    for (size_t row = 0; row < rows; row++, in += stride) {
        int carry = 0;
        for (size_t plane = 0; plane < stride; plane++)
            planes[plane * rows + row] =
                difference(in[plane], row ? (in - stride)[plane] : 0, array->modes[plane], &carry);
    }
}

/* How far the bytes in the middle of a block are from those `lag` before them. It is all in bytes,
 * so that compilers make vectors of it. */
static uint32_t distance_at(const uint8_t *block, unsigned lag)
{
    enum { WIDTH = 32, ROWS = BINARY_BLOCK / 4 / WIDTH, FAR = 8, UNEQUAL = 4 };
    const uint8_t *here = block + BINARY_BLOCK / 2, *before = here - lag;
    uint8_t sums[WIDTH] = {0};
    for (size_t row = 0; row < ROWS; row++, here += WIDTH, before += WIDTH)
        for (size_t at = 0; at < WIDTH; at++) {
            uint8_t up = (uint8_t)(here[at] - before[at]), down = (uint8_t)(before[at] - here[at]);
            uint8_t gap = up < down ? up : down;
            gap = gap < FAR ? gap : FAR;
            sums[at] += (uint8_t)(gap + (up ? UNEQUAL : 0));
        }
    uint16_t total = 0;
    for (size_t at = 0; at < WIDTH; at++)
        total += sums[at];
    return total;
}

/* The lag at which a block's bytes are nearest, or 0 if none stands out. It leans to `usual`. */
static unsigned find_stride(const uint8_t *block, unsigned max_stride, unsigned usual)
{
    enum { LONG_STRIDE = 32 };
    /* In hundredths of the best cost: the usual stride is kept, and a divisor is preferred. */
    enum { USUAL_PERCENT = 110, USUAL_SLACK = 10, DIVISOR_PERCENT = 104 };
    enum { STANDS_OUT_PERCENT = 92 }; /* of the mean cost */
    uint32_t costs[MAX_STRIDE + 1] = {0}, best = 1;
    uint64_t total = 0;
    for (unsigned lag = 1; lag <= max_stride; lag++) {
        total += costs[lag] = distance_at(block, lag);
        costs[lag] += lag > LONG_STRIDE ? costs[lag] / 8 : 0;
        best = costs[lag] < costs[best] ? lag : best;
    }
    if (usual && costs[usual] * 100 <= costs[best] * USUAL_PERCENT + 100 * USUAL_SLACK)
        return (uint64_t)costs[usual] * max_stride <= total ? usual : 0;
    for (unsigned lag = 2; lag < best; lag++)
        if (best % lag == 0 && costs[lag] * 100 <= costs[best] * DIVISOR_PERCENT)
            best = lag;
    return (uint64_t)costs[best] * max_stride * 100 <= total * STANDS_OUT_PERCENT ? best : 0;
}

static Status choose_modes(const uint8_t *in, size_t all_rows, Array *array)
{
    enum { MAX_ROWS = 2048 };
    size_t rows = MIN(all_rows, MAX_ROWS), stride = array->stride;
    uint8_t *sample = take_sample(in, all_rows, stride, rows, 1 + rows / 64);
    REQUIRE(sample, NO_MEMORY);
    int8_t carries[MAX_ROWS] = {0}, new_carries[PLANE_MODES][MAX_ROWS];
    for (size_t plane = 0; plane < stride; plane++) {
        int64_t least = INT64_MAX;
        for (unsigned mode = PLAIN_PLANE; mode < PLANE_MODES; mode++) {
            uint32_t counts[256] = {0};
            for (size_t row = 1, at = stride + plane; row < rows; row++, at += stride) {
                int carry = carries[row];
                counts[difference(sample[at], sample[at - stride], mode, &carry)]++;
                new_carries[mode][row] = (int8_t)carry;
            }
            /* Differences hide repeats, so they must gain a little. */
            int64_t cost =
                entropy_of(counts) + (int64_t)(16 * mode + (mode ? rows / 16 : 0)) * ONE_BIT;
            array->modes[plane] = cost < least ? (uint8_t)mode : array->modes[plane];
            least = MIN(least, cost);
        }
        memcpy(carries + 1, new_carries[array->modes[plane]] + 1, rows - 1);
    }
    free(sample);
    return OK;
}

/* The sizes of a sample, in so many parts. `buffer` has room for twice the sample. */
static Status coded_size(Workspace *workspace, const uint8_t *sample, size_t size, size_t parts,
                         uint8_t *buffer, uint64_t *total)
{
    Sink sink = {buffer, buffer + 2 * size};
    PartsEffort effort = binary_parts_at(QUICK_ROUNDS_LEVEL);
    for (size_t at = 0; at < size; at += size / parts)
        TRY(put_part(workspace, &effort, parts > 1 ? SYMBOL_CONTENT : TEXT_CONTENT, sample + at,
                     size / parts, &sink));
    *total = (uint64_t)(sink.next - buffer);
    return OK;
}

/* Keeps the next array if a sample of it is smaller as planes. */
static Status try_array(Workspace *workspace, const uint8_t *in, Arrays *arrays)
{
    enum { MIN_SAMPLE_SIZE = 64 << 10, SAMPLED_PLACES = 7 };
    Array *array = &arrays->items[arrays->count];
    size_t stride = array->stride, all_rows = (array->end - array->at) / stride;
    size_t rows = MIN(all_rows, MIN_SAMPLE_SIZE / stride + all_rows / 16), size = rows * stride;
    bool has_own_parts = all_rows >= MIN_ROWS_FOR_OWN_PARTS;
    TRY(choose_modes(in + array->at, all_rows, array));
    uint8_t *sample = take_sample(in + array->at, all_rows, stride, rows, SAMPLED_PLACES);
    uint8_t *planes = NEW_ARRAY(uint8_t, 3 * size);
    uint64_t split_size = 0, plain_size = 0;
    Status status = sample && planes ? OK : NO_MEMORY;
    if (status == OK) {
        split_planes(sample, rows, array, planes);
        status = coded_size(workspace, planes, size, has_own_parts ? stride : 1, planes + size,
                            &split_size);
    }
    if (status == OK)
        status = coded_size(workspace, sample, size, 1, planes + size, &plain_size);
    free(sample);
    free(planes);
    /* A short array loses more by leaving its neighbours. */
    enum { LONG_ARRAY_PERCENT = 97, SHORT_ARRAY_PERCENT = 80, RUN_BYTES = 6 };
    unsigned percent = has_own_parts || rows < all_rows ? LONG_ARRAY_PERCENT : SHORT_ARRAY_PERCENT;
    size_t layout_size = RUN_BYTES + stride / 4;
    if ((split_size + layout_size) * 100 < plain_size * percent) {
        arrays->count++;
        arrays->split_size += split_size * all_rows / rows;
        arrays->plain_size += plain_size * all_rows / rows;
    }
    return status;
}

/* The longer an array is, the more blocks in it may seem to have another stride. */
static size_t end_of_array(const uint8_t *in, size_t size, size_t at, unsigned stride,
                           unsigned max_stride)
{
    size_t end = at + BINARY_BLOCK;
    for (size_t next = end; stride > 1 && next + BINARY_BLOCK <= size; next += BINARY_BLOCK) {
        if (next - end >= 2 * BINARY_BLOCK + (end - at) / 4)
            break;
        if (find_stride(in + next, max_stride, stride) == stride)
            end = next + BINARY_BLOCK;
    }
    return end + BINARY_BLOCK > size ? size : end;
}

Status find_arrays(Workspace *workspace, unsigned max_stride, const uint8_t *in, size_t size,
                   Arrays *arrays)
{
    enum { MIN_ROWS = 128 };
    arrays->count = 0;
    arrays->split_size = arrays->plain_size = 0;
    for (size_t at = 0, end; at + BINARY_BLOCK <= size && arrays->count < MAX_ARRAYS; at = end) {
        unsigned stride = find_stride(in + at, max_stride, 0);
        end = end_of_array(in, size, at, stride, max_stride);
        if (stride > 1 && end - at >= MAX(2 * BINARY_BLOCK, MIN_ROWS * stride)) {
            arrays->items[arrays->count] = (Array){.at = at, .end = end, .stride = stride};
            TRY(try_array(workspace, in, arrays));
        }
    }
    return OK;
}
