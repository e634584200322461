/* Stage 6, for what is left of the chunk. Without its fields, a log or a table has few kinds of
 * row. Each row is written out and looked up, and is taken back if it is known. The commonest kinds
 * become the templates. */

enum { MAX_ROW_PIECES = 255, MIN_TEMPLATE_USES = 4 };

typedef struct {
    uint32_t at, size, hash, uses;
    uint32_t follower; /* the kind that last came after it, and is expected to again */
    uint8_t pieces, template_number; /* from 1, or 0 if it is no template */
} RowKind;

typedef struct {
    uint8_t *bytes; /* of each kind in turn */
    RowKind *kinds; /* kind 0 is empty, and has no row */
    uint32_t *slots, *rows;
    uint32_t kind_count, row_count, piece_count, lead_size;
    unsigned slot_bits;
} Rows;

/* Adds the row that ends at `end`, and returns where the next is to be written. */
KERNEL_INLINE uint8_t *add_row(Rows *rows, uint8_t *start, uint8_t *end, unsigned pieces)
{
    enum { MAX_PROBES = 4 };
    uint32_t size = (uint32_t)(end - start);
    RowKind *before = rows->kinds + (rows->row_count ? rows->rows[rows->row_count - 1] : 0);
    RowKind *kind = rows->kinds + before->follower;
    if (kind->size != size || !are_same_bytes(rows->bytes + kind->at, start, size)) {
        uint64_t hash = hash_padded(start, size, 0);
        uint32_t first = (uint32_t)(hash >> (64 - rows->slot_bits)), *slot = NULL;
        /* A kind that has come only once gives up its slot. */
        for (uint32_t probe = 0; probe < MAX_PROBES; probe++) {
            slot = &rows->slots[low_bits(first + probe, rows->slot_bits)];
            kind = &rows->kinds[*slot];
            if (kind->hash == (uint32_t)hash || kind->uses <= 1)
                break;
        }
        if (kind->hash != (uint32_t)hash || kind->size != size ||
            !are_same_bytes(rows->bytes + kind->at, start, size)) {
            kind = &rows->kinds[ *slot = rows->kind_count++];
            *kind = (RowKind){
                (uint32_t)(start - rows->bytes), size, (uint32_t)hash, 0, 0, (uint8_t)pieces, 0};
            start = end;
        }
        before->follower = (uint32_t)(kind - rows->kinds);
    }
    kind->uses++;
    rows->piece_count += pieces;
    rows->rows[rows->row_count++] = (uint32_t)(kind - rows->kinds);
    return start;
}

STEP void list_rows(const Shaper *shaper, Rows *result)
{
    struct {
        uint8_t prefix, suffix;
    } affixes[MAX_COLUMNS + 1];
    for (unsigned number = 1; number <= shaper->column_count; number++) {
        affixes[number].prefix = (uint8_t)shaper->columns[number].form.prefix.size;
        affixes[number].suffix = (uint8_t)shaper->columns[number].form.suffix.size;
    }
    const uint8_t *in = shaper->in, *column_of_key = shaper->column_of_key, mark = shaper->mark;
    const Field *field = shaper->fields.items, *end = field + shaper->fields.count;
    while (!column_of_key[field->key & KEY_MASK])
        field++;
    Rows rows = *result; /* which can stay in registers */
    uint32_t done = rows.lead_size =
        field->at + affixes[column_of_key[field->key & KEY_MASK]].prefix;
    uint8_t *start = rows.bytes, *next = start;
    unsigned pieces = 0, flags = 0;
    for (; field < end; field++) {
        unsigned number = column_of_key[field->key & KEY_MASK];
        flags |= field->key;
        if (!number)
            continue;
        next = copy_padded(next, in + done, field->at + affixes[number].prefix - done);
        done = field->at + field->size - affixes[number].suffix;
        if (((flags >= STARTS_ROW) | (pieces == MAX_ROW_PIECES)) && pieces) {
            next = start = add_row(&rows, start, next, pieces);
            pieces = 0;
        }
        next[0] = mark;
        next[1] = (uint8_t)(mark ^ number);
        next += 2;
        pieces++;
        flags = 0;
    }
    add_row(&rows, start, copy_padded(next, in + done, shaper->size - done), pieces);
    *result = rows;
}

