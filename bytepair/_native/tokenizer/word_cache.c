#include "word_cache.h"

#include "common/growth.h"

/* The slots reach 8 MiB, and the spill 4 MiB and the slack of its growth. */
enum { FIRST_SLOT_BITS = 10, LAST_SLOT_BITS = 18, MAX_SPILL = 1 << 20 };

static CachedWord *next_slot(const WordCache *cache, const CachedWord *slot)
{
    return &cache->slots[(size_t)(slot + 1 - cache->slots) & (((size_t)1 << cache->slot_bits) - 1)];
}

static void place(WordCache *cache, CachedWord word)
{
    CachedWord *slot = first_slot(cache, key_hash(word.key, cache->salt));
    while (slot->key.high)
        slot = next_slot(cache, slot);
    *slot = word;
}

static Status resize(WordCache *cache, unsigned slot_bits)
{
    /* One slot more, since the start moves up to a multiple of a slot's size. */
    uint8_t *allocation = (uint8_t *)NEW_ZEROS(CachedWord, ((size_t)1 << slot_bits) + 1);
    if (!allocation)
        return NO_MEMORY;
    WordCache old = *cache;
    cache->allocation = allocation;
    cache->slots = (CachedWord *)(allocation + -(uintptr_t)allocation % sizeof(CachedWord));
    cache->slot_bits = slot_bits;
    for (size_t at = 0; old.slots && at < (size_t)1 << old.slot_bits; at++)
        if (old.slots[at].key.high)
            place(cache, old.slots[at]);
    free(old.allocation);
    return OK;
}

WordCache *word_cache_new(const Tokenizer *tokenizer)
{
    WordCache *cache = calloc(1, sizeof(WordCache));
    if (!cache || resize(cache, FIRST_SLOT_BITS) != OK) {
        free(cache);
        return NULL;
    }
    cache->salt = tokenizer->tokens.salt;
    return cache;
}

void word_cache_free(WordCache *cache)
{
    if (!cache)
        return;
    free(cache->allocation);
    free(cache->spill);
    free(cache);
}

size_t recall_word(const WordCache *cache, Text word, WordKey key, uint32_t *ids)
{
    const CachedWord *slot = first_slot(cache, key_hash(key, cache->salt));
    for (; slot->key.high; slot = next_slot(cache, slot)) {
        if (!same_key(slot->key, key))
            continue;
        const uint32_t *known = slot->is_spilled ? cache->spill + slot->ids[0] : slot->ids;
        if (word.size > SHORT_WORD && memcmp(known + slot->id_count, word.bytes, word.size) != 0)
            continue;
        for (size_t i = 0; i < slot->id_count; i++)
            ids[i] = known[i];
        return slot->id_count;
    }
    return 0;
}

static Status make_room(WordCache *cache, size_t spilled)
{
    /* A small table is kept sparser, so that more words are in the first slot that is tried. */
    size_t slot_count = (size_t)1 << cache->slot_bits;
    if (cache->slot_bits < LAST_SLOT_BITS && cache->word_count >= slot_count / 4)
        TRY(resize(cache, cache->slot_bits + 2));
    if (cache->word_count >= slot_count / 2 || cache->spill_size + spilled > MAX_SPILL) {
        memset(cache->slots, 0, sizeof(CachedWord) << cache->slot_bits);
        cache->word_count = cache->spill_size = 0;
    }
    RESERVE(cache->spill, cache->spill_capacity, cache->spill_size + spilled);
    return OK;
}

Status remember_word(WordCache *cache, Text word, WordKey key, const uint32_t *ids, size_t count)
{
    if (word.size > LONGEST_CACHED_WORD)
        return OK;
    size_t kept_bytes = word.size > SHORT_WORD ? word.size : 0;
    CachedWord cached = {key, {0}, (uint16_t)count, kept_bytes || count > INLINE_IDS};
    size_t spilled = cached.is_spilled ? count + (kept_bytes + 3) / sizeof(uint32_t) : 0;
    TRY(make_room(cache, spilled));
    if (cached.is_spilled) {
        uint32_t *spill = cache->spill + cache->spill_size;
        memcpy(spill, ids, count * sizeof *ids);
        memcpy(spill + count, word.bytes, kept_bytes);
        cached.ids[0] = (uint32_t)cache->spill_size;
        cache->spill_size += spilled;
    } else {
        memcpy(cached.ids, ids, count * sizeof *ids);
    }
    place(cache, cached);
    cache->word_count++;
    return OK;
}
