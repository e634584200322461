/* From the parts of a frame of fields to a decoder that is ready for its first block. */
#include "decoder.h"

/* What the header adds up to, which sizes the rest of the scratch. */
typedef struct {
    size_t fields, entries, guesses, rows, marks;
} Totals;

static void lay_out_picture(ColumnReader *column)
{
    const Picture *picture = &column->head.picture;
    for (unsigned from_end = 0; from_end < MAX_NUMBER_SIZE; from_end++) {
        Word *word = &column->words[from_end / 4];
        unsigned place = 3 - from_end % 4;
        if (place == 3)
            *word = (Word){0};
        uint8_t byte = from_end < picture->size ? picture->text[picture->size - 1 - from_end] : '0';
        word->fixed |= (uint32_t)byte << 8 * place;
        if (byte == '0') {
            /* A word's digits are made in its last bytes. */
            unsigned shift = 8 * (3 - word->digits++ - place);
            unsigned run = word->masks[0] && shift != word->shifts[0];
            word->shifts[run] = shift;
            word->masks[run] |= UINT32_C(0xFF) << 8 * place;
        }
    }
}

static Status get_number_form(Source *header, ColumnReader *column)
{
    ColumnHead *head = &column->head;
    TRY(get_varint(header, &head->base));
    head->base = head->base >> 1 ^ -(head->base & 1);
    TRY(get_varint(header, &head->step));
    TRY(get_byte(header, &head->picture.trim));
    TRY(get_byte(header, &head->picture.size));
    REQUIRE(head->picture.size < MAX_NUMBER_SIZE, BAD_TABLE);
    const uint8_t *text;
    TRY(take_bytes(header, head->picture.size, &text));
    memcpy(head->picture.text, text, head->picture.size);
    REQUIRE(count_digits(&head->picture, &column->digits), BAD_TABLE);
    lay_out_picture(column);
    return OK;
}

static Status get_column_head(Source *header, unsigned number, size_t max_fields,
                              ColumnReader *column)
{
    ColumnHead *head = &column->head;
    size_t count, entries, distance = 0;
    uint8_t mode;
    TRY(get_count(header, 1, max_fields, &count));
    TRY(get_count(header, 0, count, &entries));
    TRY(get_byte(header, &mode));
    *head = (ColumnHead){.count = (uint32_t)count,
                         .entries = (uint32_t)entries,
                         .from = mode & ORIGIN_MASK,
                         .parent = mode >> PARENT_SHIFT & ORIGIN_MASK};
    REQUIRE(head->from <= (entries ? OWN_VALUE : LINKED_VALUE) && head->parent <= LINKED_VALUE,
            BAD_TABLE);
    head->guess_bits = (mode >> GUESS_BITS_SHIFT) + 1u;
    REQUIRE(head->parent ? guess_count_of(head) <= GUESSES_PER_FIELD * count
                         : head->guess_bits == 1,
            BAD_COUNT);
    if (has_link(head))
        TRY(get_count(header, 1, number - 1, &distance));
    head->link = number - (unsigned)distance;
    return entries ? OK : get_number_form(header, column);
}

static Status get_templates(FieldsDecoder *decoder, Source *header)
{
    uint8_t count, pieces;
    TRY(get_byte(header, &count));
    REQUIRE(count <= MAX_TEMPLATES, BAD_COUNT);
    decoder->template_count = count;
    uint32_t *starts = decoder->template_starts;
    starts[0] = 0;
    for (unsigned number = 0; number < count; number++) {
        TRY(get_byte(header, &pieces));
        REQUIRE(pieces > 0, BAD_COUNT);
        starts[number + 1] = starts[number] + pieces;
    }
    decoder->next_fresh = starts[count];
    return OK;
}

