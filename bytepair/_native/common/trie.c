#include "trie.h"

Trie *trie_new(const uint8_t *pool, size_t symbol_count)
{
    Trie *trie = calloc(1, sizeof(Trie));
    if (!trie)
        return NULL;
    trie->pool = pool;
    trie->salt = salt_from(trie);
    trie->next_fork = MAX_TRIE_SYMBOLS;
    /* A symbol adds at most two nodes, and seldom more than one. */
    trie->bits = floor_log2((uint32_t)symbol_count * 5 / 2) + 1;
    if (!(trie->nodes = NEW_ZEROS(TrieNode, (size_t)1 << trie->bits))) {
        free(trie);
        return NULL;
    }
    return trie;
}

void trie_free(Trie *trie)
{
    if (trie)
        free(trie->nodes);
    free(trie);
}

bool trie_add(Trie *trie, uint32_t id, uint32_t offset, unsigned length, unsigned list, int cost)
{
    TrieNode leaf = {0, id, 0, offset, length, list, (uint32_t)MIN(MAX(cost, 0), MAX_TOKEN_COST)};
    if (length == 1) {
        trie->bytes[id] = leaf;
        return true;
    }
    const uint8_t *bytes = trie->pool + offset;
    for (TrieNode *parent = &trie->bytes[bytes[0]]; parent->depth < length;) {
        leaf.key = key_of(parent->id, bytes[parent->depth]);
        parent->children |= child_bit(bytes[parent->depth]);
        TrieNode *child = find_node(trie, leaf.key, head_of(bytes, length), parent->depth);
        if (!child->key) {
            *child = leaf;
            return true;
        }
        unsigned depth = parent->depth + 1u;
        while (depth < child->depth && bytes[depth] == trie->pool[child->offset + depth])
            depth++;
        if (depth < child->depth) {
            TrieNode moved = *child;
            uint8_t onward = trie->pool[moved.offset + depth];
            *child =
                (TrieNode){leaf.key, trie->next_fork++, child_bit(onward), offset, depth, 0, 0};
            moved.key = key_of(child->id, onward);
            *find_node(trie, moved.key, head_of(trie->pool + moved.offset, moved.depth), depth) =
                moved;
        }
        parent = child;
    }
    return false;
}

size_t cheapest_parse(const Trie *trie, const uint8_t *text, size_t size, uint8_t previous_byte,
                      size_t max_length, int slack, Step *steps, uint64_t *work)
{
    enum { UNREACHED = INT32_MAX / 2 };
    steps[0].cost = 0;
    for (size_t at = 1; at <= size; at++)
        steps[at].cost = UNREACHED;
    /* Steps up to `at` are final, and each later one is the cheapest way there found so far.
     * Of the positions ahead that have been reached, these are the farthest and the cheapest. */
    size_t farthest = 0, cheapest = 0, looks = 0;
    for (size_t at = 0; at < size; at++) {
        int32_t cost = steps[at].cost;
        if (cheapest <= at) {
            cheapest = at + 1;
            looks += farthest - at;
            for (size_t ahead = at + 2; ahead <= farthest; ahead++)
                cheapest = steps[ahead].cost <= steps[cheapest].cost ? ahead : cheapest;
        }
        int32_t cheapest_cost = steps[cheapest].cost;
        if (cost == UNREACHED || cheapest_cost + slack <= cost)
            continue;
        const int16_t *prices = trie->prices[trie->context_of[at ? text[at - 1] : previous_byte]];
        const uint8_t *rest = text + at;
        size_t limit = MIN(size - at, max_length);
        uint64_t head = head_of(rest, size - at);
        for (const TrieNode *node = start_walk(trie, head); node;
             node = walk_on(trie, node, rest, limit, head), looks++) {
            size_t depth = node->depth;
            if (node->id < MAX_TRIE_SYMBOLS) {
                int32_t total = cost + prices[node->list] + (int32_t)node->cost;
                Step *step = &steps[at + depth];
                *step = total < step->cost ? (Step){total, node->id, node->depth} : *step;
                cheapest = total <= cheapest_cost ? at + depth : cheapest;
                cheapest_cost = MIN(total, cheapest_cost);
                farthest = MAX(farthest, at + depth);
            }
        }
    }
    *work += looks;
    size_t count = 0;
    for (size_t at = size; at; at -= steps[size - count++].length)
        steps[size - count] = steps[at];
    return count;
}
