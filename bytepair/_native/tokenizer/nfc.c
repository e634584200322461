#include "nfc.h"

#include "characters.h"
#include "common/growth.h"
#include "nfc_tables.h"

/* A call to the Normalizer takes the GIL, so it is given up to this many segments or bytes. */
enum { BATCH_SEGMENTS = 1 << 14, BATCH_BYTES = 1 << 18 };

/* The first byte of U+0300. Each character before that is a starter, and is normal alone. */
enum { FIRST_MARK_BYTE = 0xCC };

typedef struct {
    uint8_t role, rank, size;
} NfcCharacter;

ALWAYS_INLINE NfcCharacter nfc_character_at(const uint8_t *at, const uint8_t *end)
{
    CodePoint point = *at < 0x80 ? (CodePoint){*at, 1} : multibyte_code_point_at(at, end);
    uint32_t page = point.value / NFC_PAGE_SIZE;
    uint8_t entry =
        page < NFC_PAGES ? nfc_pages[nfc_page_numbers[page]][point.value % NFC_PAGE_SIZE] : PLAIN;
    return (NfcCharacter){entry % (1 << ROLE_BITS), entry >> ROLE_BITS, point.size};
}

bool starts_segment(const uint8_t *at, const uint8_t *end)
{
    NfcCharacter character = nfc_character_at(at, end);
    return !is_continuation(*at) && character.rank == 0 && character.role != JOINER;
}

/* Passes over characters below U+0300, but not the last of them, which a mark may follow. */
ALWAYS_INLINE const uint8_t *skip_low_characters(const uint8_t *start, const uint8_t *end)
{
    const uint64_t tops = EVERY_BYTE(0x80);
    const uint8_t *at = start;
    for (; end - at >= 8; at += 8) {
        uint64_t bytes = load64(at);
        if (bytes & ((bytes & ~tops) + EVERY_BYTE(0x100 - FIRST_MARK_BYTE)) & tops)
            break;
    }
    return at == start ? start : at - 1 - is_continuation(at[-1]);
}

static const uint8_t *segment_end(const uint8_t *at, const uint8_t *end)
{
    for (NfcCharacter next; at < end; at += next.size)
        if ((next = nfc_character_at(at, end)).rank == 0 && next.role != JOINER)
            break;
    return at;
}

/* The first segment that may change, or an empty text at `end`. A PLAIN starter is left out of its
 * segment, so that none holds a zero byte, a stray one, or a character that the tables lack. */
static Text next_doubtful_segment(const uint8_t *at, const uint8_t *end)
{
    const uint8_t *start = at;
    bool has_base = false;
    for (unsigned last_rank = 0; at < end;) {
        if (*at < 0x80)
            at = skip_low_characters(at, end);
        NfcCharacter next = nfc_character_at(at, end);
        bool may_change = next.role == UNSTABLE || (next.role == JOINER && has_base) ||
                          (next.rank && next.rank < last_rank);
        if (UNLIKELY(may_change)) {
            if (next.role == UNSTABLE && next.rank == 0)
                start = at;
            return (Text){start, (size_t)(segment_end(at + next.size, end) - start)};
        }
        if (next.rank == 0) {
            has_base = next.role == BASE;
            start = has_base ? at : at + next.size;
        }
        last_rank = next.rank;
        at += next.size;
    }
    return (Text){end, 0};
}

bool is_plainly_nfc(const uint8_t *start, const uint8_t *end)
{
    return next_doubtful_segment(start, end).size == 0;
}

bool nfc_may_make(Text text)
{
    /* The Kelvin sign, the Greek question mark and the Greek varia become ASCII. */
    for (const uint8_t *at = text.bytes; at < text.bytes + text.size; at++)
        if (*at >= 0x80 || *at == 'K' || *at == ';' || *at == '`')
            return true;
    return false;
}

static Status append(GrowingText *text, const uint8_t *start, const uint8_t *end)
{
    size_t size = (size_t)(end - start);
    RESERVE(text->bytes, text->capacity, text->size + size + 1);
    memcpy(text->bytes + text->size, start, size);
    text->size += size;
    return OK;
}

typedef struct {
    Text *segments;
    size_t count, capacity;
    GrowingText joined; /* the segments, each followed by a zero byte */
} SegmentBatch;

/* Starts with `*next`, and leaves there the first segment that it does not take. */
static Status fill_batch(SegmentBatch *batch, Text *next, const uint8_t *end)
{
    batch->count = batch->joined.size = 0;
    while (next->size && batch->count < BATCH_SEGMENTS && batch->joined.size < BATCH_BYTES) {
        REQUIRE(next->size <= LONGEST_SEGMENT, BAD_COUNT);
        RESERVE(batch->segments, batch->capacity, batch->count + 1);
        batch->segments[batch->count++] = *next;
        TRY(append(&batch->joined, next->bytes, next->bytes + next->size));
        batch->joined.bytes[batch->joined.size++] = 0;
        *next = next_doubtful_segment(next->bytes + next->size, end);
    }
    return OK;
}

/* Copies the text from the batch's first segment up to `stop`, with `normal` for the segments. */
static Status splice_batch(const SegmentBatch *batch, Text normal, const uint8_t *stop,
                           GrowingText *copy)
{
    const uint8_t *at = normal.bytes, *end = at + normal.size;
    for (size_t i = 0; i < batch->count; i++) {
        const uint8_t *zero = memchr(at, 0, (size_t)(end - at));
        REQUIRE(zero, CUT_SHORT);
        TRY(append(copy, at, zero));
        at = zero + 1;
        Text old = batch->segments[i];
        const uint8_t *next = i + 1 < batch->count ? batch->segments[i + 1].bytes : stop;
        TRY(append(copy, old.bytes + old.size, next));
    }
    return OK;
}

static Status copy_as_nfc(const Normalizer *normalizer, Text text, Text next, SegmentBatch *batch,
                          GrowingText *copy)
{
    TRY(append(copy, text.bytes, next.bytes));
    while (next.size) {
        Text normal;
        TRY(fill_batch(batch, &next, text.bytes + text.size));
        Text joined = {batch->joined.bytes, batch->joined.size};
        TRY(normalizer->normalize(normalizer->context, joined, &normal));
        TRY(splice_batch(batch, normal, next.bytes, copy));
    }
    return OK;
}

Status to_nfc(const Normalizer *normalizer, Text *text, GrowingText *copy)
{
    Text first = next_doubtful_segment(text->bytes, text->bytes + text->size);
    if (!first.size)
        return OK;
    SegmentBatch batch = {0};
    Status status = copy_as_nfc(normalizer, *text, first, &batch, copy);
    free(batch.segments);
    free(batch.joined.bytes);
    *text = (Text){copy->bytes, copy->size};
    return status;
}
