/* Level 4. The next token is the best run of earlier adjacent tokens: one token reuses its rule,
 * and several merge into a new one. Only token starts are hashed, on a long key and a short one. */
#include "spelling.h"

enum {
    TOKEN_BITS = 26,
    SHORT_KEY_BYTES = 5,
    /* A new rule costs a COPY, which two bytes repay only when the gap is small. */
    MIN_RULE_LENGTH = 3,
    MAX_PAIR_GAP = 1024,
    /* These keep the candidates recent, and so in the cache. Larger ones gain about 1%. */
    MAX_SLOT_BITS = 18,
    MAX_PAIR_AGE = 32768,
};

/* Apart from the spelling, so that one cache line answers all that is asked of a candidate. */
typedef struct {
    uint32_t start, symbol;
} Mark;

typedef struct {
    const uint8_t *text;
    size_t size;
    Spelling *spelling;
    Mark *marks; /* of each token and the next, then one that starts past everything */
    /* Token numbers, under spare bits of the hash that rule out most false candidates. */
    uint32_t *slots;
    unsigned slot_bits;
    uint32_t *pairs; /* by two bytes, the last token there that no key matched */
    bool mostly_random;
} Finder;

typedef struct {
    uint32_t first, count, length;
} Run;

#define ONE_BYTE ((Run){0, 0, 1})

/* The whole tokens from `first` on that fit in `length` bytes, which is not zero. */
ALWAYS_INLINE Run whole_tokens(const Finder *finder, uint32_t first, uint32_t length)
{
    const Mark *marks = finder->marks;
    /* A token that is too long may begin with a shorter one. */
    while (marks[first + 1].start - marks[first].start > length) {
        const SpelledSymbol *rule = &finder->spelling->symbols[marks[first].symbol];
        first = rule->end - rule->count;
    }
    uint32_t end = first + 1, limit = marks[first].start + length;
    while (marks[end + 1].start <= limit)
        end++;
    return (Run){first, end - first, marks[end].start - marks[first].start};
}

/* Where nothing longer matches, two bytes can still be one token. */
ALWAYS_INLINE Run pair_run(const Finder *finder, uint16_t pair, uint32_t now)
{
    uint32_t first = finder->pairs[pair];
    const Mark *marks = finder->marks + first;
    finder->pairs[pair] = now;
    if (!first || first + 1 == now || now - first > MAX_PAIR_AGE)
        return ONE_BYTE;
    if (marks[1].start - marks[0].start == 2)
        return (Run){first, 1, 2};
    bool merges = marks[2].start - marks[0].start == 2 && now - first < MAX_PAIR_GAP;
    return merges ? (Run){first, 2, 2} : ONE_BYTE;
}

ALWAYS_INLINE Run best_run(const Finder *finder, size_t at, uint32_t now)
{
    const unsigned tag_bits = 32 - TOKEN_BITS;
    uint64_t key = load64(finder->text + at);
    uint32_t long_hash = hash_bits(key, finder->slot_bits + tag_bits);
    uint32_t short_hash =
        hash_bits(key << (64 - 8 * SHORT_KEY_BYTES), finder->slot_bits + tag_bits);
    uint32_t *long_slot = &finder->slots[long_hash >> tag_bits];
    uint32_t *short_slot = &finder->slots[short_hash >> tag_bits];
    /* A tag that differs leaves a number past every token's. */
    uint32_t by_long = *long_slot ^ long_hash << TOKEN_BITS;
    uint32_t by_short = *short_slot ^ short_hash << TOKEN_BITS;
    uint32_t first = by_long < now ? by_long : by_short;
    Run run = ONE_BYTE;
    if (first < now) {
        size_t distance = at - finder->marks[first].start;
        size_t length = common_length(finder->text + at - distance, finder->text + at,
                                      MIN(distance, finder->size - at));
        if (length > 1)
            run = whole_tokens(finder, first, (uint32_t)length);
        if (run.count > 1 && run.length < MIN_RULE_LENGTH)
            run = ONE_BYTE;
        /* Inside a repetition the old candidate stays, so that tokens double in length. */
        if (length == distance)
            return run;
    }
    *long_slot = long_hash << TOKEN_BITS | now;
    *short_slot = short_hash << TOKEN_BITS | now;
    return run.length > 1 || finder->mostly_random ? run : pair_run(finder, (uint16_t)key, now);
}

static void find_tokens(Finder finder)
{
    /* On a copy, the counts can stay in registers. */
    Spelling spelling = *finder.spelling, *result = finder.spelling;
    finder.spelling = &spelling;
    /* The tokens so far spell the text before `at`. The marks end with that of the token to come
     * and one that starts past everything, so no walk over them needs a bound. */
    for (size_t at = 0; at < finder.size;) {
        uint32_t now = spelling.token_count;
        finder.marks[now].start = (uint32_t)at;
        finder.marks[now + 1].start = UINT32_MAX;
        Run run = finder.size - at >= 8 ? best_run(&finder, at, now) : ONE_BYTE;
        uint32_t end = run.first + run.count, symbol = finder.text[at];
        if (run.count > 1)
            symbol = add_rule(&spelling, end, run.count, finder.text[at]);
        else if (run.count == 1)
            symbol = finder.marks[run.first].symbol;
        finder.marks[now].symbol = symbol;
        add_token(&spelling, symbol, end, MAX(run.count, 1), finder.text, at);
        at += run.length;
    }
    *result = spelling;
}

Status spell_in_one_pass(const uint8_t *text, size_t size, bool mostly_random, Spelling *spelling)
{
    /* In random data every byte is a token, and the table must still remember the first ones. */
    unsigned size_bits = floor_log2((uint32_t)size | 4096);
    unsigned bits =
        mostly_random ? MIN(size_bits + 1, TOKEN_BITS) : MIN(size_bits - 1, MAX_SLOT_BITS);
    Finder finder = {
        .text = text,
        .size = size,
        .spelling = spelling,
        .marks = NEW_ARRAY(Mark, size + 1),
        .slots = NEW_ZEROS(uint32_t, (size_t)1 << bits),
        .slot_bits = bits,
        .pairs = NEW_ZEROS(uint32_t, 1 << 16),
        .mostly_random = mostly_random,
    };
    Status status = finder.marks && finder.slots && finder.pairs
                        ? start_spelling(spelling, size, size / 2)
                        : NO_MEMORY;
    if (status == OK)
        find_tokens(finder);
    free(finder.marks);
    free(finder.slots);
    free(finder.pairs);
    return status;
}
