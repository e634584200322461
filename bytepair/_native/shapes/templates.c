/* Without its fields, a log or a table has few kinds of line. The commonest go to the front of the
 * skeleton, as templates, and a byte stands for each use of one. */
#include "fields.h"

enum { MAX_ROW_PIECES = 255, MIN_USES = 4, MAX_KIND_BITS = 17, MAX_PROBES = 16 };

/* A row runs from the first mark of a line to the first of the next line that has any. */
typedef struct {
    uint32_t at, size, hash, uses;
    uint8_t pieces, number; /* its template's, from 1; 0 if it has none */
} RowKind;

typedef struct {
    uint32_t at, kind : 24, pieces : 8;
} Row;

typedef struct {
    const uint8_t *skeleton;
    size_t size;
    uint8_t mark;
    unsigned bits;
    RowKind *kinds; /* with one more, for the rows that find no place */
    RowKind **common;
    Row *rows; /* with one more, at the end of the skeleton */
    size_t row_count, common_count, piece_count;
} Templater;

/* In JSON on one line, a new object in a list stands for a new line. */
ALWAYS_INLINE bool breaks_line(const uint8_t *byte)
{
    return (*byte == '\n') | (*byte == '\r') | ((*byte == '{') & (byte[-2] == '}'));
}

/* It stops at or before any mark or break, and none of those is from ' ' to 'z'. */
ALWAYS_INLINE size_t skip_plain_text(const Templater *templater, size_t at)
{
    for (; at + 8 <= templater->size; at += 8) {
        uint64_t others = bytes_outside(load64(templater->skeleton + at), ' ', 'z');
        if (others)
            return at + lowest_set_bit_64(others) / 8;
    }
    return at;
}

/* There is a mark at `at`. */
static size_t end_of_row(const Templater *templater, size_t at, unsigned *pieces)
{
    const uint8_t *skeleton = templater->skeleton, mark = templater->mark;
    unsigned count = 0;
    while (at < templater->size && count < MAX_ROW_PIECES) {
        if (skeleton[at] == mark) {
            count++;
            at += 2;
        } else if (breaks_line(skeleton + at)) {
            break;
        } else {
            at = skip_plain_text(templater, at + 1);
        }
    }
    *pieces = count;
    const uint8_t *next = memchr(skeleton + at, mark, templater->size - at);
    return next ? (size_t)(next - skeleton) : templater->size;
}

static RowKind *find_kind(Templater *templater, RowKind row)
{
    size_t size = (size_t)1 << templater->bits, slot = row.hash >> (32 - templater->bits);
    for (unsigned probe = 0; probe < MAX_PROBES; probe++, slot = (slot + 1) & (size - 1)) {
        RowKind *kind = &templater->kinds[slot];
        if (!kind->uses)
            *kind = row;
        else if (kind->hash != row.hash || kind->size != row.size ||
                 memcmp(templater->skeleton + kind->at, templater->skeleton + row.at, row.size))
            continue;
        return kind;
    }
    return &templater->kinds[size];
}

static void list_rows(Templater *templater, size_t at)
{
    const uint8_t *skeleton = templater->skeleton;
    RowKind *kind = NULL, *overflow = templater->kinds + ((size_t)1 << templater->bits);
    while (at < templater->size) {
        /* Most rows are like the one before. */
        bool repeats = kind && kind->size && kind->size < templater->size - at &&
                       skeleton[at + kind->size] == templater->mark &&
                       memcmp(skeleton + kind->at, skeleton + at, kind->size) == 0;
        unsigned pieces = repeats ? kind->pieces : 0;
        size_t end = repeats ? at + kind->size : end_of_row(templater, at, &pieces);
        if (!repeats) {
            uint32_t hash = hash_text(skeleton + at, end - at, skeleton + templater->size);
            kind = find_kind(templater, (RowKind){(uint32_t)at, (uint32_t)(end - at), hash, 0,
                                                  (uint8_t)pieces, 0});
        }
        if (++kind->uses == MIN_USES && kind != overflow)
            templater->common[templater->common_count++] = kind;
        templater->rows[templater->row_count++] =
            (Row){(uint32_t)at, (uint32_t)(kind - templater->kinds), pieces};
        templater->piece_count += pieces;
        at = end;
    }
    templater->rows[templater->row_count].at = (uint32_t)at;
}

