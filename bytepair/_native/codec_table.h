/* Every kind of frame: see "Records" in docs/format.md. */
#ifndef BYTEPAIR_CODEC_TABLE_H
#define BYTEPAIR_CODEC_TABLE_H

#include "common/codec.h"

enum { STORED_KIND = 1, CLASSIC_KIND, SERIAL_KIND, VOCABULARY_KIND, WIDE_KIND, SHAPED_KIND };

typedef struct {
    unsigned kind;
    const char *name;
    Decoder *decode;
} Codec;

/* In rising order of kind, then a row of zeros. */
extern const Codec codecs[];

/* NULL if there is none. */
const Codec *codec_of_kind(unsigned kind);

/* As an Encoder, but it also chooses the kind of frame. */
Status encode_chunk(Workspace *workspace, unsigned level, bool may_shape, const uint8_t *in,
                    size_t size, Sink *sink, unsigned *kind);

#endif
