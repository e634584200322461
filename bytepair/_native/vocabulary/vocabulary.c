/* The body of a .bpv file, and the tables that are built from it. */
#include "vocabulary.h"

/* Both parts of a token are earlier tokens. */
static unsigned part_bits(uint32_t id)
{
    return floor_log2(id - 1) + 1;
}

Status vocabulary_write(const Merge *merges, const uint8_t *classes, uint32_t size,
                        const Model *model, Sink *sink)
{
    BitWriter writer = {.sink = *sink};
    for (uint32_t id = 256; id < size; id++) {
        put_bits(&writer, merges[id].left, part_bits(id));
        put_bits(&writer, merges[id].right, part_bits(id));
    }
    put_array(&writer, classes, size, CLASSES);
    put_model(&writer, model, RECORD_CODE_BITS);
    return finish_bits(&writer, sink);
}

static Status read_merges(Vocabulary *vocabulary, BitReader *reader, uint32_t *culprit)
{
    TokenInfo *tokens = vocabulary->tokens;
    uint32_t pool_size = 0;
    for (uint32_t id = 0; id < vocabulary->size; id++) {
        unsigned length = 1;
        if (id >= 256) {
            *culprit = id;
            Merge *merge = &vocabulary->merges[id];
            merge->left = get_bits(reader, part_bits(id));
            merge->right = get_bits(reader, part_bits(id));
            REQUIRE(merge->left < id && merge->right < id, BAD_REFERENCE);
            length = tokens[merge->left].length + tokens[merge->right].length;
            REQUIRE(length <= MAX_TOKEN_LENGTH, TOO_LONG);
        }
        tokens[id] = (TokenInfo){.offset = pool_size, .length = (uint8_t)length};
        pool_size += length;
    }
    uint8_t *pool = vocabulary->pool = NEW_ZEROS(uint8_t, pool_size + MAX_TOKEN_LENGTH);
    if (!pool)
        return NO_MEMORY;
    for (uint32_t id = 0; id < 256; id++)
        pool[id] = (uint8_t)id;
    for (uint32_t id = 256; id < vocabulary->size; id++) {
        TokenInfo left = tokens[vocabulary->merges[id].left],
                  right = tokens[vocabulary->merges[id].right];
        memcpy(pool + tokens[id].offset, pool + left.offset, left.length);
        memcpy(pool + tokens[id].offset + left.length, pool + right.offset, right.length);
    }
    return OK;
}

static void fill_lists(Vocabulary *vocabulary, const Model *model, const uint8_t *classes)
{
    for (uint32_t id = 0; id < vocabulary->size; id++) {
        TokenInfo *token = &vocabulary->tokens[id];
        const uint8_t *bytes = vocabulary->pool + token->offset;
        token->context = model->contexts.part_of[bytes[token->length - 1]];
        token->list = (uint16_t)list_of(model, bytes[0], classes[id]);
        Extent *extent = &vocabulary->lists[token->list].extent;
        vocabulary->indexes[id] = extent->size;
        *extent = extent_of(extent->size + 1);
    }
    for (TokenList *list = vocabulary->lists + 1; list < vocabulary->lists + MAX_LISTS; list++)
        list->first = list[-1].first + list[-1].extent.size;
    for (uint32_t id = 0; id < vocabulary->size; id++) {
        TokenInfo token = vocabulary->tokens[id];
        uint32_t place = vocabulary->lists[token.list].first + vocabulary->indexes[id];
        vocabulary->listed[place] = token;
        vocabulary->listed_contexts[place] = token.context;
    }
}

static Status make_codes(Vocabulary *vocabulary, const Model *model)
{
    vocabulary->first_context = model->contexts.part_of[FIRST_PREVIOUS_BYTE];
    memcpy(vocabulary->trie->context_of, model->contexts.part_of, 256);
    for (unsigned context = 0; context < model->contexts.count; context++) {
        const uint8_t *lengths = model->lengths + context * model->alphabet;
        for (unsigned list = 0; list < model->alphabet; list++) {
            REQUIRE(!lengths[list] == !vocabulary->lists[list].extent.size, BAD_TABLE);
            vocabulary->trie->prices[context][list] = (int16_t)(lengths[list] * ONE_BIT);
        }
        CodeEntry *table = vocabulary->decoding[context];
        TRY(make_decoding_table(lengths, model->alphabet, RECORD_CODE_BITS, table));
        REQUIRE(symbol_in(table[PLAIN_RECORD]) == NO_SYMBOL, BAD_TABLE);
        for (unsigned bits = 0; bits < 1 << SHORT_CODE_BITS; bits++)
            if (symbol_in(table[bits]) != NO_SYMBOL && length_in(table[bits]) <= SHORT_CODE_BITS)
                vocabulary->short_decoding[context][bits] = table[bits];
        make_encoding_table(lengths, model->alphabet, vocabulary->encoding[context]);
    }
    return OK;
}

