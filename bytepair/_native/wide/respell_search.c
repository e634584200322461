/* A shortest path over the places in a text.
 *
 * A COPY joins whole tokens, so what can be copied depends on the path so far. Before a place is
 * tried, `path` is therefore made the cheapest way to it. That changes only its last few hops. The
 * hash tables hold numbers of hops, which are advice: every match is compared. */
#include "respell.h"

enum {
    MAX_WINDOW = 1 << 14, /* bytes, after which the path so far is settled */
    UNREACHED = INT32_MAX / 2,
    /* The latest hops may yet change, so they are looked through and not hashed. */
    NEAR_HOPS = 16,
    HOP_BITS = 26, /* the rest of a slot is more of the hash */
    WAYS = 4,
    /* Each hop is hashed by so many keys, of these sizes. */
    KEYS = 3,
    SHORT_KEY = 3,
    MIDDLE_KEY = 7,
    LONGEST_KEY = 24,
    MAX_BUCKET_BITS = 20,
    /* Far COPYs are sought only from a place that is this much cheaper than all those ahead. */
    FAR_SEARCH_MARGIN = 3 * ONE_BIT,
    MAX_WORK_PER_BYTE = 64,
};

/* The cheapest way to a place that has been found. */
typedef struct {
    int32_t cost;
    uint32_t length, source, count; /* of the last hop */
    /* These are set when the place is tried. */
    uint32_t hops, far_gap;
} Arrival;

typedef struct {
    const Lesson *lesson;
    const uint8_t *text;
    uint32_t size;

    Hop *path;
    uint16_t *heads; /* the two bytes at each hop's start, after NEAR_HOPS of padding */
    uint32_t hops, hashed_hops;
    uint32_t (*buckets)[WAYS]; /* the latest first */
    unsigned bucket_bits;

    uint32_t listed_rules, *inners; /* by rule: its first hop */
    uint32_t list_sizes[MAX_LISTS];
    int16_t index_prices[MAX_LISTS];
    uint64_t work;

    /* The place that is tried, in the window from `start` on. No hop passes `edge`. */
    uint32_t start, at, edge;
    const int16_t *prices;
    /* Of the places ahead that have been reached. */
    uint32_t farthest, cheapest;
    int32_t least_cost;
    Arrival long_match;
    Arrival arrivals[MAX_WINDOW + LONG_MATCH + 1];
} Search;

ALWAYS_INLINE Arrival *arrival_at(Search *search, uint32_t at)
{
    return &search->arrivals[at - search->start];
}

ALWAYS_INLINE uint16_t head_at(const Search *search, uint32_t at)
{
    return load16(search->text + MIN(at, search->size - 2));
}

ALWAYS_INLINE void reach(Search *search, int32_t cost, uint32_t length, uint32_t source,
                         uint32_t count)
{
    uint32_t end = search->at + length;
    while (search->farthest < end)
        arrival_at(search, ++search->farthest)->cost = UNREACHED;
    Arrival *arrival = arrival_at(search, end);
    if (cost < arrival->cost) {
        *arrival = (Arrival){cost, length, source, count, 0, 0};
        search->cheapest = cost <= search->least_cost ? end : search->cheapest;
        search->least_cost = MIN(cost, search->least_cost);
    }
}

ALWAYS_INLINE unsigned copy_symbol_for(uint32_t gap, uint32_t count, uint32_t far_gap)
{
    return (gap == far_gap ? SAME_GAP : gap_symbol_of(gap)) + (count > 1) * RUN_BASE;
}

/* Makes `path` the cheapest way to `at`. */
ALWAYS_INLINE void follow_path_to(Search *search, uint32_t at)
{
    Hop *path = search->path;
    const uint32_t old_hops = search->hops;
    Arrival *arrival = arrival_at(search, at);
    if (at > search->start)
        arrival->hops = (arrival - arrival->length)->hops + 1;
    search->hops = arrival->hops;
    for (; at > search->start && (arrival->hops > old_hops || path[arrival->hops].start != at);
         at -= arrival->length, arrival -= arrival->length) {
        Hop *hop = &path[arrival->hops - 1];
        hop[1].start = at;
        hop->source = arrival->source;
        hop->count = arrival->count;
        search->heads[arrival->hops - 1] = head_at(search, at - arrival->length);
    }
}

