/* Text to ids. Nearly every word has been met before, so the time goes to splitting, and to one
 * look-up that copies a fixed number of ids. */
#include "word_cache.h"

#include "common/growth.h"

typedef struct {
    const Tokenizer *tokenizer;
    WordCache *cache;
    IdList *list;
    bool follows_cut; /* the next stretch goes on from an earlier text */
    bool count_only;
} Encoding;

/* Each of these appends ids, for which there is room. */

ALWAYS_INLINE bool recall(const Encoding *encoding, Text word, WordKey key)
{
    IdList *list = encoding->list;
    size_t count = recall_word(encoding->cache, word, key, list->ids + list->count);
    list->count += count;
    return count > 0;
}

static Status merge_and_remember(const Encoding *encoding, Text word, WordKey key)
{
    IdList *list = encoding->list;
    uint32_t *ids = list->ids + list->count;
    size_t count;
    TRY(apply_merges(&encoding->tokenizer->merge_table, word.bytes, word.size, ids, &count));
    list->count += count;
    return remember_word(encoding->cache, word, key, ids, count);
}

static const uint8_t *part_end(const Joints *joints, const uint8_t *start, const uint8_t *end)
{
    for (size_t size = 2; size + 2 <= (size_t)(end - start); size++)
        if (is_lead_byte(start[size]) && !may_join(joints, start + size))
            return start + size;
    return end;
}

/* In Chinese a word is a whole phrase, which is seldom met twice, but its parts are. Like words,
 * they are looked up in batches. */
static Status merge_in_parts(const Encoding *encoding, Text word, WordKey key,
                             const uint8_t *readable_end)
{
    enum { PART_BATCH = 16 };
    const WordCache *cache = encoding->cache;
    for (const uint8_t *at = word.bytes, *end = at + word.size; at < end;) {
        Text parts[PART_BATCH];
        WordKey keys[PART_BATCH];
        size_t count = 0;
        for (; count < PART_BATCH && at < end; at += parts[count++].size) {
            parts[count] =
                (Text){at, (size_t)(part_end(&encoding->tokenizer->joints, at, end) - at)};
            if (parts[count].size == word.size)
                return merge_and_remember(encoding, word, key);
            /* A part is never looked up whole, so its ids may not be those of the same word. */
            keys[count] = word_key(at, parts[count].size, readable_end, cache->salt);
            keys[count].high ^= KEY_MARK;
            prefetch_for_reading((uintptr_t)first_slot(cache, key_hash(keys[count], cache->salt)));
        }
        for (size_t i = 0; i < count; i++)
            if (!recall(encoding, parts[i], keys[i]))
                TRY(merge_and_remember(encoding, parts[i], keys[i]));
    }
    return OK;
}

static Status encode_word(const Encoding *encoding, Text word, WordKey key,
                          const uint8_t *readable_end)
{
    const Tokenizer *tokenizer = encoding->tokenizer;
    IdList *list = encoding->list;
    if (recall(encoding, word, key))
        return OK;
    uint32_t id = tokenizer->whole_words ? word_set_find(&tokenizer->tokens, word, key) : NO_WORD;
    if (id != NO_WORD) {
        list->ids[list->count++] = id;
        return remember_word(encoding->cache, word, key, &id, 1);
    }
    const uint8_t *missing = first_missing_byte(tokenizer, word);
    if (missing) {
        list->missing_byte = *missing;
        return BAD_REFERENCE;
    }
    return word.size > SHORT_WORD ? merge_in_parts(encoding, word, key, readable_end)
                                  : merge_and_remember(encoding, word, key);
}

static Status reserve_for(IdList *list, const uint8_t *const *bounds, size_t count)
{
    size_t size = (size_t)(bounds[count] - bounds[0]);
    for (size_t i = 0; size > LONGEST_WORD && i < count; i++)
        REQUIRE((size_t)(bounds[i + 1] - bounds[i]) <= LONGEST_WORD, TOO_LONG);
    RESERVE(list->ids, list->capacity, list->count + size + INLINE_IDS);
    return OK;
}

/* A word that the cache lacks is sought among the tokens, whose table is seldom in the processor's
 * cache. Half a key is enough to guess which words those are. */
