/* The state of decoding one shaped frame. docs/architecture.md explains the steps. */
#ifndef BYTEPAIR_SHAPES_DECODER_H
#define BYTEPAIR_SHAPES_DECODER_H

#include "format.h"

/* Between the places of two columns. It takes what vectors overshoot, and the later column's last
 * value of the block before. */
enum { COLUMN_GAP = 8 };

/* Fields are decoded a block at a time, so that its arrays stay in the caches. The last row may
 * overrun a block. */
enum { MAX_BLOCK = 16384, BLOCK_ROOM = MAX_BLOCK + 256 + (MAX_COLUMNS + 1) * COLUMN_GAP + 32 };

/* Copies have fixed sizes, and may read and write this far past their bytes. */
enum { OVERSHOOT = 64 };

/* find_marks looks at 64 bytes before it checks its count, and then lists in fours. */
enum { MARKS_OVERRUN = 64 + 4 };

/* Each column's rendered numbers are rounded up to whole vectors. */
enum { RENDERED_ROOM = (BLOCK_ROOM + 16 * MAX_COLUMNS) * MAX_NUMBER_SIZE + OVERSHOOT };

/* Four bytes of a number's text, of which `digits` come from the number. */
typedef struct {
    uint32_t digits, fixed;
    /* They lie in two runs at most, and a shift and a mask put each in its place. */
    uint32_t shifts[2], masks[2];
} Word;

typedef struct {
    ColumnHead head;
    const uint8_t *symbols; /* the next */
    uint32_t fields_left, first_entry, entries_used;
    uint64_t raw_position, last_value, *guesses;
    /* The picture, against the end of MAX_NUMBER_SIZE bytes. The last word comes first. */
    Word words[MAX_NUMBER_SIZE / 4];
    DigitCounts digits;
    /* In the block: its first place, and its number of fields. */
    uint32_t first, size;
} ColumnReader;

typedef struct {
    uint16_t base;
    uint8_t bits, symbol;
} State;

typedef struct {
    State states[1 << MAX_STATE_LOG];
    uint8_t row[(1 << MAX_STATE_LOG) + 16];
} Order0Tables;

/* Where a field's bytes are in the decoder's text, and how many: both little-endian. */
typedef uint8_t Span[8];

typedef struct {
    Order0Tables order0;
    /* The text part, and then room for rendered numbers. */
    uint8_t *text;
    uint32_t text_size, rendered_at;
    const uint8_t *lead; /* from here up to the first mark, the text comes before any field */
    /* Room for the columns' guesses; and for their symbols, the rows and the raw bits. */
    uint64_t *guess_room;
    uint8_t *symbol_room;
    size_t row_count;
    /* Of the pieces, then of the dictionaries' entries, then the end of the text. */
    uint32_t *marks, piece_count;
    uint8_t mark, *piece_columns; /* the number of each piece's column */
    const uint8_t *next_row, *rows_end, *raw_bits;
    uint32_t template_count, template_starts[MAX_TEMPLATES + 1], next_fresh;
    unsigned column_count;
    bool has_links;
    /* By the column's number: the place of its next field, and its link or else itself. */
    uint32_t cursors[MAX_COLUMNS + 1];
    uint8_t links[MAX_COLUMNS + 1];
    ColumnReader columns[MAX_COLUMNS + 1];
    /* By symbol: the least magnitude, with its bits flipped if it is negative; its raw bits. */
    uint64_t least_deltas[256];
    uint8_t raw_widths[256];

    /* The block. In the order of the output: each field's column, piece and place. */
    uint8_t field_columns[BLOCK_ROOM];
    uint32_t field_count, pieces[BLOCK_ROOM], places[BLOCK_ROOM];
    /* By place, where each column's fields are together. `linked` is the place after that of the
     * linked column's latest field. */
    uint32_t linked[BLOCK_ROOM];
    uint64_t values[BLOCK_ROOM];
    Span spans[BLOCK_ROOM];
    /* For one column at a time. `changes` has a value for each run of equal ones. `picks` lists the
     * fields with raw bits in step 2, and gives each field its run in step 3. */
    uint64_t magnitudes[BLOCK_ROOM], changes[BLOCK_ROOM];
    uint32_t picks[BLOCK_ROOM], rests[BLOCK_ROOM], starts[BLOCK_ROOM], ends[BLOCK_ROOM];
    uint64_t field_bytes, tail_bytes; /* of the block's output */
} FieldsDecoder;

enum { VOTE_BITS = 13 };

/* Counts how many more targets repeat as addresses than as distances. */
typedef struct {
    uint32_t distances[1 << VOTE_BITS], addresses[1 << VOTE_BITS];
    int32_t balance;
} Votes;

/* The hot loops, for one instruction set. All give the same results. */
typedef struct {
    Status (*decode_order0)(Order0Tables *, const uint8_t *in, size_t size, Sink);
    /* Checks a column's symbols, and adds up their raw bits and NEWs. */
    Status (*survey_symbols)(const uint8_t *, size_t count, uint64_t *raw_bits, uint32_t *news);
    /* Lists the places of the mark from `start` on, and may pass `max_count`. */
    size_t (*find_marks)(const FieldsDecoder *, size_t start, size_t max_count);
    Status (*write_fields)(FieldsDecoder *, Sink *);
    void (*apply_filter)(Filter, uint8_t *bytes, size_t size, Votes *);
    void (*undo_filter)(Filter, uint8_t *bytes, size_t size);
} ShapesKernel;

extern const ShapesKernel portable_shapes_kernel, avx2_shapes_kernel, neon_shapes_kernel;
const ShapesKernel *shapes_kernel_for(InstructionSet set);

typedef struct {
    enum { STORED_PART, WIDE_PART, ORDER0_PART } coding;
    const uint8_t *bytes;
    size_t size;
} Part;

/* Passes over the next part of the body, which codes `size` bytes, one or more. */
Status take_part(Source *body, size_t size, Part *part);

/* Decodes the next part of the body, which must fill `out`. */
Status get_part(Workspace *workspace, Order0Tables *tables, Source *body, Sink out);

/* Decodes the text part, reads its header, and finds its pieces. The decoder is in scratch. */
Status get_text(Workspace *workspace, Source *body, size_t chunk_size, FieldsDecoder **decoder);
void tabulate_symbols(FieldsDecoder *decoder);

Status decode_fields(Workspace *workspace, Source body, Sink *sink);
Status decode_binary(Workspace *workspace, Source body, Sink *sink);

#endif
