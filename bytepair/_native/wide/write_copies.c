/* Writes bytes and COPYs as the coded text of a wide frame. The contexts are fixed, and each byte
 * has a list of its own, so nothing is planned or fitted but the codes. */
#include "copies.h"
#include "layout.h"

enum { GROUPS = (256 + CLASSES - 1) / CLASSES, ALPHABET = REF_BASE + GROUPS * CLASSES };

/* What came before a token. The sorts of byte are those that tell most of the next, in text. */
enum {
    AFTER_NOTHING,
    AFTER_ANY_COPY,
    AFTER_LONG_LEAD, /* the first of three or four bytes of UTF-8 */
    AFTER_SHORT_LEAD,
    AFTER_HIGH_BYTE,
    AFTER_DIGIT,
    AFTER_VOWEL,
    AFTER_HEX_LETTER,
    AFTER_SMALL_LETTER,
    AFTER_CAPITAL,
    AFTER_SPACE,
    AFTER_PUNCTUATION,
    CONTEXTS
};

/* Fewer tokens do not repay a code for each context. */
enum { MIN_TOKENS_FOR_CONTEXTS = 12000 };

typedef struct {
    Tables tables;
    Contents contents;
    uint32_t counts[CONTEXTS * ALPHABET];
    CodeEntry codes[CONTEXTS * ALPHABET], run_codes[BUCKETS];
    uint8_t streams[];
} Writer;

static uint8_t context_after_byte(unsigned byte)
{
    if (byte >= 0x80)
        return byte >= 0xE0 ? AFTER_LONG_LEAD : byte >= 0xC0 ? AFTER_SHORT_LEAD : AFTER_HIGH_BYTE;
    if (byte - 'a' < 26)
        return strchr("aeiou", (int)byte) ? AFTER_VOWEL
               : byte <= 'f'              ? AFTER_HEX_LETTER
                                          : AFTER_SMALL_LETTER;
    if (byte - '0' < 10)
        return AFTER_DIGIT;
    return byte - 'A' < 26 ? AFTER_CAPITAL : byte <= ' ' ? AFTER_SPACE : AFTER_PUNCTUATION;
}

static void choose_contexts(uint32_t token_count, Tables *tables)
{
    tables->context_count = token_count < MIN_TOKENS_FOR_CONTEXTS ? 1 : CONTEXTS;
    for (unsigned byte = 0; tables->context_count > 1 && byte < 256; byte++)
        tables->context_of[AFTER_BYTE + byte] = context_after_byte(byte);
    if (tables->context_count > 1)
        memset(tables->context_of + AFTER_COPY, AFTER_ANY_COPY, REF_BASE);
}

/* Each symbol becomes its place among the codes of all contexts. */
static void count_in_contexts(Copies *copies, Writer *writer)
{
    uint16_t starts_after[REF_BASE + 256], *symbols = copies->symbols;
    for (unsigned symbol = 0; symbol < REF_BASE + 256; symbol++) {
        unsigned cause = symbol < REF_BASE ? AFTER_COPY + symbol : AFTER_BYTE + symbol - REF_BASE;
        starts_after[symbol] = (uint16_t)(ALPHABET * writer->tables.context_of[cause]);
    }
    for (uint32_t first = 0, count = copies->token_count; first < count; first += ROWS) {
        unsigned start = ALPHABET * AFTER_NOTHING;
        for (uint32_t token = first, end = MIN(first + ROWS, count); token < end; token++) {
            unsigned symbol = symbols[token];
            writer->counts[symbols[token] = (uint16_t)(start + symbol)]++;
            start = starts_after[symbol];
        }
    }
}

