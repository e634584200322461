/* Blocks in Gage's own layout, which docs/format-1994.md describes. */
#include "classic.h"

#include "blocks.h"
#include "expander.h"

enum {
    /* The original expander reads the payload's length as signed. */
    MAX_PAYLOAD = 32767,
    /* Its stack holds 30 bytes, and a rule of depth d can need d + 1. */
    MAX_WRITTEN_DEPTH = 29,
    /* A count above this skips so many literals, less this. Any other precedes count + 1 entries.
     */
    MAX_RUN = 127,
};

/* A value is a literal if it is its own left part. */
typedef struct {
    uint8_t left[256], right[256];
} Table;

static bool is_rule(const Table *table, unsigned value)
{
    return value < 256 && table->left[value] != value;
}

static void clear_table(Table *table)
{
    for (unsigned value = 0; value < 256; value++)
        table->left[value] = (uint8_t)value;
}

static size_t write_head(const Block *block, uint8_t head[MAX_BLOCK_HEAD])
{
    Table table;
    clear_table(&table);
    for (const Rule *rule = block->rules; rule < block->rules + block->rule_count; rule++) {
        table.left[rule->symbol] = rule->left;
        table.right[rule->symbol] = rule->right;
    }
    uint8_t *next = head;
    for (unsigned value = 0; value < 256;) {
        unsigned run = 1, entries = 1;
        if (is_rule(&table, value)) {
            /* One literal between rules is cheaper as an entry than as a skip. */
            while (run < MAX_RUN &&
                   (is_rule(&table, value + run) || is_rule(&table, value + run + 1)))
                run++;
            *next++ = (uint8_t)(run - 1);
            entries = run;
        } else {
            while (run < MAX_RUN && value + run < 256 && !is_rule(&table, value + run))
                run++;
            *next++ = (uint8_t)(run + MAX_RUN);
            value += run;
        }
        for (; entries && value < 256; entries--, value++) {
            *next++ = table.left[value];
            if (is_rule(&table, value))
                *next++ = table.right[value];
        }
    }
    *next++ = (uint8_t)(block->payload_size >> 8);
    *next++ = (uint8_t)block->payload_size;
    return (size_t)(next - head);
}

Status gage_encode(Workspace *workspace, unsigned level, const uint8_t *in, size_t size, Sink *sink)
{
    static const BlockFormat format = {MAX_PAYLOAD, MAX_WRITTEN_DEPTH, write_head};
    return size ? write_blocks(kernel_for(workspace->instruction_set), &format, level, in, size,
                               sink)
                : put_block(&format, &(Block){.payload = in}, sink);
}

static Status read_table(Table *table, const uint8_t **cursor, const uint8_t *end)
{
    const uint8_t *in = *cursor;
    clear_table(table);
    for (unsigned value = 0; value < 256;) {
        REQUIRE(in < end, CUT_SHORT);
        unsigned count = *in++, entries = count + 1;
        if (count > MAX_RUN) {
            value += count - MAX_RUN;
            entries = value != 256;
        }
        REQUIRE(value + entries <= 256, BAD_TABLE);
        for (; entries; entries--, value++) {
            REQUIRE(end - in >= 2, CUT_SHORT); /* the payload's length follows in any case */
            table->left[value] = *in++;
            if (is_rule(table, value))
                table->right[value] = *in++;
        }
    }
    *cursor = in;
    return OK;
}

static bool is_undefined(const Expander *expander, const Table *table, uint8_t value)
{
    return is_rule(table, value) && !expander->depth[value];
}

/* Defines a value after its parts. A path through more than 256 rules has met one twice. */
static Status define(Expander *expander, const Table *table, uint8_t value)
{
    uint8_t path[256];
    unsigned length = 0;
    if (is_undefined(expander, table, value))
        path[length++] = value;
    while (length) {
        Rule rule = {path[length - 1], table->left[path[length - 1]],
                     table->right[path[length - 1]]};
        uint8_t part = is_undefined(expander, table, rule.left) ? rule.left : rule.right;
        if (is_undefined(expander, table, part)) {
            REQUIRE(length < 256, CYCLE);
            path[length++] = part;
        } else {
            expander_define(expander, rule);
            length--;
        }
    }
    return OK;
}

static Status read_block(Expander *expander, const uint8_t *in, size_t size,
                         const uint8_t **payload, size_t *payload_size)
{
    const uint8_t *end = in + size;
    Table table;
    TRY(read_table(&table, &in, end));
    expander_init(expander, 256);
    for (unsigned value = 0; value < 256; value++)
        TRY(define(expander, &table, (uint8_t)value));
    REQUIRE(end - in >= 2, CUT_SHORT);
    *payload = in + 2;
    *payload_size = (size_t)in[0] << 8 | in[1];
    REQUIRE(*payload_size <= (size_t)(end - *payload), CUT_SHORT);
    return OK;
}

Status gage_measure(Workspace *workspace, const uint8_t *in, size_t size, size_t *block_size,
                    uint64_t *original_size)
{
    Expander *expander = reserve_scratch(&workspace->scratch, sizeof(Expander));
    REQUIRE(expander, NO_MEMORY);
    const uint8_t *payload;
    size_t payload_size;
    TRY(read_block(expander, in, size, &payload, &payload_size));
    uint64_t total = 0;
    for (size_t at = 0; at < payload_size; at++)
        total += expander->length[payload[at]];
    *block_size = (size_t)(payload - in) + payload_size;
    *original_size = total;
    return OK;
}

Status gage_decode(Workspace *workspace, const uint8_t *in, size_t size, Sink *sink)
{
    Expander *expander = reserve_scratch(&workspace->scratch, sizeof(Expander));
    REQUIRE(expander, NO_MEMORY);
    const uint8_t *payload;
    size_t payload_size;
    TRY(read_block(expander, in, size, &payload, &payload_size));
    TRY(kernel_for(workspace->instruction_set)->expand(expander, payload, payload_size, sink));
    REQUIRE(sink->next == sink->end, TOO_SHORT);
    return OK;
}
