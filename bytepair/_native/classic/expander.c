#include "expander.h"

static void make_literal(Expander *expander, unsigned symbol)
{
    uint8_t *row = expander_row(expander, symbol);
    memset(row, 0, ROW_BYTES);
    row[0] = (uint8_t)symbol;
    expander->step[symbol] = expander->length[symbol] = 1;
    expander->depth[symbol] = 0;
}

void expander_init(Expander *expander, unsigned max_depth)
{
    memset(expander->rows, 0, sizeof expander->rows);
    for (unsigned symbol = 0; symbol < 256; symbol++)
        make_literal(expander, symbol);
    expander->defined_count = 0;
    expander->max_depth = max_depth;
}

void expander_reset(Expander *expander)
{
    for (size_t i = 0, count = expander->defined_count; i < count; i++)
        make_literal(expander, expander->defined[i]);
    expander->defined_count = 0;
}

void expander_define(Expander *expander, Rule rule)
{
    uint32_t left_length = expander->length[rule.left];
    uint32_t length = MIN(left_length + expander->length[rule.right], MAX_CHUNK_SIZE + 1);
    unsigned left_depth = expander->depth[rule.left], right_depth = expander->depth[rule.right];
    if (length <= ROW_BYTES) {
        const uint8_t *left = expander_row(expander, rule.left);
        const uint8_t *right = expander_row(expander, rule.right) - left_length;
        uint8_t joined[ROW_BYTES];
        for (unsigned i = 0; i < ROW_BYTES; i++)
            joined[i] = left[i] | right[i];
        memcpy(expander_row(expander, rule.symbol), joined, ROW_BYTES);
    }
    expander->parts[rule.symbol][0] = (uint16_t)(rule.left + (left_depth ? 0 : 256));
    expander->parts[rule.symbol][1] = (uint16_t)(rule.right + (right_depth ? 0 : 256));
    expander->depth[rule.symbol] = (uint16_t)(MAX(left_depth, right_depth) + 1);
    expander->length[rule.symbol] = length;
    expander->step[rule.symbol] = MIN(length, ROW_BYTES + 1);
    expander->written[rule.symbol] = NULL;
    expander->defined[expander->defined_count++] = rule.symbol;
}

/* Goes through each long rule only once a block. A rule waits with its right part, and no more
 * rules can wait than the 256 that there are. */
static uint8_t *write_part(Expander *expander, unsigned part, uint8_t *out)
{
    uint16_t waiting[256];
    for (unsigned depth = 0;; part = waiting[--depth]) {
        for (; part < 256 && expander->length[part] > ROW_BYTES && !expander->written[part];
             part = expander->parts[part][0]) {
            expander->written[part] = out;
            waiting[depth++] = expander->parts[part][1];
        }
        if (part >= 256) {
            *out++ = (uint8_t)part;
        } else {
            size_t length = expander->length[part];
            memcpy(out,
                   length <= ROW_BYTES ? expander_row(expander, part) : expander->written[part],
                   length);
            out += length;
        }
        if (!depth)
            return out;
    }
}

Status expand_symbol(Expander *expander, unsigned symbol, Sink *sink)
{
    REQUIRE(expander->depth[symbol] <= expander->max_depth, TOO_DEEP);
    REQUIRE(expander->length[symbol] <= (size_t)(sink->end - sink->next), TOO_LONG);
    sink->next = write_part(expander, symbol, sink->next);
    return OK;
}
