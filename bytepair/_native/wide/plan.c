/* A rule pays for its definition only through the REFs that are cheaper than a COPY would be.
 * What a REF costs depends on how many there are, so the choice is made several times. */
#include "layout.h"
#include "spelling.h"

enum {
    /* Of a rule's step and class, and of crowding a list. */
    RULE_COST = 1200,
    /* A class spans a little over an octave of frequencies. */
    CLASS_WIDTH = 300,
    /* Prices.copy_extra, where prices are counted and where they stay guesses. */
    COUNTED_COPY_EXTRA = 100,
    GUESSED_COPY_EXTRA = 250,
};

Status start_spelling(Spelling *spelling, size_t max_tokens, size_t max_rules)
{
    *spelling = (Spelling){.tokens = NEW_ARRAY(Token, max_tokens + 1),
                           .symbols = NEW_ARRAY(SpelledSymbol, 256 + max_rules)};
    if (!spelling->tokens || !spelling->symbols)
        return NO_MEMORY;
    for (unsigned byte = 0; byte < 256; byte++)
        add_rule(spelling, 0, 1, (uint8_t)byte);
    return OK;
}

void free_spelling(Spelling *spelling)
{
    free(spelling->tokens);
    free(spelling->symbols);
}

typedef struct {
    uint32_t copies[NO_SOURCE + 1], run_counts[1 + BUCKETS], rule_counts[BUCKETS];
} Usage;

typedef struct {
    int copies[NO_SOURCE + 1], run_counts[1 + BUCKETS], rule_counts[BUCKETS];
    /* What a COPY costs beyond its own bits, in what it hides from the next token's context. */
    int copy_extra;
} Prices;

static int price_of(uint32_t count, uint32_t total)
{
    return log2_cost(total + BUCKETS) - log2_cost(count + 1);
}

static void price_buckets(const uint32_t counts[BUCKETS], uint32_t total, int prices[BUCKETS])
{
    for (unsigned bucket = 0; bucket < BUCKETS; bucket++)
        prices[bucket] = price_of(counts[bucket], total) + (int)bucket_raw_bits(bucket) * ONE_BIT;
}

static void set_prices(Prices *prices, const Usage *usage, uint32_t token_count)
{
    uint32_t runs = 0;
    for (unsigned symbol = 0; symbol < REF_BASE; symbol++) {
        prices->copies[symbol] = price_of(usage->copies[symbol], token_count) +
                                 (int)gap_raw_bits(symbol % GAP_SYMBOLS) * ONE_BIT;
        runs += symbol >= RUN_BASE ? usage->copies[symbol] : 0;
    }
    price_buckets(usage->run_counts + 1, runs, prices->run_counts + 1);
    price_buckets(usage->rule_counts, token_count, prices->rule_counts);
}

/* Before anything is counted: every octave of gaps is about as likely as any other. */
static void guess_prices(Prices *prices)
{
    for (unsigned gap = 0; gap < GAP_SYMBOLS; gap++) {
        int quarter_bits = gap == SAME_GAP ? 40 : gap <= FINE_GAP_BUCKETS ? 31 : 27;
        prices->copies[gap] = quarter_bits * ONE_BIT / 4 + (int)gap_raw_bits(gap) * ONE_BIT;
        prices->copies[RUN_BASE + gap] = prices->copies[gap] + ONE_BIT;
    }
    prices->copies[NO_SOURCE] = 64 * ONE_BIT;
    prices->run_counts[0] = 0;
    for (unsigned bucket = 0; bucket < BUCKETS; bucket++) {
        prices->run_counts[1 + bucket] = (int)bucket_raw_bits(bucket) * ONE_BIT;
        prices->rule_counts[bucket] = (5 + (int)bucket_raw_bits(bucket)) * ONE_BIT;
    }
}

/* log2 of the tokens to come for each REF. The sixteenth keeps late rules from looking common. */
static int rarity(const Spelling *spelling, const SpelledSymbol *symbol)
{
    return log2_cost(spelling->token_count - symbol->end + symbol->end / 16) -
           log2_cost(MAX(symbol->refs, 1));
}

/* In a table, many tokens repeat those of the row before, at one gap. The first such COPY is dear,
 * but makes the others cheap: so all are priced as if the gap were already known. */
