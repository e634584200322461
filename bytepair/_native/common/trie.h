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