static void make_codes(const Copies *copies, Writer *writer)
{
    Tables *tables = &writer->tables;
    tables->group_count = 1;
    for (unsigned byte = 0; byte < 256; byte++) {
        uint32_t uses = 0;
        for (unsigned context = 0; context < tables->context_count; context++)
            uses |= writer->counts[context * ALPHABET + REF_BASE + byte];
        tables->group_count = uses ? byte / CLASSES + 1 : tables->group_count;
        tables->class_of[byte] = uses ? byte % CLASSES : CLASSES;
    }
    for (unsigned byte = 0; byte < 256; byte++)
        tables->group_of[byte] = (uint8_t)MIN(byte / CLASSES, tables->group_count - 1);
    for (unsigned context = 0, alphabet = main_alphabet(tables); context < tables->context_count;
         context++) {
        uint8_t *lengths = tables->main_lengths + context * alphabet;
        choose_lengths(writer->counts + context * ALPHABET, alphabet, MAIN_BITS, 0, lengths);
        make_encoding_table(lengths, alphabet, writer->codes + context * ALPHABET);
    }
    uint32_t run_counts[BUCKETS] = {0};
    for (const Copy *copy = copies->copies; copy < copies->copies + copies->copy_count; copy++)
        run_counts[bucket_of(MAX(copy->count, 2) - 2)] += copy->count > 1;
    choose_lengths(run_counts, BUCKETS, SIDE_BITS, 0, tables->side_lengths[RUN_COUNTS]);
    make_encoding_table(tables->side_lengths[RUN_COUNTS], BUCKETS, writer->run_codes);
}

ALWAYS_INLINE void put_turn(const CodeEntry *codes, const uint16_t *symbol, const uint16_t *end,
                            BitWriter *bits)
{
    enum { AT_ONCE = 4 };
    for (; end - symbol >= AT_ONCE; symbol += AT_ONCE) {
        uint64_t joined = 0;
        unsigned width = 0;
        UNROLLED
        for (size_t i = 0; i < AT_ONCE; i++) {
            joined |= (uint64_t)(codes[symbol[i]] >> 4) << width;
            width += length_in(codes[symbol[i]]);
        }
        put_bits(bits, joined, width);
    }
    for (; symbol < end; symbol++)
        put_symbol(bits, codes[*symbol], (Bits){0, 0});
}

/* All the streams, one after another. */
static BitWriter put_streams(const Copies *copies, Writer *writer, size_t room)
{
    BitWriter bits = {.sink = {writer->streams, writer->streams + room}};
    const Copy *copies_end = copies->copies + copies->copy_count;
    uint32_t *sizes = writer->contents.stream_bits;
    for (const Copy *copy = copies->copies; copy < copies_end; copy++)
        if (copy->count > 1)
            put_number(&bits, writer->run_codes, copy->count - 2);
    uint32_t done = sizes[RUN_COUNTS] = bits_since(&bits, writer->streams);
    uint8_t gap_widths[GAP_SYMBOLS];
    for (unsigned symbol = 0; symbol < GAP_SYMBOLS; symbol++)
        gap_widths[symbol] = (uint8_t)gap_raw_bits(symbol);
    for (const Copy *copy = copies->copies; copy < copies_end; copy++)
        put_bits(&bits, low_bits(copy->gap, gap_widths[copy->gap_symbol]),
                 gap_widths[copy->gap_symbol]);
    done += sizes[GAP_BITS] = bits_since(&bits, writer->streams) - done;
    const uint32_t count = copies->token_count, lanes = writer->contents.lane_count;
    for (uint32_t lane = 0; lane < lanes; lane++) {
        for (uint32_t first = lane * ROWS; first < count; first += lanes * ROWS)
            put_turn(writer->codes, copies->symbols + first,
                     copies->symbols + MIN(first + ROWS, count), &bits);
        done += sizes[FIRST_LANE + lane] = bits_since(&bits, writer->streams) - done;
    }
    return bits;
}

Status write_copies(Copies *copies, Sink *sink)
{
    size_t room = (size_t)(sink->end - sink->next);
    Writer *writer = malloc(sizeof(Writer) + room);
    REQUIRE(writer, NO_MEMORY);
    memset(writer, 0, sizeof *writer);
    writer->contents.token_count = copies->token_count;
    writer->contents.lane_count = lanes_for(copies->token_count);
    choose_contexts(copies->token_count, &writer->tables);
    count_in_contexts(copies, writer);
    make_codes(copies, writer);
    BitWriter streams = put_streams(copies, writer, room), bits = {.sink = *sink};
    put_header(&writer->contents, &bits);
    append_bits(&bits, writer->streams, &streams);
    put_tables(&writer->tables, &bits);
    free(writer);
    return streams.overflowed ? NO_ROOM : finish_bits(&bits, sink);
}
