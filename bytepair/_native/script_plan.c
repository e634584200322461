/* A rule pays for its definition only through the REFs that are cheaper than a COPY would be.
 * What a REF costs depends on how many there are, so the choice is made several times. */
#include "script.h"

/* Of the class in a definition, and of crowding a list. */
enum { CLASS_COST = 7 * ONE_BIT / 2 };

Status start_script(Script *script, size_t max_tokens, size_t max_rules)
{
    *script =
        (Script){NEW_ARRAY(Token, max_tokens), NEW_ARRAY(ScriptSymbol, 256 + max_rules), 0, 0};
    if (!script->tokens || !script->symbols)
        return NO_MEMORY;
    for (unsigned byte = 0; byte < 256; byte++)
        add_rule(script, 0, 1, (uint8_t)byte);
    return OK;
}

void free_script(Script *script)
{
    free(script->tokens);
    free(script->symbols);
}

typedef struct {
    uint32_t copies[BUCKETS];
    uint32_t gaps[2][BUCKETS];
    uint32_t defines[BUCKETS];
} Usage;

typedef struct {
    int copy[BUCKETS], gap[2][BUCKETS], define[BUCKETS];
} Prices;

static void price_buckets(const uint32_t counts[BUCKETS], uint32_t total, int prices[BUCKETS])
{
    for (unsigned bucket = 0; bucket < BUCKETS; bucket++)
        prices[bucket] = log2_cost(total + BUCKETS) - log2_cost(counts[bucket] + 1) +
                         (int)bucket_raw_bits(bucket) * ONE_BIT;
}

static uint32_t sum_of(const uint32_t counts[BUCKETS])
{
    uint32_t total = 0;
    for (unsigned bucket = 0; bucket < BUCKETS; bucket++)
        total += counts[bucket];
    return total;
}

static void set_prices(Prices *prices, const Usage *usage, uint32_t token_count)
{
    price_buckets(usage->copies, token_count, prices->copy);
    price_buckets(usage->defines, token_count, prices->define);
    for (unsigned code = 0; code < 2; code++)
        price_buckets(usage->gaps[code], sum_of(usage->gaps[code]), prices->gap[code]);
}

/* Before anything is counted: every octave of gaps is as likely as any other. */
static void guess_prices(Prices *prices)
{
    for (unsigned bucket = 0; bucket < BUCKETS; bucket++) {
        int raw = (int)bucket_raw_bits(bucket) * ONE_BIT;
        prices->copy[bucket] = prices->define[bucket] = (bucket ? 5 : 4) * ONE_BIT + raw;
        prices->gap[0][bucket] = prices->gap[1][bucket] = 15 * ONE_BIT / 4 + raw;
    }
}

/* log2 of the tokens to come for each REF. The sixteenth keeps late rules from looking common. */
static int rarity(const Script *script, const ScriptSymbol *symbol)
{
    return log2_cost(script->token_count - symbol->end + symbol->end / 16) -
           log2_cost(MAX(symbol->refs, 1));
}

static void choose_tokens(Script *script, const Prices *prices, Usage *usage)
{
    for (ScriptSymbol *rule = script->symbols + 256; rule < script->symbols + script->symbol_count;
         rule++) {
        rule->ref_cost = (int16_t)rarity(script, rule);
        rule->refs = rule->gain = 0;
    }
    for (ScriptSymbol *byte = script->symbols; byte < script->symbols + 256; byte++) {
        byte->ref_cost = INT16_MIN; /* a byte is never copied */
        byte->refs = 0;
    }
    for (Token *token = script->tokens; token < script->tokens + script->token_count; token++) {
        ScriptSymbol *symbol = &script->symbols[token->symbol];
        unsigned code = token->count_bucket ? RUN_GAPS : SINGLE_GAPS;
        int saving = prices->copy[token->count_bucket] + prices->gap[code][token->gap_bucket] -
                     symbol->ref_cost;
        token->prefers_ref = saving > 0;
        symbol->refs += saving > 0;
        symbol->gain = MIN(symbol->gain + (uint32_t)MAX(saving, 0), UINT32_MAX / 2);
        if (usage) {
            bool copied = !is_ref(token, symbol);
            usage->copies[token->count_bucket] += copied;
            usage->gaps[code][token->gap_bucket] += copied;
        }
    }
}

static void choose_classes(Script *script, const Prices *prices, Usage *usage, size_t max_rules)
{
    /* Classes are octaves of frequency, and the rarest symbols are in class 0. */
    int rarest = log2_cost(script->token_count);
    for (uint32_t id = 0; id < script->symbol_count; id++) {
        ScriptSymbol *symbol = &script->symbols[id];
        bool listed = symbol->refs > 0;
        if (id >= 256) {
            unsigned bucket = bucket_of(symbol->count - 1);
            listed =
                (max_rules > 0) & (symbol->gain > (uint32_t)(prices->define[bucket] + CLASS_COST));
            usage->defines[bucket] += listed;
            max_rules -= listed;
        }
        int class = MIN(MAX(rarest - rarity(script, symbol), 0) / ONE_BIT, CLASSES - 1);
        symbol->class = listed ? (uint8_t) class : UNLISTED;
    }
}

void plan_script(Script *script, unsigned passes, size_t max_rules)
{
    Prices prices;
    guess_prices(&prices);
    for (unsigned pass = 1; pass <= passes; pass++) {
        /* The first pass cannot count copies, since it does not know which rules are listed. */
        bool counts = pass > 1 && pass < passes;
        Usage usage = {0};
        choose_tokens(script, &prices, counts ? &usage : NULL);
        choose_classes(script, &prices, &usage, max_rules);
        if (counts)
            set_prices(&prices, &usage, script->token_count);
    }
}
