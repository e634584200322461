/* Shapes a chunk, as fields or as binary data, and checks the result. */
#include "encoder.h"

/* Some delimited logs have several kinds of line, and do better if they are not taken for tables.
 */
static Status choose_delimiter(Workspace *workspace, const uint8_t *in, size_t size,
                               uint8_t *delimiter)
{
    enum { MIN_SAMPLE_SIZE = 32 << 10, BYTES_PER_SAMPLED = 32, SAMPLED_PLACES = 4 };
    /* Samples overrate keys by line, so those must win by this much. */
    enum { BY_LINE_PERCENT = 94 };
    size_t sample_size = MIN(size, MIN_SAMPLE_SIZE + size / BYTES_PER_SAMPLED), sizes[2];
    uint8_t *sample = take_sample(in, size, 1, sample_size, SAMPLED_PLACES);
    uint8_t *body = NEW_ARRAY(uint8_t, sample_size);
    Status status = sample && body ? OK : NO_MEMORY;
    for (unsigned by_line = 0; by_line < 2 && status != NO_MEMORY; by_line++) {
        Sink sink = {body, body + sample_size};
        status = encode_fields(workspace, &levels[ONE_PASS_LEVEL].shapes, by_line ? 0 : *delimiter,
                               sample, sample_size, &sink);
        sizes[by_line] = status == OK ? (size_t)(sink.next - body) : sample_size;
    }
    free(sample);
    free(body);
    REQUIRE(status != NO_MEMORY, NO_MEMORY);
    *delimiter = 100 * sizes[1] < BY_LINE_PERCENT * sizes[0] ? 0 : *delimiter;
    return OK;
}

/* A fault in a transform would lose data that passed as compressed. */
static Status verify(Workspace *workspace, const uint8_t *body, size_t body_size, const uint8_t *in,
                     size_t size)
{
    uint8_t *out = NEW_ARRAY(uint8_t, size);
    REQUIRE(out, NO_MEMORY);
    Status status = shaped_decode(workspace, body, body_size, &(Sink){out, out + size});
    bool is_right = status == OK && memcmp(out, in, size) == 0;
    free(out);
    REQUIRE(status != NO_MEMORY, NO_MEMORY);
    workspace->false_shapes += !is_right;
    return is_right ? OK : NO_ROOM;
}

Status shaped_encode(Workspace *workspace, unsigned level, const uint8_t *in, size_t size,
                     Sink *sink, bool *is_sure)
{
    const ShapesEffort *effort = &levels[level].shapes;
    const uint8_t *body = sink->next;
    uint8_t delimiter = 0;
    ChunkSort sort = look_at(in, size, &delimiter);
    if (sort == STRUCTURED_TEXT) {
        if (delimiter && effort->tries_lines_in_tables)
            TRY(choose_delimiter(workspace, in, size, &delimiter));
        TRY(encode_fields(workspace, effort, delimiter, in, size, sink));
        TRY(judge_fields(workspace, level, delimiter, in, size, (size_t)(sink->next - body),
                         is_sure));
    } else {
        REQUIRE(sort == BINARY_DATA, NO_ROOM);
        TRY(encode_binary(workspace, level, in, size, sink, is_sure));
        if (*is_sure)
            TRY(judge_binary(in, size, is_sure));
    }
    return verify(workspace, body, (size_t)(sink->next - body), in, size);
}
