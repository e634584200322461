#include "blocks.h"

static const MergeEffort trial_effort = {.sample_size = 4096, .closeness = 8};

typedef struct {
    const Kernel *kernel;
    const BlockFormat *format;
    Merger *merger;
    Sink *sink;
    /* The start of the input that has not been written. Blocks that do not shrink gather here. */
    const uint8_t *unwritten;
} Writer;

Status put_block(const BlockFormat *format, const Block *block, Sink *sink)
{
    uint8_t head[MAX_BLOCK_HEAD];
    size_t head_size = format->write_head(block, head);
    if (head_size + block->payload_size > (size_t)(sink->end - sink->next))
        return NO_ROOM;
    memcpy(sink->next, head, head_size);
    memcpy(sink->next + head_size, block->payload, block->payload_size);
    sink->next += head_size + block->payload_size;
    return OK;
}

static Status put_plain_until(Writer *writer, const uint8_t *end)
{
    while (writer->unwritten < end) {
        size_t size = MIN((size_t)(end - writer->unwritten), writer->format->max_block_size);
        Block plain = {.payload = writer->unwritten, .payload_size = size};
        TRY(put_block(writer->format, &plain, writer->sink));
        writer->unwritten += size;
    }
    return OK;
}

static size_t coded_size(const Writer *writer, const Block *block)
{
    uint8_t head[MAX_BLOCK_HEAD];
    return writer->format->write_head(block, head) + block->payload_size;
}

static Status put_if_smaller(Writer *writer, const Block *block, const uint8_t *in, size_t size)
{
    if (coded_size(writer, block) >= size)
        return OK;
    TRY(put_plain_until(writer, in));
    writer->unwritten = in + size;
    return put_block(writer->format, block, writer->sink);
}

/* Levels 1 and 2: a block ends at a fixed size, or when few values are left for rules. */
static Status write_greedily(Writer *writer, const uint8_t *in, const uint8_t *end,
                             size_t block_size, MergeEffort effort)
{
    enum { MAX_VALUES = 190, MAX_SKIP = 8192 };
    while (in < end) {
        ByteSet used;
        size_t size = MIN((size_t)(end - in), block_size);
        size = collect_values(writer->kernel, in, size, MAX_VALUES, &used);
        /* A block that was cut short has few values to hand out, and its best pairs stand out. */
        MergeEffort scaled = size < block_size / 4
                                 ? (MergeEffort){effort.sample_size / 4, effort.closeness, false}
                                 : effort;
        TRY(put_if_smaller(writer, merge_block(writer->merger, in, size, &used, scaled), in, size));
        in += size;
        /* The longer nothing has shrunk, the more is passed over untried. */
        size_t skip = MIN((size_t)(in - writer->unwritten) / 4, MAX_SKIP);
        in += MIN(skip, (size_t)(end - in));
    }
    return OK;
}

enum { MIN_PIECE = 512, MAX_PIECES = MAX_CLASSIC_BLOCK / MIN_PIECE, STARVED_RULES = 32 };

static const Block *merge_whole(Writer *writer, const uint8_t *in, size_t size, MergeEffort effort)
{
    ByteSet used;
    collect_values(writer->kernel, in, size, 256, &used);
    return merge_block(writer->merger, in, size, &used, effort);
}

typedef struct {
    const uint8_t *start;
    size_t size, cost;
    bool starved; /* so few values were free that smaller blocks may do far better */
} Piece;

static Piece try_piece(Writer *writer, const uint8_t *in, size_t size)
{
    const Block *block = merge_whole(writer, in, size, trial_effort);
    return (Piece){in, size, MIN(coded_size(writer, block), size),
                   block->rule_count < STARVED_RULES};
}

/* Appends the best way found to cut the piece into halves, and returns its cost. */
static size_t search_halves(Writer *writer, Piece whole, Piece *pieces, size_t *count)
{
    size_t first = *count, half = whole.size / 2;
    if (half >= MIN_PIECE) {
        Piece left = try_piece(writer, whole.start, half);
        Piece right = try_piece(writer, whole.start + half, whole.size - half);
        if (whole.starved || left.cost + right.cost < whole.cost) {
            size_t cost = search_halves(writer, left, pieces, count);
            cost += search_halves(writer, right, pieces, count);
            if (cost < whole.cost)
                return cost;
        }
    }
    pieces[first] = whole;
    *count = first + 1;
    return whole.cost;
}

/* Level 3: quick trials find the boundaries, then each block is merged with care. */
static Status write_searching(Writer *writer, const uint8_t *in, const uint8_t *end,
                              size_t block_size, MergeEffort effort)
{
    while (in < end) {
        Piece pieces[MAX_PIECES];
        size_t count = 0, size = MIN((size_t)(end - in), block_size);
        search_halves(writer, try_piece(writer, in, size), pieces, &count);
        for (const Piece *piece = pieces; piece < pieces + count; piece++) {
            const Block *block = merge_whole(writer, piece->start, piece->size, effort);
            TRY(put_if_smaller(writer, block, piece->start, piece->size));
        }
        in += size;
    }
    return OK;
}

Status write_blocks(const Kernel *kernel, const BlockFormat *format, unsigned level,
                    const uint8_t *in, size_t size, Sink *sink)
{
    const ClassicEffort *row = &levels[level].classic;
    size_t block_size = MIN(row->block_size, format->max_block_size);
    Merger *merger = merger_new(kernel, MIN(size, block_size), format->max_depth);
    if (!merger)
        return NO_MEMORY;
    Writer writer = {kernel, format, merger, sink, in};
    MergeEffort effort = row->merging;
    Status status = row->searches ? write_searching(&writer, in, in + size, block_size, effort)
                                  : write_greedily(&writer, in, in + size, block_size, effort);
    free(merger);
    return status == OK ? put_plain_until(&writer, in + size) : status;
}
