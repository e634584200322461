/* A chunk as tokens, with each rule written out where it first occurs. Both ways of finding rules
 * end in a spelling; plan_spelling then decides how each token is coded, and write_spelling codes
 * it. */
#ifndef BYTEPAIR_SPELLING_H
#define BYTEPAIR_SPELLING_H

#include "format.h"

/* The class of a symbol that is in no list; the COPY symbol of a byte with nothing to copy. */
enum { UNLISTED = CLASSES, NO_SOURCE = REF_BASE };

/* Symbols below 256 are the bytes, and the others are rules. */
typedef struct {
    uint32_t end, count; /* a rule is the `count` tokens before token `end` */
    uint32_t refs;       /* its uses as one token; once planned, those that are REFs */
    union {
        uint32_t gain;  /* while planning: what its REFs save over COPYs */
        uint32_t index; /* while writing: its place in its list */
    };
    int16_t ref_cost;
    uint8_t first_byte;
    uint8_t frequency_class; /* UNLISTED for a rule that is only ever copied */
} SpelledSymbol;

typedef struct {
    uint32_t symbol;
    /* As a COPY: of its last use as one token, or else of the tokens that make its rule. */
    uint32_t gap;
    union {
        struct {
            uint8_t copy_symbol;  /* without regard to the far gap */
            uint8_t count_bucket; /* 0 for one token, and else 1 + the bucket of its run count */
        };
        uint16_t main_symbol; /* while writing */
    };
    uint8_t previous_byte;
    bool starts_series : 1;
    bool prefers_ref : 1; /* it is a REF if this is set and its symbol is listed */
} Token;

typedef struct {
    Token *tokens; /* and one more, for cause_after */
    SpelledSymbol *symbols;
    uint32_t token_count, symbol_count;
    unsigned lane_count; /* once planned */
} Spelling;

/* Makes room for so many tokens and rules, and adds the bytes. */
Status start_spelling(Spelling *spelling, size_t max_tokens, size_t max_rules);
void free_spelling(Spelling *spelling);

/* Appends the token at `at` in the text, which repeats the `count` tokens before token `end`;
 * for a byte, `end` may be 0. */
ALWAYS_INLINE void add_token(Spelling *spelling, uint32_t symbol, uint32_t end, uint32_t count,
                             const uint8_t *text, size_t at)
{
    uint32_t gap = spelling->token_count - end;
    unsigned copy_symbol = gap_symbol_of(gap) + (count > 1) * RUN_BASE;
    spelling->tokens[spelling->token_count++] = (Token){
        .symbol = symbol,
        .gap = gap,
        .copy_symbol = (uint8_t)(end ? copy_symbol : NO_SOURCE),
        .count_bucket = (uint8_t)(count > 1 ? 1 + bucket_of(count - 2) : 0),
        .previous_byte = at ? text[at - 1] : FIRST_PREVIOUS_BYTE,
    };
}

ALWAYS_INLINE uint32_t add_rule(Spelling *spelling, uint32_t end, uint32_t count,
                                uint8_t first_byte)
{
    spelling->symbols[spelling->symbol_count] =
        (SpelledSymbol){.end = end, .count = count, .first_byte = first_byte};
    return spelling->symbol_count++;
}

ALWAYS_INLINE bool is_ref(const Token *token, const SpelledSymbol *symbol)
{
    return token->prefers_ref & (symbol->frequency_class != UNLISTED);
}

ALWAYS_INLINE uint32_t far_gap_after(const Token *token, bool copied, uint32_t far_gap)
{
    return (copied & (token->gap >= FAR_GAP)) ? token->gap : far_gap;
}

Status spell_in_one_pass(const uint8_t *text, size_t size, bool mostly_random, Spelling *spelling);

/* The symbol of a COPY of this token, which has a source. */
ALWAYS_INLINE unsigned copy_symbol_of(const Token *token, bool has_same_gap)
{
    unsigned same = (token->count_bucket > 0) * RUN_BASE + SAME_GAP;
    return has_same_gap ? same : token->copy_symbol;
}

/* Chooses the lanes, REF or COPY for each token, and each symbol's class. More passes choose
 * better. */
void plan_spelling(Spelling *spelling, unsigned passes, size_t max_rules);

/* Gives `rules` the listed rules in the order in which they join their lists, then 0. */
Status order_rules(const Spelling *spelling, uint32_t *rules);

/* Fits the tables to a planned spelling, and gives each token its main symbol. `rules` is as for
 * order_rules. */
Status fit_tables(Spelling *spelling, unsigned max_parts, uint32_t *rules, Tables *tables);

/* What picks the context of the token after this one, within a lane's turn. */
ALWAYS_INLINE unsigned cause_after(const Token *token)
{
    unsigned after_ref = token[1].previous_byte + (token->symbol < 256) * AFTER_BYTE;
    unsigned after_copy = AFTER_COPY + token->main_symbol;
    return after_copy ^ ((after_copy ^ after_ref) & -(unsigned)(token->main_symbol >= REF_BASE));
}

/* It sets the tables even if the text finds no room. */
Status write_spelling(Spelling *spelling, unsigned max_parts, Tables *tables, Sink *sink);

/* The spelling was written with these tables, from `start` to where `written` stands. Each
 * respelling replaces that text if it is smaller, and the first that is not gives NO_ROOM. */
Status respell_while_it_pays(const WideEffort *effort, const uint8_t *text, size_t size,
                             Spelling *spelling, Tables *tables, uint8_t *start, Sink *written);

#endif