/* Sets the prices and the far gap that follow from the last hop, given the far gap before it. */
ALWAYS_INLINE void take_context(Search *search, Arrival *arrival, uint32_t far_gap)
{
    unsigned cause = search->text[search->at - 1] + (arrival->length == 1) * AFTER_BYTE;
    if (arrival->count) {
        uint32_t gap = arrival->hops - 1 - arrival->source - arrival->count;
        cause = AFTER_COPY + copy_symbol_for(gap, arrival->count, far_gap);
        far_gap = gap >= FAR_GAP ? gap : far_gap;
    }
    arrival->far_gap = far_gap;
    search->prices = search->lesson->main[search->lesson->context_of[cause]];
}

ALWAYS_INLINE void list_rules(Search *search)
{
    const Lesson *lesson = search->lesson;
    for (const KeptRule *rule = lesson->rules + search->listed_rules;
         search->listed_rules < lesson->rule_count && rule->listed_at <= search->at; rule++) {
        search->index_prices[rule->list] = (int16_t)log2_cost(++search->list_sizes[rule->list]);
        search->inners[search->listed_rules++] = hop_at(search->path, search->hops, rule->at);
    }
}

ALWAYS_INLINE void try_refs(Search *search, int32_t cost)
{
    const Trie *trie = search->lesson->trie;
    const uint8_t *rest = search->text + search->at;
    uint64_t head = head_of(rest, search->size - search->at);
    const TrieNode *node = start_walk(trie, head);
    do
        if (node->id < 256 + search->listed_rules)
            reach(search,
                  cost + search->prices[REF_BASE + node->list] + search->index_prices[node->list] +
                      (int32_t)node->cost,
                  node->depth, node->id, 0);
    while ((node = walk_on(trie, node, rest, search->edge - search->at, head)));
}

/* An earlier hop that this one begins with, or the hop itself if it is a byte. */
ALWAYS_INLINE uint32_t inner_hop(const Search *search, uint32_t number)
{
    const Hop *hop = &search->path[number];
    return hop->count          ? hop->source
           : hop->source < 256 ? number
                               : search->inners[hop->source - 256];
}

ALWAYS_INLINE void try_copy(Search *search, int32_t cost, uint32_t first, uint32_t end)
{
    uint32_t count = end - first, length = search->path[end].start - search->path[first].start;
    uint32_t far_gap = arrival_at(search, search->at)->far_gap;
    cost += search->prices[copy_symbol_for(search->hops - end, count, far_gap)];
    cost += count > 1 ? search->lesson->run_counts[bucket_of(count - 2)] : 0;
    if (length < LONG_MATCH)
        reach(search, cost, length, first, count);
    else if (length > search->long_match.length)
        search->long_match = (Arrival){cost, length, first, count, 0, 0};
}

/* Tries the runs from hop `first` on, if they match for more than `least` bytes. Returns how many
 * bytes the longest has. */
ALWAYS_INLINE uint32_t try_copies(Search *search, int32_t cost, uint32_t first, uint32_t least)
{
    enum { MAX_DEPTH = 4 };
    const Hop *path = search->path;
    const uint8_t *from = search->text + path[first].start, *here = search->text + search->at;
    uint32_t most = MIN((uint32_t)(here - from), search->edge - search->at);
    if (most <= least || from[least] != here[least])
        return least;
    uint32_t length = (uint32_t)common_length(from, here, most);
    search->work += length / 16;
    if (length <= least)
        return least;
    for (unsigned depth = 0; path[first + 1].start - path[first].start > length; depth++) {
        if (depth == MAX_DEPTH)
            return least;
        first = inner_hop(search, first);
    }
    uint32_t end = first + 1, limit = path[first].start + length;
    while (end < search->hops && path[end + 1].start <= limit)
        end++;
    try_copy(search, cost, first, end);
    return MAX(least, path[end].start - path[first].start);
}

typedef struct {
    uint32_t hashes[KEYS];
} Keys;

