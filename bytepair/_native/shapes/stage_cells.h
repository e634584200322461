/* Stages 1 and 2, in a delimited table: the fields are the cells, and a cell's key is its place in
 * its line. The first line may be cut or a heading, and the last may be cut, so both stay text. */

enum { MAX_CELL_KEYS = 1024 }; /* the cells of a longer line share the last key */

/* After the quote that closes the cell at `at`, or 0. The next cell that opens with a quote ends
 * this search or its own at once, so no byte is searched often. */
KERNEL_INLINE uint32_t end_of_quotes(const Shaper *shaper, uint32_t at, uint8_t delimiter)
{
    const uint8_t *in = shaper->in;
    for (at++; (at = find_any(in, at, shaper->size, '"', '"', '"') + 1) < shaper->size; at++)
        if (in[at] != '"')
            return in[at] == delimiter || in[at] == '\n' || in[at] == '\r' ? at : 0;
    return 0;
}

/* Lists the delimiters and line ends of up to LISTED_BYTES, and returns how many. */
enum { LISTED_BYTES = 1024 };
KERNEL_INLINE size_t list_cell_ends(const Shaper *shaper, uint32_t at, uint8_t delimiter,
                                    uint32_t *list)
{
    size_t count = 0;
    for (uint32_t end = MIN(at + LISTED_BYTES, shaper->size); at < end; at += 32) {
        const uint8_t *bytes = shaper->in + at;
        uint32_t ends = equal_bytes(bytes, delimiter) | equal_bytes(bytes, shaper->line_end);
        count += append_set_bits(list + count, at, ends);
    }
    return count;
}

/* Returns whether any cell is in quotes. */
STEP bool list_cells(Shaper *shaper, uint8_t delimiter)
{
    const uint8_t *in = shaper->in, line_end = shaper->line_end;
    Field *next = shaper->fields.items, *fields_end = next + shaper->fields.room;
    uint32_t start = find_any(in, 0, shaper->size, line_end, line_end, line_end) + 1;
    uint32_t ends[LISTED_BYTES + 4], closed = 0, key = 1, last_key = 0, line_count = 0;
    for (uint32_t at = start; at < shaper->size && next < fields_end; at += LISTED_BYTES) {
        size_t count = list_cell_ends(shaper, at, delimiter, ends);
        count = MIN(count, (size_t)(fields_end - next));
        for (const uint32_t *end = ends; end < ends + count; end++) {
            if (UNLIKELY(in[start] == '"')) {
                closed = closed > start ? closed
                                        : MAX(end_of_quotes(shaper, start, delimiter), start + 1);
                if (*end < closed)
                    continue;
            }
            *next++ = field_between(start, *end, key | (key == 1) * STARTS_ROW);
            if (in[*end] == line_end) {
                next[-1].size -= *end > start && in[*end - 1] == '\r';
                last_key = MAX(last_key, key);
                key = 0;
                line_count++;
            }
            key = MIN(key + 1, MAX_CELL_KEYS);
            start = *end + 1;
        }
    }
    shaper->fields.count = (uint32_t)(next - shaper->fields.items);
    shaper->key_count = MAX(last_key, key) + 1;
    shaper->line_count = line_count;
    return closed;
}

KERNEL_INLINE bool is_in_quotes(const uint8_t *in, Field cell)
{
    return cell.size >= 2 && in[cell.at] == '"' && in[cell.at + cell.size - 1] == '"';
}

/* Where nearly every cell of a key is quoted, the quotes are better left in the rows. */
STEP void leave_out_quotes(Shaper *shaper)
{
    enum { SAMPLED_CELLS = 4096, QUOTED_FOR_EACH_BARE = 8 };
    int16_t balances[MAX_CELL_KEYS + 1] = {0};
    Field *cells = shaper->fields.items;
    uint32_t count = shaper->fields.count, sampled = MIN(count, SAMPLED_CELLS - 1);
    for (const Field *cell = cells + (count - sampled) / 2; sampled--; cell++)
        balances[cell->key & KEY_MASK] +=
            is_in_quotes(shaper->in, *cell) ? 1 : -QUOTED_FOR_EACH_BARE * (cell->size > 0);
    for (Field *cell = cells; cell < cells + count; cell++)
        if (balances[cell->key & KEY_MASK] > 0 && is_in_quotes(shaper->in, *cell))
            *cell = (Field){cell->at + 1, (uint16_t)(cell->size - 2), cell->key};
}

KERNEL_INLINE void find_cells(Shaper *shaper, uint8_t delimiter)
{
    if (list_cells(shaper, delimiter))
        leave_out_quotes(shaper);
    memset(shaper->holds_strings, true, shaper->key_count);
}