static Status get_header(FieldsDecoder *decoder, Source *header, size_t max_fields, Totals *totals)
{
    uint8_t count;
    TRY(get_byte(header, &decoder->mark));
    TRY(get_byte(header, &count));
    REQUIRE(count > 0, BAD_COUNT);
    decoder->column_count = count;
    decoder->has_links = false;
    for (unsigned number = 1; number <= decoder->column_count; number++) {
        const ColumnHead *head = &decoder->columns[number].head;
        TRY(get_column_head(header, number, max_fields - totals->fields,
                            &decoder->columns[number]));
        totals->fields += head->count;
        totals->entries += head->entries;
        totals->guesses += guess_count_of(head);
        decoder->links[number] = (uint8_t)head->link;
        decoder->has_links |= has_link(head);
    }
    REQUIRE(totals->guesses <= MAX_GUESSES, BAD_COUNT);
    TRY(get_count(header, 0, totals->fields, &totals->rows));
    TRY(get_templates(decoder, header));
    totals->marks = MIN(totals->fields + totals->entries, decoder->text_size);
    return OK;
}

static Status find_pieces(FieldsDecoder *decoder, const ShapesKernel *kernel, size_t start,
                          const Totals *totals)
{
    size_t count = kernel->find_marks(decoder, start, totals->marks);
    REQUIRE(count <= totals->marks && count >= totals->entries + decoder->next_fresh, BAD_COUNT);
    decoder->piece_count = (uint32_t)(count - totals->entries);
    REQUIRE(decoder->piece_count <= totals->fields, BAD_COUNT);
    /* A mark follows the text, so a piece without its second byte names column 0. */
    const uint8_t *second_bytes = decoder->text + 1, mark = decoder->mark;
    const uint32_t *marks = decoder->marks;
    uint8_t *numbers = decoder->piece_columns, highest = 0;
    for (size_t piece = 0, end = decoder->piece_count; piece < end; piece++) {
        uint8_t number = numbers[piece] = second_bytes[marks[piece]] ^ mark;
        highest = MAX(highest, (uint8_t)(number - 1));
    }
    REQUIRE(highest < decoder->column_count, BAD_REFERENCE);
    decoder->marks[count] = decoder->text_size;
    return OK;
}

/* Reads the symbols and the rows, and copies the raw bits after them. */
static Status get_columns(Workspace *workspace, FieldsDecoder *decoder, Source body)
{
    const ShapesKernel *kernel = shapes_kernel_for(workspace->instruction_set);
    const size_t row_count = decoder->row_count;
    uint8_t *bytes = decoder->symbol_room;
    uint64_t raw_bits = 0, *guesses = decoder->guess_room;
    uint32_t entry = decoder->piece_count;
    for (unsigned number = 1; number <= decoder->column_count; number++) {
        ColumnReader *column = &decoder->columns[number];
        const ColumnHead *head = &column->head;
        column->symbols = bytes;
        column->fields_left = head->count;
        column->first_entry = entry;
        column->raw_position = raw_bits;
        column->last_value = 0;
        column->entries_used = 0;
        column->guesses = memset(guesses, 0, guess_count_of(head) * sizeof *guesses);
        uint32_t news;
        TRY(get_part(workspace, &decoder->order0, &body, (Sink){bytes, bytes + head->count}));
        TRY(kernel->survey_symbols(bytes, head->count, &raw_bits, &news));
        REQUIRE(news == head->entries, BAD_COUNT);
        bytes += head->count;
        entry += head->entries;
        guesses += guess_count_of(head);
    }
    TRY(get_part(workspace, &decoder->order0, &body, (Sink){bytes, bytes + row_count}));
    decoder->next_row = bytes;
    decoder->rows_end = decoder->raw_bits = bytes + row_count;
    BitReader raw = {decoder->raw_bits, (size_t)(body.end - body.next), raw_bits};
    memcpy(bytes + row_count, body.next, raw.size);
    memset(bytes + row_count + raw.size, 0, OVERSHOOT);
    REQUIRE(!is_past_end(&raw), CUT_SHORT);
    REQUIRE(at_padding(&raw), LEFTOVER);
    return OK;
}

