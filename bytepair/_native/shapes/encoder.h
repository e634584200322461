/* What the files of the encoder share. Nothing here is part of the format: a wrong choice costs
 * size, and never data. */
#ifndef BYTEPAIR_SHAPES_ENCODER_H
#define BYTEPAIR_SHAPES_ENCODER_H

#include "format.h"

ALWAYS_INLINE bool is_digit(uint8_t byte)
{
    return (uint8_t)(byte - '0') < 10;
}

/* Of eight bytes: sets the top bit of the first that is out of range, and of none before it. */
ALWAYS_INLINE uint64_t bytes_outside(uint64_t bytes, uint8_t low, uint8_t high)
{
    return ((bytes - EVERY_BYTE(low)) | (EVERY_BYTE(high) - bytes)) & EVERY_BYTE(0x80);
}

/* Of `size` bytes. Those up to `limit` may be read. */
ALWAYS_INLINE uint32_t hash_text(const uint8_t *text, size_t size, const uint8_t *limit)
{
    uint64_t hash = size, last = 0;
    for (; size >= 8; text += 8, size -= 8) {
        hash = (hash ^ load64(text)) * GOLDEN_64;
        hash ^= hash >> 32;
    }
    if (LIKELY(limit - text >= 8))
        last = load64(text) & ~(UINT64_MAX << 8 * size);
    else
        while (size--)
            last = last << 8 | text[size];
    return (uint32_t)((hash ^ last) * GOLDEN_64 >> 32);
}

/* A copy of `wanted` of the `count` rows, from spread places, or NULL. */
uint8_t *take_sample(const uint8_t *in, size_t count, size_t row_size, size_t wanted,
                     size_t places);

/* What the symbols cost under a code of their own. */
int64_t entropy_of(const uint32_t counts[256]);

Status encode_order0(const uint8_t *in, size_t size, Sink *sink);

/* Text is worth a search for rules. Symbols seldom are, and a sample decides. */
typedef enum { TEXT_CONTENT, SYMBOL_CONTENT } Content;

Status put_part(Workspace *workspace, unsigned level, Content content, const uint8_t *in,
                size_t size, Sink *sink);

/* A line feed, or in text that has none a carriage return, as old Macintosh programs wrote. */
static inline uint8_t line_end_of(const uint8_t *in, size_t size)
{
    return memchr(in, '\n', size) ? '\n' : '\r';
}

/* The delimiter of a table, or 0. */
uint8_t find_delimiter(const uint8_t *in, size_t size);

/* These write a whole body, or give NO_ROOM if the chunk has too little of their kind of shape.
 * With a delimiter, fields are cells. `text_size` gets the coded size of all but the streams. */
Status encode_fields(Workspace *workspace, unsigned level, uint8_t delimiter, const uint8_t *in,
                     size_t size, Sink *sink, size_t *text_size);

/* `is_sure` says whether a filter or planes have shown that they pay. */
Status encode_binary(Workspace *workspace, unsigned level, const uint8_t *in, size_t size,
                     Sink *sink, bool *is_sure);

#endif
