/* Normalization to NFC. A segment is a base and the characters that combine with it, and it is
 * normalized alone. This finds the few that may change, and the caller's Normalizer changes them.
 */
#ifndef BYTEPAIR_NFC_H
#define BYTEPAIR_NFC_H

#include "vocabulary/vocabulary.h"

enum { LONGEST_SEGMENT = 1 << 20 };

/* `segments` are UTF-8, and a zero byte follows each. `normal` is to be the same in NFC, and must
 * last until the next call. */
typedef struct {
    Status (*normalize)(void *context, Text segments, Text *normal);
    void *context;
} Normalizer;

/* Start it as zeros, and free `bytes`. */
typedef struct {
    uint8_t *bytes;
    size_t size, capacity;
} GrowingText;

/* Leaves a text that is plainly normal as it is, and otherwise points it at its NFC, in `copy`.
 * Stray bytes stay. Gives BAD_COUNT if a segment that may change is past LONGEST_SEGMENT. */
Status to_nfc(const Normalizer *normalizer, Text *text, GrowingText *copy);

/* Whether the text's NFC is that of its two sides, if it is cut at `at`, which is before `end`. */
bool starts_segment(const uint8_t *at, const uint8_t *end);

/* Whether the text is plainly normal, with no need of a Normalizer to tell. */
bool is_plainly_nfc(const uint8_t *start, const uint8_t *end);

/* Whether NFC can make any of the text's characters out of others. It may err towards true. */
bool nfc_may_make(Text text);

#endif
