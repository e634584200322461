/* What the files of the encoder share. Nothing here is part of the format: a wrong choice costs
 * size, and never data. */
#ifndef BYTEPAIR_SHAPES_ENCODER_H
#define BYTEPAIR_SHAPES_ENCODER_H

#include "format.h"

#include "common/text.h"

ALWAYS_INLINE bool is_before_colon(const uint8_t *text)
{
    return text[*text == ' '] == ':';
}

/* For a given `value` it is a bijection, so that a chain of them never falls into a cycle. */
ALWAYS_INLINE uint32_t mix(uint32_t hash, uint32_t value)
{
    hash = (hash + value + 1) * GOLDEN_32;
    return hash ^ hash >> 15;
}

/* Cuts a range into `places` equal shares, and gives a point in share number `place`. The points
 * move on by the golden ratio, since even spacing could lock on to a period in the data. */
static inline size_t spread_place(size_t range, size_t place, size_t places)
{
    enum { MIDDLE = 128, GOLDEN = 158 }; /* in 256ths of a share */
    uint64_t jittered = 256 * place + (MIDDLE + GOLDEN * place) % 256;
    return (size_t)(range * jittered / (256 * places));
}

/* A copy of `wanted` of the `count` rows, from spread places, or NULL. */
uint8_t *take_sample(const uint8_t *in, size_t count, size_t row_size, size_t wanted,
                     size_t places);

/* What the symbols cost under a code of their own. */
int64_t entropy_of(const uint32_t counts[256]);

/* Whether over so many hundredths of the symbols' cost lies in patterns. Chance gives 6. */
Status find_patterns(const uint8_t *in, size_t size, unsigned least_percent, bool *found);

Status encode_order0(const uint8_t *in, size_t size, Sink *sink);

/* Text and binary data are worth a search for rules. Symbols seldom are, and a sample decides. */
typedef enum { TEXT_CONTENT, BINARY_CONTENT, SYMBOL_CONTENT } Content;

Status put_part(Workspace *workspace, const PartsEffort *effort, Content content, const uint8_t *in,
                size_t size, Sink *sink);

/* A line feed, or in text that has none a carriage return, as old Macintosh programs wrote. */
static inline uint8_t line_end_of(const uint8_t *in, size_t size)
{
    return memchr(in, '\n', size) ? '\n' : '\r';
}

/* These write a whole body, or give NO_ROOM if the chunk has too little of their kind of shape.
 * With a delimiter, fields are cells. */
Status encode_fields(Workspace *workspace, const ShapesEffort *effort, uint8_t delimiter,
                     const uint8_t *in, size_t size, Sink *sink);

/* `is_sure` is as below. Of text, it takes only what lines.c finds. */
Status encode_binary(Workspace *workspace, unsigned level, bool is_text, const uint8_t *in,
                     size_t size, Sink *sink, bool *is_sure);

/* The size of such a body, or the chunk's if that is no larger. */
Status wide_size(Workspace *workspace, unsigned level, const uint8_t *in, size_t size,
                 uint64_t *body_size);
Status fields_size(Workspace *workspace, const ShapesEffort *effort, uint8_t delimiter,
                   const uint8_t *in, size_t size, uint64_t *body_size);

/* These say whether the chunk's plain frame is sure to be larger than its shaped one. */
Status judge_fields(Workspace *workspace, unsigned level, uint8_t delimiter, const uint8_t *in,
                    size_t size, size_t shaped_size, bool *is_sure);
Status judge_binary(const uint8_t *in, size_t size, bool *is_sure);

#endif
