/* Stage 3, before the columns are chosen: keys are split and joined by what their fields hold. */

/* ---- In markup, an attribute often says what an element's text is ---- */

/* Whether two fields are as in <ref type="first">second</ref>. */
KERNEL_INLINE bool is_attribute_and_text(const Shaper *shaper, const Field *field)
{
    const uint8_t *gap = shaper->in + field->at + field->size;
    return field[1].at == field->at + field->size + 2 && gap[1] == '>' &&
           (gap[0] == '"' || gap[0] == '\'');
}

enum { MAX_ATTRIBUTE_VALUES = 32 };

typedef struct {
    unsigned count;
    uint64_t hashes[MAX_ATTRIBUTE_VALUES];
} AttributeValues;

/* The value's number, which is MAX_ATTRIBUTE_VALUES if there are too many. */
KERNEL_INLINE unsigned number_of_value(AttributeValues *values, const uint8_t *in, Field field)
{
    uint64_t hash = hash_padded(in + field.at, field.size, 0);
    unsigned number = 0;
    while (number < values->count && values->hashes[number] != hash)
        number++;
    if (number == values->count && number < MAX_ATTRIBUTE_VALUES)
        values->hashes[values->count++] = hash;
    return number;
}

/* If the attribute has a few values, each gives its texts a key, and itself stays in the rows. */
STEP bool split_by_attribute(Shaper *shaper, const Column *attribute)
{
    enum { FIELDS_PER_VALUE = 64, SAMPLE = 1024 };
    Field *fields = shaper->fields.items;
    uint32_t middle = attribute->fields[attribute->count / 2], last = shaper->fields.count - 1;
    if (attribute->count < 2 * FIELDS_PER_VALUE || middle >= last ||
        !is_attribute_and_text(shaper, fields + middle) ||
        shaper->key_count + MAX_ATTRIBUTE_VALUES > MAX_KEYS - MAX_STATES)
        return false;
    AttributeValues values = {0};
    for (uint64_t i = 0; i < SAMPLE && values.count < MAX_ATTRIBUTE_VALUES; i++)
        number_of_value(&values, shaper->in,
                        field_of(shaper, attribute, attribute->count * i / SAMPLE));
    if (values.count < 2 || values.count == MAX_ATTRIBUTE_VALUES ||
        values.count * FIELDS_PER_VALUE > attribute->count)
        return false;
    for (const uint32_t *index = attribute->fields; *index < last; index++) {
        Field *field = fields + *index;
        if (!is_attribute_and_text(shaper, field))
            continue;
        unsigned number = number_of_value(&values, shaper->in, *field);
        if (number == MAX_ATTRIBUTE_VALUES)
            continue;
        field[0].key &= STARTS_ROW;
        field[1].key = (uint16_t)(shaper->key_count + number);
    }
    memset(shaper->holds_strings + shaper->key_count, true, values.count);
    shaper->key_count += values.count;
    return true;
}

STEP Status split_keys_by_attributes(Shaper *shaper, Deal *deal)
{
    bool splits_any = false;
    for (unsigned key = 1, count = shaper->key_count; key < count; key++) {
        Column column = fields_of_key(deal, key);
        splits_any |= shaper->holds_strings[key] && split_by_attribute(shaper, &column);
    }
    return splits_any ? deal_by_key(shaper, deal) : OK;
}

/* ---- An id that several keys hold is stored once if they are one column ---- */

enum { MAX_ID_KEYS = 64 };

typedef struct {
    unsigned count;
    Column keys[MAX_ID_KEYS];
    /* [a][b]: of a sample of the values of b, how many a was the first to have. */
    uint32_t shared[MAX_ID_KEYS][MAX_ID_KEYS];
} IdKeys;