static void prefetch_new_words(const Encoding *encoding, const WordKey *keys,
                               const uint32_t *hashes, size_t count)
{
    uint32_t new_hashes[WORD_BATCH];
    size_t new_count = 0;
    for (size_t i = 0; i < count; i++) {
        new_hashes[new_count] = hashes[i];
        new_count += first_slot(encoding->cache, hashes[i])->key.low != keys[i].low;
    }
    word_set_prefetch(&encoding->tokenizer->tokens, new_hashes, new_count);
}

static Status encode_words(const Encoding *encoding, const uint8_t *const *bounds, size_t count,
                           const uint8_t *readable_end)
{
    IdList *list = encoding->list;
    const WordCache *cache = encoding->cache;
    const uint64_t salt = cache->salt;
    TRY(reserve_for(list, bounds, count));
    /* All the slots are asked for before any is needed, so that their waits for memory overlap. */
    WordKey keys[WORD_BATCH];
    uint32_t hashes[WORD_BATCH];
    for (size_t i = 0; i < count; i++) {
        keys[i] = word_key(bounds[i], (size_t)(bounds[i + 1] - bounds[i]), readable_end, salt);
        hashes[i] = key_hash(keys[i], salt);
        prefetch_for_reading((uintptr_t)first_slot(cache, hashes[i]));
    }
    uint32_t *out = list->ids + list->count;
    bool should_prefetch = encoding->tokenizer->whole_words;
    for (size_t i = 0; i < count; i++) {
        const CachedWord *slot = first_slot(cache, hashes[i]);
        if (LIKELY(same_key(slot->key, keys[i]) && !slot->is_spilled)) {
            memcpy(out, slot->ids, sizeof slot->ids);
            out += slot->id_count;
        } else {
            if (should_prefetch)
                prefetch_new_words(encoding, keys + i, hashes + i, count - i);
            should_prefetch = false;
            list->count = (size_t)(out - list->ids);
            Text word = {bounds[i], (size_t)(bounds[i + 1] - bounds[i])};
            TRY(encode_word(encoding, word, keys[i], readable_end));
            out = list->ids + list->count;
        }
    }
    list->count = (size_t)(out - list->ids);
    return OK;
}

static void drop_counted_ids(const Encoding *encoding)
{
    if (encoding->count_only) {
        encoding->list->dropped += encoding->list->count;
        encoding->list->count = 0;
    }
}

static Status encode_text(const Encoding *encoding, Text text)
{
    const uint8_t *bounds[WORD_BATCH + 1];
    Splitter splitter = splitter_of(encoding->tokenizer->split, text.bytes, text.size);
    for (size_t count; (count = next_words(&splitter, bounds));) {
        TRY(encode_words(encoding, bounds, count, splitter.end));
        drop_counted_ids(encoding);
    }
    return OK;
}

static Status encode_after_space(const Encoding *encoding, Text text)
{
    uint8_t *spaced = NEW_ARRAY(uint8_t, text.size + 1);
    if (!spaced)
        return NO_MEMORY;
    spaced[0] = ' ';
    memcpy(spaced + 1, text.bytes, text.size);
    Status status = encode_text(encoding, (Text){spaced, text.size + 1});
    free(spaced);
    return status;
}

static Status encode_stretch(void *context, Text stretch, uint32_t marker_id)
{
    Encoding *encoding = context;
    IdList *list = encoding->list;
    if (stretch.size) {
        bool needs_space =
            encoding->tokenizer->adds_space && stretch.bytes[0] != ' ' && !encoding->follows_cut;
        TRY(needs_space ? encode_after_space(encoding, stretch) : encode_text(encoding, stretch));
    }
    encoding->follows_cut = false;
    if (marker_id != NO_TOKEN) {
        RESERVE(list->ids, list->capacity, list->count + 1);
        list->ids[list->count++] = marker_id;
        drop_counted_ids(encoding);
    }
    return OK;
}

Status tokenizer_encode(const Tokenizer *tokenizer, WordCache *cache, const Normalizer *normalizer,
                        Text text, unsigned options, IdList *list)
{
    Encoding encoding = {tokenizer, cache, list, options & AFTER_CUT, options & COUNT_ONLY};
    return visit_stretches(&tokenizer->markers, tokenizer->normalizes ? normalizer : NULL, text,
                           options & WITH_SPECIAL, (StretchVisitor){encode_stretch, &encoding});
}