/* Lists the kinds that save most as templates, each under its rank, and returns how many. */
KERNEL_INLINE unsigned choose_templates(const Rows *rows, uint64_t *order)
{
    unsigned count = 0;
    for (uint32_t number = 1; number < rows->kind_count; number++) {
        const RowKind *kind = &rows->kinds[number];
        if (kind->uses >= MIN_TEMPLATE_USES)
            order[count++] = (uint64_t)~((kind->uses - 1) * kind->size) << 32 | number;
    }
    qsort(order, count, sizeof *order, by_uint64);
    count = MIN(count, MAX_TEMPLATES);
    uint32_t covered = 0;
    for (unsigned i = 0; i < count; i++)
        covered += rows->kinds[(uint32_t)order[i]].uses * rows->kinds[(uint32_t)order[i]].pieces;
    /* Where most rows are fresh, the rest cost less among them. */
    return covered < rows->piece_count / 2 ? 0 : count;
}

KERNEL_INLINE size_t spell_rows(const Rows *rows, uint8_t *bytes)
{
    uint8_t *next = bytes;
    uint32_t fresh = 0;
    for (const uint32_t *row = rows->rows; row < rows->rows + rows->row_count; row++) {
        const RowKind *kind = &rows->kinds[*row];
        if (!kind->template_number) {
            fresh += kind->pieces;
            continue;
        }
        for (; fresh; fresh -= MIN(fresh, MAX_FRESH_RUN))
            *next++ = (uint8_t)(MAX_TEMPLATES - 1 + MIN(fresh, MAX_FRESH_RUN));
        *next++ = kind->template_number - 1;
    }
    return (size_t)(next - bytes);
}

KERNEL_INLINE Status put_rows(Shaper *shaper, const Rows *rows, uint64_t *order, Sink *text)
{
    unsigned count = choose_templates(rows, order);
    for (unsigned i = 0; i < count; i++)
        rows->kinds[(uint32_t)order[i]].template_number = (uint8_t)(i + 1);
    TRY(put_varint(text, shaper->row_count = spell_rows(rows, shaper->rows)));
    TRY(put_byte(text, count));
    for (unsigned i = 0; i < count; i++)
        TRY(put_byte(text, rows->kinds[(uint32_t)order[i]].pieces));
    TRY(put_bytes(text, shaper->in, rows->lead_size));
    for (unsigned i = 0; i < count; i++) {
        const RowKind *kind = &rows->kinds[(uint32_t)order[i]];
        TRY(put_bytes(text, rows->bytes + kind->at, kind->size));
    }
    for (const uint32_t *row = rows->rows; row < rows->rows + rows->row_count; row++) {
        const RowKind *kind = &rows->kinds[*row];
        if (!kind->template_number)
            TRY(put_bytes(text, rows->bytes + kind->at, kind->size));
    }
    return OK;
}

STEP Status make_rows(Shaper *shaper, Sink *text)
{
    enum { MAX_SLOT_BITS = 16 };
    size_t pieces = 0;
    for (unsigned number = 1; number <= shaper->column_count; number++)
        pieces += shaper->columns[number].count;
    unsigned slot_bits = MIN(floor_log2((uint32_t)pieces) + 1, MAX_SLOT_BITS);
    Rows rows = {
        .bytes = NEW_ARRAY(uint8_t, shaper->size + 2 * pieces + PADDING),
        .kinds = NEW_ARRAY(RowKind, pieces + 1),
        .slots = NEW_ZEROS(uint32_t, (size_t)1 << slot_bits),
        .rows = NEW_ARRAY(uint32_t, pieces),
        .kind_count = 1,
        .slot_bits = slot_bits,
    };
    uint64_t *order = NEW_ARRAY(uint64_t, pieces / MIN_TEMPLATE_USES);
    shaper->rows = NEW_ARRAY(uint8_t, pieces);
    Status status = NO_MEMORY;
    if (rows.bytes && rows.kinds && rows.slots && rows.rows && order && shaper->rows) {
        rows.kinds[0] = (RowKind){0};
        list_rows(shaper, &rows);
        status = put_rows(shaper, &rows, order, text);
    }
    free(rows.bytes);
    free(rows.kinds);
    free(rows.slots);
    free(rows.rows);
    free(order);
    return status;
}
