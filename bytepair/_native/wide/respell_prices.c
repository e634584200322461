/* Takes the rules and the prices from a written spelling. */
#include "respell.h"

/* A rare symbol has a code word of MAIN_BITS, and lengthens the others. */
enum { DEAREST_MAIN_BITS = MAIN_BITS + 2 };

/* What the symbol would cost if it had a code word. None is under a bit. */
static int price_in_code(uint32_t count, uint32_t total, int longest)
{
    int price = log2_cost(2 * total + 1) - log2_cost(2 * count + 1);
    return MIN(MAX(price, ONE_BIT), longest * ONE_BIT + (count ? 0 : ONE_BIT));
}

static Status count_prices(const Spelling *written, const Tables *tables, Lesson *lesson)
{
    uint32_t (*counts)[MAX_ALPHABET] = calloc(MAX_PARTS, sizeof *counts);
    REQUIRE(counts, NO_MEMORY);
    uint32_t totals[MAX_PARTS] = {0}, run_counts[BUCKETS] = {0}, runs = 0;
    unsigned cause = TURN_START;
    for (uint32_t at = 0; at < written->token_count; at++) {
        const Token *token = &written->tokens[at];
        unsigned context = tables->context_of[at % ROWS ? cause : TURN_START];
        counts[context][token->main_symbol]++;
        totals[context]++;
        if (token->main_symbol - (unsigned)RUN_BASE < GAP_SYMBOLS) {
            run_counts[bucket_of(written->symbols[token->symbol].count - 2)]++;
            runs++;
        }
        cause = cause_after(token);
    }
    for (unsigned context = 0; context < tables->context_count; context++)
        for (unsigned symbol = 0; symbol < MAX_ALPHABET; symbol++) {
            int price = price_in_code(counts[context][symbol], totals[context], DEAREST_MAIN_BITS);
            price += symbol < REF_BASE ? (int)gap_raw_bits(symbol % GAP_SYMBOLS) * ONE_BIT : 0;
            lesson->main[context][symbol] = (int16_t)price;
        }
    for (unsigned bucket = 0; bucket < BUCKETS; bucket++)
        lesson->run_counts[bucket] = (int16_t)(price_in_code(run_counts[bucket], runs, SIDE_BITS) +
                                               (int)bucket_raw_bits(bucket) * ONE_BIT);
    memcpy(lesson->context_of, tables->context_of, CAUSES);
    free(counts);
    return OK;
}

static void find_starts(const Spelling *written, uint32_t *starts)
{
    starts[0] = 0;
    for (uint32_t at = 0; at < written->token_count; at++) {
        uint32_t id = written->tokens[at].symbol;
        const SpelledSymbol *rule = &written->symbols[id];
        starts[at + 1] =
            starts[at] + (id < 256 ? 1 : starts[rule->end] - starts[rule->end - rule->count]);
    }
}

static void keep_rules(const Spelling *written, const Tables *tables, const uint32_t *ids,
                       const uint32_t *starts, Lesson *lesson)
{
    uint32_t batch = written->lane_count * ROWS;
    for (; *ids; ids++) {
        const SpelledSymbol *rule = &written->symbols[*ids];
        uint32_t batch_end = MIN((rule->end + batch - 1) / batch * batch, written->token_count);
        KeptRule kept = {starts[rule->end - rule->count], starts[rule->end], starts[batch_end],
                         ref_symbol(tables, rule->first_byte, rule->frequency_class) - REF_BASE};
        if (kept.end - kept.at > LONG_MATCH)
            continue;
        lesson->rules[lesson->rule_count++] = kept;
        lesson->edges[kept.at / 64] |= UINT64_C(1) << kept.at % 64;
        lesson->edges[kept.end / 64] |= UINT64_C(1) << kept.end % 64;
    }
}

/* The trie takes its strings in order of length. `order` has room for the rules. */
static void fill_trie(const Tables *tables, uint32_t *order, Lesson *lesson)
{
    enum { UNLISTED_BYTE_COST = 6 * ONE_BIT }; /* beyond that of its group's rarest list */
    for (unsigned byte = 0; byte < 256; byte++) {
        bool is_listed = tables->class_of[byte] != UNLISTED;
        unsigned list =
            ref_symbol(tables, (uint8_t)byte, is_listed ? tables->class_of[byte] : 0) - REF_BASE;
        lesson->byte_counts[list] += is_listed;
        trie_add(lesson->trie, byte, 0, 1, list, is_listed ? 0 : UNLISTED_BYTE_COST);
    }
    uint32_t places[LONG_MATCH + 2] = {0};
    const KeptRule *rules = lesson->rules;
    for (uint32_t number = 0; number < lesson->rule_count; number++)
        places[rules[number].end - rules[number].at + 1]++;
    for (unsigned length = 1; length <= LONG_MATCH; length++)
        places[length] += places[length - 1];
    for (uint32_t number = 0; number < lesson->rule_count; number++)
        order[places[rules[number].end - rules[number].at]++] = number;
    for (const uint32_t *number = order; number < order + lesson->rule_count; number++) {
        KeptRule rule = rules[*number];
        trie_add(lesson->trie, 256 + *number, rule.at, rule.end - rule.at, rule.list, 0);
    }
}

Status learn_from(const Spelling *written, const Tables *tables, const uint8_t *text, size_t size,
                  Lesson *lesson)
{
    TRY(count_prices(written, tables, lesson));
    uint32_t most_rules = MIN(written->symbol_count, MAX_RULES);
    uint32_t *ids = NEW_ARRAY(uint32_t, most_rules + 1);
    uint32_t *starts = NEW_ARRAY(uint32_t, written->token_count + 1);
    lesson->rules = NEW_ARRAY(KeptRule, most_rules);
    lesson->edges = NEW_ZEROS(uint64_t, size / 64 + 1);
    Status status =
        ids && starts && lesson->rules && lesson->edges ? order_rules(written, ids) : NO_MEMORY;
    if (status == OK) {
        find_starts(written, starts);
        keep_rules(written, tables, ids, starts, lesson);
        lesson->edges[size / 64] |= UINT64_C(1) << size % 64;
        lesson->trie = trie_new(text, 256 + lesson->rule_count);
        status = lesson->trie ? OK : NO_MEMORY;
    }
    if (status == OK)
        fill_trie(tables, ids, lesson);
    free(ids);
    free(starts);
    return status;
}
