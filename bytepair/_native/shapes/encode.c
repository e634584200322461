/* Shapes a chunk, as fields or as binary data, and checks the result. */
#include "encoder.h"

/* Some delimited logs have several kinds of line, and do better if not taken for tables. */
static Status choose_delimiter(Workspace *workspace, const uint8_t *in, size_t size,
                               uint8_t *delimiter)
{
    enum { MIN_SAMPLE_SIZE = 32 << 10, BYTES_PER_SAMPLED = 32, SAMPLED_PLACES = 4 };
    /* Samples overrate keys by line, so those must win by this much. */
    enum { BY_LINE_PERCENT = 94 };
    size_t sample_size = MIN(size, MIN_SAMPLE_SIZE + size / BYTES_PER_SAMPLED);
    uint8_t *sample = take_sample(in, size, 1, sample_size, SAMPLED_PLACES);
    REQUIRE(sample, NO_MEMORY);
    const ShapesEffort *effort = &levels[ONE_PASS_LEVEL].shapes;
    uint64_t by_cell, by_line;
    Status status = fields_size(workspace, effort, *delimiter, sample, sample_size, &by_cell);
    if (status == OK)
        status = fields_size(workspace, effort, 0, sample, sample_size, &by_line);
    free(sample);
    TRY(status);
    *delimiter = 100 * by_line < BY_LINE_PERCENT * by_cell ? 0 : *delimiter;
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

/* Replaces the body of planes that is in the sink from `body` on, if there is one and it is larger.
 * `is_sure` is about that body too. */
static Status enter_fields(Workspace *workspace, unsigned level, uint8_t delimiter,
                           const uint8_t *in, size_t size, uint8_t *body, Sink *sink, bool *is_sure)
{
    const ShapesEffort *effort = &levels[level].shapes;
    if (delimiter && effort->tries_lines_in_tables)
        TRY(choose_delimiter(workspace, in, size, &delimiter));
    size_t planes_size = (size_t)(sink->next - body);
    uint8_t *spare = planes_size ? NEW_ARRAY(uint8_t, planes_size) : NULL;
    REQUIRE(spare || !planes_size, NO_MEMORY);
    Sink room = spare ? (Sink){spare, spare + planes_size} : *sink;
    const uint8_t *fields = room.next;
    Status status = encode_fields(workspace, effort, delimiter, in, size, &room);
    size_t body_size = (size_t)(room.next - fields);
    if (status == OK)
        sink->next = (uint8_t *)memmove(body, fields, body_size) + body_size;
    free(spare);
    if (status == OK && !*is_sure)
        status = judge_fields(workspace, level, delimiter, in, size, body_size, is_sure);
    return status;
}

Status shaped_encode(Workspace *workspace, unsigned level, const uint8_t *in, size_t size,
                     Sink *sink, bool *is_sure)
{
    uint8_t *body = sink->next, delimiter = 0;
    ChunkSort sort = look_at(in, size, &delimiter);
    REQUIRE(sort != NOISE, NO_ROOM);
    Status status = encode_binary(workspace, level, sort != BINARY_DATA, in, size, sink, is_sure);
    if (status == NO_ROOM) {
        sink->next = body;
        *is_sure = false;
    }
    if (status != NO_MEMORY && sort == STRUCTURED_TEXT)
        status = enter_fields(workspace, level, delimiter, in, size, body, sink, is_sure);
    REQUIRE(status != NO_MEMORY, NO_MEMORY);
    REQUIRE(sink->next > body, NO_ROOM);
    return verify(workspace, body, (size_t)(sink->next - body), in, size);
}
