/* A decoder of .bpe files for microcontrollers. Copy this file and bytepair_embedded.c.
 *
 * It is freestanding C99, with no heap, recursion, globals or library calls. It reads stored and
 * classic frames, which is what levels 1 to 3 write, whatever their chunk size.
 *
 * OUTPUT IS PROVISIONAL until its frame's check has passed, which BYTEPAIR_FRAME_VERIFIED reports.
 * The file is known to be whole only when bytepair_finish returns BYTEPAIR_OK. The checks are CRCs:
 * they catch accidents, not forgeries.
 *
 * SPDX-License-Identifier: MIT
 */
#ifndef BYTEPAIR_EMBEDDED_H
#define BYTEPAIR_EMBEDDED_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Errors are negative. After one, bytepair_decode and bytepair_finish only repeat it. */
typedef enum {
    BYTEPAIR_OK = 0,
    BYTEPAIR_NEEDS_INPUT = 1,    /* all input is used, and no output is waiting */
    BYTEPAIR_OUTPUT_FULL = 2,    /* output is waiting for room */
    BYTEPAIR_FRAME_VERIFIED = 3, /* all output so far has passed its check */
    BYTEPAIR_INVALID = -1,       /* damaged, or not a .bpe file */
    BYTEPAIR_UNSUPPORTED = -2,   /* a vocabulary, another kind of frame, or a newer format */
    BYTEPAIR_TRUNCATED = -3      /* the input ended inside a stream, or was empty */
} bytepair_status;

/* bytepair_decode advances the pointers and lowers the sizes. Either size may be 0. */
typedef struct {
    const uint8_t *in;
    size_t in_size;
    uint8_t *out;
    size_t out_size;
} bytepair_buffers;

#define BYTEPAIR_MAX_DEPTH 32

/* The fields are private. Small ones come first, where Thumb's short offsets reach them. */
typedef struct {
    int8_t error;
    uint8_t expecting;   /* what the next input byte is */
    uint8_t gathered;    /* bytes so far of a header, a record or a block's head */
    uint8_t frame_count; /* in this stream; it stops at 2 */
    uint8_t has_index;
    uint8_t has_output; /* whether `output` is waiting for room */
    uint8_t output;
    uint8_t depth;         /* entries in `path` */
    uint16_t padding_size; /* zeros since the last stream */
    uint16_t cursor;       /* the symbol that the table has reached */

    uint32_t fields[9]; /* of the latest header or record */
    uint32_t tag;
    uint32_t chunk_limit;
    uint32_t crc;              /* of the current header, record, chunk or body */
    uint32_t sequence_crc;     /* of this stream's records, with the current one */
    uint32_t earlier_sequence; /* the same, without it */
    uint32_t payload_left;
    uint32_t octets;
    uint32_t went_right; /* a bit for each rule in `path`; the innermost is bit 0 */
    uint64_t offset;     /* the original size of this stream's frames so far */
    uint64_t stream_size;

    uint8_t members[32];              /* a bit for each symbol that has a rule */
    uint8_t path[BYTEPAIR_MAX_DEPTH]; /* the rules from a payload symbol down to `output` */
    uint8_t rules[256][2];
} bytepair_decoder;

/* Prepares for a file. The decoder need not be zeroed first, and needs no cleaning up. */
void bytepair_init(bytepair_decoder *decoder);

/* Decodes until it has something to report, which is never BYTEPAIR_OK. Unless that is an error,
 * supply what is lacking, if anything, and call again. Any call may have written output. */
bytepair_status bytepair_decode(bytepair_decoder *decoder, bytepair_buffers *buffers);

/* Says whether the file may end here. Call it once the input has ended and bytepair_decode has
 * returned BYTEPAIR_NEEDS_INPUT. It changes nothing, so decoding may still go on. */
bytepair_status bytepair_finish(const bytepair_decoder *decoder);

#ifdef __cplusplus
}
#endif

#endif
