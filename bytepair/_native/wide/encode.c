/* The wide levels differ only in how hard they look for rules. */
#include "copies.h"
#include "grammar.h"
#include "probe.h"

#include "common/varint.h"

/* On less text, reparsing spends most of its time in clearing tables. */
enum { MIN_REPARSED_SIZE = 2048 };

/* For random data with repeats, where counting pairs and contexts would find nothing. */
static const WideEffort repeats_only = {.plans = 3, .max_parts = 1};

static Status spell_in_rounds(InstructionSet set, const WideEffort *effort, const uint8_t *text,
                              size_t size, Grammar *grammar, Spelling *spelling)
{
    TRY(merge_in_rounds(set, text, size, effort->share, grammar));
    TRY(prune_grammar(grammar));
    for (unsigned pass = 0; size >= MIN_REPARSED_SIZE && pass < effort->polish.reparses; pass++) {
        TRY(reparse_grammar(grammar, text, effort->polish.slack));
        TRY(prune_grammar(grammar));
    }
    return spell_grammar(grammar, text, spelling);
}

static Status write_text(const WideEffort *effort, const uint8_t *text, size_t size,
                         Spelling *spelling, Sink *sink)
{
    plan_spelling(spelling, effort->plans, max_rules_for(size));
    /* Only a list of all 256 bytes can be split so that random ones cost eight bits. */
    for (unsigned byte = 0; effort == &repeats_only && byte < 256; byte++)
        spelling->symbols[byte].frequency_class = CLASSES - 1;
    Tables *tables = malloc(sizeof(Tables));
    REQUIRE(tables, NO_MEMORY);
    uint8_t *start = sink->next;
    Status status = write_spelling(spelling, effort->max_parts, tables, sink);
    if (status == OK && effort->polish.respellings && size >= MIN_REPARSED_SIZE &&
        respell_while_it_pays(effort, text, size, spelling, tables, start, sink) == NO_MEMORY)
        status = NO_MEMORY;
    free(tables);
    return status;
}

static Status encode_text(InstructionSet set, const WideEffort *effort, const uint8_t *text,
                          size_t size, Sink *sink)
{
    Spelling spelling = {0};
    Grammar grammar = {0};
    Status status = effort->share
                        ? spell_in_rounds(set, effort, text, size, &grammar, &spelling)
                        : spell_in_one_pass(text, size, effort == &repeats_only, &spelling);
    free_grammar(&grammar);
    if (status == OK)
        status = write_text(effort, text, size, &spelling, sink);
    free_spelling(&spelling);
    return status;
}

/* Where the run of blocks that are noise, or that are not, ends. */
static size_t end_of_run(const uint8_t *kinds, size_t size, size_t at, bool of_noise)
{
    while (at < size && (kinds[at / PROBE_BLOCK] == NOISE_BLOCK) == of_noise)
        at += PROBE_BLOCK;
    return MIN(at, size);
}

/* Stores the noise, and gathers the rest as the text. */
static Status put_stretches(const uint8_t *in, size_t size, const uint8_t *kinds, Sink *text,
                            Sink *sink)
{
    for (size_t at = 0; at < size;) {
        size_t start = end_of_run(kinds, size, at, false);
        size_t end = end_of_run(kinds, size, start, true);
        TRY(put_bytes(text, in + at, start - at));
        if (start < end) {
            TRY(put_varint(sink, start - at));
            TRY(put_varint(sink, end - start));
            TRY(put_bytes(sink, in + start, end - start));
        }
        at = end;
    }
    return OK;
}

static Status encode_around_noise(InstructionSet set, const WideEffort *effort, const uint8_t *in,
                                  size_t size, const uint8_t *kinds, Sink *sink)
{
    size_t sizes[REPEATED_NOISE_BLOCK + 1] = {0}, stretch_count = 0;
    for (size_t block = 0; block * PROBE_BLOCK < size; block++) {
        sizes[kinds[block]] += MIN(size - block * PROBE_BLOCK, PROBE_BLOCK);
        stretch_count += kinds[block] == NOISE_BLOCK && (!block || kinds[block - 1] != NOISE_BLOCK);
    }
    size_t text_size = size - sizes[NOISE_BLOCK];
    REQUIRE(text_size > 0, NO_ROOM);
    effort = sizes[REPEATED_NOISE_BLOCK] > 8 * sizes[TEXT_BLOCK] ? &repeats_only : effort;
    TRY(put_varint(sink, stretch_count));
    if (!stretch_count)
        return encode_text(set, effort, in, size, sink);
    uint8_t *text = NEW_ARRAY(uint8_t, text_size);
    REQUIRE(text, NO_MEMORY);
    Status status = put_stretches(in, size, kinds, &(Sink){text, text + text_size}, sink);
    if (status == OK)
        status = encode_text(set, effort, text, text_size, sink);
    free(text);
    return status;
}

static Status encode_copies(InstructionSet set, const uint8_t *in, size_t size, Sink *sink)
{
    REQUIRE(size > 0, NO_ROOM);
    TRY(put_varint(sink, 0));
    Copies copies;
    Status status = find_copies(set, in, size, &copies);
    if (status == OK)
        status = write_copies(&copies, sink);
    free(copies.symbols);
    free(copies.copies);
    return status;
}

static Status encode_body(Workspace *workspace, unsigned level, bool is_part, const uint8_t *in,
                          size_t size, Sink *sink)
{
    if (level == COPIES_LEVEL)
        return encode_copies(workspace->instruction_set, in, size, sink);
    uint8_t *kinds = NEW_ARRAY(uint8_t, size / PROBE_BLOCK + 1);
    REQUIRE(kinds, NO_MEMORY);
    Status status = find_noise(in, size, kinds);
    WideEffort effort = levels[level].wide;
    enum { LONG_PART = 1 << 20 };
    if (is_part && size >= LONG_PART && levels[level].shapes.long_part_share)
        effort.share = levels[level].shapes.long_part_share;
    if (is_part)
        effort.polish = levels[level].shapes.polish;
    if (status == OK)
        status = encode_around_noise(workspace->instruction_set, &effort, in, size, kinds, sink);
    free(kinds);
    return status;
}

Status wide_encode(Workspace *workspace, unsigned level, const uint8_t *in, size_t size, Sink *sink)
{
    return encode_body(workspace, level, false, in, size, sink);
}

Status wide_encode_part(Workspace *workspace, unsigned level, const uint8_t *in, size_t size,
                        Sink *sink)
{
    return encode_body(workspace, level, true, in, size, sink);
}