static int by_most_saved(const void *first, const void *second)
{
    const RowKind *a = *(RowKind *const *)first, *b = *(RowKind *const *)second;
    uint64_t saved_by_a = (uint64_t)(a->uses - 1) * a->size;
    uint64_t saved_by_b = (uint64_t)(b->uses - 1) * b->size;
    return saved_by_a != saved_by_b ? (saved_by_a < saved_by_b ? 1 : -1)
                                    : (a->at > b->at) - (a->at < b->at);
}

static uint8_t *copy_to(uint8_t *to, const uint8_t *from, size_t size)
{
    return (uint8_t *)memcpy(to, from, size) + size;
}

static void rewrite(const Templater *templater, uint8_t *out, Lifted *lifted)
{
    uint8_t *next = copy_to(out, templater->skeleton, templater->rows[0].at), *rows = lifted->rows;
    for (unsigned number = 0; number < lifted->template_count; number++) {
        RowKind *kind = templater->common[number];
        next = copy_to(next, templater->skeleton + kind->at, kind->size);
        lifted->template_sizes[number] = kind->pieces;
        kind->number = (uint8_t)(number + 1);
    }
    size_t fresh = 0;
    for (const Row *row = templater->rows; row < templater->rows + templater->row_count; row++) {
        unsigned number = templater->kinds[row->kind].number;
        if (!number) {
            next = copy_to(next, templater->skeleton + row->at, row[1].at - row->at);
            fresh += row->pieces;
            continue;
        }
        for (; fresh; fresh -= MIN(fresh, MAX_FRESH_RUN))
            *rows++ = (uint8_t)(MAX_TEMPLATES - 1 + MIN(fresh, MAX_FRESH_RUN));
        *rows++ = (uint8_t)(number - 1);
    }
    lifted->row_count = (size_t)(rows - lifted->rows);
    lifted->skeleton_size = (size_t)(next - out);
}

static Status make_with(Templater *templater, Lifted *lifted)
{
    const uint8_t *first = memchr(templater->skeleton, templater->mark, templater->size);
    list_rows(templater, (size_t)(first - templater->skeleton));
    qsort(templater->common, templater->common_count, sizeof *templater->common, by_most_saved);
    size_t count = MIN(templater->common_count, MAX_TEMPLATES), covered = 0;
    for (size_t number = 0; number < count; number++)
        covered += (size_t)templater->common[number]->uses * templater->common[number]->pieces;
    if (2 * covered < templater->piece_count)
        return OK;
    uint8_t *skeleton = NEW_ARRAY(uint8_t, templater->size);
    lifted->rows = NEW_ARRAY(uint8_t, templater->piece_count);
    if (!skeleton || !lifted->rows) {
        free(skeleton);
        return NO_MEMORY;
    }
    lifted->template_count = (unsigned)count;
    rewrite(templater, skeleton, lifted);
    free(lifted->skeleton);
    lifted->skeleton = skeleton;
    return OK;
}

Status make_templates(uint8_t mark, Lifted *lifted)
{
    unsigned bits = MIN(floor_log2((uint32_t)lifted->skeleton_size | 4096) - 5, MAX_KIND_BITS);
    Templater templater = {
        .skeleton = lifted->skeleton,
        .size = lifted->skeleton_size,
        .mark = mark,
        .bits = bits,
        .kinds = NEW_ZEROS(RowKind, ((size_t)1 << bits) + 1),
        .common = NEW_ARRAY(RowKind *, (size_t)1 << bits),
        .rows = NEW_ARRAY(Row, lifted->skeleton_size / 2 + 1),
    };
    Status status = templater.kinds && templater.common && templater.rows
                        ? make_with(&templater, lifted)
                        : NO_MEMORY;
    free(templater.kinds);
    free(templater.common);
    free(templater.rows);
    return status;
}
