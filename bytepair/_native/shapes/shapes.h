/* The body of a shaped frame: see "Shaped frames" in docs/format.md. */
#ifndef BYTEPAIR_SHAPES_H
#define BYTEPAIR_SHAPES_H

#include "common/codec.h"
#include "outline.h"

/* As an Encoder, but it gives NO_ROOM too where a sample says that shaping will not pay. `is_sure`
 * says whether the sample left no doubt that it does. The body has been decoded and compared. */
Status shaped_encode(Workspace *workspace, unsigned level, const uint8_t *in, size_t size,
                     Sink *sink, bool *is_sure);

Decoder shaped_decode;

/* A byte that the chunk lacks, without which it can have no fields. */
static inline bool find_mark(const uint8_t *in, size_t size, uint8_t *mark)
{
    *mark = 0;
    while (memchr(in, *mark, size))
        if (++*mark == 0)
            return false;
    return true;
}

typedef enum { NOISE, FREE_TEXT, STRUCTURED_TEXT, BINARY_DATA } ChunkSort;

/* In structured text, it sets `delimiter` to that of a table, or else to 0. */
ChunkSort look_at(const uint8_t *in, size_t size, uint8_t *delimiter);

#endif
