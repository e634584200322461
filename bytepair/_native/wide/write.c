/* Writes a planned spelling as the coded text of a wide frame. */
#include "layout.h"
#include "spelling.h"

/* No token or rule puts more than this in one stream. */
enum { MAX_FIELD_BYTES = 4 };

typedef struct {
    Spelling *spelling;
    uint32_t *rules, rule_count;
    Tables tables;
    CodeEntry main[MAX_PARTS][MAX_ALPHABET], side[SIDE_CODES][BUCKETS];
    /* By main symbol. A COPY's list has one member, and a REF has no gap. */
    Extent extents[MAX_ALPHABET];
    uint8_t gap_widths[MAX_ALPHABET];
    uint8_t *buffer, *stream_starts[MAX_STREAMS];
    BitWriter streams[MAX_STREAMS];
} Writer;

static Status start_streams(Writer *writer)
{
    const Spelling *spelling = writer->spelling;
    size_t rooms[MAX_STREAMS], total = 0, stream_count = FIRST_LANE + spelling->lane_count;
    for (size_t stream = 0; stream < stream_count; stream++) {
        size_t fields = stream >= FIRST_LANE ? spelling->token_count / spelling->lane_count + ROWS
                        : stream == RUN_COUNTS || stream == GAP_BITS ? spelling->token_count
                                                                     : writer->rule_count;
        total += rooms[stream] = fields * MAX_FIELD_BYTES + sizeof(uint64_t);
    }
    uint8_t *next = writer->buffer = NEW_ARRAY(uint8_t, total);
    REQUIRE(next, NO_MEMORY);
    for (size_t stream = 0; stream < stream_count; next += rooms[stream++]) {
        writer->stream_starts[stream] = next;
        writer->streams[stream] = (BitWriter){.sink = {next, next + rooms[stream]}};
    }
    return OK;
}

ALWAYS_INLINE void add_to_list(Writer *writer, SpelledSymbol *symbol)
{
    Extent *extent =
        &writer->extents[ref_symbol(&writer->tables, symbol->first_byte, symbol->frequency_class)];
    symbol->index = extent->size;
    *extent = extent_of(extent->size + 1);
}

static void start_codes(Writer *writer)
{
    const Tables *tables = &writer->tables;
    unsigned alphabet = main_alphabet(tables);
    for (unsigned context = 0; context < tables->context_count; context++)
        make_encoding_table(tables->main_lengths + context * alphabet, alphabet,
                            writer->main[context]);
    for (unsigned code = 0; code < SIDE_CODES; code++)
        make_encoding_table(tables->side_lengths[code], BUCKETS, writer->side[code]);
    for (unsigned symbol = 0; symbol < alphabet; symbol++) {
        writer->extents[symbol] = symbol < REF_BASE ? extent_of(1) : (Extent){0};
        writer->gap_widths[symbol] =
            (uint8_t)(symbol < REF_BASE ? gap_raw_bits(symbol % GAP_SYMBOLS) : 0);
    }
    for (unsigned byte = 0; byte < 256; byte++)
        if (tables->class_of[byte] != UNLISTED)
            add_to_list(writer, &writer->spelling->symbols[byte]);
}

static void put_rules(Writer *writer)
{
    BitWriter *streams = writer->streams;
    for (uint32_t at = 0, last_end = 0; at < writer->rule_count; at++) {
        const SpelledSymbol *rule = &writer->spelling->symbols[writer->rules[at]];
        put_number(&streams[RULE_STEPS], writer->side[RULE_STEPS], rule->end - last_end);
        put_number(&streams[RULE_COUNTS], writer->side[RULE_COUNTS], rule->count - 2);
        put_symbol(&streams[RULE_CLASSES], writer->side[RULE_CLASSES][rule->frequency_class],
                   (Bits){0, 0});
        last_end = rule->end;
    }
}

/* One lane's turn. Whether a token is a REF is hard to predict, so nothing branches on it. */
static void put_turn(Writer *writer, BitWriter *lane, const Token *token, const Token *end)
{
    BitWriter words = *lane, gaps = writer->streams[GAP_BITS];
    uint32_t run_counts[ROWS], runs = 0;
    for (unsigned cause = TURN_START; token < end; cause = cause_after(token++)) {
        const SpelledSymbol *symbol = &writer->spelling->symbols[token->symbol];
        unsigned main_symbol = token->main_symbol, gap_width = writer->gap_widths[main_symbol];
        uint32_t index = symbol->index & -(uint32_t)(main_symbol >= REF_BASE);
        put_symbol(&words, writer->main[writer->tables.context_of[cause]][main_symbol],
                   index_bits(index, writer->extents[main_symbol]));
        put_bits(&gaps, low_bits(token->gap, gap_width), gap_width);
        run_counts[runs] = symbol->count - 2;
        runs += main_symbol - RUN_BASE < GAP_SYMBOLS;
    }
    *lane = words;
    writer->streams[GAP_BITS] = gaps;
    BitWriter counts = writer->streams[RUN_COUNTS];
    for (uint32_t run = 0; run < runs; run++)
        put_number(&counts, writer->side[RUN_COUNTS], run_counts[run]);
    writer->streams[RUN_COUNTS] = counts;
}

static void put_tokens(Writer *writer)
{
    Spelling *spelling = writer->spelling;
    const uint32_t *rule = writer->rules, count = spelling->token_count;
    for (uint32_t at = 0; at < count;) {
        for (; *rule && spelling->symbols[*rule].end <= at; rule++)
            add_to_list(writer, &spelling->symbols[*rule]);
        for (unsigned lane = 0; lane < spelling->lane_count && at < count; lane++, at += ROWS)
            put_turn(writer, &writer->streams[FIRST_LANE + lane], spelling->tokens + at,
                     spelling->tokens + MIN(at + ROWS, count));
    }
}

static Status write_with(Writer *writer, unsigned max_parts, Sink *sink)
{
    TRY(fit_tables(writer->spelling, max_parts, writer->rules, &writer->tables));
    for (writer->rule_count = 0; writer->rules[writer->rule_count];)
        writer->rule_count++;
    TRY(start_streams(writer));
    start_codes(writer);
    put_rules(writer);
    put_tokens(writer);
    BitWriter bits = {.sink = *sink};
    Contents contents = {
        writer->spelling->token_count, writer->rule_count, writer->spelling->lane_count, {0}};
    unsigned stream_count = FIRST_LANE + contents.lane_count;
    for (unsigned stream = 0; stream < stream_count; stream++)
        contents.stream_bits[stream] =
            bits_since(&writer->streams[stream], writer->stream_starts[stream]);
    put_header(&contents, &bits);
    for (unsigned stream = 0; stream < stream_count; stream++)
        append_bits(&bits, writer->stream_starts[stream], &writer->streams[stream]);
    put_tables(&writer->tables, &bits);
    return finish_bits(&bits, sink);
}

Status write_spelling(Spelling *spelling, unsigned max_parts, Tables *tables, Sink *sink)
{
    Writer *writer = malloc(sizeof(Writer));
    REQUIRE(writer, NO_MEMORY);
    writer->spelling = spelling;
    writer->buffer = NULL;
    writer->rules = NEW_ARRAY(uint32_t, MIN(spelling->symbol_count, MAX_RULES) + 1);
    Status status = writer->rules ? write_with(writer, max_parts, sink) : NO_MEMORY;
    *tables = writer->tables;
    free(writer->rules);
    free(writer->buffer);
    free(writer);
    return status;
}
