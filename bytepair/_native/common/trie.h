/* The cheapest way to spell a text in tokens: a shortest path through a path-compressed trie. */
#ifndef BYTEPAIR_TRIE_H
#define BYTEPAIR_TRIE_H

#include "model.h"

enum { MAX_TRIE_SYMBOLS = 1 << 20, MAX_TOKEN_COST = 8191, MAX_PARSE_SIZE = 1 << 16 };

enum { CHILD_FILTER_BITS = 11 };

/* Nodes live in a hash table. A key is the parent's id and the byte that leads on from it. */
typedef struct {
    uint32_t key;     /* 0 where the table is empty */
    uint32_t id : 21; /* the symbol that ends here; MAX_TRIE_SYMBOLS or more for a mere fork */
    /* A filter on the bytes that lead on, which saves most failed lookups. */
    uint32_t children : CHILD_FILTER_BITS;
    uint32_t offset; /* of bytes in the pool that spell the way here */
    uint32_t depth : 10, list : 9, cost : 13;
} TrieNode;

typedef struct {
    const uint8_t *pool;
    TrieNode bytes[256], *nodes;
    unsigned bits;
    uint64_t salt;
    uint32_t next_fork;
    /* A token costs its own cost, plus the price of its list after the byte before it. */
    uint8_t context_of[256];
    int16_t prices[MAX_PARTS][MAX_LISTS];
} Trie;

/* For up to MAX_TRIE_SYMBOLS symbols, whose bytes are in the pool. Prices start at zero. */
Trie *trie_new(const uint8_t *pool, size_t symbol_count);
void trie_free(Trie *trie);

/* Add the 256 bytes, and then longer symbols in order of length. False for a duplicate. */
bool trie_add(Trie *trie, uint32_t id, uint32_t offset, unsigned length, unsigned list, int cost);

enum { HEAD_SIZE = 8 };

ALWAYS_INLINE uint32_t key_of(uint32_t parent, uint8_t byte)
{
    return (parent + 1) << 8 | byte;
}

ALWAYS_INLINE uint32_t child_bit(uint8_t byte)
{
    return UINT32_C(1) << (byte * 97 & 255) * CHILD_FILTER_BITS / 256;
}

/* The first HEAD_SIZE bytes of a string, or all if there are fewer. */
ALWAYS_INLINE uint64_t head_of(const uint8_t *bytes, size_t size)
{
    if (LIKELY(size >= HEAD_SIZE))
        return load64(bytes);
    uint64_t head = 0;
    while (size--)
        head = head << 8 | bytes[size];
    return head;
}

/* Near the root, where a child lies depends only on the bytes up to it and not on its parent's id.
 * So all the nodes of a walk can be fetched at once. */
ALWAYS_INLINE uint32_t place_by_head(const Trie *trie, uint64_t head, size_t parent_depth)
{
    uint64_t prefix = head & UINT64_MAX >> 8 * (HEAD_SIZE - 1 - parent_depth);
    return hash_bits(prefix ^ trie->salt, trie->bits) ^ (uint32_t)parent_depth;
}

/* The node with this key, or the empty place for it. */
ALWAYS_INLINE TrieNode *find_node(const Trie *trie, uint32_t key, uint64_t head,
                                  size_t parent_depth)
{
    uint32_t at = parent_depth < HEAD_SIZE ? place_by_head(trie, head, parent_depth)
                                           : hash_bits(key ^ trie->salt, trie->bits);
    while (trie->nodes[at].key != key && trie->nodes[at].key)
        at = (at + 1) & ((UINT32_C(1) << trie->bits) - 1);
    return &trie->nodes[at];
}

ALWAYS_INLINE bool same_bytes(const uint8_t *a, const uint8_t *b, size_t from, size_t to)
{
    for (; from + 8 <= to; from += 8)
        if (load64(a + from) != load64(b + from))
            return false;
    for (; from < to; from++)
        if (a[from] != b[from])
            return false;
    return true;
}

/* A walk visits the nodes that a text begins with, the shortest first. `head` is its head_of. */
ALWAYS_INLINE const TrieNode *start_walk(const Trie *trie, uint64_t head)
{
    /* The children of single bytes are few, and stay in the cache. */
    UNROLLED
    for (size_t depth = 2; depth < HEAD_SIZE - 1; depth++)
        prefetch_for_reading((uintptr_t)(trie->nodes + place_by_head(trie, head, depth)));
    return &trie->bytes[head & 255];
}

/* The next node of up to `limit` bytes, or NULL. */
ALWAYS_INLINE const TrieNode *walk_on(const Trie *trie, const TrieNode *node, const uint8_t *text,
                                      size_t limit, uint64_t head)
{
    size_t depth = node->depth;
    if (depth >= limit || !(node->children & child_bit(text[depth])))
        return NULL;
    node = find_node(trie, key_of(node->id, text[depth]), head, depth);
    bool fits = node->key && node->depth <= limit &&
                same_bytes(trie->pool + node->offset, text, depth + 1, node->depth);
    return fits ? node : NULL;
}

typedef struct {
    int32_t cost;
    uint32_t id : 20, length : 12;
} Step;

/* Spells up to MAX_PARSE_SIZE bytes in tokens of at most `max_length`, and returns their number.
 * `steps` has room for size + 1, and the tokens are its last ones. A position is not tried if a
 * later one is reached for `slack` less. `work` counts the nodes and steps looked at. */
size_t cheapest_parse(const Trie *trie, const uint8_t *text, size_t size, uint8_t previous_byte,
                      size_t max_length, int slack, Step *steps, uint64_t *work);

#endif