ALWAYS_INLINE Keys keys_at(const Search *search, uint32_t at)
{
    const uint8_t *bytes = search->text + at;
    unsigned bits = search->bucket_bits + 32 - HOP_BITS;
    uint64_t first = load64(bytes);
    uint64_t all = first + load64(bytes + 8) * SCRAMBLER_64 + (load64(bytes + 16) * GOLDEN_64 >> 7);
    return (Keys){{hash_bits(first << (64 - 8 * SHORT_KEY), bits),
                   hash_bits(first << (64 - 8 * MIDDLE_KEY) | 1, bits), hash_bits(all, bits)}};
}

ALWAYS_INLINE uint32_t *bucket_for(const Search *search, uint32_t hash)
{
    return search->buckets[hash >> (32 - HOP_BITS)];
}

ALWAYS_INLINE void hash_old_hops(Search *search)
{
    for (; search->hashed_hops + NEAR_HOPS < search->hops; search->hashed_hops++) {
        uint32_t at = search->path[search->hashed_hops].start;
        if (at + LONGEST_KEY > search->size)
            break;
        Keys keys = keys_at(search, at);
        for (unsigned key = 0; key < KEYS; key++) {
            uint32_t *bucket = bucket_for(search, keys.hashes[key]);
            memmove(bucket + 1, bucket, (WAYS - 1) * sizeof *bucket);
            *bucket = keys.hashes[key] << HOP_BITS | search->hashed_hops;
        }
    }
}

