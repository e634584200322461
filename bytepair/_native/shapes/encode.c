/* Decides from samples whether a chunk has a shape, and which. */
#include "encoder.h"

#include "wide/wide.h"

enum { MIN_SHAPED_SIZE = 1024, MIN_SAMPLE_SIZE = 32 << 10, SAMPLED_PLACES = 4 };

typedef enum { SHAPELESS, STRUCTURED_TEXT, BINARY_DATA } Look;

typedef struct {
    size_t bytes, controls, zeros, digits;
    size_t names; /* of JSON and of closing tags */
    size_t lines, dated_lines;
} Glance;

enum { GLANCED_PIECE = 256, LINE_START = 24 };

/* It reads LINE_START bytes past the piece. */
static void glance_at(const uint8_t *piece, uint8_t line_end, Glance *glance)
{
    uint16_t controls = 0, zeros = 0, digits = 0, names = 0;
    for (size_t at = 0; at < GLANCED_PIECE; at++) {
        uint8_t byte = piece[at], next = piece[at + 1];
        /* A run of zeros counts once, so that a tar of text is text. */
        controls += (byte < '\t') & ((byte | next) != 0);
        zeros += byte == 0;
        digits += is_digit(byte);
        names += ((byte == '"') & (next == ':')) | ((byte == '<') & (next == '/'));
    }
    glance->bytes += GLANCED_PIECE;
    glance->controls += controls;
    glance->zeros += zeros;
    glance->digits += digits;
    glance->names += names;
    const uint8_t *line = memchr(piece, line_end, GLANCED_PIECE);
    unsigned first_digits = 0;
    for (size_t at = 1; line && at <= LINE_START; at++)
        first_digits += is_digit(line[at]);
    glance->lines += line != NULL;
    glance->dated_lines += first_digits >= 6;
}

/* A glance at a few bytes, so that prose, code and noise cost no trial. */
static Look look_at(const uint8_t *in, size_t size)
{
    enum { MAX_PIECES = 48 };
    size_t stride = MAX(size / MAX_PIECES, 2 * GLANCED_PIECE), noise = 0;
    Glance glance = {0};
    uint8_t line_end = line_end_of(in, size);
    for (size_t at = 0; at + GLANCED_PIECE + LINE_START <= size; at += stride) {
        noise += may_be_noise(in + at) ? GLANCED_PIECE : 0;
        glance_at(in + at, line_end, &glance);
    }
    if (noise == glance.bytes)
        return SHAPELESS;
    bool has_controls = glance.controls > glance.bytes / 100;
    if (has_controls && glance.zeros)
        return BINARY_DATA;
    /* Some logs and tables put a control byte between their fields, but they have no zeros. */
    bool is_structured = glance.digits > glance.bytes / 12 || glance.names > glance.bytes / 128 ||
                         glance.dated_lines > glance.lines / 4 || find_delimiter(in, size);
    return is_structured ? STRUCTURED_TEXT : has_controls ? BINARY_DATA : SHAPELESS;
}

enum { MIN_SEGMENT = 24, LONG_SEGMENT_BITS = 7, LONG_SEGMENT = 1 << LONG_SEGMENT_BITS };

/* Segments end at lines, or else by their content, so both copies of a repeat are cut alike.
 * Eight bytes may be read at `last`. */
static size_t end_of_segment(const uint8_t *in, size_t at, size_t last, bool is_text)
{
    size_t end = at + (is_text ? MIN_SEGMENT : MIN(LONG_SEGMENT, last - at));
    const uint8_t *line_end =
        is_text ? memchr(in + end, '\n', MIN(last - end, 4 * LONG_SEGMENT)) : NULL;
    if (line_end)
        return (size_t)(line_end - in);
    while (end < last && hash_bits(load64(in + end), LONG_SEGMENT_BITS) != 1)
        end++;
    return end;
}

/* Whether much of the chunk repeats from further back than a sample can show. A plain frame gains
 * all of that, and a shaped one may not. */
