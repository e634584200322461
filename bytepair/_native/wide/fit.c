/* Fits groups, contexts and codes to a planned spelling. */
#include "spelling.h"

/* With fewer tokens, a second group or context does not repay its tables. */
enum { MIN_TOKENS_FOR_PARTS = 300 };

static unsigned list_of_symbol(const Tables *tables, const SpelledSymbol *symbol)
{
    return ref_symbol(tables, symbol->first_byte, symbol->frequency_class) - REF_BASE;
}

/* A counting sort by their ends. */
Status order_rules(const Spelling *spelling, uint32_t *rules)
{
    uint32_t *places = NEW_ZEROS(uint32_t, spelling->token_count + 1), total = 0;
    REQUIRE(places, NO_MEMORY);
    for (uint32_t id = 256; id < spelling->symbol_count; id++)
        places[spelling->symbols[id].end] += spelling->symbols[id].frequency_class != UNLISTED;
    for (uint32_t token = 0; token < spelling->token_count; token++) {
        uint32_t count = places[token];
        places[token] = total;
        total += count;
    }
    for (uint32_t id = 256; id < spelling->symbol_count; id++)
        if (spelling->symbols[id].frequency_class != UNLISTED)
            rules[places[spelling->symbols[id].end]++] = id;
    rules[total] = 0;
    free(places);
    return OK;
}

/* A row with no counts takes the part of the one before, which makes the map cheap to store. */
static Status find_compact_parts(Counts counts, unsigned max_parts, unsigned part_cost,
                                 uint8_t *part_of, unsigned *part_count)
{
    TRY(find_parts(counts, max_parts, part_cost, part_of, part_count));
    for (size_t row = 1; *part_count > 1 && row < counts.rows; row++) {
        uint32_t any = 0;
        for (size_t column = 0; column < counts.columns; column++)
            any |= counts.cells[row * counts.stride + column];
        part_of[row] = any ? part_of[row] : part_of[row - 1];
    }
    return OK;
}

static Status fit_groups(const Spelling *spelling, unsigned max_parts, Tables *tables)
{
    Counts counts = {NEW_ZEROS(uint32_t, max_parts > 1 ? 256 * 256 : 0), 256, 256, 256};
    REQUIRE(counts.cells, NO_MEMORY);
    for (const Token *token = spelling->tokens;
         max_parts > 1 && token < spelling->tokens + spelling->token_count; token++) {
        const SpelledSymbol *symbol = &spelling->symbols[token->symbol];
        counts.cells[256 * symbol->first_byte + token->previous_byte] += is_ref(token, symbol);
    }
    Status status =
        find_compact_parts(counts, max_parts, PART_COST, tables->group_of, &tables->group_count);
    free(counts.cells);
    return status;
}

/* No code is shorter than a bit, which is wasted on a list that is nearly certain, as with random
 * bytes or digits. So a crowded list's bytes move to its group's unused classes: half of them,
 * then a quarter, and so on. */
static void spread_crowded_lists(Spelling *spelling, const Tables *tables)
{
    enum { MIN_CROWD = 1000 }; /* fewer uses do not repay the longer codes */
    SpelledSymbol *symbols = spelling->symbols;
    uint32_t byte_refs[MAX_LISTS] = {0}, bytes[MAX_LISTS] = {0};
    bool used[MAX_LISTS] = {0};
    for (uint32_t id = 0; id < spelling->symbol_count; id++) {
        if (symbols[id].frequency_class == UNLISTED)
            continue;
        unsigned list = list_of_symbol(tables, &symbols[id]);
        used[list] = true;
        bytes[list] += id < 256;
        byte_refs[list] += id < 256 ? symbols[id].refs : 0;
    }
    for (unsigned list = 0; list < MAX_LISTS; list++) {
        if (byte_refs[list] < MAX(spelling->token_count / 16, MIN_CROWD))
            continue;
        unsigned byte = 0, frequency_class = list % CLASSES, first = list - frequency_class;
        for (unsigned spare = first; spare < first + CLASSES && bytes[list] > 1; spare++) {
            if (used[spare])
                continue;
            used[spare] = true;
            for (uint32_t moving = 1u << floor_log2(bytes[list] / 2); moving; byte++)
                if (symbols[byte].frequency_class == frequency_class &&
                    list_of_symbol(tables, &symbols[byte]) == list) {
                    symbols[byte].frequency_class = (uint8_t)(spare - first);
                    moving--;
                    bytes[list]--;
                }
        }
    }
}

