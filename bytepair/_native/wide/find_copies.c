/* Two small hash tables find matches between bytes. A COPY joins whole tokens, so a bitmap of the
 * tokens' starts, with running counts, turns each match into a gap and a count of tokens. */
#include "copies.h"

enum {
    PLACE_BITS =
        26, /* the rest of a slot is more of the hash, which rules out most false matches */
    MAX_SLOT_BITS = 15,
    LONG_KEY_BYTES = 12,
    /* After each so many bytes with no match, the search takes longer strides. */
    MISSES_PER_STRIDE = 64,
};

/* Of 64 bytes: which start a token, and how many tokens start before them. */
typedef struct {
    uint64_t bits;
    uint32_t before;
} Starts;

typedef struct {
    const uint8_t *text;
    size_t size;
    unsigned slot_bits, min_length;
    uint32_t *short_slots, *long_slots;
    Starts *starts;
    uint32_t *sources; /* by token, for a COPY: where the bytes that it repeats begin */
} Finder;

/* The shortest match that saves bits, going by what a sample of the bytes costs. */
static unsigned min_length_for(const uint8_t *text, size_t size)
{
    enum { SAMPLE = 1024, SHORTEST = 4, LONGEST = 32 };
    enum { COPY_BITS = 24, LONG_TEXT = 1 << 20, COPY_BITS_IN_LONG_TEXT = 32 }; /* gaps grow */
    int64_t copy_cost = (size < LONG_TEXT ? COPY_BITS : COPY_BITS_IN_LONG_TEXT) * ONE_BIT;
    uint32_t counts[256] = {0}, total = (uint32_t)MIN(size, SAMPLE);
    for (uint64_t i = 0; i < total; i++)
        counts[text[size * i / total]]++;
    int64_t cost = 0;
    for (unsigned byte = 0; byte < 256; byte++)
        cost += counts[byte] * MAX(log2_cost(total) - log2_cost(MAX(counts[byte], 1)), ONE_BIT);
    return (unsigned)MIN(MAX(copy_cost * total / cost, SHORTEST), LONGEST);
}

ALWAYS_INLINE uint64_t bits_below(size_t at)
{
    return ~(UINT64_MAX << at % 64);
}

ALWAYS_INLINE uint32_t tokens_before(const Starts *starts, size_t at)
{
    return starts[at / 64].before + count_set_bits_64(starts[at / 64].bits & bits_below(at));
}

/* The start of the token that holds the byte at `at`. */
ALWAYS_INLINE size_t last_start(const Starts *starts, size_t at)
{
    size_t word = at / 64;
    uint64_t bits = starts[word].bits & (2 * bits_below(at) + 1);
    while (UNLIKELY(!bits))
        bits = starts[--word].bits;
    return 64 * word + floor_log2_64(bits);
}

/* No token starts inside a COPY. */
ALWAYS_INLINE void clear_starts(Starts *starts, size_t first, size_t end)
{
    uint64_t kept = bits_below(first);
    for (size_t word = first / 64; word < end / 64; word++, kept = 0)
        starts[word].bits &= kept;
    starts[end / 64].bits &= kept | ~bits_below(end);
}

typedef struct {
    size_t from, length;
} Match;

/* The best earlier match for the bytes at `at`, which then take their places in the tables. */
ALWAYS_INLINE Match match_at(const Finder *finder, size_t at)
{
    const unsigned tag_bits = 32 - PLACE_BITS, hash_size = finder->slot_bits + tag_bits;
    const uint8_t *text = finder->text;
    uint64_t key = load64(text + at);
    uint32_t short_hash = hash_bits(key << (64 - 8 * MIN(finder->min_length, 8)), hash_size);
    uint32_t long_hash = hash_bits(key + load32(text + at + 8) * SCRAMBLER_64, hash_size);
    uint32_t *short_slot = &finder->short_slots[short_hash >> tag_bits];
    uint32_t *long_slot = &finder->long_slots[long_hash >> tag_bits];
    /* A tag that differs leaves a place past the text. */
    uint32_t by_long = *long_slot ^ long_hash << PLACE_BITS;
    Match match = {(size_t)pick(by_long < at, by_long, *short_slot ^ short_hash << PLACE_BITS), 0};
    if (match.from < at) {
        size_t distance = at - match.from;
        match.length =
            common_length(text + match.from, text + at, MIN(distance, finder->size - at));
        /* Inside a repetition the old place stays, so that COPYs double in length. */
        if (match.length == distance)
            return match;
    }
    *short_slot = short_hash << PLACE_BITS | (uint32_t)at;
    *long_slot = long_hash << PLACE_BITS | (uint32_t)at;
    return match;
}

