/* A state machine that takes one byte or gives one byte at each turn, so it can stop anywhere.
 * The format, and the names of its fields, are in bytepair's docs/format.md.
 *
 * There is no `switch`, since for Thumb-1 GCC would call a helper in libgcc.
 *
 * SPDX-License-Identifier: MIT
 */
#include "bytepair_embedded.h"

#include <stdbool.h>

/* Values of `expecting`. Those from RAW_BODY on are inside a body. */
enum { PADDING, HEADER, RECORD, RAW_BODY, BLOCK_HEAD, MEMBERS, LEFT, RIGHT, PAYLOAD };

/* Indexes of `fields`. A record's ORIGINAL_SIZE and BODY_SIZE count down as its body is read. */
enum { MAGIC, VERSION_FLAGS_LOG, HEADER_TAG, HEADER_CHECK };
enum { SYNC, RECORD_CHECK, OFFSET_LOW, OFFSET_HIGH, TAG, CHECK, ORIGINAL_SIZE, BODY_SIZE, KIND };

enum { STORED = 1, CLASSIC = 2, SKIPPABLE = 0xFD, INDEX = 0xFE, END = 0xFF };
enum { HEADER_SIZE = 16, RECORD_SIZE = 32, BLOCK_HEAD_SIZE = 7, MAX_CHUNK_LOG = 26 };

#define MAGIC_VALUE UINT32_C(0x45504289)
#define SYNC_VALUE UINT32_C(0xE9B1F5)
#define MAX_INDEX_SIZE UINT32_C(131088)

/* The CRC of no bytes is 0. It goes bit by bit, since a table would cost 1 KiB. */
static void extend_crc(uint32_t *crc, uint8_t byte)
{
    uint32_t remainder = ~*crc ^ byte;
    for (int bit = 0; bit < 8; bit++)
        remainder = remainder & 1 ? remainder >> 1 ^ UINT32_C(0xEDB88320) : remainder >> 1;
    *crc = ~remainder;
}

/* Four of these make a little-endian number, on a processor of either byte order. */
static void shift_in(uint32_t *field, uint8_t byte)
{
    *field = *field >> 8 | (uint32_t)byte << 24;
}

static uint64_t join(uint32_t low, uint32_t high)
{
    return (uint64_t)high << 32 | low;
}

static void expect(bytepair_decoder *d, uint8_t what)
{
    d->expecting = what;
    d->gathered = 0;
}

/* ---- Classic blocks ---- */

static bool has_rule(const bytepair_decoder *d, unsigned symbol)
{
    return d->members[symbol / 8] >> symbol % 8 & 1;
}

/* Moves the cursor on to the next symbol for which the table holds bytes. */
static void seek_in_table(bytepair_decoder *d)
{
    for (; d->cursor < 256; d->cursor++) {
        unsigned octet = d->cursor / 8;
        if (d->octets >> octet & 1) {
            d->expecting = MEMBERS;
            return;
        }
        if (has_rule(d, d->cursor)) {
            d->expecting = LEFT;
            return;
        }
    }
    d->expecting = PAYLOAD;
}

static bytepair_status take_block_head(bytepair_decoder *d, uint8_t byte)
{
    shift_in(d->gathered < 3 ? &d->payload_left : &d->octets, byte);
    if (++d->gathered < BLOCK_HEAD_SIZE)
        return BYTEPAIR_OK;
    d->payload_left >>= 8;
    /* This clears the absent octets, and the table overwrites the others. Storing a plain 0 would
     * be compiled into a call of memset. */
    for (unsigned octet = 0; octet < 32; octet++)
        d->members[octet] = d->octets >> octet & 1;
    d->cursor = 0;
    seek_in_table(d);
    return d->payload_left == 0 ? BYTEPAIR_INVALID : BYTEPAIR_OK;
}

static void take_table(bytepair_decoder *d, uint8_t byte)
{
    if (d->expecting == LEFT) {
        d->rules[d->cursor][0] = byte;
        d->expecting = RIGHT;
        return;
    }
    if (d->expecting == RIGHT) {
        d->rules[d->cursor++][1] = byte;
    } else {
        d->members[d->cursor / 8] = byte;
        d->octets &= d->octets - 1; /* the lowest bit was this octet's */
    }
    seek_in_table(d);
}

/* Follows left parts down to a plain byte, which becomes the output. A part is a rule only if it is
 * below the rule that names it, `parent`, which is 256 for a symbol of the payload. */
