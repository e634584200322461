/* Cuts a window into chunks: where its content changes, around a stray piece of binary data, and
 * wherever a chunk would be too long. */
#include "cuts.h"

#include "shapes/shapes.h"

enum { LINE_REACH = 4096 };

typedef struct {
    Window window;
    bool may_shape;
    size_t plain_size;
    Cuts *ends;
    size_t done; /* the last of them, or 0 */
} Cutter;

static void cut_at(Cutter *cutter, size_t at)
{
    /* The last place is kept for the last chunk. */
    if (at > cutter->done && cutter->ends->count < MAX_CUTS - 1)
        cutter->ends->at[cutter->ends->count++] = (uint32_t)(cutter->done = at);
}

static ChunkSort sort_of(const Cutter *cutter, size_t start, size_t end)
{
    uint8_t delimiter;
    return look_at(cutter->window.in + start, end - start, &delimiter);
}

/* The start of the line that holds `at`, or `at` if that is out of reach. */
static size_t line_start(const uint8_t *in, size_t at, size_t reach)
{
    for (size_t start = at; start && at - start < reach; start--)
        if (in[start - 1] == '\n')
            return start;
    return at;
}

static size_t line_end(const uint8_t *in, size_t at, size_t limit)
{
    const uint8_t *found = memchr(in + at, '\n', MIN(limit - at, LINE_REACH));
    return found ? (size_t)(found + 1 - in) : at;
}

/* A good place at or before `at` for a chunk of that sort to start. The filters of machine code
 * need it to keep its alignment. */
static size_t start_near(const Cutter *cutter, size_t at, ChunkSort sort, size_t reach)
{
    enum { ALIGNMENT = 16 };
    return sort == BINARY_DATA ? at - MIN(at, (size_t)((cutter->window.offset + at) % ALIGNMENT))
                               : line_start(cutter->window.in, at, reach);
}

/* A shaped frame needs a byte value that its chunk lacks. So in text that has them all, the few
 * places with a byte that no text has become chunks of their own. */
static void cut_out_strays(Cutter *cutter, size_t end)
{
    enum { STRAY = 0xFF, MAX_STRAYS = 8, APART = 32 << 10 };
    const uint8_t *in = cutter->window.in, *found;
    uint8_t mark;
    if (find_mark(in + cutter->done, end - cutter->done, &mark))
        return;
    size_t places[MAX_STRAYS][2], count = 0;
    for (size_t at = cutter->done; (found = memchr(in + at, STRAY, end - at));) {
        at = (size_t)(found - in);
        if (!count || at - places[count - 1][1] > APART) {
            if (count == MAX_STRAYS)
                return;
            places[count++][0] = at;
        }
        places[count - 1][1] = ++at;
    }
    for (size_t i = 0; i < count; i++) {
        cut_at(cutter, line_start(in, places[i][0], LINE_REACH));
        cut_at(cutter, line_end(in, places[i][1], end));
    }
}

/* Makes the cuts within a section, which ends at `end`. */
static void cut_section(Cutter *cutter, size_t end, ChunkSort sort)
{
    if (cutter->may_shape && sort == STRUCTURED_TEXT) {
        cut_out_strays(cutter, end);
        return;
    }
    size_t start = cutter->done, parts = (end - start - 1) / cutter->plain_size + 1;
    for (size_t part = 1; part < parts; part++)
        cut_at(cutter, start_near(cutter, start + (end - start) / parts * part, sort, LINE_REACH));
}

Status cut_window(unsigned level, bool may_shape, Window window, Cuts *ends)
{
    enum { BYTES_PER_HELD = 16 };
    size_t plain_size = levels[level].plain_chunk_size;
    Cutter cutter = {window, may_shape, plain_size ? plain_size : window.size, ends, 0};
    Cuts changes;
    TRY(find_changes(window.in, window.size, &changes));
    ends->count = 0;
    for (uint32_t i = 0; i < changes.count; i++) {
        size_t next = i + 1 < changes.count ? changes.at[i + 1] : window.size, at = changes.at[i];
        ChunkSort sort = sort_of(&cutter, at, next);
        size_t end = start_near(&cutter, at, sort, LINE_REACH);
        size_t later = sort == BINARY_DATA ? at : line_end(window.in, at, next);
        end = later > at && later - at < at - end ? later : end;
        if (end > cutter.done)
            cut_section(&cutter, end, sort_of(&cutter, cutter.done, end));
        cut_at(&cutter, end);
    }
    if (!window.is_last && cutter.done > window.size / 2)
        return OK;
    ChunkSort sort = sort_of(&cutter, cutter.done, window.size);
    size_t end = window.is_last
                     ? window.size
                     : start_near(&cutter, window.size, sort, window.size / BYTES_PER_HELD);
    if (end > cutter.done)
        cut_section(&cutter, end, sort);
    if (end > cutter.done)
        ends->at[ends->count++] = (uint32_t)end;
    return OK;
}
