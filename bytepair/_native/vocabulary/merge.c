/* A short text is scanned for each next pair. In a long one a tournament tree finds it, which takes
 * O(n log n) in all. */
#include "merge.h"

enum { SHORT_BITS = 6, SHORT_TEXT = 1 << SHORT_BITS };

/* The filter has this many more bits of hash than the slots, so it takes a byte for each. */
enum { FILTER_BITS = 3 };

Status merge_table_init(MergeTable *table, uint32_t id_count, size_t merge_count)
{
    table->slot_bits = floor_log2((uint32_t)merge_count | 1) + 2; /* at most half full */
    table->slots = NEW_ZEROS(uint64_t, (size_t)1 << table->slot_bits);
    table->filter = NEW_ZEROS(uint8_t, (size_t)1 << table->slot_bits);
    table->salt = salt_from(table->slots);
    table->lengths = NEW_ZEROS(uint32_t, id_count);
    table->byte_ranks = NEW_ZEROS(uint32_t, 1 << 16);
    table->merged_ids = NULL;
    return table->slots && table->filter && table->lengths && table->byte_ranks ? OK : NO_MEMORY;
}

void merge_table_free(MergeTable *table)
{
    free(table->slots);
    free(table->filter);
    free(table->lengths);
    free(table->byte_ranks);
    free(table->merged_ids);
}

ALWAYS_INLINE uint32_t hash_of(const MergeTable *table, uint64_t pair)
{
    return hash_bits(pair ^ table->salt, table->slot_bits + FILTER_BITS);
}

/* The pair's slot, or the empty one where it belongs. */
ALWAYS_INLINE uint64_t *slot_of(const MergeTable *table, uint64_t pair)
{
    uint32_t mask = (UINT32_C(1) << table->slot_bits) - 1;
    uint32_t at = hash_of(table, pair) >> FILTER_BITS;
    while (table->slots[at] && table->slots[at] >> RANK_BITS != pair)
        at = (at + 1) & mask;
    return &table->slots[at];
}

void merge_table_add(MergeTable *table, Merge pair, uint32_t rank, const uint8_t *bytes)
{
    uint64_t ids = (uint64_t)pair.left << ID_BITS | pair.right;
    *slot_of(table, ids) = ids << RANK_BITS | rank;
    uint32_t hash = hash_of(table, ids);
    table->filter[hash / 8] |= (uint8_t)(1 << hash % 8);
    if (table->lengths[pair.left] + table->lengths[pair.right] == 2)
        table->byte_ranks[load16(bytes)] = rank;
}

ALWAYS_INLINE uint32_t rank_of(const MergeTable *table, uint32_t left, uint32_t right)
{
    uint64_t pair = (uint64_t)left << ID_BITS | right;
    uint32_t hash = hash_of(table, pair);
    if (!(table->filter[hash / 8] >> hash % 8 & 1))
        return NO_RANK;
    return *slot_of(table, pair) & ((1 << RANK_BITS) - 1);
}

ALWAYS_INLINE uint32_t merged_id(const MergeTable *table, uint32_t rank)
{
    return table->merged_ids ? table->merged_ids[rank] : rank;
}

/* A key has the rank above the position, so that the least key is the next merge. NO_RANK wraps
 * round to above every rank. */
ALWAYS_INLINE int32_t short_key(uint32_t rank, size_t position)
{
    return (int32_t)(((rank - 1) << SHORT_BITS | (uint32_t)position) & INT32_MAX);
}