/* The whole tokens in a match. A first one that is too long may begin with shorter ones. */
ALWAYS_INLINE Match whole_tokens(const Finder *finder, Match match)
{
    enum { MAX_DEPTH = 16 };
    size_t end = last_start(finder->starts, match.from + match.length);
    for (unsigned depth = 0; end == match.from && depth < MAX_DEPTH; depth++) {
        match.from = finder->sources[tokens_before(finder->starts, match.from)];
        end = last_start(finder->starts, match.from + match.length);
    }
    return (Match){match.from, end - match.from};
}

ALWAYS_INLINE void add_bytes(Copies *found, const uint8_t *restrict bytes, size_t count,
                             size_t room)
{
    enum { AT_ONCE = 16 };
    uint16_t *restrict symbols = found->symbols + found->token_count;
    size_t done = 0;
    for (; done < count && done + AT_ONCE <= room; done += AT_ONCE)
        for (size_t i = 0; i < AT_ONCE; i++)
            symbols[done + i] = REF_BASE + bytes[done + i];
    for (; UNLIKELY(done < count); done++)
        symbols[done] = REF_BASE + bytes[done];
    found->token_count += (uint32_t)count;
}

ALWAYS_INLINE void find_with(Finder finder, Copies *result)
{
    Copies found = *result; /* which can stay in registers */
    Starts *starts = finder.starts;
    size_t done = 0, counted_words = 0, misses = 0;
    uint32_t far_gap = FAR_GAP;
    for (size_t at = 1; at + LONG_KEY_BYTES <= finder.size;) {
        Match match = match_at(&finder, at);
        size_t compared = match.length;
        if (match.length >= finder.min_length) {
            for (; counted_words < at / 64; counted_words++)
                starts[counted_words + 1].before = tokens_before(starts, 64 * counted_words) +
                                                   count_set_bits_64(starts[counted_words].bits);
            match = whole_tokens(&finder, match);
        }
        if (match.length < finder.min_length) {
            /* Passing some of a long match that held no whole token keeps the time linear. */
            at += 1 + misses++ / MISSES_PER_STRIDE + compared / MISSES_PER_STRIDE;
            continue;
        }
        add_bytes(&found, finder.text + done, at - done, finder.size - done);
        uint32_t first = tokens_before(starts, match.from);
        uint32_t end = tokens_before(starts, match.from + match.length);
        uint32_t gap = found.token_count - end, count = end - first;
        unsigned symbol = gap == far_gap ? SAME_GAP : gap_symbol_of(gap);
        far_gap = gap >= FAR_GAP ? gap : far_gap;
        found.copies[found.copy_count++] = (Copy){gap, symbol, count};
        finder.sources[found.token_count] = (uint32_t)match.from;
        found.symbols[found.token_count++] = (uint16_t)(symbol + (count > 1) * RUN_BASE);
        clear_starts(starts, at + 1, at + match.length);
        done = at += match.length;
        misses = 0;
    }
    add_bytes(&found, finder.text + done, finder.size - done, finder.size - done);
    *result = found;
}

static void find_portably(Finder finder, Copies *copies)
{
    find_with(finder, copies);
}

#ifdef HAS_AVX2_KERNELS
static AVX2 void find_with_avx2(Finder finder, Copies *copies)
{
    find_with(finder, copies);
}
#else
#define find_with_avx2 find_portably
#endif

Status find_copies(InstructionSet set, const uint8_t *text, size_t size, Copies *copies)
{
    unsigned slot_bits = MIN(floor_log2((uint32_t)size | 1024), MAX_SLOT_BITS);
    size_t words = size / 64 + 1;
    Finder finder = {
        .text = text,
        .size = size,
        .slot_bits = slot_bits,
        .min_length = min_length_for(text, size),
        .short_slots = NEW_ZEROS(uint32_t, (size_t)2 << slot_bits),
        .starts = NEW_ARRAY(Starts, words),
        .sources = NEW_ARRAY(uint32_t, size),
    };
    *copies = (Copies){NEW_ARRAY(uint16_t, size), NEW_ARRAY(Copy, size / finder.min_length), 0, 0};
    bool has_memory =
        finder.short_slots && finder.starts && finder.sources && copies->symbols && copies->copies;
    if (has_memory) {
        finder.long_slots = finder.short_slots + ((size_t)1 << slot_bits);
        /* Every byte starts a token until a COPY covers it. */
        for (size_t word = 0; word < words; word++)
            finder.starts[word] = (Starts){UINT64_MAX, 0};
        (set == AVX2_SET || set == AVX512_SET ? find_with_avx2 : find_portably)(finder, copies);
    }
    free(finder.short_slots);
    free(finder.starts);
    free(finder.sources);
    return has_memory ? OK : NO_MEMORY;
}
