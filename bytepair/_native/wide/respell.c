/* Runs the respellings, and turns each path into tokens and rules. They gain about 5%, or 20% to
 * 45% on a sorted list, and make a chunk take three to five times as long. */
#include "respell.h"

typedef struct {
    const Lesson *lesson;
    const Hop *path;
    Spelling *spelling;
    uint32_t *symbol_of_rule; /* by kept rule, or 0 until it is used */
    uint32_t *run_from;       /* by token: the last rule that was made to start there, or 0 */
    uint32_t *last_ends;      /* by symbol: the token after its last use, or 0 */
} Speller;

static uint32_t symbol_of_run(Speller *speller, uint32_t first, uint32_t count)
{
    Spelling *spelling = speller->spelling;
    uint32_t symbol = spelling->tokens[first].symbol, *known = &speller->run_from[first];
    if (count == 1)
        return symbol;
    if (spelling->symbols[*known].count != count)
        *known = add_rule(spelling, first + count, count, spelling->symbols[symbol].first_byte);
    return *known;
}

static uint32_t symbol_of_ref(Speller *speller, uint32_t id)
{
    if (id < 256)
        return id;
    uint32_t *symbol = &speller->symbol_of_rule[id - 256];
    if (!*symbol) {
        const KeptRule *rule = &speller->lesson->rules[id - 256];
        uint32_t first = hop_at(speller->path, speller->spelling->token_count, rule->at), count = 1;
        while (speller->path[first + count].start < rule->end)
            count++;
        *symbol = symbol_of_run(speller, first, count);
    }
    return *symbol;
}

static void spell_path(Speller *speller, const uint8_t *text, uint32_t count)
{
    Spelling *spelling = speller->spelling;
    for (const Hop *hop = speller->path; hop < speller->path + count; hop++) {
        uint32_t id = hop->count ? symbol_of_run(speller, hop->source, hop->count)
                                 : symbol_of_ref(speller, hop->source);
        uint32_t *last_end = &speller->last_ends[id];
        if (hop->count)
            add_token(spelling, id, hop->source + hop->count, hop->count, text, hop->start);
        else if (*last_end)
            add_token(spelling, id, *last_end, 1, text, hop->start);
        else
            add_token(spelling, id, spelling->symbols[id].end, spelling->symbols[id].count, text,
                      hop->start);
        *last_end = spelling->token_count;
    }
}

static Status spell_with(const Lesson *lesson, const Hop *path, uint32_t count, const uint8_t *text,
                         Spelling *spelling)
{
    TRY(start_spelling(spelling, count, count));
    uint32_t *arrays = NEW_ZEROS(uint32_t, (size_t)lesson->rule_count + 2 * (size_t)count + 256);
    REQUIRE(arrays, NO_MEMORY);
    uint32_t *by_token = arrays + lesson->rule_count;
    spell_path(&(Speller){lesson, path, spelling, arrays, by_token, by_token + count}, text, count);
    free(arrays);
    return OK;
}

/* Replaces the spelling. */
static Status respell(Spelling *spelling, const Tables *tables, const uint8_t *text, size_t size)
{
    Lesson *lesson = calloc(1, sizeof(Lesson));
    REQUIRE(lesson, NO_MEMORY);
    Status status = learn_from(spelling, tables, text, size, lesson);
    uint32_t count = spelling->token_count;
    free_spelling(spelling);
    *spelling = (Spelling){0};
    Hop *path = NEW_ARRAY(Hop, size + 1);
    if (status == OK)
        status = path ? find_path(lesson, text, size, count, path, &count) : NO_MEMORY;
    trie_free(lesson->trie);
    free(lesson->edges);
    if (status == OK)
        status = spell_with(lesson, path, count, text, spelling);
    free(path);
    free(lesson->rules);
    free(lesson);
    return status;
}

/* In hundredths of a sample: the bytes with which a line that is not indented begins as the one
 * before did. */
static unsigned sortedness_of(const uint8_t *text, size_t size)
{
    enum { SAMPLE = 4096 };
    size_t sample_size = MIN(size, SAMPLE), shared = 0;
    const uint8_t *line = text + (size - sample_size) / 2, *end = line + sample_size, *next;
    for (; (next = memchr(line, '\n', (size_t)(end - line))); line = next + 1)
        shared += *line <= ' '
                      ? 0
                      : common_length(line, next + 1, (size_t)MIN(next - line, end - next - 1));
    return (unsigned)(100 * shared / sample_size);
}

/* How far a written spelling is from one of REFs to rules, which is all that merging aims at. It is
 * in hundredths of the tokens: a COPY counts once, or thrice if it is near, and a byte by half. */
static unsigned promise_of(const Spelling *written)
{
    enum { NEAR_GAP = 64, TOKENS_PER_COPY = 40 };
    uint64_t copies = 0, near_copies = 0, bytes = 0, count = written->token_count;
    for (const Token *token = written->tokens; token < written->tokens + count; token++) {
        bool is_copy = token->main_symbol < REF_BASE, is_byte = token->symbol < 256;
        copies += is_copy;
        near_copies += is_copy & !is_byte & (token->gap < NEAR_GAP);
        bytes += is_byte;
    }
    bytes = copies > count / TOKENS_PER_COPY ? bytes : 0; /* or else nothing repeats */
    return (unsigned)(100 * (copies + 2 * near_copies + bytes / 2) / count);
}

Status respell_while_it_pays(const WideEffort *effort, const uint8_t *text, size_t size,
                             Spelling *spelling, Tables *tables, uint8_t *start, Sink *written)
{
    /* Each token takes longer in a long text, whose tables outgrow the cache. */
    enum { TOKENS_PER_POINT = 32768 };
    /* Rules can hide all that the lines of a sorted list share. */
    enum { SORTED_PERCENT = 40 };
    unsigned needed = effort->polish.least_promise + spelling->token_count / TOKENS_PER_POINT;
    if (promise_of(spelling) < needed && sortedness_of(text, size) < SORTED_PERCENT)
        return OK;
    for (unsigned pass = 0; pass < effort->polish.respellings; pass++) {
        size_t best_size = (size_t)(written->next - start);
        TRY(respell(spelling, tables, text, size));
        plan_spelling(spelling, effort->plans, max_rules_for(size));
        uint8_t *spare = NEW_ARRAY(uint8_t, best_size);
        REQUIRE(spare, NO_MEMORY);
        Sink sink = {spare, spare + best_size};
        Status status = write_spelling(spelling, effort->max_parts, tables, &sink);
        size_t new_size = (size_t)(sink.next - spare);
        if (status == OK)
            written->next = (uint8_t *)memcpy(start, spare, new_size) + new_size;
        free(spare);
        TRY(status);
        if (100 * (uint64_t)(best_size - new_size) <
            effort->polish.gain_percent * (uint64_t)best_size)
            break;
    }
    return OK;
}
