/* Runs the stages of the binary transform, and writes the body. */
#include "binary.h"
#include "decoder.h"

enum { MIN_BINNED_SIZE = 64 << 10 };

typedef struct {
    Workspace *workspace;
    unsigned level;
    size_t size, block_count;
    uint8_t *filtered, *bins;
    uint8_t *buffer; /* for the layout, and then for each part in turn */
    Votes votes;
    const Arrays *arrays;
} BinaryEncoder;

/* The filter under which most targets repeat, so no file's header is read. */
static Filter choose_filter(BinaryEncoder *encoder, int32_t *balance)
{
    const ShapesKernel *kernel = shapes_kernel_for(encoder->workspace->instruction_set);
    Filter best = NO_FILTER;
    *balance = (int32_t)(encoder->size / 4096) + 8;
    for (Filter filter = X86_FILTER; filter < FILTERS; filter++) {
        memset(&encoder->votes, 0, sizeof encoder->votes);
        kernel->apply_filter(filter, encoder->filtered, encoder->size, &encoder->votes);
        best = encoder->votes.balance > *balance ? filter : best;
        *balance = MAX(*balance, encoder->votes.balance);
    }
    kernel->apply_filter(best, encoder->filtered, encoder->size, NULL);
    return best;
}

static Status put_layout(const BinaryEncoder *encoder, Sink *sink)
{
    Sink layout = {encoder->buffer,
                   encoder->buffer + MIN(max_layout_for(encoder->size), encoder->size)};
    const Array *array = encoder->arrays->items;
    for (size_t block = 0, end; block < encoder->block_count; block = end) {
        uint8_t type = encoder->bins[block];
        end = type == BINS ? blocks_in(array->end) : block;
        while (type < BINS && end < encoder->block_count && encoder->bins[end] == type)
            end++;
        unsigned stride = type == BINS ? array->stride : 0;
        TRY(put_varint(&layout, end - block));
        TRY(put_byte(&layout, type + stride));
        if (stride)
            TRY(put_bytes(&layout, array++->modes, stride));
    }
    return put_sized_part(encoder->workspace, encoder->level, SYMBOL_CONTENT, encoder->buffer,
                          (size_t)(layout.next - encoder->buffer), sink);
}

static Status put_bin(const BinaryEncoder *encoder, unsigned bin, Sink *sink)
{
    Sink part = {encoder->buffer, encoder->buffer + encoder->size};
    for (size_t at = 0; at < encoder->size; at += BINARY_BLOCK)
        if (encoder->bins[at / BINARY_BLOCK] == bin)
            TRY(put_bytes(&part, encoder->filtered + at, MIN(BINARY_BLOCK, encoder->size - at)));
    return put_sized_part(encoder->workspace, encoder->level, BINARY_CONTENT, encoder->buffer,
                          (size_t)(part.next - encoder->buffer), sink);
}

/* Gives the arrays' blocks the bin BINS, and returns the size of all the arrays. */
static size_t set_arrays_apart(BinaryEncoder *encoder)
{
    const Arrays *arrays = encoder->arrays;
    size_t total = 0;
    for (const Array *array = arrays->items; array < arrays->items + arrays->count; array++) {
        memset(encoder->bins + array->at / BINARY_BLOCK, BINS, blocks_in(array->end - array->at));
        total += array->end - array->at;
    }
    return total;
}

static Status put_body(const BinaryEncoder *encoder, Filter filter, Sink *sink)
{
    const Arrays *arrays = encoder->arrays;
    TRY(put_bytes(sink, (uint8_t[]){BINARY_SHAPE, (uint8_t)filter}, 2));
    TRY(put_layout(encoder, sink));
    for (unsigned bin = 0; bin < BINS; bin++)
        TRY(put_bin(encoder, bin, sink));
    for (const Array *array = arrays->items; array < arrays->items + arrays->count; array++)
        TRY(put_planes(encoder->workspace, encoder->level, encoder->filtered + array->at,
                       array->end - array->at, array, encoder->buffer, sink));
    return OK;
}

/* A target that repeats saves two bytes or so. */
static bool filter_pays(const BinaryEncoder *encoder, int32_t balance, uint64_t body_size)
{
    return 2 * (uint64_t)balance > body_size / 50 && encoder->size >= 2 * MIN_BINNED_SIZE;
}

/* A sample hides what a plain frame would learn, but there is little to learn from near noise. */
static bool planes_pay(const BinaryEncoder *encoder, size_t in_arrays, uint64_t body_size)
{
    const Arrays *arrays = encoder->arrays;
    unsigned percent = body_size > encoder->size / 4 * 3 ? 96 : 80;
    return 2 * in_arrays > encoder->size && 100 * arrays->split_size < percent * arrays->plain_size;
}