/* A rule whose list is full moves to the next class. Some list of its group always has room. */
static void limit_lists(Spelling *spelling, const Tables *tables, const uint32_t *rules)
{
    enum { MAX_RULES_IN_LIST = MAX_LIST_SIZE - 256 };
    _Static_assert(CLASSES * MAX_RULES_IN_LIST >= MAX_RULES, "a group can hold every rule");
    uint32_t sizes[MAX_LISTS] = {0};
    for (; *rules; rules++) {
        SpelledSymbol *rule = &spelling->symbols[*rules];
        while (sizes[list_of_symbol(tables, rule)] == MAX_RULES_IN_LIST)
            rule->frequency_class = (rule->frequency_class + 1) % CLASSES;
        sizes[list_of_symbol(tables, rule)]++;
    }
}

/* Counts the main symbols by cause, in rows that are `stride` apart, and the run counts. */
static void name_tokens(Spelling *spelling, const Tables *tables, Counts main,
                        uint32_t run_counts[1 + BUCKETS])
{
    uint32_t far_gap = FAR_GAP;
    for (uint32_t first = 0; first < spelling->token_count; first += ROWS) {
        const Token *end = spelling->tokens + MIN(first + ROWS, spelling->token_count);
        unsigned cause = TURN_START;
        for (Token *token = spelling->tokens + first; token < end; token++) {
            const SpelledSymbol *symbol = &spelling->symbols[token->symbol];
            bool copied = !is_ref(token, symbol);
            /* Only now that every choice is final is the far gap known. */
            unsigned as_copy = copy_symbol_of(token, token->gap == far_gap);
            unsigned as_ref = ref_symbol(tables, symbol->first_byte, symbol->frequency_class);
            far_gap = far_gap_after(token, copied, far_gap);
            run_counts[token->count_bucket] += copied;
            token->main_symbol = (uint16_t)(as_ref ^ ((as_ref ^ as_copy) & -(unsigned)copied));
            main.cells[cause * main.stride + token->main_symbol]++;
            cause = cause_after(token);
        }
    }
}

static void fit_main_code(Counts main, unsigned context, Tables *tables)
{
    uint32_t sums[MAX_ALPHABET] = {0};
    for (size_t cause = 0; cause < (main.stride ? CAUSES : 1); cause++)
        if (tables->context_of[cause] == context)
            for (size_t symbol = 0; symbol < main.columns; symbol++)
                sums[symbol] += main.cells[cause * main.stride + symbol];
    choose_lengths(sums, main.columns, MAIN_BITS, 0, tables->main_lengths + context * main.columns);
}

static Status fit_codes(Spelling *spelling, unsigned max_parts, const uint32_t *rules,
                        Tables *tables)
{
    /* With one context, all causes share one row. */
    unsigned alphabet = main_alphabet(tables), stride = max_parts > 1 ? alphabet : 0;
    Counts main = {NEW_ZEROS(uint32_t, CAUSES * stride + alphabet), CAUSES, alphabet, stride};
    REQUIRE(main.cells, NO_MEMORY);
    uint32_t side[SIDE_CODES][1 + BUCKETS] = {0}, last_end = 0;
    name_tokens(spelling, tables, main, side[RUN_COUNTS]);
    for (; *rules; rules++) {
        const SpelledSymbol *rule = &spelling->symbols[*rules];
        side[RULE_STEPS][1 + bucket_of(rule->end - last_end)]++;
        side[RULE_COUNTS][1 + bucket_of(rule->count - 2)]++;
        side[RULE_CLASSES][1 + rule->frequency_class]++;
        last_end = rule->end;
    }
    for (unsigned code = 0; code < SIDE_CODES; code++)
        choose_lengths(side[code] + 1, BUCKETS, SIDE_BITS, 0, tables->side_lengths[code]);
    /* A context's code takes about two bits a symbol to store. */
    Status status = find_compact_parts(main, max_parts, 2 * alphabet, tables->context_of,
                                       &tables->context_count);
    for (unsigned context = 0; status == OK && context < tables->context_count; context++)
        fit_main_code(main, context, tables);
    free(main.cells);
    return status;
}

Status fit_tables(Spelling *spelling, unsigned max_parts, uint32_t *rules, Tables *tables)
{
    max_parts = spelling->token_count < MIN_TOKENS_FOR_PARTS ? 1 : max_parts;
    spelling->tokens[spelling->token_count] = (Token){0}; /* cause_after looks one ahead */
    TRY(order_rules(spelling, rules));
    TRY(fit_groups(spelling, max_parts, tables));
    spread_crowded_lists(spelling, tables);
    limit_lists(spelling, tables, rules);
    for (unsigned byte = 0; byte < 256; byte++)
        tables->class_of[byte] = spelling->symbols[byte].frequency_class;
    return fit_codes(spelling, max_parts, rules, tables);
}
