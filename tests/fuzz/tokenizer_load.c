/* The input is a model, and then a text. A model that loads must encode the text. */
#include "tokenizers.h"

enum { MOST_TOKENS = 31, MOST_MARKERS = 3 };

static uint32_t id_of(const Text *tokens, size_t count, const uint8_t *bytes, size_t size)
{
    uint32_t id = 0;
    while (id < count && (tokens[id].size != size || memcmp(tokens[id].bytes, bytes, size) != 0))
        id++;
    return id;
}

/* Each cuts a token in two, so that it has a fair chance of being valid. */
static size_t take_merges(Text *input, const Text *tokens, size_t count, RankedMerge *merges)
{
    size_t merge_count = take_byte(input) % (MOST_TOKENS + 1);
    for (size_t i = 0; i < merge_count; i++) {
        uint32_t id = (uint32_t)(take_byte(input) % count);
        Text token = tokens[id];
        size_t cut = take_byte(input) % (token.size + 1);
        merges[i] = (RankedMerge){id_of(tokens, count, token.bytes, cut),
                                  id_of(tokens, count, token.bytes + cut, token.size - cut), id};
    }
    return merge_count;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Text input = {data, size}, tokens[MOST_TOKENS + 256];
    RankedMerge merges[MOST_TOKENS + 256];
    Marker markers[MOST_MARKERS];
    uint8_t bytes[256];
    unsigned flags = take_byte(&input), step = take_byte(&input) + 1u;
    TokenizerModel model = {.tokens = tokens, .merges = merges, .markers = markers};
    model.split = take_split(&input);
    model.adds_space = flags & 1;
    model.whole_words = flags & 2;
    model.normalizes = flags & 32;
    for (size_t left = take_byte(&input) % (MOST_TOKENS + 1); left; left--)
        tokens[model.token_count++] = take_text(&input, 7);
    for (unsigned byte = 0; byte < (flags & 4 ? 128 : 256); byte++) {
        bytes[byte] = (uint8_t)byte;
        tokens[model.token_count++] = (Text){&bytes[byte], 1};
    }
    for (size_t left = take_byte(&input) % (MOST_MARKERS + 1); left; left--) {
        Text text = take_text(&input, 7);
        markers[model.marker_count++] = (Marker){text, (uint32_t)(500 + left), take_byte(&input)};
    }
    bool is_implied = flags & 8;
    if (!is_implied)
        model.merge_count = take_merges(&input, tokens, model.token_count, merges);
    else if (implied_merges(tokens, model.token_count, merges, &model.merge_count) != OK)
        return 0;
    Tokenizer *tokenizer;
    if (tokenizer_new(&model, &tokenizer) != OK) {
        check(!is_implied || model.marker_count);
        return 0;
    }
    check_encoding(tokenizer, input, flags & 16 ? WITH_SPECIAL : 0, step);
    tokenizer_free(tokenizer);
    return 0;
}
