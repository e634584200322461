/* Whether a shaped body is so small that the chunk need not be coded plain as well. */
#include "encoder.h"

#include "wide/wide.h"

enum { MIN_SEGMENT = 24, LONG_SEGMENT_BITS = 7, LONG_SEGMENT = 1 << LONG_SEGMENT_BITS };
enum { MAX_COUNTED = 32 * LONG_SEGMENT }; /* of one segment's bytes */

/* What ends the segments of a text: the rarest byte that most long segments would hold. */
static uint8_t choose_stop(const uint8_t *in, size_t size)
{
    enum { SAMPLE = 8192, BYTES_PER_STOP = 2 * LONG_SEGMENT };
    size_t sample_size = MIN(size, SAMPLE), least = sample_size / BYTES_PER_STOP;
    uint32_t counts[256] = {0};
    for (size_t at = (size - sample_size) / 2; sample_size--; at++)
        counts[in[at]]++;
    unsigned stop = '\n';
    for (unsigned byte = 0; counts['\n'] < least && byte < 256; byte++)
        if (counts[byte] >= least && (counts[stop] < least || counts[byte] < counts[stop]))
            stop = byte;
    return (uint8_t)stop;
}

/* Segments end by their content, so both copies of a repeat are cut alike. Binary data has a
 * negative `stop`. Sixteen bytes may be read at `last`. */
static size_t end_of_segment(const uint8_t *in, size_t at, size_t last, int stop)
{
    size_t end = at + (stop >= 0 ? MIN_SEGMENT : MIN(LONG_SEGMENT, last - at));
    const uint8_t *found = stop >= 0 ? memchr(in + end, stop, MIN(last - end, MAX_COUNTED)) : NULL;
    if (found)
        return (size_t)(found - in);
    while (end < last && hash_bits(load64(in + end), LONG_SEGMENT_BITS) != 1)
        end++;
    return end;
}

/* How many bytes repeat from further back than `reach`. A plain frame gains all of that, and a
 * shaped one may not. */
static Status count_far_repeats(const uint8_t *in, size_t size, bool is_text, size_t reach,
                                size_t *count)
{
    enum { BYTES_PER_SLOT_LOG = 4 };
    /* A large text is judged by one segment in eight, picked by a few of its bytes. */
    enum { LARGE_TEXT = 1 << 20, SKIPPED_BITS = 3 };
    unsigned skipped_bits = is_text && size >= LARGE_TEXT ? SKIPPED_BITS : 0;
    unsigned bits = floor_log2((uint32_t)size) - BYTES_PER_SLOT_LOG - skipped_bits;
    struct {
        uint32_t hash, end;
    } *seen = calloc((size_t)1 << bits, sizeof *seen);
    REQUIRE(seen, NO_MEMORY);
    int stop = is_text ? choose_stop(in, size) : -1;
    size_t repeated = 0, picked = 0;
    for (size_t at = 0, end; size - at > MIN_SEGMENT + 16; at = end) {
        end = end_of_segment(in, at, size - 16, stop);
        uint64_t fingerprint =
            load64(in + at + 8) + 3 * load64(in + (at + end) / 2) + 5 * load64(in + end - 8);
        if (low_bits(hash_bits(fingerprint + end - at, SKIPPED_BITS), skipped_bits))
            continue;
        uint32_t hash = (uint32_t)hash_padded(in + at, end - at, 0), slot = hash >> (32 - bits);
        bool is_far_repeat = seen[slot].hash == hash && end - seen[slot].end > reach;
        repeated += is_far_repeat ? MIN(end - at, MAX_COUNTED) : 0;
        picked += end - at;
        seen[slot].hash = hash;
        seen[slot].end = (uint32_t)end;
    }
    free(seen);
    *count = (size_t)((uint64_t)repeated * size / MAX(picked, 1));
    return OK;
}