static Status find_far_repeats(const uint8_t *in, size_t size, bool is_text, bool *found)
{
    enum { FAR = MIN_SAMPLE_SIZE / SAMPLED_PLACES };
    unsigned bits = MIN(floor_log2((uint32_t)size) - 4, 18);
    struct {
        uint32_t hash, end;
    } *seen = calloc((size_t)1 << bits, sizeof *seen);
    REQUIRE(seen, NO_MEMORY);
    size_t repeated = 0;
    for (size_t at = 0, end; size - at > MIN_SEGMENT + 8; at = end) {
        end = end_of_segment(in, at, size - 8, is_text);
        uint32_t hash = hash_text(in + at, end - at, in + size), slot = hash >> (32 - bits);
        repeated += seen[slot].hash == hash && end - seen[slot].end > FAR
                        ? MIN(end - at, 32 * LONG_SEGMENT)
                        : 0;
        seen[slot].hash = hash;
        seen[slot].end = (uint32_t)end;
    }
    free(seen);
    *found = repeated > size / (is_text ? 16 : 32);
    return OK;
}

typedef struct {
    uint8_t delimiter;
    size_t size, text_size; /* of the coded sample, and of all but its streams */
} Trial;

/* Keeps the way with this delimiter if it is the best so far. */
static Status try_fields(Workspace *workspace, const uint8_t *sample, size_t size,
                         uint8_t delimiter, uint8_t *buffer, Trial *best)
{
    Sink sink = {buffer, buffer + best->size - 1};
    size_t text_size;
    Status status =
        encode_fields(workspace, QUICK_ROUNDS_LEVEL, delimiter, sample, size, &sink, &text_size);
    if (status == OK)
        *best = (Trial){delimiter, (size_t)(sink.next - buffer), text_size};
    return status == NO_ROOM ? OK : status;
}

/* Codes a sample both ways. NO_ROOM says that the whole chunk is not worth trying. */
static Status judge_fields(Workspace *workspace, unsigned level, const uint8_t *sample, size_t size,
                           uint8_t *buffer, uint8_t *delimiter, bool *is_sure)
{
    const ShapesEffort *effort = &levels[level].shapes;
    Trial best = {.size = size};
    TRY(try_fields(workspace, sample, size, *delimiter, buffer, &best));
    /* Some delimited logs have several kinds of line. A sample flatters keys by line. */
    if (*delimiter && effort->tries_both_scanners) {
        Trial by_line = {*delimiter, best.size - best.size / 16, 0};
        TRY(try_fields(workspace, sample, size, 0, buffer, &by_line));
        best = by_line.delimiter ? best : by_line;
    }
    REQUIRE(best.size < size, NO_ROOM);
    Sink sink = {buffer, buffer + size};
    Status status = wide_encode(workspace, QUICK_ROUNDS_LEVEL, sample, size, &sink);
    REQUIRE(status == OK || status == NO_ROOM, status);
    size_t plain_size = status == OK ? (size_t)(sink.next - buffer) : size;
    uint64_t plain_percent = 100 * (uint64_t)plain_size / best.size;
    /* Where a sample shrinks to little, the tables of its many streams outweigh their gain. */
    bool is_underrated = 10 * best.text_size < 9 * best.size && best.size < size / 6;
    REQUIRE(is_underrated || plain_percent > effort->worth_trying, NO_ROOM);
    *delimiter = best.delimiter;
    *is_sure = plain_percent > effort->sure;
    return OK;
}

static Status encode_text(Workspace *workspace, unsigned level, const uint8_t *in, size_t size,
                          Sink *sink, bool *is_sure)
{
    uint8_t delimiter = find_delimiter(in, size);
    size_t sample_size = MIN_SAMPLE_SIZE + size / 64;
    /* A short chunk is its own sample. */
    if (size > 2 * sample_size) {
        uint8_t *sample = take_sample(in, size, 1, sample_size, SAMPLED_PLACES);
        uint8_t *buffer = NEW_ARRAY(uint8_t, sample_size);
        Status status = sample && buffer ? judge_fields(workspace, level, sample, sample_size,
                                                        buffer, &delimiter, is_sure)
                                         : NO_MEMORY;
        free(sample);
        free(buffer);
        TRY(status);
    }
    return encode_fields(workspace, level, delimiter, in, size, sink, &(size_t){0});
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
    *is_sure = false;
    Look look = size < MIN_SHAPED_SIZE ? SHAPELESS : look_at(in, size);
    REQUIRE(look != SHAPELESS, NO_ROOM);
    const uint8_t *body = sink->next;
    TRY((look == BINARY_DATA ? encode_binary : encode_text)(workspace, level, in, size, sink,
                                                            is_sure));
    bool has_far_repeats = false;
    if (*is_sure)
        TRY(find_far_repeats(in, size, look == STRUCTURED_TEXT, &has_far_repeats));
    *is_sure &= !has_far_repeats;
    return verify(workspace, body, (size_t)(sink->next - body), in, size);
}
