/* A look at a few bytes of a chunk, so that prose, code and noise cost no trial. */
#include "encoder.h"

#include "wide/wide.h"

enum { SAMPLED_LINES = 200, SAMPLED_BYTES = 32768 };

/* How many sampled lines have as many of the delimiter as the line before. 0 if too few do. */
static unsigned regular_lines(const uint8_t *in, size_t size, uint8_t delimiter)
{
    unsigned lines = 0, regular = 0, total = 0, spaces = 0, here = 0, before = 0;
    bool is_quoted = false;
    uint8_t line_end = line_end_of(in, size);
    for (size_t at = 0; at + 1 < size && lines < SAMPLED_LINES; at++) {
        is_quoted ^= in[at] == '"';
        spaces += in[at] == ' ' && !is_quoted;
        here += in[at] == delimiter && !is_quoted;
        if (in[at] != line_end)
            continue;
        bool is_json = in[at + 1] == '{' || in[at + 1] == '[' || in[at + 1] == ' ';
        size_t end = at - (at && in[at - 1] == '\r');
        bool is_sql = end >= 2 && in[end - 2] == ')' && in[end - 1] == ';';
        regular += here && here == before && !is_json && !is_sql;
        lines++;
        total += here;
        before = here;
        here = 0;
        is_quoted = false;
    }
    /* Where spaces far outnumber the delimiter, it is only punctuation. */
    enum { MIN_LINES = 5, REGULAR_PERCENT = 60, SPACES_PER_DELIMITER = 5 };
    bool is_table = lines >= MIN_LINES && 100 * regular >= REGULAR_PERCENT * lines &&
                    SPACES_PER_DELIMITER * total >= spaces;
    return is_table ? regular : 0;
}

/* The byte that most lines have equally often, or 0. */
static uint8_t find_delimiter(const uint8_t *in, size_t size)
{
    enum { LONG_LINE = SAMPLED_BYTES / 8 };
    size_t start = size / 2;
    /* One long line must not be all of the sample. */
    uint8_t line_end = line_end_of(in, size);
    for (size_t at = start; at + LONG_LINE <= MIN(size, size / 2 + SAMPLED_BYTES); at += LONG_LINE)
        start = memchr(in + at, line_end, LONG_LINE) ? start : size / 8;
    size_t sample_size = MIN(size - start, SAMPLED_BYTES);
    unsigned most = 0;
    uint8_t best = 0;
    for (const char *delimiter = "\t;|,\1"; *delimiter; delimiter++) {
        if (!memchr(in + start, *delimiter, sample_size))
            continue;
        /* Beside another delimiter, commas are likely to be decimal points. */
        unsigned score = regular_lines(in + start, sample_size, (uint8_t)*delimiter) *
                         (*delimiter == ',' ? 3 : 4);
        best = score > most ? (uint8_t)*delimiter : best;
        most = MAX(most, score);
    }
    return best;
}

typedef struct {
    size_t bytes, controls, zeros, digits;
    size_t names; /* of JSON and of closing tags */
    size_t lines, dated_lines;
} Glance;

/* So that one stray line cannot make a text pass for binary data. */
enum { MAX_COUNTED_CONTROLS = 48 };

enum { GLANCED_PIECE = 256, LINE_START = 24, DIGITS_IN_DATE = 6 };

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
    glance->controls += MIN(controls, MAX_COUNTED_CONTROLS);
    glance->zeros += zeros;
    glance->digits += digits;
    glance->names += names;
    const uint8_t *line = memchr(piece, line_end, GLANCED_PIECE);
    unsigned first_digits = 0;
    for (size_t at = 1; line && at <= LINE_START; at++)
        first_digits += is_digit(line[at]);
    glance->lines += line != NULL;
    glance->dated_lines += first_digits >= DIGITS_IN_DATE;
}

ChunkSort look_at(const uint8_t *in, size_t size, uint8_t *delimiter)
{
    enum { MAX_PIECES = 48, MIN_SHAPED_SIZE = 1024 };
    /* One byte in so many. Prose has fewer digits and names than this, and no control bytes. */
    enum { BYTES_PER_CONTROL = 100, BYTES_PER_DIGIT = 12, BYTES_PER_NAME = 128 };
    enum { LINES_PER_DATED_LINE = 4 };
    if (size < MIN_SHAPED_SIZE)
        return FREE_TEXT;
    size_t stride = MAX(size / MAX_PIECES, 2 * GLANCED_PIECE), noise = 0;
    Glance glance = {0};
    uint8_t line_end = line_end_of(in, size);
    for (size_t at = 0; at + GLANCED_PIECE + LINE_START <= size; at += stride) {
        noise += may_be_noise(in + at) ? GLANCED_PIECE : 0;
        glance_at(in + at, line_end, &glance);
    }
    if (noise == glance.bytes)
        return NOISE;
    bool has_controls = glance.controls > glance.bytes / BYTES_PER_CONTROL;
    if (has_controls && glance.zeros)
        return BINARY_DATA;
    *delimiter = find_delimiter(in, size);
    /* Some logs and tables put a control byte between their fields, but they have no zeros. */
    bool is_structured = glance.digits > glance.bytes / BYTES_PER_DIGIT ||
                         glance.names > glance.bytes / BYTES_PER_NAME ||
                         glance.dated_lines > glance.lines / LINES_PER_DATED_LINE || *delimiter;
    return is_structured ? STRUCTURED_TEXT : has_controls ? BINARY_DATA : FREE_TEXT;
}
