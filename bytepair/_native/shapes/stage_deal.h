/* Stage 3: the fields are dealt out by key, and the keys that change most become the columns. */

/* Each key's fields, as indexes. Those of key k start at `starts[k]`, and end with UINT32_MAX. */
typedef struct {
    uint32_t *indexes, *starts;
} Deal;

KERNEL_INLINE Column fields_of_key(const Deal *deal, unsigned key)
{
    uint32_t start = deal->starts[key];
    return (Column){
        .key = key, .count = deal->starts[key + 1] - start - 1, .fields = deal->indexes + start};
}

STEP Status deal_by_key(const Shaper *shaper, Deal *deal)
{
    const Field *fields = shaper->fields.items;
    const uint32_t count = shaper->fields.count, key_count = shaper->key_count;
    free(deal->indexes);
    free(deal->starts);
    uint32_t *indexes = deal->indexes = NEW_ARRAY(uint32_t, count + key_count);
    deal->starts = NEW_ZEROS(uint32_t, key_count + 1);
    REQUIRE(indexes && deal->starts, NO_MEMORY);
    /* Once a key's cursor has passed its fields and its end mark, it is the next key's start. */
    uint32_t *cursors = deal->starts + 1;
    for (uint32_t index = 0; index < count; index++)
        cursors[fields[index].key & KEY_MASK]++;
    for (uint32_t key = 0, start = 0; key < key_count; key++) {
        uint32_t size = cursors[key] + 1;
        cursors[key] = start;
        start += size;
    }
    /* In one loop, each cursor's load would wait to learn where the last index went. */
    enum { AT_ONCE = 256 };
    for (uint32_t first = 0; first < count; first += AT_ONCE) {
        uint32_t places[AT_ONCE], size = MIN(count - first, AT_ONCE);
        for (size_t i = 0; i < size; i++)
            places[i] = cursors[fields[first + i].key & KEY_MASK]++;
        for (uint32_t i = 0; i < size; i++)
            indexes[places[i]] = first + i;
    }
    for (uint32_t key = 0; key < key_count; key++)
        indexes[cursors[key]++] = UINT32_MAX;
    return OK;
}

/* Whether a cell starts with only digits and what joins them. One with a dash after its fourth byte
 * and more to come is a date, which may be better in pieces. */
KERNEL_INLINE bool looks_numeric(const uint8_t *in, Field cell)
{
    const uint8_t *text = in + cell.at;
    return cell.size && cell.size <= MAX_DIGITS && is_digit(text[cell.size - 1]) &&
           run_of(bytes_within(text, ',', '9')) >= MIN(cell.size, 8u) &&
           (cell.size <= 8 || text[4] != '-');
}

/* Whether the string's first bytes come again just before it or after it. */
KERNEL_INLINE bool has_echo(const Shaper *shaper, Field string)
{
    enum { ECHO_SIZE = 4, REACH = 192 };
    const uint8_t *in = shaper->in;
    uint32_t end = string.at + string.size, start = load32(in + string.at), echoes = 0;
    for (uint32_t at = string.at - MIN(string.at, REACH); at < string.at; at++)
        echoes += load32(in + at) == start;
    for (uint32_t at = end; at < MIN(end + REACH, shaper->size); at++)
        echoes += load32(in + at) == start;
    return echoes && string.size >= ECHO_SIZE;
}

enum { GLANCED_STRINGS = 32 };

/* Whether a key's strings would gain from staying in the rows. They do if they hold numbers, which
 * then become fields, or if they repeat their neighbours. Others are better side by side. */
STEP bool gains_in_rows(const Shaper *shaper, const Column *column, Scope scope)
{
    enum { MIN_STRINGS = GLANCED_STRINGS / 4, MIN_WITH_NUMBERS = GLANCED_STRINGS / 8 };
    enum { STRINGS_PER_ECHO = 4 };
    uint32_t strings = 0, with_numbers = 0, with_echoes = 0;
    for (uint64_t i = 0; i < GLANCED_STRINGS; i++) {
        Field field = field_of(shaper, column, (size_t)(i * column->count / GLANCED_STRINGS));
        if (scope == IN_CELL && looks_numeric(shaper->in, field))
            continue;
        Finder finder = {shaper->in, field.at + field.size, shaper->line_end, scope, {0}};
        strings++;
        with_numbers += find_next_field(&finder, field.at).end != 0;
        with_echoes += with_numbers < MIN_WITH_NUMBERS && has_echo(shaper, field);
    }
    return strings >= MIN_STRINGS &&
           (with_numbers >= MIN_WITH_NUMBERS || with_echoes > strings / STRINGS_PER_ECHO);
}

enum { SEEN_BITS = 15 };