static Status index_tokens(Vocabulary *vocabulary, uint32_t *culprit)
{
    for (unsigned length = 1; length <= MAX_TOKEN_LENGTH; length++)
        for (uint32_t id = 0; id < vocabulary->size; id++) {
            TokenInfo token = vocabulary->tokens[id];
            if (token.length != length)
                continue;
            Bits index = index_bits(vocabulary->indexes[id], vocabulary->lists[token.list].extent);
            *culprit = id;
            REQUIRE(trie_add(vocabulary->trie, id, token.offset, length, token.list,
                             (int)index.count * ONE_BIT),
                    DUPLICATE);
        }
    return OK;
}

static Status index_merges(Vocabulary *vocabulary)
{
    MergeTable *table = &vocabulary->merge_table;
    TRY(merge_table_init(table, vocabulary->size, vocabulary->size - 256));
    for (uint32_t id = 0; id < vocabulary->size; id++) {
        TokenInfo token = vocabulary->tokens[id];
        table->lengths[id] = token.length;
        if (id < 256)
            table->byte_ids[id] = id;
        else
            merge_table_add(table, vocabulary->merges[id], id, vocabulary->pool + token.offset);
    }
    return OK;
}

static Status read_body(Vocabulary *vocabulary, BitReader *reader, uint8_t *classes, Model *model,
                        uint32_t *culprit)
{
    TRY(read_merges(vocabulary, reader, culprit));
    TRY(get_array(reader, classes, vocabulary->size, CLASSES));
    TRY(get_model(reader, model, 0, RECORD_CODE_BITS));
    REQUIRE(at_padding(reader), LEFTOVER);
    if (!(vocabulary->trie = trie_new(vocabulary->pool, vocabulary->size)))
        return NO_MEMORY;
    fill_lists(vocabulary, model, classes);
    TRY(make_codes(vocabulary, model));
    TRY(index_tokens(vocabulary, culprit));
    return index_merges(vocabulary);
}

Status vocabulary_load(const uint8_t *body, size_t body_size, uint32_t size, Vocabulary **result,
                       uint32_t *culprit)
{
    REQUIRE(size >= 256 && size <= MAX_TOKENS, BAD_COUNT);
    REQUIRE(size - 256 <= body_size / 2, CUT_SHORT);
    Vocabulary *vocabulary = calloc(1, sizeof(Vocabulary));
    if (!vocabulary)
        return NO_MEMORY;
    vocabulary->size = size;
    uint8_t *classes = NEW_ARRAY(uint8_t, size);
    Model *model = malloc(sizeof(Model));
    Status status = NO_MEMORY;
    if (classes && model && (vocabulary->merges = NEW_ARRAY(Merge, size)) &&
        (vocabulary->tokens = NEW_ARRAY(TokenInfo, size)) &&
        (vocabulary->listed = NEW_ARRAY(TokenInfo, size)) &&
        (vocabulary->listed_contexts = NEW_ARRAY(uint8_t, size)) &&
        (vocabulary->indexes = NEW_ARRAY(uint32_t, size)))
        status = read_body(vocabulary, &(BitReader){body, body_size, 0}, classes, model, culprit);
    free(classes);
    free(model);
    if (status == OK)
        *result = vocabulary;
    else
        vocabulary_free(vocabulary);
    return status;
}

void vocabulary_free(Vocabulary *vocabulary)
{
    if (!vocabulary)
        return;
    free(vocabulary->merges);
    free(vocabulary->pool);
    free(vocabulary->tokens);
    free(vocabulary->listed);
    free(vocabulary->listed_contexts);
    free(vocabulary->indexes);
    merge_table_free(&vocabulary->merge_table);
    trie_free(vocabulary->trie);
    free(vocabulary);
}