void tabulate_symbols(FieldsDecoder *decoder)
{
    for (unsigned symbol = 0; symbol < SYMBOLS; symbol++) {
        unsigned bucket = MAX(symbol, FIRST_DELTA) / 2 - 1, width = raw_bits_of((uint8_t)symbol);
        uint64_t high = bucket < EXACT_BUCKETS  ? bucket
                        : bucket < FINE_BUCKETS ? 4 + bucket % 4
                                                : 1;
        decoder->least_deltas[symbol] = high << width ^ -(uint64_t)(symbol % 2);
        decoder->raw_widths[symbol] = (uint8_t)width;
    }
}

static Status write_chunk(FieldsDecoder *decoder, const ShapesKernel *kernel, Sink *sink)
{
    size_t lead_size = (size_t)(decoder->text + decoder->marks[0] - decoder->lead);
    REQUIRE(put_bytes(sink, decoder->lead, lead_size) == OK, TOO_LONG);
    TRY(kernel->write_fields(decoder, sink));
    for (unsigned number = 1; number <= decoder->column_count; number++)
        REQUIRE(decoder->columns[number].fields_left == 0, LEFTOVER);
    REQUIRE(sink->next == sink->end, TOO_SHORT);
    return OK;
}

Status get_text(Workspace *workspace, Source *body, size_t chunk_size, FieldsDecoder **result)
{
    const ShapesKernel *kernel = shapes_kernel_for(workspace->instruction_set);
    size_t text_size;
    TRY(get_count(body, 1, max_text_for(chunk_size), &text_size));
    size_t rendered_room =
        MIN(RENDERED_ROOM,
            (max_fields_for(chunk_size) + 16 * MAX_COLUMNS) * MAX_NUMBER_SIZE + OVERSHOOT);
    FieldsDecoder *decoder = *result = reserve_scratch(
        &workspace->shaped_text, sizeof(FieldsDecoder) + text_size + OVERSHOOT + rendered_room);
    REQUIRE(decoder, NO_MEMORY);
    uint8_t *text = decoder->text = (uint8_t *)(decoder + 1);
    decoder->text_size = (uint32_t)text_size;
    decoder->rendered_at = (uint32_t)(text_size + OVERSHOOT) & -32u;
    TRY(get_part(workspace, &decoder->order0, body, (Sink){text, text + text_size}));
    Source header = {text, text + text_size};
    Totals totals = {0};
    TRY(get_header(decoder, &header, max_fields_for(chunk_size), &totals));
    memset(text + text_size, decoder->mark, OVERSHOOT / 2);

    size_t guess_bytes = totals.guesses * sizeof(uint64_t);
    size_t mark_room = totals.marks + MARKS_OVERRUN;
    /* A column's number for each piece, a symbol for each field, the rows and the raw bits. */
    size_t byte_room =
        2 * totals.fields + totals.rows + (size_t)(body->end - body->next) + OVERSHOOT;
    uint64_t *guesses = reserve_scratch(&workspace->shaped_rest,
                                        guess_bytes + mark_room * sizeof(uint32_t) + byte_room);
    REQUIRE(guesses, NO_MEMORY);
    decoder->guess_room = guesses;
    decoder->marks = (uint32_t *)(guesses + totals.guesses);
    decoder->piece_columns = (uint8_t *)(decoder->marks + mark_room);
    decoder->symbol_room = decoder->piece_columns + totals.fields;
    decoder->row_count = totals.rows;
    decoder->lead = header.next;
    return find_pieces(decoder, kernel, (size_t)(header.next - text), &totals);
}

Status decode_fields(Workspace *workspace, Source body, Sink *sink)
{
    FieldsDecoder *decoder;
    TRY(get_text(workspace, &body, (size_t)(sink->end - sink->next), &decoder));
    TRY(get_columns(workspace, decoder, body));
    tabulate_symbols(decoder);
    return write_chunk(decoder, shapes_kernel_for(workspace->instruction_set), sink);
}
