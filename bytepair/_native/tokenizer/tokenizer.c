/* Checks a model, and builds its tables. */
#include "tokenizer.h"

_Static_assert(MAX_TOKENS <= 1 << ID_BITS && MAX_MERGES < 1 << RANK_BITS, "a slot holds a merge");

static Status add_tokens(Tokenizer *tokenizer, const Text *tokens, size_t count, size_t merge_count)
{
    WordSet *set = &tokenizer->tokens;
    MergeTable *table = &tokenizer->merge_table;
    REQUIRE(count <= MAX_TOKENS && merge_count <= MAX_MERGES, BAD_COUNT);
    TRY(word_set_init(set));
    TRY(merge_table_init(table, (uint32_t)count, merge_count));
    for (size_t id = 0; id < count; id++) {
        REQUIRE(tokens[id].size <= MAX_CHUNK_SIZE - set->starts[id], BAD_COUNT);
        REQUIRE(!tokens[id].size || number_of_word(set, tokens[id]) == NO_WORD, DUPLICATE);
        TRY(word_set_add(set, tokens[id]));
        table->lengths[id] = (uint32_t)tokens[id].size;
    }
    for (unsigned byte = 0; byte < 256; byte++) {
        table->byte_ids[byte] = number_of_word(set, (Text){&(uint8_t){(uint8_t)byte}, 1});
        tokenizer->lacks_bytes |= table->byte_ids[byte] == NO_WORD;
    }
    return OK;
}

static bool spells_its_token(const WordSet *tokens, RankedMerge merge)
{
    if (MAX(merge.id, MAX(merge.left, merge.right)) >= tokens->count)
        return false;
    Text left = word_at(tokens, merge.left), right = word_at(tokens, merge.right);
    Text whole = word_at(tokens, merge.id);
    return left.size && right.size && left.size + right.size == whole.size &&
           memcmp(whole.bytes, left.bytes, left.size) == 0 &&
           memcmp(whole.bytes + left.size, right.bytes, right.size) == 0;
}

static void add_merge(Tokenizer *tokenizer, RankedMerge merge, uint32_t rank)
{
    Text token = word_at(&tokenizer->tokens, merge.id);
    size_t left_size = word_at(&tokenizer->tokens, merge.left).size;
    merge_table_add(&tokenizer->merge_table, (Merge){merge.left, merge.right}, rank, token.bytes);
    add_joint(&tokenizer->joints, token.bytes + left_size, left_size, token.size - left_size);
}

static Status add_merges(Tokenizer *tokenizer, const RankedMerge *merges, size_t count)
{
    MergeTable *table = &tokenizer->merge_table;
    /* In most models the ids can serve as ranks, which saves a look-up for each merge. */
    bool ids_rise = true;
    for (size_t i = 0; i < count; i++) {
        REQUIRE(spells_its_token(&tokenizer->tokens, merges[i]), BAD_REFERENCE);
        ids_rise &= merges[i].id > (i ? merges[i - 1].id : NO_RANK);
    }
    if (!ids_rise && !(table->merged_ids = NEW_ARRAY(uint32_t, count + 1)))
        return NO_MEMORY;
    for (uint32_t i = 0; i < count; i++) {
        if (!ids_rise)
            table->merged_ids[i + 1] = merges[i].id;
        add_merge(tokenizer, merges[i], ids_rise ? merges[i].id : i + 1);
    }
    return OK;
}

static Status read_model(Tokenizer *tokenizer, const TokenizerModel *model)
{
    REQUIRE((unsigned)model->split.first < RULE_COUNT, BAD_TABLE);
    REQUIRE((unsigned)model->split.second < RULE_COUNT, BAD_TABLE);
    tokenizer->split = model->split;
    tokenizer->normalizes = model->normalizes;
    tokenizer->adds_space = model->adds_space;
    tokenizer->whole_words = model->whole_words;
    TRY(add_tokens(tokenizer, model->tokens, model->token_count, model->merge_count));
    TRY(add_merges(tokenizer, model->merges, model->merge_count));
    return markers_init(&tokenizer->markers, model->markers, model->marker_count);
}

Status tokenizer_new(const TokenizerModel *model, Tokenizer **result)
{
    Tokenizer *tokenizer = calloc(1, sizeof(Tokenizer));
    Status status = tokenizer ? read_model(tokenizer, model) : NO_MEMORY;
    if (status == OK)
        *result = tokenizer;
    else
        tokenizer_free(tokenizer);
    return status;
}

void tokenizer_free(Tokenizer *tokenizer)
{
    if (!tokenizer)
        return;
    word_set_free(&tokenizer->tokens);
    merge_table_free(&tokenizer->merge_table);
    markers_free(&tokenizer->markers);
    free(tokenizer);
}

static int by_id(const void *first, const void *second)
{
    return (int)((const RankedMerge *)first)->id - (int)((const RankedMerge *)second)->id;
}

/* Wherever a token forms, its bytes have merged as they would alone. So only one pair can ever make
 * it: the two that the shorter tokens' merges leave of it. */
static Status find_last_merges(Tokenizer *tokenizer, uint64_t *by_length, uint32_t *ids,
                               RankedMerge *merges, size_t *merge_count)
{
    MergeTable *table = &tokenizer->merge_table;
    uint32_t token_count = tokenizer->tokens.count;
    for (uint32_t id = 0; id < token_count; id++) {
        by_length[id] = (uint64_t)table->lengths[id] << 32 | id;
        table->merged_ids[id + 1] = id;
    }
    qsort(by_length, token_count, sizeof *by_length, by_uint64);
    for (uint32_t i = 0; i < token_count; i++) {
        uint32_t id = (uint32_t)by_length[i];
        Text token = word_at(&tokenizer->tokens, id);
        size_t part_count;
        REQUIRE(first_missing_byte(tokenizer, token) == NULL, BAD_REFERENCE);
        TRY(apply_merges(table, token.bytes, token.size, ids, &part_count));
        if (part_count == 2) {
            RankedMerge merge = merges[(*merge_count)++] = (RankedMerge){ids[0], ids[1], id};
            add_merge(tokenizer, merge, id + 1);
        }
    }
    qsort(merges, *merge_count, sizeof *merges, by_id);
    return OK;
}

Status implied_merges(const Text *tokens, size_t token_count, RankedMerge *merges,
                      size_t *merge_count)
{
    size_t longest = 0;
    for (size_t id = 0; id < token_count; id++)
        longest = MAX(longest, tokens[id].size);
    *merge_count = 0;
    Tokenizer *tokenizer = calloc(1, sizeof(Tokenizer));
    Status status = tokenizer ? add_tokens(tokenizer, tokens, token_count, token_count) : NO_MEMORY;
    if (status == OK) {
        uint64_t *by_length = NEW_ARRAY(uint64_t, token_count);
        uint32_t *ids = NEW_ARRAY(uint32_t, longest);
        tokenizer->merge_table.merged_ids = NEW_ARRAY(uint32_t, token_count + 1);
        status = by_length && ids && tokenizer->merge_table.merged_ids
                     ? find_last_merges(tokenizer, by_length, ids, merges, merge_count)
                     : NO_MEMORY;
        free(by_length);
        free(ids);
    }
    tokenizer_free(tokenizer);
    return status;
}