static bytepair_status descend(bytepair_decoder *d, unsigned symbol, unsigned parent)
{
    while (symbol < parent && has_rule(d, symbol)) {
        if (d->depth == BYTEPAIR_MAX_DEPTH)
            return BYTEPAIR_INVALID;
        d->path[d->depth++] = (uint8_t)symbol;
        d->went_right <<= 1;
        parent = symbol;
        symbol = d->rules[parent][0];
    }
    d->output = (uint8_t)symbol;
    d->has_output = true;
    return BYTEPAIR_OK;
}

/* Finds the byte after the one just given. A rule stays in `path` while its right part is expanded,
 * so that the depth limit is the format's, whichever way a symbol leans. */
static bytepair_status find_next_output(bytepair_decoder *d)
{
    for (; d->depth > 0; d->depth--, d->went_right >>= 1) {
        if (!(d->went_right & 1)) {
            unsigned parent = d->path[d->depth - 1];
            d->went_right |= 1;
            return descend(d, d->rules[parent][1], parent);
        }
    }
    d->has_output = false;
    return BYTEPAIR_OK;
}

/* ---- Bodies ---- */

static void expect_record(bytepair_decoder *d)
{
    expect(d, RECORD);
    d->crc = 0;
    d->earlier_sequence = d->sequence_crc;
}

static bool is_frame(const bytepair_decoder *d)
{
    return d->fields[KIND] <= CLASSIC;
}

static bytepair_status take_body(bytepair_decoder *d, uint8_t byte)
{
    d->fields[BODY_SIZE]--;
    if (d->expecting == PAYLOAD) {
        if (--d->payload_left == 0)
            expect(d, BLOCK_HEAD);
        return descend(d, byte, 256);
    }
    if (d->expecting == BLOCK_HEAD)
        return take_block_head(d, byte);
    if (d->expecting != RAW_BODY)
        take_table(d, byte);
    else if (is_frame(d))
        return descend(d, byte, 0); /* no symbol is below 0, so it is a plain byte */
    else
        extend_crc(&d->crc, byte);
    return BYTEPAIR_OK;
}

static bytepair_status end_body(bytepair_decoder *d)
{
    bool inside_block = d->expecting > BLOCK_HEAD || d->gathered != 0;
    if (inside_block || d->fields[ORIGINAL_SIZE] != 0 || d->crc != d->fields[CHECK])
        return BYTEPAIR_INVALID;
    expect_record(d);
    return is_frame(d) ? BYTEPAIR_FRAME_VERIFIED : BYTEPAIR_OK;
}

/* ---- Records ---- */

static bytepair_status begin_body(bytepair_decoder *d)
{
    uint32_t kind = d->fields[KIND];
    uint32_t original_size = d->fields[ORIGINAL_SIZE], body_size = d->fields[BODY_SIZE];
    bool valid;

    if (kind == STORED || kind == CLASSIC) {
        valid = body_size > 0 && original_size <= d->chunk_limit &&
                (kind == STORED ? body_size == original_size : body_size < original_size);
        d->offset += original_size;
        if (d->frame_count < 2)
            d->frame_count++;
    } else if (kind == SKIPPABLE || kind == INDEX) {
        d->has_index = kind == INDEX;
        valid = original_size == 0 && body_size <= (d->has_index ? MAX_INDEX_SIZE : d->chunk_limit);
    } else {
        return BYTEPAIR_UNSUPPORTED;
    }
    expect(d, kind == CLASSIC ? BLOCK_HEAD : RAW_BODY);
    d->crc = 0;
    return valid ? BYTEPAIR_OK : BYTEPAIR_INVALID;
}

static bytepair_status end_stream(bytepair_decoder *d)
{
    if (join(d->fields[ORIGINAL_SIZE], d->fields[BODY_SIZE]) != d->stream_size ||
        d->fields[CHECK] != d->earlier_sequence || d->has_index != d->frame_count / 2)
        return BYTEPAIR_INVALID;
    d->expecting = PADDING;
    d->padding_size = 0;
    return BYTEPAIR_OK;
}

