/* The outline of a frame of fields, and bounds on its numbers. */
#include "decoder.h"

#define UNBOUNDED (UINT64_C(1) << 63)

/* So many of a column's highest symbols are counted. They span a factor of 16 or less. */
enum { RARE_SYMBOLS = 8 };

Status read_outline(Workspace *workspace, const uint8_t *body, size_t body_size, size_t chunk_size,
                    Outline *outline)
{
    REQUIRE(body_size > 0 && body[0] == FIELDS_SHAPE && chunk_size <= MAX_CHUNK_SIZE, BAD_TABLE);
    Source rest = {body + 1, body + body_size};
    FieldsDecoder *decoder;
    TRY(get_text(workspace, &rest, chunk_size, &decoder));
    tabulate_symbols(decoder);
    outline->workspace = workspace;
    outline->decoder = decoder;
    outline->text = decoder->text;
    outline->text_size = decoder->text_size;
    outline->lead = decoder->lead;
    outline->mark = decoder->mark;
    outline->marks = decoder->marks;
    outline->piece_count = decoder->piece_count;
    outline->piece_columns = decoder->piece_columns;
    outline->template_count = decoder->template_count;
    outline->template_starts = decoder->template_starts;
    outline->column_count = decoder->column_count;
    uint32_t entry = decoder->piece_count;
    for (unsigned number = 1; number <= decoder->column_count; number++) {
        const ColumnHead *head = &decoder->columns[number].head;
        outline->columns[number] =
            (OutlineColumn){.first_entry = entry,
                            .entry_count = head->entries,
                            .picture = head->picture.text,
                            .picture_size = head->picture.size,
                            .trim = head->picture.trim,
                            .symbols = rest,
                            .bound = head->entries ? head->entries : UNBOUNDED};
        entry += head->entries;
        Part part;
        TRY(take_part(&rest, head->count, &part));
    }
    return OK;
}

/* Both take and give numbers up to UNBOUNDED. */
static uint64_t capped_sum(uint64_t a, uint64_t b)
{
    return a < UNBOUNDED - b ? a + b : UNBOUNDED;
}

static uint64_t capped_product(uint64_t a, uint64_t b)
{
    return !b || a < UNBOUNDED / b ? a * b : UNBOUNDED;
}

/* Of a number in two's complement. */
static uint64_t magnitude_of(uint64_t number)
{
    return number < UNBOUNDED ? number : -number;
}

/* How far from its origin this symbol, or any lower one, can put a value. */
static uint64_t reach_of(const FieldsDecoder *decoder, const ColumnHead *head, unsigned symbol)
{
    unsigned positive = MIN(symbol, SYMBOLS - 1) & ~1u;
    uint64_t delta =
        decoder->least_deltas[positive] + (UINT64_C(1) << decoder->raw_widths[positive]);
    return capped_sum(delta, magnitude_of(head->base));
}

/* A bound on the reach of any one symbol, or with OWN_VALUE on that of all of them together. A
 * SAME gives an earlier value or 0, and so reaches no further. */
static uint64_t column_reach(Outline *outline, unsigned number, Effort effort)
{
    FieldsDecoder *decoder = outline->decoder;
    const ColumnHead *head = &decoder->columns[number].head;
    Source source = outline->columns[number].symbols;
    if (effort == BY_ALPHABET) {
        Part part;
        if (take_part(&source, head->count, &part) != OK || part.coding != ORDER0_PART)
            return UNBOUNDED;
        uint8_t highest = part.bytes[0]; /* with which an order-0 bit stream begins */
        return capped_product(reach_of(decoder, head, highest),
                              head->from == OWN_VALUE ? head->count : 1);
    }
    uint8_t *symbols = decoder->symbol_room;
    Sink sink = {symbols, symbols + head->count};
    if (get_part(outline->workspace, &decoder->order0, &source, sink) != OK)
        return UNBOUNDED;
    /* A column often starts with one great leap, which must not be taken for every step. */
    uint8_t highest = 0, usual = 0;
    for (size_t at = 0; at < head->count; at++)
        highest = MAX(highest, symbols[at]);
    if (head->from != OWN_VALUE)
        return reach_of(decoder, head, highest);
    uint32_t rare_count = 0;
    const uint8_t rare = (uint8_t)(MAX(highest, RARE_SYMBOLS) - RARE_SYMBOLS);
    for (size_t at = 0; at < head->count; at++) {
        uint8_t symbol = symbols[at], if_usual = symbol < rare ? symbol : 0;
        rare_count += symbol >= rare;
        usual = MAX(usual, if_usual);
    }
    return capped_sum(capped_product(reach_of(decoder, head, highest), rare_count),
                      capped_product(reach_of(decoder, head, usual), head->count));
}

/* A column's link is an earlier one, so this goes at most MAX_COLUMNS deep. */
static uint64_t bound_of(Outline *outline, unsigned number, Effort effort)
{
    OutlineColumn *column = &outline->columns[number];
    const ColumnHead *head = &((FieldsDecoder *)outline->decoder)->columns[number].head;
    if (effort > column->effort && !column->entry_count) {
        uint64_t origin = head->from == LINKED_VALUE ? bound_of(outline, head->link, effort) : 0;
        uint64_t bound = capped_sum(origin, column_reach(outline, number, effort));
        column->bound = MIN(column->bound, bound);
        column->effort = effort;
    }
    return column->bound;
}

unsigned extra_digits(Outline *outline, unsigned number, Effort effort)
{
    const ColumnReader *column = &((FieldsDecoder *)outline->decoder)->columns[number];
    uint64_t bound = bound_of(outline, number, effort);
    unsigned digits = 0;
    for (bound = capped_product(bound, magnitude_of(column->head.step)); bound; bound /= 10)
        digits++;
    return digits - MIN(digits, column->digits.all);
}
