/* Counts the keys, and makes streams of those whose fields change most. */
#include "fields.h"

enum { MAX_KEY_BITS = 15, MAX_PROBES = 4, MIN_CHANGES = 8 };

typedef struct {
    uint32_t key, count, first_field, changes, last_hash;
    uint32_t strings, repeated_strings;
    uint8_t stream;
    bool is_opened;
} Key;

typedef struct {
    unsigned bits;
    Key *table; /* with one more, for the keys that find no place */
    Key **used;
    uint32_t used_count;
    uint32_t *seen; /* twice as many as the table */
} KeyCounts;

ALWAYS_INLINE uint32_t slot_of(const KeyCounts *counts, uint32_t key)
{
    uint32_t slot = hash_bits(key, counts->bits), size = UINT32_C(1) << counts->bits;
    for (unsigned probe = 0; probe < MAX_PROBES; probe++, slot = (slot + 1) & (size - 1))
        if (counts->table[slot].key == key || !counts->table[slot].count)
            return slot;
    return size;
}

static void prefer_common_line_keys(Scan *scan, KeyCounts *counts)
{
    uint32_t *seen = counts->seen, mask = (UINT32_C(2) << counts->bits) - 1;
    Field *end = scan->fields + scan->field_count;
    memset(seen, 0, (mask + 1) * sizeof *seen);
    for (const Field *field = scan->fields; field < end; field++)
        if (field->line_key != field->key)
            seen[field->line_key & mask]++;
    uint32_t common = MIN(16 + scan->line_count * 3 / 10, 200) + scan->field_count / 8192;
    for (Field *field = scan->fields; field < end; field++)
        field->key = seen[field->line_key & mask] >= common ? field->line_key : field->key;
}

static void count_keys(Scan *scan, KeyCounts *counts)
{
    size_t size = (size_t)1 << counts->bits;
    memset(counts->table, 0, (size + 1) * sizeof *counts->table);
    memset(counts->seen, 0, 2 * size * sizeof *counts->seen);
    counts->used_count = 0;
    for (uint32_t at = 0; at < scan->field_count; at++) {
        Field *field = &scan->fields[at];
        if ((field->key_slot = (uint16_t)slot_of(counts, field->key)) == size)
            continue;
        Key *key = &counts->table[field->key_slot];
        if (!key->count++) {
            key->key = field->key;
            key->first_field = at;
            counts->used[counts->used_count++] = key;
        }
        key->changes += key->last_hash != field->text_hash;
        key->last_hash = field->text_hash;
        if (field->is_string) {
            uint32_t hash = mix(field->key, field->text_hash);
            uint32_t *seen = &counts->seen[hash_bits(hash, counts->bits + 1)];
            key->strings++;
            key->repeated_strings += *seen == hash;
            *seen = hash;
        }
    }
}

/* Strings that seldom repeat stay in the skeleton, and the numbers in them become the fields. */
static Status open_strings(Scan *scan, KeyCounts *counts, Scope scope)
{
    enum { MIN_STRINGS = 12 };
    bool opens_any = false;
    for (Key **key = counts->used; key < counts->used + counts->used_count; key++)
        opens_any |= (*key)->is_opened = (*key)->strings >= MAX(MIN_STRINGS, (*key)->count / 4) &&
                                         (*key)->repeated_strings < (*key)->strings / 3;
    if (!opens_any)
        return OK;
    Field *old = scan->fields, *end = old + scan->field_count;
    Field *fields = NEW_ARRAY(Field, scan->max_fields);
    REQUIRE(fields, NO_MEMORY);
    scan->fields = fields;
    scan->field_count = 0;
    for (const Field *field = old; field < end; field++) {
        if (counts->table[field->key_slot].is_opened)
            scan_text(scan, field->at, field->at + field->size, field->key, scope);
        else if (scan->field_count < scan->max_fields)
            fields[scan->field_count++] = *field;
    }
    free(old);
    prefer_common_line_keys(scan, counts);
    count_keys(scan, counts);
    return OK;
}

static int by_first_field(const void *first, const void *second)
{
    const Key *a = *(Key *const *)first, *b = *(Key *const *)second;
    return (a->first_field > b->first_field) - (a->first_field < b->first_field);
}

static int by_most_changes(const void *first, const void *second)
{
    const Key *a = *(Key *const *)first, *b = *(Key *const *)second;
    return a->changes == b->changes  ? by_first_field(first, second)
           : a->changes < b->changes ? 1
                                     : -1;
}

static Status choose_with(Shaper *shaper, KeyCounts *counts, Scope scope_of_strings)
{
    Scan *scan = &shaper->scan;
    if (scope_of_strings != IN_CELL)
        prefer_common_line_keys(scan, counts);
    count_keys(scan, counts);
    TRY(open_strings(scan, counts, scope_of_strings));
    /* A field that seldom changes is smaller, and faster to read, as text. */
    unsigned count = 0;
    for (Key **key = counts->used; key < counts->used + counts->used_count; key++)
        if ((*key)->changes >= MAX(MIN_CHANGES, (*key)->count / 100))
            counts->used[count++] = *key;
    qsort(counts->used, count, sizeof *counts->used, by_most_changes);
    shaper->stream_count = MIN(count, MAX_STREAMS);
    /* In order of appearance, since a stream can be linked only to an earlier one. */
    qsort(counts->used, shaper->stream_count, sizeof *counts->used, by_first_field);
    for (unsigned number = 1; number <= shaper->stream_count; number++) {
        counts->used[number - 1]->stream = (uint8_t)number;
        shaper->streams[number] =
            (FieldStream){.number = number, .count = counts->used[number - 1]->count};
    }
    for (Field *field = scan->fields; field < scan->fields + scan->field_count; field++)
        field->stream = counts->table[field->key_slot].stream;
    return OK;
}

Status choose_streams(Shaper *shaper, Scope scope_of_strings)
{
    unsigned bits = MIN(floor_log2(shaper->scan.size | 4096) - 3, MAX_KEY_BITS);
    size_t size = (size_t)1 << bits;
    KeyCounts counts = {bits, NEW_ARRAY(Key, size + 1), NEW_ARRAY(Key *, size), 0,
                        NEW_ARRAY(uint32_t, 2 * size)};
    Status status = counts.table && counts.used && counts.seen
                        ? choose_with(shaper, &counts, scope_of_strings)
                        : NO_MEMORY;
    free(counts.table);
    free(counts.used);
    free(counts.seen);
    return status;
}
