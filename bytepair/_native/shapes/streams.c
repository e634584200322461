/* Gathers each stream's fields, numbers its distinct texts, and parses those that are numbers. */
#include "fields.h"

/* A text that finds no place in the table is numbered anew, which only costs size. */
enum { MAX_PROBES = 64 };

typedef struct {
    uint32_t hash, id;
} Slot;

static int64_t common_divisor(int64_t a, int64_t b)
{
    while (b) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static uint32_t add_text(const Scan *scan, FieldStream *stream, uint32_t at)
{
    const Field *field = field_of(scan, stream, at);
    Text *text = &stream->texts[++stream->text_count];
    int64_t value;
    text->first = at;
    text->fits = parse_number(&stream->form, scan->in + field->at, field->size, &value);
    text->value = text->fits ? value : 0;
    if (stream->step != 1)
        stream->step = common_divisor(text->value < 0 ? -text->value : text->value, stream->step);
    return stream->text_count;
}

ALWAYS_INLINE bool is_same_text(const Scan *scan, const Field *a, const Field *b)
{
    if (a->size != b->size)
        return false;
    if (a->size < 8 && MAX(a->at, b->at) + 8 <= scan->size)
        return !((load64(scan->in + a->at) ^ load64(scan->in + b->at)) &
                 ~(UINT64_MAX << 8 * a->size));
    return memcmp(scan->in + a->at, scan->in + b->at, a->size) == 0;
}

/* The id of the text of the stream's field `at`. A new text gets the next one. */
ALWAYS_INLINE uint32_t id_of(const Scan *scan, FieldStream *stream, uint32_t at, Slot *table,
                             uint32_t mask)
{
    const Field *field = field_of(scan, stream, at);
    uint32_t place = field->text_hash & mask;
    for (unsigned probe = 0; table[place].id && probe < MAX_PROBES; probe++) {
        Slot known = table[place];
        if (known.hash == field->text_hash &&
            is_same_text(scan, field, first_field_of(scan, stream, known.id)))
            return known.id;
        place = (place + 1) & mask;
    }
    table[place] = (Slot){field->text_hash, add_text(scan, stream, at)};
    return table[place].id;
}

static void read_stream(const Scan *scan, FieldStream *stream, Slot *table)
{
    uint32_t mask = (UINT32_C(4) << floor_log2(stream->count)) - 1, numbers = 0, empty = 0;
    memset(table, 0, (mask + (size_t)1) * sizeof *table);
    stream->texts[0] = (Text){0};
    for (uint32_t at = 0; at < stream->count; at++) {
        const Field *field = field_of(scan, stream, at);
        uint32_t id = stream->ids[at] = id_of(scan, stream, at, table, mask);
        numbers += stream->texts[id].fits;
        empty += !field->size;
    }
    stream->step = MAX(stream->step, 1);
    for (uint32_t id = 1; stream->step > 1 && id <= stream->text_count; id++)
        stream->texts[id].value /= stream->step;
    stream->is_number = 2 * numbers > stream->count - empty;
}

Status read_streams(Shaper *shaper)
{
    const Scan *scan = &shaper->scan;
    size_t total = 0, most = 0;
    for (unsigned number = 1; number <= shaper->stream_count; number++) {
        total += shaper->streams[number].count;
        most = MAX(most, shaper->streams[number].count);
    }
    /* Most streams have far fewer texts than fields, and each takes only what it uses. */
    Text *texts = shaper->all_texts = NEW_ARRAY(Text, total + shaper->stream_count);
    uint32_t *next = shaper->all_numbers = NEW_ARRAY(uint32_t, 2 * total + MAX_STREAMS),
             *ends[MAX_STREAMS + 1];
    REQUIRE(texts && next, NO_MEMORY);
    for (FieldStream *stream = shaper->streams + 1;
         stream <= shaper->streams + shaper->stream_count; stream++) {
        stream->fields = ends[stream->number] = next;
        next += stream->count;
        *next++ = UINT32_MAX;
        stream->ids = next;
        next += stream->count;
    }
    for (uint32_t at = 0; at < scan->field_count; at++)
        if (scan->fields[at].stream)
            *ends[scan->fields[at].stream]++ = at;
    Slot *table = NEW_ARRAY(Slot, (size_t)4 << floor_log2((uint32_t)most));
    REQUIRE(table, NO_MEMORY);
    for (FieldStream *stream = shaper->streams + 1;
         stream <= shaper->streams + shaper->stream_count; stream++) {
        stream->texts = texts;
        choose_form(scan, stream);
        read_stream(scan, stream, table);
        texts += stream->text_count + 1;
    }
    free(table);
    return OK;
}
