/* The hot loops of `bytepair grep`: see "Searching" in docs/architecture.md. */
#ifndef BYTEPAIR_SEARCH_H
#define BYTEPAIR_SEARCH_H

#include "common/codec.h"

/* ---- Needles ---- */

enum { MAX_NEEDLE_SIZE = 64, PROBE_COUNT = 3 };

/* In the text of a needle, it stands for any byte but itself. */
enum { ANY_BYTE = '\n' };

typedef struct {
    uint32_t place;
    uint8_t mask, value;
} Probe;

/* A run of places that every matching line holds. A *hit* is that run, or a doubtful byte. */
typedef struct {
    uint32_t size;
    uint64_t places_of[256]; /* by byte: bit i is set if it may stand in place i */
    Probe probes[PROBE_COUNT];
    bool doubts_zero;      /* since it makes grep call the file binary */
    bool doubts_non_ascii; /* since the locale may let it match in ways that are not known here */
} Needle;

/* The text has up to MAX_NEEDLE_SIZE bytes, and one at least is not ANY_BYTE. */
Status make_needle(Needle *needle, const uint8_t *text, size_t size, bool folds_case,
                   bool doubts_zero, bool doubts_non_ascii);

typedef struct {
    bool is_whole; /* nothing was left out, and the sink holds junk */
    /* Whether a hit, or half a needle, is so near an end that the chunk there may matter. */
    bool needs_before, needs_after;
} Thinning;

/* Copies the lines that have a hit, `context` lines around each, and `context` + 1 at each end.
 * Each gap becomes one empty line, or with `keeps_numbers` as many as it had lines. The sink must
 * have room for the whole chunk. A chunk with a doubtful zero is left whole. */
Thinning thin_lines(InstructionSet set, const Needle *needle, const uint8_t *chunk, size_t size,
                    size_t context, bool keeps_numbers, Sink *sink);

/* Whether the text holds the needle, or a doubtful byte. */
bool has_hit(InstructionSet set, const Needle *needle, const uint8_t *text, size_t size);

/* True only if this shaped body cannot decode to a chunk that has a hit, nor to one that has its
 * half of a needle at an end that is within a line. */
bool rules_out(Workspace *workspace, const Needle *needle, const uint8_t *body, size_t body_size,
               size_t chunk_size, bool starts_within_line, bool ends_within_line);

/* ---- Times ---- */

/* The decimal number YYYYMMDDhhmmss, whose year is 0 if the log gives none. 0 is no time. */
typedef uint64_t Time;
#define ONE_YEAR UINT64_C(10000000000)

/* Both are 0 if it is empty. */
typedef struct {
    Time earliest, latest;
} Period;

typedef struct {
    size_t line_count;
    Period dated, yearless;
    Time last;
} Survey;

/* The text must start at the start of a line. */
Survey survey_lines(InstructionSet set, const uint8_t *text, size_t size);

/* The times that are in any of its spans. One is for dated times, and two can wrap round a year. */
enum { WINDOW_SPANS = 3 };
typedef struct {
    Time since[WINDOW_SPANS], until[WINDOW_SPANS];
} Window;

/* Neighbouring lines that are all inside a window, or all outside it. */
typedef struct {
    size_t size, line_count;
    bool is_inside;
} Stretch;

/* Cuts the text into stretches, from its start until it or `room` is used up, and returns how many.
 * `time` is that of the line before the text, and becomes that of the last line taken. */
size_t divide_lines(InstructionSet set, const Window *window, const uint8_t *text, size_t size,
                    Time *time, Stretch *stretches, size_t room);

#endif