/* Tokens stay at the positions of their first bytes, and are linked to their neighbours. */
static size_t merge_short(const MergeTable *table, const uint8_t *in, size_t size, uint32_t *ids)
{
    const int32_t no_merge = short_key(NO_RANK, 0);
    int32_t keys[SHORT_TEXT];
    uint8_t next[SHORT_TEXT], previous[SHORT_TEXT + 1];
    for (size_t at = 0; at < size; at++) {
        ids[at] = table->byte_ids[in[at]];
        keys[at] = at + 1 < size ? short_key(table->byte_ranks[load16(in + at)], at) : no_merge;
        next[at] = (uint8_t)(at + 1);
        previous[at] = (uint8_t)(at - 1);
    }
    for (;;) {
        int32_t least = no_merge;
        for (size_t at = 0; at < size; at++)
            least = MIN(least, keys[at]);
        if (least == no_merge)
            break;
        size_t at = (size_t)least % SHORT_TEXT, second = next[at], end = next[second];
        uint32_t id = ids[at] = merged_id(table, (uint32_t)(least >> SHORT_BITS) + 1);
        next[at] = (uint8_t)end;
        previous[end] = (uint8_t)at;
        keys[second] = no_merge;
        keys[at] = end < size ? short_key(rank_of(table, id, ids[end]), at) : no_merge;
        if (at)
            keys[previous[at]] = short_key(rank_of(table, ids[previous[at]], id), previous[at]);
    }
    size_t count = 0;
    for (size_t at = 0; at < size; at = next[at])
        ids[count++] = ids[at];
    return count;
}

ALWAYS_INLINE uint64_t long_key(uint32_t rank, size_t position)
{
    return (uint64_t)(rank - 1) << 32 | position;
}

/* Node k has the children 2k and 2k + 1, and the leaves start at `size`. Three neighbouring leaves
 * have changed, and their ways to the root soon join. a <= b <= c, so even if they lie at two
 * depths, the last to reach a node sees both of its children up to date. */
ALWAYS_INLINE void replay(uint64_t *tree, size_t a, size_t b, size_t c)
{
    for (; a > 1 && a != c; a /= 2, b /= 2, c /= 2) {
        tree[a / 2] = MIN(tree[a], tree[a ^ 1]);
        tree[b / 2] = MIN(tree[b], tree[b ^ 1]);
        tree[c / 2] = MIN(tree[c], tree[c ^ 1]);
    }
    for (uint64_t key = tree[c]; c > 1; c /= 2)
        tree[c / 2] = key = MIN(key, tree[c ^ 1]);
}

/* A token's id is kept at the positions of its first byte and of its last. */
static size_t merge_long(const MergeTable *table, const uint8_t *in, size_t size, uint32_t *ids,
                         uint64_t *tree)
{
    const uint64_t no_merge = long_key(NO_RANK, 0);
    const uint32_t *lengths = table->lengths;
    for (size_t at = 0; at < size; at++) {
        ids[at] = table->byte_ids[in[at]];
        tree[size + at] =
            at + 1 < size ? long_key(table->byte_ranks[load16(in + at)], at) : no_merge;
    }
    for (size_t node = size - 1; node; node--)
        tree[node] = MIN(tree[2 * node], tree[2 * node + 1]);
    /* A leaf holds the key of the pair that starts there, if a token does, and every other node
     * holds the lesser of its children. A merge changes three leaves. */
    while (tree[1] < no_merge) {
        uint32_t id = merged_id(table, (uint32_t)(tree[1] >> 32) + 1);
        size_t at = (uint32_t)tree[1], second = at + lengths[ids[at]], end = at + lengths[id];
        ids[at] = ids[end - 1] = id;
        size_t before = at ? at - lengths[ids[at - 1]] : 0;
        tree[size + second] = no_merge;
        tree[size + at] = end < size ? long_key(rank_of(table, id, ids[end]), at) : no_merge;
        if (at)
            tree[size + before] = long_key(rank_of(table, ids[before], id), before);
        replay(tree, size + before, size + at, size + second);
    }
    size_t count = 0;
    for (size_t at = 0; at < size; at += lengths[ids[count++]])
        ids[count] = ids[at];
    return count;
}

Status apply_merges(const MergeTable *table, const uint8_t *in, size_t size, uint32_t *ids,
                    size_t *id_count)
{
    if (size <= SHORT_TEXT) {
        *id_count = merge_short(table, in, size, ids);
        return OK;
    }
    uint64_t *tree = NEW_ARRAY(uint64_t, 2 * size);
    if (!tree)
        return NO_MEMORY;
    *id_count = merge_long(table, in, size, ids, tree);
    free(tree);
    return OK;
}
