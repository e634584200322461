/* What the harnesses share. Buffers have exactly their stated size, so that ASan sees any overrun.
 */
#ifndef BYTEPAIR_FUZZ_H
#define BYTEPAIR_FUZZ_H

#include "common/codec.h"

static inline void check(bool condition)
{
    if (!condition)
        abort();
}

typedef struct {
    uint8_t *bytes;
    Sink sink;
} Buffer;

static inline Buffer new_buffer(size_t size)
{
    uint8_t *bytes = malloc(size);
    check(bytes);
    return (Buffer){bytes, {bytes, bytes + size}};
}

static inline size_t filled(const Buffer *buffer)
{
    return (size_t)(buffer->sink.next - buffer->bytes);
}

static inline bool holds(const Buffer *buffer, const uint8_t *bytes, size_t size)
{
    return filled(buffer) == size && memcmp(buffer->bytes, bytes, size) == 0;
}

/* One for each kernel that can run, fastest first, and then NULL. As in a reader, each lasts from
 * frame to frame, and so does whatever an earlier frame left in its scratch. */
static inline Workspace *workspace_at(unsigned kernel)
{
    static Workspace workspaces[INSTRUCTION_SETS];
    InstructionSet set = instruction_set_at(kernel);
    if (set == INSTRUCTION_SETS)
        return NULL;
    workspaces[set].instruction_set = set;
    return &workspaces[set];
}

/* Encoders meet long and repetitive input too: this repeats the data up to 15 more times. */
static inline Buffer repeated(const uint8_t *data, size_t size, unsigned choice)
{
    unsigned times = choice < 240 ? 1 : choice - 239;
    Buffer buffer = new_buffer(size * times);
    for (; times--; buffer.sink.next += size)
        memcpy(buffer.sink.next, data, size);
    return buffer;
}

/* The first two bytes choose the level and the repeats. Every kernel must give the same body, and
 * with a byte less room the encoder must say that it does not fit. */
static inline void round_trip(Encoder *encode, Decoder *decode, unsigned first_level,
                              unsigned level_count, const uint8_t *data, size_t size)
{
    if (size < 3)
        return;
    unsigned level = first_level + data[0] % level_count;
    Buffer original = repeated(data + 2, size - 2, data[1]);
    size = filled(&original);
    Buffer body = new_buffer(4 * size + 8192);
    Status status = encode(workspace_at(0), level, original.bytes, size, &body.sink);
    check(status == OK || status == NO_ROOM);
    for (unsigned kernel = 0; status == OK && workspace_at(kernel); kernel++) {
        /* A text is respelled only if its first spelling finds room. */
        size_t spare = level > LAST_UNPOLISHED_LEVEL ? (size_t)(body.sink.end - body.sink.next) : 0;
        Buffer again = new_buffer(kernel ? filled(&body) + spare : filled(&body) - 1);
        Buffer restored = new_buffer(size);
        Status second = encode(workspace_at(kernel), level, original.bytes, size, &again.sink);
        check(kernel == 0 ? second == NO_ROOM
                          : second == OK && holds(&again, body.bytes, filled(&body)));
        check(decode(workspace_at(kernel), body.bytes, filled(&body), &restored.sink) == OK);
        check(holds(&restored, original.bytes, size));
        free(again.bytes);
        free(restored.bytes);
    }
    free(body.bytes);
    free(original.bytes);
}

/* Every kernel must accept or refuse alike, and give the same bytes. */
static inline Status decode_everywhere(Decoder *decode, const uint8_t *body, size_t size,
                                       size_t original_size)
{
    Buffer first = new_buffer(original_size);
    Status status = decode(workspace_at(0), body, size, &first.sink);
    check(status != OK || filled(&first) == original_size);
    for (unsigned kernel = 1; workspace_at(kernel); kernel++) {
        Buffer other = new_buffer(original_size);
        check(decode(workspace_at(kernel), body, size, &other.sink) == status);
        check(status != OK || holds(&other, first.bytes, original_size));
        free(other.bytes);
    }
    /* New scratch is no larger than this frame asks for, and holds nothing of an earlier one. */
    Workspace fresh = {.instruction_set = instruction_set_at(0)};
    Buffer again = new_buffer(original_size);
    check(decode(&fresh, body, size, &again.sink) == status);
    check(status != OK || holds(&again, first.bytes, original_size));
    free_scratch(&fresh);
    free(again.bytes);
    free(first.bytes);
    return status;
}

#endif
