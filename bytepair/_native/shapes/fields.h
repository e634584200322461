/* The fields transform. Its stages, each in a file of its own:
 *
 * 1. scan_table or scan_text finds the fields, and gives each a key, which says what it is.
 * 2. choose_streams makes a stream of each key whose fields change often.
 * 3. read_streams numbers each stream's distinct texts, and parses them if they are numbers.
 * 4. plan_streams chooses what each value is predicted from.
 * 5. lift_fields makes the skeleton, the symbols and the raw bits.
 * 6. make_templates takes the rows that repeat out of the skeleton. */
#ifndef BYTEPAIR_SHAPES_FIELDS_H
#define BYTEPAIR_SHAPES_FIELDS_H

#include "encoder.h"

typedef struct {
    uint32_t at, size, text_hash;
    /* The line key is the more exact, and becomes the key if it is common. */
    uint32_t key, line_key;
    uint16_t key_slot;
    uint8_t stream; /* 0 if it is in none */
    bool is_string;
} Field;

typedef struct {
    const uint8_t *in;
    uint32_t size, line_count;
    uint8_t line_end;
    Field *fields;
    uint32_t field_count, max_fields;
} Scan;

/* For a given `value` it is a bijection, so that a chain of them never falls into a cycle. */
ALWAYS_INLINE uint32_t mix(uint32_t hash, uint32_t value)
{
    hash = (hash + value + 1) * GOLDEN_32;
    return hash ^ hash >> 15;
}

ALWAYS_INLINE void add_field(Scan *scan, uint32_t at, uint32_t end, uint32_t key, uint32_t line_key,
                             bool is_string)
{
    if (LIKELY(scan->field_count < scan->max_fields))
        scan->fields[scan->field_count++] = (Field){
            .at = at,
            .size = end - at,
            .text_hash = hash_text(scan->in + at, end - at, scan->in + scan->size),
            .key = key,
            .line_key = line_key,
            .is_string = is_string,
        };
}

void scan_table(Scan *scan, uint8_t delimiter);

/* Strings are fields only in the whole text, and a comma is a decimal point only in a cell. */
typedef enum { WHOLE_TEXT, IN_STRING, IN_CELL } Scope;
void scan_text(Scan *scan, uint32_t at, uint32_t end, uint32_t outer_key, Scope scope);

/* Text that every number of a stream has around it, and that stays in the skeleton. */
typedef struct {
    const uint8_t *bytes;
    uint32_t size;
} Affix;

typedef struct {
    Picture picture; /* of size 0 if nothing fits */
    DigitCounts digits;
    Affix prefix, suffix;
} NumberForm;

/* A distinct text of a stream. */
typedef struct {
    int64_t value;  /* if it fits the stream's form: the number, over the step */
    uint32_t first; /* its first field, counted in the stream */
    bool fits;
} Text;

typedef struct {
    unsigned number;
    uint32_t count, *fields; /* as places in the scan, and then UINT32_MAX */
    /* Each field's text, counted from 1 in order of appearance. Text 0 is "none yet". */
    uint32_t *ids, text_count;
    Text *texts;
    NumberForm form;
    int64_t step, base;
    /* The plan. `from` and `parent` are numbers of streams, or 0. */
    bool is_number, uses_same;
    unsigned from, parent;
} FieldStream;

ALWAYS_INLINE const Field *field_of(const Scan *scan, const FieldStream *stream, size_t at)
{
    return &scan->fields[stream->fields[at]];
}

ALWAYS_INLINE const Field *first_field_of(const Scan *scan, const FieldStream *stream, uint32_t id)
{
    return field_of(scan, stream, stream->texts[id].first);
}

typedef struct {
    Scan scan;
    uint8_t mark;
    unsigned stream_count;
    FieldStream streams[MAX_STREAMS + 1];
    /* What the streams' arrays lie in. */
    Text *all_texts;
    uint32_t *all_numbers;
} Shaper;

/* It may scan strings again, and so replace the fields. It sets each stream's count. */
Status choose_streams(Shaper *shaper, Scope scope_of_strings);

Status read_streams(Shaper *shaper);
void choose_form(const Scan *scan, FieldStream *stream);

/* True only if the decoder would give back exactly this text. */
bool parse_number(const NumberForm *form, const uint8_t *text, size_t size, int64_t *number);

Status plan_streams(Shaper *shaper);

/* The symbol for a delta, and its raw bits. */
typedef struct {
    unsigned symbol, width;
    uint64_t raw;
} Delta;

ALWAYS_INLINE Delta code_delta(uint64_t delta)
{
    uint64_t sign = delta >> 63, magnitude = delta ^ -sign;
    unsigned top = floor_log2_64(magnitude | EXACT_BUCKETS);
    unsigned fine = 4 * top + 8 + (unsigned)(magnitude >> (top - 2));
    unsigned bucket =
        (unsigned)pick(magnitude < EXACT_BUCKETS, magnitude, pick(top < 16, fine, top + 60));
    unsigned width = (top - 2 * (top < 16)) & -(unsigned)(magnitude >= EXACT_BUCKETS);
    return (Delta){FIRST_DELTA + 2 * bucket + (unsigned)sign, width,
                   magnitude & ~(UINT64_MAX << width)};
}

/* All that goes into the body, before it is coded. */
typedef struct {
    StreamHead heads[MAX_STREAMS + 1];
    uint8_t *symbols[MAX_STREAMS + 1], *raw_starts[MAX_STREAMS + 1];
    BitWriter raw_bits[MAX_STREAMS + 1];
    uint8_t *stream_buffer, *skeleton, *rows;
    size_t skeleton_size, row_count;
    unsigned template_count;
    uint8_t template_sizes[MAX_TEMPLATES];
} Lifted;

Status lift_fields(const Shaper *shaper, Lifted *lifted);
Status make_templates(uint8_t mark, Lifted *lifted);

#endif
