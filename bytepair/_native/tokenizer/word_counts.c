/* How often each word occurs, in bounded memory. */
#include "tokenizer.h"

#include "common/growth.h"

WordCounts *word_counts_new(size_t max_weight)
{
    WordCounts *counts = calloc(1, sizeof(WordCounts));
    if (!counts || word_set_init(&counts->words) != OK) {
        word_counts_free(counts);
        return NULL;
    }
    counts->max_weight = MIN(max_weight, MAX_WORDS_WEIGHT);
    return counts;
}

void word_counts_free(WordCounts *counts)
{
    if (!counts)
        return;
    word_set_free(&counts->words);
    free(counts->counts);
    free(counts);
}

static size_t weight_of(Text word)
{
    return word.size + WORD_WEIGHT;
}

static size_t weight_above(const WordCounts *counts, uint64_t count)
{
    size_t weight = 0;
    for (uint32_t number = 0; number < counts->words.count; number++)
        if (counts->counts[number] > count)
            weight += weight_of(word_at(&counts->words, number));
    return weight;
}

/* The least count such that the words with more fit the room. */
static uint64_t dividing_count(const WordCounts *counts, size_t room)
{
    uint64_t low = 1, high = 1;
    for (; weight_above(counts, high) > room; high *= 2)
        low = high + 1;
    while (low < high) {
        uint64_t middle = low + (high - low) / 2;
        if (weight_above(counts, middle) > room)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Of words that are equally rare the latest stay, since they have had the least time to recur. */
static Status forget_rare_words(WordCounts *counts)
{
    WordSet *words = &counts->words;
    bool *is_kept = NEW_ARRAY(bool, words->count);
    if (!is_kept)
        return NO_MEMORY;
    uint64_t divide = dividing_count(counts, counts->max_weight / 2);
    size_t room = counts->max_weight / 2 - weight_above(counts, divide);
    for (uint32_t number = words->count; number--;) {
        size_t weight = weight_of(word_at(words, number));
        bool takes_room = counts->counts[number] == divide && weight <= room;
        room -= takes_room ? weight : 0;
        is_kept[number] = takes_room || counts->counts[number] > divide;
    }
    uint32_t kept = 0;
    for (uint32_t number = 0; number < words->count; number++)
        if (is_kept[number])
            counts->counts[kept++] = counts->counts[number];
    counts->forgotten += words->count - kept;
    word_set_keep(words, is_kept);
    free(is_kept);
    return OK;
}

static Status add_new_word(WordCounts *counts, Text word, uint64_t count)
{
    WordSet *words = &counts->words;
    size_t weight = words->starts[words->count] + (size_t)WORD_WEIGHT * words->count;
    if (weight + weight_of(word) > counts->max_weight)
        TRY(forget_rare_words(counts));
    RESERVE(counts->counts, counts->count_capacity, words->count + 1);
    counts->counts[words->count] = count;
    return word_set_add(words, word);
}

ALWAYS_INLINE Status add_word(WordCounts *counts, Text word, const uint8_t *readable_end,
                              uint64_t count)
{
    WordKey key = word_key(word.bytes, word.size, readable_end, counts->words.salt);
    uint32_t number = word_set_find(&counts->words, word, key);
    if (UNLIKELY(number == NO_WORD))
        return add_new_word(counts, word, count);
    counts->counts[number] += count;
    return OK;
}

typedef struct {
    WordCounts *counts;
    Split split;
} Counting;

static Status count_stretch(void *context, Text stretch, uint32_t marker_id)
{
    (void)marker_id;
    const Counting *counting = context;
    const uint8_t *bounds[WORD_BATCH + 1];
    Splitter splitter = splitter_of(counting->split, stretch.bytes, stretch.size);
    for (size_t count; (count = next_words(&splitter, bounds));)
        for (size_t i = 0; i < count; i++)
            /* A last byte on its own holds no pair, and is left out. */
            for (const uint8_t *at = bounds[i]; bounds[i + 1] - at > 1;) {
                Text word = {at, MIN((size_t)(bounds[i + 1] - at), LONGEST_COUNTED_WORD)};
                TRY(add_word(counting->counts, word, splitter.end, 1));
                at += word.size;
            }
    return OK;
}

Status count_words(WordCounts *counts, const Tokenizer *tokenizer, Text text)
{
    Counting counting = {counts, tokenizer->split};
    return visit_stretches(&tokenizer->markers, NULL, text, true,
                           (StretchVisitor){count_stretch, &counting});
}

Status add_counts(WordCounts *counts, const WordCounts *more)
{
    const WordSet *words = &more->words;
    const uint8_t *pool_end = words->pool + words->starts[words->count];
    for (uint32_t number = 0; number < words->count; number++)
        TRY(add_word(counts, word_at(words, number), pool_end, more->counts[number]));
    counts->forgotten += more->forgotten;
    return OK;
}