static void find_series(Spelling *spelling)
{
    enum { REACH = 8, NEEDED = 2 };
    for (Token *token = spelling->tokens; token + REACH < spelling->tokens + spelling->token_count;
         token++) {
        unsigned alike = 0;
        for (unsigned ahead = 1; ahead <= REACH; ahead++)
            alike += token[ahead].gap == token->gap;
        token->starts_series =
            alike >= NEEDED && token->copy_symbol != NO_SOURCE && token->gap >= FAR_GAP;
    }
}

ALWAYS_INLINE void choose_tokens(Spelling *spelling, const Prices *prices, Usage *usage)
{
    for (uint32_t id = 0; id < spelling->symbol_count; id++) {
        SpelledSymbol *symbol = &spelling->symbols[id];
        /* Contexts predict bytes better than they do rules. */
        symbol->ref_cost =
            (int16_t)(rarity(spelling, symbol) - (id < 256 ? ONE_BIT : 0) - prices->copy_extra);
        symbol->refs = symbol->gain = 0;
    }
    const uint32_t count = spelling->token_count, batch = spelling->lane_count * ROWS;
    uint32_t far_gap = FAR_GAP;
    for (uint32_t first = 0; first < count; first += batch) {
        const Token *end = spelling->tokens + MIN(first + batch, count);
        for (Token *token = spelling->tokens + first; token < end; token++) {
            SpelledSymbol *symbol = &spelling->symbols[token->symbol];
            bool has_same_gap =
                usage && (token->gap == far_gap) & (token->copy_symbol != NO_SOURCE);
            int saving =
                prices->copies[copy_symbol_of(token, has_same_gap | token->starts_series)] +
                prices->run_counts[token->count_bucket] - symbol->ref_cost;
            /* A rule is in no list until the batch that holds its end is over. */
            bool prefers_ref = token->prefers_ref = (saving > 0) & (symbol->end <= first);
            symbol->refs += prefers_ref;
            symbol->gain =
                MIN(symbol->gain + ((uint32_t)saving & -(uint32_t)prefers_ref), UINT32_MAX / 2);
            if (usage) {
                bool copied = !is_ref(token, symbol);
                usage->copies[copy_symbol_of(token, has_same_gap)] += copied;
                usage->run_counts[token->count_bucket] += copied;
                far_gap = far_gap_after(token, copied, far_gap);
            }
        }
    }
}

static void choose_classes(Spelling *spelling, const Prices *prices, Usage *usage, size_t max_rules)
{
    /* The rarest symbols are in class 0. */
    int rarest = log2_cost(spelling->token_count);
    for (uint32_t id = 0; id < spelling->symbol_count; id++) {
        SpelledSymbol *symbol = &spelling->symbols[id];
        bool listed = symbol->refs > 0;
        if (id >= 256) {
            unsigned bucket = bucket_of(symbol->count - 2);
            listed = (max_rules > 0) &
                     (symbol->gain > (uint32_t)(prices->rule_counts[bucket] + RULE_COST));
            usage->rule_counts[bucket] += listed;
            max_rules -= listed;
        }
        int frequency_class =
            MIN(MAX(rarest - rarity(spelling, symbol), 0) / CLASS_WIDTH, CLASSES - 1);
        symbol->frequency_class = listed ? (uint8_t)frequency_class : UNLISTED;
    }
}

void plan_spelling(Spelling *spelling, unsigned passes, size_t max_rules)
{
    /* In a pass of its own, since these misses of the cache would hold up the search for tokens. */
    for (uint32_t token = 0; token < spelling->token_count; token++)
        spelling->symbols[spelling->tokens[token].symbol].refs++;
    spelling->lane_count = lanes_for(spelling->token_count);
    Prices prices = {.copy_extra = passes > 1 ? COUNTED_COPY_EXTRA : GUESSED_COPY_EXTRA};
    guess_prices(&prices);
    if (passes > 1)
        find_series(spelling);
    /* The first pass cannot count copies, since it does not know which rules are listed. */
    choose_tokens(spelling, &prices, NULL);
    choose_classes(spelling, &prices, &(Usage){0}, max_rules);
    for (unsigned pass = 1; pass < passes; pass++) {
        Usage usage = {0};
        choose_tokens(spelling, &prices, &usage);
        choose_classes(spelling, &prices, &usage, max_rules);
        set_prices(&prices, &usage, spelling->token_count);
    }
}