/* Whether under a third of a key's strings are repeats. `seen` has the hashes of recent ones. */
STEP bool seldom_repeats(const Shaper *shaper, const Column *column, Scope scope, uint32_t *seen)
{
    enum { MIN_STRINGS = 12, STRINGS_PER_REPEAT = 3, NUMBERS_THAT_SETTLE = 256 };
    uint32_t count = MIN(column->count, shaper->effort->string_sample), strings = 0, repeats = 0;
    for (uint32_t place = 0; place < count && repeats < count / STRINGS_PER_REPEAT; place++) {
        if (place == NUMBERS_THAT_SETTLE && !strings)
            break;
        Field field = field_of(shaper, column, place);
        if (scope == IN_CELL && looks_numeric(shaper->in, field))
            continue;
        uint64_t hash = hash_padded(shaper->in + field.at, field.size, column->key);
        uint32_t *slot = &seen[hash >> (64 - SEEN_BITS)];
        strings++;
        repeats += *slot == (uint32_t)hash;
        *slot = (uint32_t)hash;
    }
    return strings >= MIN_STRINGS && repeats < strings / STRINGS_PER_REPEAT;
}

STEP Status open_varied_strings(Shaper *shaper, Deal *deal, Scope scope)
{
    uint32_t *seen = NEW_ZEROS(uint32_t, 1 << SEEN_BITS);
    uint16_t *is_opened = NEW_ZEROS(uint16_t, shaper->key_count), opens_any = false;
    Status status = seen && is_opened ? OK : NO_MEMORY;
    for (unsigned key = 1; status == OK && key < shaper->key_count; key++) {
        Column column = fields_of_key(deal, key);
        if (shaper->holds_strings[key] && seldom_repeats(shaper, &column, scope, seen))
            opens_any |= is_opened[key] = gains_in_rows(shaper, &column, scope);
    }
    if (opens_any && (status = open_strings(shaper, is_opened, scope)) == OK)
        status = deal_by_key(shaper, deal);
    free(seen);
    free(is_opened);
    return status;
}

KERNEL_INLINE bool are_same_fields(const Shaper *shaper, Field a, Field b)
{
    return a.size == b.size && are_same_bytes(shaper->in + a.at, shaper->in + b.at, a.size);
}

/* How often a field differs from the one before, up to `enough`. */
STEP uint32_t count_changes(const Shaper *shaper, const Column *column, uint32_t enough)
{
    /* So many fields that are all alike rule out a change in each hundred, or nearly. */
    enum { GLANCED_FIELDS = 256 };
    bool may_be_constant = column->count > 4 * GLANCED_FIELDS;
    Field last = field_of(shaper, column, 0);
    for (uint64_t i = 1; may_be_constant && i <= GLANCED_FIELDS; i++) {
        size_t place = (size_t)((uint32_t)(i * GOLDEN_32) * (uint64_t)column->count >> 32);
        may_be_constant = are_same_fields(shaper, last, field_of(shaper, column, place));
    }
    uint32_t changes = 1;
    for (uint32_t place = 1; !may_be_constant && place < column->count && changes < enough;
         place++) {
        Field field = field_of(shaper, column, place);
        changes += !are_same_fields(shaper, last, field);
        last = field;
    }
    return changes;
}

/* Gives `order` each key that changes often, under a rank by which the best come first. A field
 * that seldom changes is smaller, and faster to read, as text. */
KERNEL_INLINE unsigned list_changing_keys(const Shaper *shaper, const Deal *deal, uint64_t *order)
{
    enum { MIN_CHANGES = 8, FIELDS_PER_CHANGE = 100 };
    unsigned count = 0;
    for (unsigned key = 1; key < shaper->key_count; key++) {
        Column column = fields_of_key(deal, key);
        uint32_t needed = MAX(MIN_CHANGES, column.count / FIELDS_PER_CHANGE);
        if (column.count >= needed && count_changes(shaper, &column, needed) == needed)
            order[count++] = key;
    }
    for (unsigned i = 0; count > MAX_COLUMNS && i < count; i++) {
        Column column = fields_of_key(deal, (unsigned)order[i]);
        order[i] |= (uint64_t)~count_changes(shaper, &column, UINT32_MAX) << 32;
    }
    return count;
}

STEP Status choose_columns(Shaper *shaper, const Deal *deal)
{
    uint64_t *order = NEW_ARRAY(uint64_t, shaper->key_count);
    REQUIRE(order, NO_MEMORY);
    unsigned count = list_changing_keys(shaper, deal, order);
    qsort(order, count, sizeof *order, by_uint64);
    shaper->column_count = count = MIN(count, MAX_COLUMNS);
    /* In order of appearance, since a column can be linked only to an earlier one. */
    for (unsigned i = 0; i < count; i++) {
        uint32_t key = (uint32_t)order[i];
        order[i] = (uint64_t)fields_of_key(deal, key).fields[0] << 32 | key;
    }
    qsort(order, count, sizeof *order, by_uint64);
    memset(shaper->column_of_key, 0, shaper->key_count);
    for (unsigned number = 1; number <= count; number++) {
        Column *column = &shaper->columns[number];
        *column = fields_of_key(deal, (uint32_t)order[number - 1]);
        shaper->column_of_key[column->key] = (uint8_t)(column->number = number);
    }
    free(order);
    return OK;
}