/* Whether the fields are long words that seldom begin as the one before does. */
STEP bool holds_ids(const Shaper *shaper, const Column *column)
{
    enum { MIN_FIELDS = 64, PAIRS = 16, MIN_SIZE = 12, MAX_SIZE = 64, ALIKE_SIZE = 3 };
    unsigned unlike = 0;
    for (uint64_t i = 0; column->count >= MIN_FIELDS && i < PAIRS; i++) {
        Field first = field_of(shaper, column, column->count * i / (PAIRS + 1));
        Field second = field_of(shaper, column, column->count * (i + 1) / (PAIRS + 1));
        const uint8_t *text = shaper->in + first.at;
        uint32_t breaks = equal_bytes(text, '.') | equal_bytes(text, ' ') | equal_bytes(text, ':');
        unlike += first.size >= MIN_SIZE && first.size <= MAX_SIZE &&
                  !low_bits(breaks, MIN(first.size, 32u)) &&
                  !are_same_bytes(text, shaper->in + second.at, ALIKE_SIZE);
    }
    return 3 * unlike >= 2 * PAIRS;
}

enum { IDS_PER_SAMPLED = 8 };

STEP Status count_shared_ids(const Shaper *shaper, IdKeys *ids)
{
    uint32_t total = 0;
    for (unsigned i = 0; i < ids->count; i++)
        total += ids->keys[i].count;
    unsigned bits = floor_log2(total / IDS_PER_SAMPLED) + 2;
    struct {
        uint32_t hash;
        uint8_t first, last; /* of the keys that have had it, from 1 */
    } *seen = calloc((size_t)1 << bits, sizeof *seen);
    REQUIRE(seen, NO_MEMORY);
    for (uint8_t i = 0; i < ids->count; i++)
        for (uint32_t place = 0; place < ids->keys[i].count; place++) {
            Field field = field_of(shaper, &ids->keys[i], place);
            uint64_t hash = hash_padded(shaper->in + field.at, field.size, 0);
            if ((hash >> 32) % IDS_PER_SAMPLED)
                continue;
            size_t slot = (size_t)(hash >> (64 - bits));
            if (!seen[slot].first || seen[slot].hash != (uint32_t)hash)
                seen[slot].first = i + 1;
            else if (seen[slot].last != i + 1)
                ids->shared[seen[slot].first - 1][i]++;
            seen[slot].hash = (uint32_t)hash;
            seen[slot].last = i + 1;
        }
    free(seen);
    return OK;
}

/* Gives each key the one that it shares most with, if that saves more than its fields would lose by
 * being among others. `joined` is by key. */
KERNEL_INLINE bool choose_joins(const IdKeys *ids, uint16_t *joined)
{
    enum { FIELDS_PER_SHARED = 12 };
    bool joins_any = false;
    for (unsigned i = 1; i < ids->count; i++) {
        unsigned best = 0;
        for (unsigned earlier = 1; earlier < i; earlier++)
            best = ids->shared[earlier][i] > ids->shared[best][i] ? earlier : best;
        if ((uint64_t)ids->shared[best][i] * IDS_PER_SAMPLED * FIELDS_PER_SHARED >
            ids->keys[i].count) {
            joined[ids->keys[i].key] = joined[ids->keys[best].key];
            joins_any = true;
        }
    }
    return joins_any;
}

KERNEL_INLINE Status join_keys_with(Shaper *shaper, Deal *deal, IdKeys *ids, uint16_t *joined)
{
    for (unsigned key = 1; key < shaper->key_count; key++) {
        Column column = fields_of_key(deal, key);
        joined[key] = (uint16_t)key;
        if (ids->count < MAX_ID_KEYS && holds_ids(shaper, &column))
            ids->keys[ids->count++] = column;
    }
    if (ids->count < 2)
        return OK;
    TRY(count_shared_ids(shaper, ids));
    if (!choose_joins(ids, joined))
        return OK;
    for (const Column *column = ids->keys; column < ids->keys + ids->count; column++)
        for (uint32_t place = 0; place < column->count; place++) {
            Field *field = &shaper->fields.items[column->fields[place]];
            field->key = (field->key & STARTS_ROW) | joined[column->key];
        }
    return deal_by_key(shaper, deal);
}

STEP Status join_keys_of_ids(Shaper *shaper, Deal *deal)
{
    IdKeys *ids = calloc(1, sizeof *ids);
    uint16_t *joined = NEW_ARRAY(uint16_t, shaper->key_count);
    Status status = ids && joined ? join_keys_with(shaper, deal, ids, joined) : NO_MEMORY;
    free(ids);
    free(joined);
    return status;
}
