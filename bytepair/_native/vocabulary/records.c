/* Bytes to a vocabulary's static code and back. */
#include "vocabulary.h"

static Status put_tokens(const Vocabulary *vocabulary, const uint8_t *in, size_t size, Sink *sink)
{
    enum { SHORT_RECORD = 1024, SLACK = 0 };
    Step few_steps[SHORT_RECORD + 1];
    Step *steps = size <= SHORT_RECORD ? few_steps : NEW_ARRAY(Step, MIN(size, MAX_PARSE_SIZE) + 1);
    if (!steps)
        return NO_MEMORY;
    BitWriter writer = {.sink = *sink};
    unsigned context = vocabulary->first_context;
    for (size_t at = 0; at < size && !writer.overflowed; at += MAX_PARSE_SIZE) {
        size_t piece = MIN(size - at, MAX_PARSE_SIZE);
        size_t count =
            cheapest_parse(vocabulary->trie, in + at, piece, at ? in[at - 1] : FIRST_PREVIOUS_BYTE,
                           MAX_TOKEN_LENGTH, SLACK, steps, &(uint64_t){0});
        for (const Step *step = steps + piece + 1 - count; step <= steps + piece; step++) {
            TokenInfo token = vocabulary->tokens[step->id];
            put_symbol(
                &writer, vocabulary->encoding[context][token.list],
                index_bits(vocabulary->indexes[step->id], vocabulary->lists[token.list].extent));
            context = token.context;
        }
    }
    if (steps != few_steps)
        free(steps);
    return finish_bits(&writer, sink);
}

Status record_encode(const Vocabulary *vocabulary, const uint8_t *in, size_t size, Sink *sink)
{
    REQUIRE(size < (size_t)(sink->end - sink->next), NO_ROOM);
    Sink coded = {sink->next, sink->next + size};
    Status status = put_tokens(vocabulary, in, size, &coded);
    if (status == NO_ROOM) {
        *sink->next = PLAIN_RECORD;
        memcpy(sink->next + 1, in, size);
        sink->next += size + 1;
        return OK;
    }
    sink->next = coded.next;
    return status;
}

Status record_decode(const Vocabulary *vocabulary, const uint8_t *in, size_t size, Sink *sink)
{
    enum { STRIDE = 32 };
    if (size && in[0] == PLAIN_RECORD) {
        REQUIRE(size - 1 <= (size_t)(sink->end - sink->next), TOO_LONG);
        memcpy(sink->next, in + 1, size - 1);
        sink->next += size - 1;
        return OK;
    }
    BitReader reader = {in, size, 0};
    uint8_t *out = sink->next;
    unsigned context = vocabulary->first_context;
    /* `context` is that of the byte before `out`. Every code is of a list with members, so only
     * the room needs checking. Past the end the reader gives ones, which are no code. */
    for (;;) {
        uint64_t bits = peek_bits(&reader);
        unsigned entry = vocabulary->short_decoding[context][low_bits(bits, SHORT_CODE_BITS)];
        if (!entry)
            entry = vocabulary->decoding[context][low_bits(bits, RECORD_CODE_BITS)];
        if (symbol_in(entry) == NO_SYMBOL)
            break;
        TokenList list = vocabulary->lists[symbol_in(entry)];
        Bits index = read_index(bits >> length_in(entry), list.extent);
        reader.position += length_in(entry) + index.count;
        TokenInfo token = vocabulary->listed[list.first + index.value];
        size_t room = (size_t)(sink->end - out);
        if (LIKELY(token.length <= STRIDE && room >= STRIDE)) {
            memcpy(out, vocabulary->pool + token.offset, STRIDE);
        } else {
            REQUIRE(token.length <= room, TOO_LONG);
            memcpy(out, vocabulary->pool + token.offset, token.length);
        }
        out += token.length;
        context = vocabulary->listed_contexts[list.first + index.value];
    }
    REQUIRE(!is_past_end(&reader), CUT_SHORT);
    REQUIRE(at_padding(&reader), BAD_CODE);
    sink->next = out;
    return OK;
}