static bytepair_status take_record(bytepair_decoder *d, uint8_t byte)
{
    /* `sync` has three bytes, so counting from 1 puts each later field in a word of its own. */
    unsigned field = ++d->gathered / 4;
    shift_in(&d->fields[field], byte);
    if (field > RECORD_CHECK) {
        extend_crc(&d->crc, byte);
        extend_crc(&d->sequence_crc, byte);
    }
    if (d->gathered < RECORD_SIZE)
        return BYTEPAIR_OK;

    d->fields[KIND] = byte;
    if (d->fields[SYNC] >> 8 != SYNC_VALUE || d->fields[RECORD_CHECK] != d->crc ||
        d->fields[TAG] != d->tag ||
        join(d->fields[OFFSET_LOW], d->fields[OFFSET_HIGH]) != d->offset)
        return BYTEPAIR_INVALID;
    if (byte == END)
        return end_stream(d);
    return d->has_index ? BYTEPAIR_INVALID : begin_body(d);
}

/* ---- Streams ---- */

static bytepair_status take_header(bytepair_decoder *d, uint8_t byte)
{
    unsigned field = d->gathered++ / 4;
    shift_in(&d->fields[field], byte);
    if (field < HEADER_CHECK)
        extend_crc(&d->crc, byte);
    if (d->gathered < HEADER_SIZE)
        return BYTEPAIR_OK;

    uint32_t chunk_log = d->fields[VERSION_FLAGS_LOG] >> 24;
    if (d->fields[MAGIC] != MAGIC_VALUE)
        return BYTEPAIR_INVALID;
    /* Version 1 with no flags. This comes before the check, which any other header may move. */
    if ((d->fields[VERSION_FLAGS_LOG] & 0xFFFFFF) != 1)
        return BYTEPAIR_UNSUPPORTED;
    if (d->fields[HEADER_CHECK] != d->crc || chunk_log > MAX_CHUNK_LOG)
        return BYTEPAIR_INVALID;
    d->chunk_limit = UINT32_C(1) << chunk_log;
    d->tag = d->fields[HEADER_TAG];
    expect_record(d);
    return BYTEPAIR_OK;
}

static bool padding_is_whole(const bytepair_decoder *d)
{
    return d->padding_size == 0 || (d->stream_size + d->padding_size) % 512 == 0;
}

static bytepair_status take(bytepair_decoder *d, uint8_t byte)
{
    if (d->expecting == PADDING) {
        if (byte == 0) /* the count wraps at the first zero too many */
            return ++d->padding_size == 0 ? BYTEPAIR_INVALID : BYTEPAIR_OK;
        if (!padding_is_whole(d))
            return BYTEPAIR_INVALID;
        bytepair_init(d);
    }
    d->stream_size++;
    if (d->expecting == HEADER)
        return take_header(d, byte);
    return d->expecting == RECORD ? take_record(d, byte) : take_body(d, byte);
}

static bytepair_status give(bytepair_decoder *d, bytepair_buffers *buffers)
{
    if (d->fields[ORIGINAL_SIZE] == 0) /* this is what bounds a frame's output and time */
        return BYTEPAIR_INVALID;
    if (buffers->out_size == 0)
        return BYTEPAIR_OUTPUT_FULL;
    d->fields[ORIGINAL_SIZE]--;
    buffers->out_size--;
    *buffers->out++ = d->output;
    extend_crc(&d->crc, d->output);
    return find_next_output(d);
}

void bytepair_init(bytepair_decoder *d)
{
    expect(d, HEADER);
    d->error = BYTEPAIR_OK;
    d->frame_count = d->depth = 0;
    d->has_index = d->has_output = false;
    d->crc = d->sequence_crc = 0;
    d->offset = d->stream_size = 0;
}

bytepair_status bytepair_decode(bytepair_decoder *d, bytepair_buffers *buffers)
{
    bytepair_status status = (bytepair_status)d->error;
    while (status == BYTEPAIR_OK) {
        if (d->has_output) {
            status = give(d, buffers);
        } else if (d->expecting >= RAW_BODY && d->fields[BODY_SIZE] == 0) {
            status = end_body(d);
        } else if (buffers->in_size > 0) {
            buffers->in_size--;
            status = take(d, *buffers->in++);
        } else {
            status = BYTEPAIR_NEEDS_INPUT;
        }
    }
    if (status < 0)
        d->error = (int8_t)status;
    return status;
}

bytepair_status bytepair_finish(const bytepair_decoder *d)
{
    if (d->error)
        return (bytepair_status)d->error;
    if (d->expecting != PADDING)
        return BYTEPAIR_TRUNCATED;
    return padding_is_whole(d) ? BYTEPAIR_OK : BYTEPAIR_INVALID;
}
