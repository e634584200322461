/* The body of a wide frame: see "Wide frames" in docs/format.md. */
#ifndef BYTEPAIR_WIDE_H
#define BYTEPAIR_WIDE_H

#include "common/codec.h"

/* The levels are 4 to 9, and COPIES_LEVEL. Data that is all noise, or is empty, gives NO_ROOM at
 * once. */
Encoder wide_encode;
Encoder wide_encode_part; /* of a shaped frame, which has gained much already */
Decoder wide_decode;

/* Whether 256 bytes are spread as evenly as compressed data is. */
bool may_be_noise(const uint8_t *block);

/* The older kind of wide frame, which nothing writes. */
Decoder serial_decode;

#endif