Status wide_size(Workspace *workspace, unsigned level, const uint8_t *in, size_t size,
                 uint64_t *body_size)
{
    uint8_t *body = NEW_ARRAY(uint8_t, size);
    REQUIRE(body, NO_MEMORY);
    Sink sink = {body, body + size};
    Status status = wide_encode_part(workspace, level, in, size, &sink);
    *body_size = status == OK ? (size_t)(sink.next - body) : size;
    free(body);
    return status == NO_ROOM ? OK : status;
}

Status fields_size(Workspace *workspace, const ShapesEffort *effort, uint8_t delimiter,
                   const uint8_t *in, size_t size, uint64_t *body_size)
{
    uint8_t *body = NEW_ARRAY(uint8_t, size);
    REQUIRE(body, NO_MEMORY);
    Sink sink = {body, body + size};
    Status status = encode_fields(workspace, effort, delimiter, in, size, &sink);
    *body_size = status == OK ? (size_t)(sink.next - body) : size;
    free(body);
    return status == NO_ROOM ? OK : status;
}

Status judge_fields(Workspace *workspace, unsigned level, uint8_t delimiter, const uint8_t *in,
                    size_t size, size_t shaped_size, bool *is_sure)
{
    enum { MIN_SAMPLE_SIZE = 64 << 10, BYTES_PER_SAMPLED = 64 };
    enum {
        STRETCHES = 4,
        MIN_STRETCH = 1 << 20,
        QUICK_STRETCH = 512 << 10,
        BYTES_PER_REPEATED = 8
    };
    const ShapesEffort *effort = &levels[level].shapes;
    size_t sample_size = MIN_SAMPLE_SIZE + size / BYTES_PER_SAMPLED, repeated;
    *is_sure = false;
    if (size < 2 * sample_size)
        return OK;
    const uint8_t *sample = in + (size - sample_size) / 2;
    uint64_t copied_sample, copied_stretch, sample_with_rules;
    TRY(wide_size(workspace, COPIES_LEVEL, sample, sample_size, &copied_sample));
    TRY(count_far_repeats(in, size, true, sample_size / 2, &repeated));
    uint64_t estimate = copied_sample * (size - repeated) / sample_size;
    if ((*is_sure = 100 * (uint64_t)shaped_size < effort->sure_percent_of_sample * estimate))
        return OK;
    /* COPYs alone show what a long stretch repeats, and the sample what rules add to that. Only all
     * of the chunk shows what its far repeats are worth. */
    size_t stretch = level == ONE_PASS_LEVEL ? QUICK_STRETCH : MAX(size / STRETCHES, MIN_STRETCH);
    stretch = repeated > size / BYTES_PER_REPEATED ? size : MIN(size, stretch);
    TRY(wide_size(workspace, COPIES_LEVEL, in + (size - stretch) / 2, stretch, &copied_stretch));
    TRY(wide_size(workspace, MIN(level, LAST_ROUNDS_LEVEL), sample, sample_size,
                  &sample_with_rules));
    /* The search for COPYs forgets far repeats, so it may at most double the first estimate. */
    estimate =
        MIN(copied_stretch * size / stretch, 2 * estimate) * sample_with_rules / copied_sample;
    *is_sure = 100 * (uint64_t)shaped_size < effort->sure_percent_of_stretch * estimate;
    /* The estimate can be a fifth too high, so a narrow win must show on the sample too. */
    enum { NARROW_PERCENT = 70 };
    if (*is_sure && 100 * (uint64_t)shaped_size > NARROW_PERCENT * estimate) {
        uint64_t shaped_sample;
        TRY(fields_size(workspace, effort, delimiter, sample, sample_size, &shaped_sample));
        *is_sure = 100 * shaped_sample <= effort->sure_percent_of_stretch * sample_with_rules;
    }
    return OK;
}

Status judge_binary(const uint8_t *in, size_t size, bool *is_sure)
{
    enum { REACH = 8 << 10, BYTES_PER_REPEATED = 32 };
    size_t repeated;
    TRY(count_far_repeats(in, size, false, REACH, &repeated));
    *is_sure = repeated <= size / BYTES_PER_REPEATED;
    return OK;
}
