/* Blocks in the layout of "Classic frames" in docs/format.md. */
#include "classic.h"

#include "blocks.h"
#include "expander.h"

enum { MAX_DEPTH = 32, MAX_PAYLOAD = 0xFFFFFF, FIXED_HEAD = 7 };

static size_t write_head(const Block *block, uint8_t head[MAX_BLOCK_HEAD])
{
    uint8_t *next = head + FIXED_HEAD, *members = NULL;
    uint32_t octets = 0;
    for (const Rule *rule = block->rules; rule < block->rules + block->rule_count; rule++) {
        uint32_t octet = UINT32_C(1) << rule->symbol / 8;
        if (!(octets & octet)) {
            octets |= octet;
            members = next++;
            *members = 0;
        }
        *members |= (uint8_t)(1u << rule->symbol % 8);
        *next++ = rule->left;
        *next++ = rule->right;
    }
    store32(head, (uint32_t)block->payload_size);
    store32(head + 3, octets);
    return (size_t)(next - head);
}

Status classic_encode(Workspace *workspace, unsigned level, const uint8_t *in, size_t size,
                      Sink *sink)
{
    static const BlockFormat format = {MAX_PAYLOAD, MAX_DEPTH, write_head};
    return write_blocks(kernel_for(workspace->instruction_set), &format, level, in, size, sink);
}

Status classic_decode(Workspace *workspace, const uint8_t *in, size_t size, Sink *sink)
{
    Expander *expander = reserve_scratch(&workspace->scratch, sizeof(Expander));
    REQUIRE(expander, NO_MEMORY);
    expander_init(expander, MAX_DEPTH);
    const uint8_t *end = in + size;
    while (in < end) {
        REQUIRE(end - in >= FIXED_HEAD, CUT_SHORT);
        size_t payload_size = load32(in) & MAX_PAYLOAD;
        uint32_t octets = load32(in + 3);
        in += FIXED_HEAD;
        REQUIRE(payload_size > 0, BAD_COUNT);
        expander_reset(expander);
        for (; octets; octets &= octets - 1) {
            REQUIRE(in < end, CUT_SHORT);
            for (unsigned members = *in++; members; members &= members - 1, in += 2) {
                REQUIRE(end - in >= 2, CUT_SHORT);
                unsigned symbol = lowest_set_bit(octets) * 8 + lowest_set_bit(members);
                expander_define(expander, (Rule){(uint8_t)symbol, in[0], in[1]});
            }
        }
        REQUIRE(payload_size <= (size_t)(end - in), CUT_SHORT);
        TRY(kernel_for(workspace->instruction_set)->expand(expander, in, payload_size, sink));
        in += payload_size;
    }
    REQUIRE(sink->next == sink->end, TOO_SHORT);
    return OK;
}
