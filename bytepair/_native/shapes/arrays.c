/* Finds arrays of numbers, sound and images, whose bytes are near those of the row before. */
#include "binary.h"

/* Shorter planes are one part, in which COPYs can join them. */
enum { LONG_ARRAY_ROWS = 4096, LONG_TEXT_ROWS = 512 };

/* What a plane's byte is expected to be, and what the difference then carries to the next plane. */
ALWAYS_INLINE uint8_t difference(uint8_t byte, uint8_t above, unsigned mode, int *carry)
{
    int guess = mode == PLAIN_PLANE ? 0 : above + (mode == CARRY_PLANE ? *carry : 0);
    uint8_t delta = (uint8_t)(byte - guess);
    *carry = (guess + (int8_t)delta) >> 8;
    return delta;
}

static void split_planes(const uint8_t *in, size_t rows, const Array *array, uint8_t *planes)
{
    const size_t stride = array->stride;
    for (size_t row = 0; row < rows; row++, in += stride) {
        int carry = 0;
        for (size_t plane = 0; plane < stride; plane++)
            planes[plane * rows + row] =
                difference(in[plane], row ? (in - stride)[plane] : 0, array->modes[plane], &carry);
    }
}

Status put_sized_part(Workspace *workspace, unsigned level, Content content, const uint8_t *in,
                      size_t size, Sink *sink)
{
    if (size)
        TRY(put_varint(sink, size));
    return put_part(workspace, &levels[level].shapes.binary_parts, content, in, size, sink);
}

/* Where the part that starts with the plane at `at` ends. It takes the next planes for as long as a
 * code of their own would not repay its table. */
static size_t end_of_part(const uint8_t *planes, size_t rows, size_t at, size_t end)
{
    enum { PART_COST = 100 * ONE_BIT, VALUE_COST = 6 * ONE_BIT, ROUNDING = ONE_BIT / 64 };
    uint32_t joined[256] = {0};
    int64_t joined_cost = 0;
    for (size_t start = at; at < end; at += rows) {
        uint32_t counts[256] = {0}, values = 0;
        for (size_t row = 0; row < rows; row++)
            counts[planes[at + row]]++;
        for (unsigned byte = 0; byte < 256; byte++) {
            joined[byte] += counts[byte];
            values += counts[byte] > 0;
        }
        int64_t table_cost = PART_COST + values * VALUE_COST + (int64_t)rows * ROUNDING;
        int64_t apart_cost = joined_cost + entropy_of(counts) + table_cost;
        if ((joined_cost = entropy_of(joined)) > apart_cost && at > start)
            break;
    }
    return at;
}

/* The bytes after the last whole row go with the last plane. */
Status put_planes(Workspace *workspace, unsigned level, const uint8_t *in, size_t size,
                  const Array *array, uint8_t *planes, Sink *sink)
{
    size_t rows = size / array->stride, joined = rows * array->stride;
    bool is_long = rows >= (array->is_text ? LONG_TEXT_ROWS : LONG_ARRAY_ROWS);
    split_planes(in, rows, array, planes);
    memcpy(planes + joined, in + joined, size - joined);
    for (size_t at = 0, end; at < size; at = end) {
        end = is_long ? end_of_part(planes, rows, at, joined) : joined;
        end = end == joined ? size : end;
        TRY(put_sized_part(workspace, level, SYMBOL_CONTENT, planes + at, end - at, sink));
    }
    return OK;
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

/* The sizes of a sample as planes, and as it is. */
static Status code_sample(Workspace *workspace, unsigned level, const uint8_t *sample, size_t size,
                          const Array *array, uint64_t *split_size, uint64_t *plain_size)
{
    uint8_t *planes = NEW_ARRAY(uint8_t, 3 * size), *body = planes + size;
    REQUIRE(planes, NO_MEMORY);
    Sink split = {body, body + 2 * size}, plain = split, order0 = split;
    Status status = put_planes(workspace, level, sample, size, array, planes, &split);
    if (status == OK)
        status = put_sized_part(workspace, level, BINARY_CONTENT, sample, size, &plain);
    /* Any stride would seem to pay on bytes that only order 0 suits. */
    if (status == OK && array->stride > 1 && encode_order0(sample, size, &order0) == OK)
        plain.next = MIN(plain.next, order0.next);
    *split_size = (uint64_t)(split.next - body);
    *plain_size = (uint64_t)(plain.next - body);
    free(planes);
    return status;
}

Status try_array(Workspace *workspace, unsigned level, const uint8_t *in, Array array,
                 Arrays *arrays)
{
    enum { MIN_SAMPLE_SIZE = 64 << 10, SAMPLED_PLACES = 7 };
    size_t stride = array.stride, all_rows = (array.end - array.at) / stride;
    size_t rows = MIN(all_rows, MIN_SAMPLE_SIZE / stride + all_rows / 16);
    TRY(choose_modes(in + array.at, all_rows, &array));
    uint8_t *sample = take_sample(in + array.at, all_rows, stride, rows, SAMPLED_PLACES);
    REQUIRE(sample, NO_MEMORY);
    uint64_t split_size, plain_size;
    Status status = code_sample(workspace, MIN(level, QUICK_ROUNDS_LEVEL), sample, rows * stride,
                                &array, &split_size, &plain_size);
    free(sample);
    TRY(status);
    /* A short array loses more by leaving its neighbours. Text is coded in other ways as well. */
    enum { TEXT_PERCENT = 101, LONG_ARRAY_PERCENT = 97, SHORT_ARRAY_PERCENT = 80 };
    enum { RUN_BYTES = 6 };
    bool is_long = all_rows >= LONG_ARRAY_ROWS || rows < all_rows;
    unsigned percent = array.is_text ? TEXT_PERCENT
                       : is_long     ? LONG_ARRAY_PERCENT
                                     : SHORT_ARRAY_PERCENT;
    size_t layout_size = RUN_BYTES + stride / 4;
    /* Noise is read far faster as it is. */
    enum { NOISE_PERCENT = 98 };
    bool is_noise = stride == 1 && split_size * 100 > rows * NOISE_PERCENT;
    if (!is_noise && (split_size + layout_size) * 100 < plain_size * percent) {
        arrays->items[arrays->count++] = array;
        arrays->split_size += split_size * all_rows / rows;
        arrays->plain_size += plain_size * all_rows / rows;
    }
    return OK;
}

Status try_one_plane(Workspace *workspace, unsigned level, const uint8_t *in, size_t size,
                     Arrays *arrays)
{
    enum { SAMPLE_SIZE = 2 * BINARY_BLOCK, PATTERN_PERCENT = 12 };
    bool has_patterns = true;
    if (size >= SAMPLE_SIZE)
        TRY(find_patterns(in + (size - SAMPLE_SIZE) / 2, SAMPLE_SIZE, PATTERN_PERCENT,
                          &has_patterns));
    Array whole = {.end = size, .stride = 1, .is_text = true};
    return has_patterns ? OK : try_array(workspace, level, in, whole, arrays);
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

Status find_arrays(Workspace *workspace, unsigned level, const uint8_t *in, size_t size,
                   Arrays *arrays)
{
    unsigned max_stride = levels[level].shapes.max_stride;
    for (size_t at = 0, end; at + BINARY_BLOCK <= size && arrays->count < MAX_ARRAYS; at = end) {
        unsigned stride = find_stride(in + at, max_stride, 0);
        end = end_of_array(in, size, at, stride, max_stride);
        if (stride > 1 && end - at >= min_array_size(stride))
            TRY(try_array(workspace, level, in, (Array){at, end, stride, false, {0}}, arrays));
    }
    return OK;
}