/* Of the last NEAR_HOPS hops, those with this head. The latest has the highest bit. */
ALWAYS_INLINE uint32_t near_hops_with(const Search *search, uint16_t head)
{
    const uint16_t *heads = search->heads + search->hops - NEAR_HOPS;
    static const uint16_t bits[NEAR_HOPS] = {1,   2,   4,    8,    16,   32,   64,    128,
                                             256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    uint16_t found = 0;
    for (unsigned i = 0; i < NEAR_HOPS; i++)
        found |= bits[i] & -(uint16_t)(heads[i] == head);
    return found & UINT32_MAX << (NEAR_HOPS - MIN(search->hops, NEAR_HOPS));
}

/* Nearer ones are tried first, so one that is no longer is seldom cheaper. */
ALWAYS_INLINE void try_all_copies(Search *search, int32_t cost, const Keys *keys)
{
    const uint32_t hops = search->hops, far_gap = arrival_at(search, search->at)->far_gap;
    const uint16_t head = head_at(search, search->at);
    uint32_t firsts[KEYS * WAYS], count = 0, longest = 0;
    for (unsigned key = 0; keys && key < KEYS; key++) {
        const uint32_t *bucket = bucket_for(search, keys->hashes[key]);
        for (unsigned way = 0; way < WAYS; way++) {
            /* A tag that differs leaves a number past every hop's. */
            firsts[count] = bucket[way] ^ keys->hashes[key] << HOP_BITS;
            count += firsts[count] < hops;
        }
    }
    for (uint32_t i = 0; i < count; i++)
        prefetch_for_reading((uintptr_t)(search->text + search->path[firsts[i]].start));
    if (far_gap < hops && (uint8_t)search->heads[hops - 1 - far_gap] == (uint8_t)head)
        try_copies(search, cost, hops - 1 - far_gap, 0);
    for (uint32_t near = near_hops_with(search, head); near;
         near = low_bits(near, floor_log2(near)))
        longest = try_copies(search, cost, hops - NEAR_HOPS + floor_log2(near), longest);
    for (uint32_t i = 0; i < count; i++)
        longest = try_copies(search, cost, firsts[i], longest);
}

ALWAYS_INLINE bool is_worth_trying(Search *search)
{
    if (search->cheapest <= search->at) {
        search->least_cost = UNREACHED;
        search->work += search->farthest - search->at;
        for (uint32_t ahead = search->at + 1; ahead <= search->farthest; ahead++)
            if (arrival_at(search, ahead)->cost <= search->least_cost)
                search->least_cost = arrival_at(search, search->cheapest = ahead)->cost;
    }
    int32_t cost = arrival_at(search, search->at)->cost;
    return cost != UNREACHED && cost < search->least_cost;
}

static uint32_t next_edge(const uint64_t *edges, uint32_t at)
{
    size_t word = ++at / 64;
    uint64_t bits = edges[word] & UINT64_MAX << at % 64;
    while (!bits)
        bits = edges[++word];
    return (uint32_t)(64 * word + lowest_set_bit_64(bits));
}

/* Offers every hop that can start at `at`. */
ALWAYS_INLINE void try_place(Search *search, Arrival *arrival)
{
    bool looks_far = search->at + LONGEST_KEY <= search->size &&
                     arrival->cost + FAR_SEARCH_MARGIN < search->least_cost;
    Keys keys = looks_far ? keys_at(search, search->at) : (Keys){0};
    for (unsigned key = 0; key < KEYS; key++)
        prefetch_for_reading((uintptr_t)bucket_for(search, keys.hashes[key]));
    if (search->at > search->start) {
        follow_path_to(search, search->at);
        take_context(search, arrival, (arrival - arrival->length)->far_gap);
    }
    list_rules(search);
    hash_old_hops(search);
    try_refs(search, arrival->cost);
    try_all_copies(search, arrival->cost, looks_far ? &keys : NULL);
}

ALWAYS_INLINE void add_long_match(Search *search)
{
    Arrival *match = &search->long_match;
    Hop *hop = &search->path[search->hops];
    hop->source = match->source;
    hop->count = match->count;
    search->heads[search->hops] = head_at(search, search->at);
    hop[1].start = search->at += match->length;
    match->hops = ++search->hops;
}

/* Goes from `at` to the next edge, or over a long match, or to the end of a full window. */
ALWAYS_INLINE void search_window(Search *search)
{
    search->start = search->farthest = search->cheapest = search->at;
    if (search->at == search->edge)
        search->edge = next_edge(search->lesson->edges, search->at);
    search->long_match.length = 0;
    for (uint32_t end = MIN(search->edge, search->at + MAX_WINDOW); search->at < end;
         search->at++) {
        if (is_worth_trying(search))
            try_place(search, arrival_at(search, search->at));
        if (search->long_match.length)
            break;
    }
    Arrival *last = &search->long_match;
    uint32_t far_gap;
    if (last->length) {
        far_gap = arrival_at(search, search->at)->far_gap;
        add_long_match(search);
    } else {
        search->at = search->at == search->edge ? search->edge : search->cheapest;
        follow_path_to(search, search->at);
        last = arrival_at(search, search->at);
        far_gap = (last - last->length)->far_gap;
    }
    take_context(search, last, far_gap);
    search->arrivals[0] = (Arrival){.hops = search->hops, .far_gap = last->far_gap};
}

Status find_path(const Lesson *lesson, const uint8_t *text, size_t size, uint32_t expected_count,
                 Hop *path, uint32_t *count)
{
    Search *search = malloc(sizeof(Search));
    REQUIRE(search, NO_MEMORY);
    memset(search, 0, offsetof(Search, arrivals));
    search->lesson = lesson;
    search->text = text;
    search->size = (uint32_t)size;
    search->path = path;
    search->bucket_bits = MIN(floor_log2(expected_count | 256), MAX_BUCKET_BITS);
    search->buckets = calloc((size_t)1 << search->bucket_bits, sizeof *search->buckets);
    uint16_t *heads = NEW_ZEROS(uint16_t, NEAR_HOPS + size);
    search->inners = NEW_ARRAY(uint32_t, lesson->rule_count);
    Status status = search->buckets && heads && search->inners ? OK : NO_MEMORY;
    for (unsigned list = 0; list < MAX_LISTS; list++) {
        search->list_sizes[list] = lesson->byte_counts[list];
        search->index_prices[list] = (int16_t)log2_cost(MAX(lesson->byte_counts[list], 1));
    }
    search->heads = heads ? heads + NEAR_HOPS : NULL;
    path[0].start = 0;
    search->arrivals[0] = (Arrival){.far_gap = FAR_GAP};
    search->prices = lesson->main[lesson->context_of[TURN_START]];
    while (status == OK && search->at < size) {
        search_window(search);
        status = search->work > MAX_WORK_PER_BYTE * (uint64_t)size ? NO_ROOM : OK;
    }
    *count = search->hops;
    free(search->buckets);
    free(heads);
    free(search->inners);
    free(search);
    return status;
}
