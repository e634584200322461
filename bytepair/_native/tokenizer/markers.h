/* Markers are the added tokens: they are found in the text before it is split into words. */
#ifndef BYTEPAIR_MARKERS_H
#define BYTEPAIR_MARKERS_H

#include "nfc.h"

enum { LONGEST_MARKER = 256 };

#define NO_TOKEN UINT32_MAX

/* bytepair/_tokenizer/model.py has the same numbers. */
typedef enum {
    SPECIAL = 1,     /* it stays text unless special tokens are asked for */
    SINGLE_WORD = 2, /* it stays text beside a word character */
    STRIPS_LEFT = 4, /* it takes in the white space before it */
    STRIPS_RIGHT = 8,
    SECOND_PASS = 16, /* it is sought in the text that the others leave, once that is normalized */
} MarkerOption;

typedef struct {
    Text text;
    uint32_t id, options;
} Marker;

/* The markers of one pass, sorted by their text. */
typedef struct {
    const Marker *sorted;
    uint32_t first_with[257]; /* the index of the first that starts with this byte or a later one */
    bool all_special;
    bool nfc_may_make; /* one may be in a text's NFC where it is not in the text */
} MarkerSet;

typedef struct {
    Marker *all;
    uint8_t *pool;
    MarkerSet passes[2];
    size_t longest;
} Markers;

/* Copies the markers, which must be UTF-8. `markers` starts as zeros, and must be freed even if
 * this fails. */
Status markers_init(Markers *markers, const Marker *given, size_t count);
void markers_free(Markers *markers);

/* Told of each stretch of text, which may be empty, and of the marker after it, or NO_TOKEN. */
typedef struct {
    Status (*visit)(void *context, Text stretch, uint32_t marker_id);
    void *context;
} StretchVisitor;

/* With a normalizer, what lies between the markers of the first pass is put into NFC. */
Status visit_stretches(const Markers *markers, const Normalizer *normalizer, Text text,
                       bool special, StretchVisitor visitor);

/* Whether a marker's text starts at, ends at or spans `at`. `longest` bytes must follow `at`. */
bool touches_marker(const Markers *markers, const uint8_t *start, const uint8_t *at);

#endif