static Status encode_data(BinaryEncoder *encoder, Arrays *arrays, Sink *sink, bool *is_sure)
{
    int32_t balance;
    Filter filter = choose_filter(encoder, &balance);
    const ShapesEffort *effort = &levels[encoder->level].shapes;
    TRY(find_arrays(encoder->workspace, encoder->level, encoder->filtered, encoder->size, arrays));
    if (!filter && !arrays->count)
        TRY(try_one_plane(encoder->workspace, encoder->level, encoder->filtered, encoder->size,
                          arrays));
    size_t in_arrays = set_arrays_apart(encoder);
    bool has_shape = filter || encoder->arrays->count;
    /* Bins alone seldom gain enough, and only coding the chunk twice can tell. */
    REQUIRE(has_shape || effort->tries_bins_alone, NO_ROOM);
    if (encoder->size >= MIN_BINNED_SIZE)
        TRY(sort_into_bins(encoder->filtered, encoder->size, encoder->bins));
    bool has_one_bin = memcmp(encoder->bins, encoder->bins + 1, encoder->block_count - 1) == 0;
    REQUIRE(has_shape || !has_one_bin, NO_ROOM);

    /* Reparsing machine code a second time takes a third of the time, and gains under 0.5%. */
    encoder->level = filter ? MIN(encoder->level, ONE_REPARSE_LEVEL) : encoder->level;
    const uint8_t *start = sink->next;
    TRY(put_body(encoder, filter, sink));
    uint64_t body_size = (uint64_t)(sink->next - start);
    bool pays = (filter && filter_pays(encoder, balance, body_size)) ||
                planes_pay(encoder, in_arrays, body_size);
    *is_sure = pays;
    return OK;
}

static Status encode_text(BinaryEncoder *encoder, Sink *sink, bool *is_sure)
{
    enum {
        BYTES_PER_LEFT_OUT = 16,
        NEAR_NOISE_PERCENT = 65,
        DENSE_PERCENT = 20,
        CLEAR_PERCENT = 66
    };
    const Arrays *arrays = encoder->arrays;
    uint64_t size = encoder->size, left_out = size - set_arrays_apart(encoder);
    /* A sample hides what a plain frame would learn, unless there is nothing to learn. */
    unsigned random_percent = arrays->items[0].stride == 1 ? DENSE_PERCENT : NEAR_NOISE_PERCENT;
    *is_sure = left_out < size / BYTES_PER_LEFT_OUT &&
               (100 * arrays->plain_size > random_percent * size ||
                100 * arrays->split_size < CLEAR_PERCENT * arrays->plain_size);
    return put_body(encoder, NO_FILTER, sink);
}

static Status encode_arrays(Workspace *workspace, unsigned level, bool is_text, const uint8_t *in,
                            size_t size, Arrays *arrays, Sink *sink, bool *is_sure)
{
    if (is_text) {
        TRY(find_arrays_in_text(workspace, level, in, size, arrays));
        REQUIRE(arrays->count, NO_ROOM);
    }
    size_t block_count = blocks_in(size);
    BinaryEncoder *encoder = malloc(sizeof(BinaryEncoder) + 2 * size + block_count);
    REQUIRE(encoder, NO_MEMORY);
    encoder->workspace = workspace;
    encoder->level = level;
    encoder->size = size;
    encoder->block_count = block_count;
    encoder->arrays = arrays;
    encoder->filtered = memcpy(encoder + 1, in, size);
    encoder->buffer = encoder->filtered + size;
    encoder->bins = memset(encoder->buffer + size, 0, block_count);
    Status status =
        is_text ? encode_text(encoder, sink, is_sure) : encode_data(encoder, arrays, sink, is_sure);
    free(encoder);
    return status;
}

Status encode_binary(Workspace *workspace, unsigned level, bool is_text, const uint8_t *in,
                     size_t size, Sink *sink, bool *is_sure)
{
    Arrays *arrays = calloc(1, sizeof(Arrays));
    REQUIRE(arrays, NO_MEMORY);
    const uint8_t *body = sink->next;
    Status status = encode_arrays(workspace, level, is_text, in, size, arrays, sink, is_sure);
    free(arrays);
    /* Where samples shrink to very little, their tables decide the trials. */
    *is_sure &= (size_t)(sink->next - body) > size / 32;
    return status == OK && *is_sure ? judge_binary(in, size, is_sure) : status;
}
