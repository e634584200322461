/* What the tokenizer harnesses share. */
#ifndef BYTEPAIR_FUZZ_TOKENIZERS_H
#define BYTEPAIR_FUZZ_TOKENIZERS_H

#include "fuzz.h"
#include "tokenizer/tokenizer.h"

/* Past the end of the input it gives zeros. */
static inline uint8_t take_byte(Text *input)
{
    if (!input->size)
        return 0;
    input->size--;
    return *input->bytes++;
}

static inline Text take_text(Text *input, size_t longest)
{
    size_t size = take_byte(input) % (longest + 1);
    Text text = {input->bytes, MIN(size, input->size)};
    *input = (Text){input->bytes + text.size, input->size - text.size};
    return text;
}

static inline Split take_split(Text *input)
{
    unsigned choice = take_byte(input);
    return (Split){(Rule)(choice % RULE_COUNT), (Rule)(choice / RULE_COUNT % RULE_COUNT)};
}

/* A few of NFC's rules, which change a character's size, its kind, or whether it is ASCII. */
static inline Status normalize_a_little(void *context, Text segments, Text *normal)
{
    static const char *const rules[][2] = {
        {"e\xCC\x81", "\xC3\xA9"},                    /* e and an acute accent */
        {">\xCC\xB8", "\xE2\x89\xAF"},                /* > and a stroke */
        {"\xE2\x84\xAA", "K"},                        /* the Kelvin sign */
        {"\xE0\xA5\x98", "\xE0\xA4\x95\xE0\xA4\xBC"}, /* a letter that becomes two */
    };
    uint8_t **result = context;
    free(*result);
    uint8_t *out = *result = NEW_ARRAY(uint8_t, 2 * segments.size);
    check(segments.size && segments.bytes[segments.size - 1] == 0);
    for (const char *at = (const char *)segments.bytes, *end = at + segments.size; at < end;) {
        size_t i = 0, count = sizeof rules / sizeof *rules;
        while (i < count && strncmp(at, rules[i][0], strlen(rules[i][0])) != 0)
            i++;
        size_t size = i < count ? strlen(rules[i][1]) : 1;
        memcpy(out, i < count ? rules[i][1] : at, size);
        out += size;
        at += i < count ? strlen(rules[i][0]) : 1;
    }
    *normal = (Text){*result, (size_t)(out - *result)};
    return OK;
}

/* From a copy of exactly the text's size. */
static inline Status encode_copy(const Tokenizer *tokenizer, WordCache *cache, Text text,
                                 unsigned options, IdList *list)
{
    Buffer copy = repeated(text.bytes, text.size, 0);
    uint8_t *normal = NULL;
    Normalizer normalizer = {normalize_a_little, &normal};
    Status status = tokenizer_encode(tokenizer, cache, &normalizer, (Text){copy.bytes, text.size},
                                     options, list);
    free(normal);
    free(copy.bytes);
    return status;
}

/* The text must have the same ids when it comes in reads of `step` bytes, and the same count. */
static inline void check_streaming(const Tokenizer *tokenizer, Text text, unsigned options,
                                   size_t step, const IdList *whole)
{
    WordCache *cache = word_cache_new(tokenizer);
    IdList list = {0}, counted = {0};
    check(encode_copy(tokenizer, cache, text, options | COUNT_ONLY, &counted) == OK);
    check(counted.dropped == whole->count);
    for (size_t held = 0; held + step <= text.size;) {
        size_t cut = last_cut(tokenizer, (Text){text.bytes, held + step}, held);
        held += step - cut;
        if (cut) {
            check(encode_copy(tokenizer, cache, (Text){text.bytes, cut}, options, &list) == OK);
            text = (Text){text.bytes + cut, text.size - cut};
            options |= AFTER_CUT;
        }
    }
    check(encode_copy(tokenizer, cache, text, options, &list) == OK);
    check(list.count == whole->count);
    check(!list.count || memcmp(list.ids, whole->ids, list.count * sizeof *list.ids) == 0);
    free(list.ids);
    free(counted.ids);
    word_cache_free(cache);
}

/* With no markers, added space or NFC, the ids are those of each word merged alone, with no cache
 * and in no parts, and they spell the text. */
static inline void check_plain_ids(const Tokenizer *tokenizer, Text text, const IdList *list)
{
    const uint8_t *bounds[WORD_BATCH + 1];
    uint32_t *ids = NEW_ARRAY(uint32_t, text.size);
    Splitter splitter = splitter_of(tokenizer->split, text.bytes, text.size);
    size_t matched = 0, spelled = 0;
    for (size_t word_count; (word_count = next_words(&splitter, bounds));)
        for (size_t i = 0; i < word_count; i++) {
            Text word = {bounds[i], (size_t)(bounds[i + 1] - bounds[i])};
            size_t count = 1;
            if (!tokenizer->whole_words ||
                (ids[0] = number_of_word(&tokenizer->tokens, word)) == NO_WORD)
                check(!apply_merges(&tokenizer->merge_table, word.bytes, word.size, ids, &count));
            for (size_t k = 0; k < count; k++) {
                Text token = word_at(&tokenizer->tokens, ids[k]);
                check(matched < list->count && list->ids[matched++] == ids[k]);
                check(memcmp(text.bytes + spelled, token.bytes, token.size) == 0);
                spelled += token.size;
            }
        }
    check(matched == list->count && spelled == text.size);
    free(ids);
}

static inline void check_encoding(const Tokenizer *tokenizer, Text text, unsigned options,
                                  size_t step)
{
    WordCache *cache = word_cache_new(tokenizer);
    IdList list = {0};
    Status status = encode_copy(tokenizer, cache, text, options, &list);
    if (status == OK)
        check_streaming(tokenizer, text, options, step, &list);
    else
        check(status == BAD_REFERENCE &&
              tokenizer->merge_table.byte_ids[list.missing_byte] == NO_WORD);
    if (status == OK && !tokenizer->markers.longest && !tokenizer->adds_space &&
        !tokenizer->normalizes)
        check_plain_ids(tokenizer, text, &list);
    free(list.ids);
    word_cache_free(cache);
}

#endif
