/* Byte pair encoding with a growing vocabulary, many pairs a round.
 *
 * Each position of the sequence holds the slot of the pair that starts there. Merging only makes
 * new pairs beside a new symbol, so only those are hashed, in a table that lasts one round. A pair
 * that occurs once can never be merged, nor can any later pair across the same boundary: such a
 * position holds its symbol's own slot instead. A merged pair's slot becomes its symbol's. */
#include "grammar.h"

#include "classic/classic.h"
#include "common/set_bits.h"

enum { BYTE_PAIRS = 1 << 16, MIN_CLASSIC_SAMPLE = 4096 };
enum { AT_ONCE = 32 }; /* fetches from memory that are under way */

typedef struct {
    uint32_t left, right; /* slots of symbols; a symbol's own slot holds itself and its id */
} Pair;

typedef struct {
    uint32_t *sequence, *changed; /* `changed` lists the positions whose pair is new */
    size_t size;
    Pair *pairs;
    uint32_t *counts;
    uint8_t *chosen;
    uint32_t slot_count;
    uint32_t *table;
    unsigned table_bits;
    Pair *rules; /* in the order of merging, by the ids of their parts */
    uint32_t rule_count;
} Rounds;

ALWAYS_INLINE uint32_t home_of(const Rounds *rounds, Pair pair)
{
    return hash_bits((uint64_t)pair.left << 32 | pair.right, rounds->table_bits);
}

ALWAYS_INLINE uint32_t *table_entry(const Rounds *rounds, Pair pair)
{
    uint32_t mask = (UINT32_C(1) << rounds->table_bits) - 1;
    for (uint32_t at = home_of(rounds, pair);; at = (at + 1) & mask) {
        uint32_t slot = rounds->table[at];
        if (!slot ||
            (rounds->pairs[slot].left == pair.left && rounds->pairs[slot].right == pair.right))
            return &rounds->table[at];
    }
}

/* A table that holds the slots from `first` on. */
static Status make_table(Rounds *rounds, unsigned bits, uint32_t first)
{
    free(rounds->table);
    rounds->table_bits = bits;
    if (!(rounds->table = NEW_ZEROS(uint32_t, (size_t)1 << bits)))
        return NO_MEMORY;
    for (uint32_t slot = first; slot < rounds->slot_count; slot++)
        *table_entry(rounds, rounds->pairs[slot]) = slot;
    return OK;
}

/* The changed positions, which are in rising order, hold bare symbols. Gives them their pairs. */
static Status count_new_pairs(Rounds *rounds, size_t changed_count)
{
    uint32_t *sequence = rounds->sequence, *counts = rounds->counts, first = rounds->slot_count;
    Pair *pairs = rounds->pairs;
    TRY(make_table(rounds, MIN(floor_log2((uint32_t)changed_count | 16) + 1, 16), first));
    Pair found[AT_ONCE];
    for (size_t done = 0; done < changed_count; done++) {
        const uint32_t *at = rounds->changed + done;
        /* Loads that wait for no branch wait for memory together. */
        for (size_t i = 0; done % AT_ONCE == 0 && i < MIN(AT_ONCE, changed_count - done); i++) {
            found[i] = (Pair){sequence[at[i]], pairs[sequence[at[i] + 1]].left};
            prefetch_for_reading((uintptr_t)&rounds->table[home_of(rounds, found[i])]);
        }
        Pair pair = found[done % AT_ONCE];
        uint32_t *entry = table_entry(rounds, pair), slot = *entry;
        if (!slot) {
            *entry = slot = rounds->slot_count++;
            pairs[slot] = pair;
            counts[slot] = 0;
            if ((slot - first) >> (rounds->table_bits - 1))
                TRY(make_table(rounds, rounds->table_bits + 1, first));
        }
        counts[slot]++;
        sequence[*at] = slot;
    }
    return OK;
}

/* Of the slots from `first` on. The table, now spare, says where each one went. */
static void drop_single_pairs(Rounds *rounds, uint32_t first, size_t changed_count)
{
    uint32_t *sequence = rounds->sequence, *counts = rounds->counts;
    Pair *pairs = rounds->pairs;
    uint32_t *moved = rounds->table, kept = first;
    for (uint32_t slot = first; slot < rounds->slot_count; slot++) {
        bool stays = counts[slot] > 1;
        moved[slot - first] = stays ? kept : pairs[slot].left;
        pairs[kept] = pairs[slot];
        counts[kept] = counts[slot];
        kept += stays;
    }
    rounds->slot_count = kept;
    for (const uint32_t *at = rounds->changed; at < rounds->changed + changed_count; at++)
        sequence[*at] = moved[sequence[*at] - first];
}

/* Marks each pair that is frequent enough, and says whether there was any. */
static bool choose_pairs(Rounds *rounds, unsigned share)
{
    uint32_t *counts = rounds->counts, highest = 0;
    for (uint32_t slot = 0; slot < rounds->slot_count; slot++)
        highest = MAX(highest, counts[slot]);
    uint32_t least = MAX((uint32_t)((uint64_t)highest * share / 16), 2);
    for (uint32_t slot = 0; slot < rounds->slot_count; slot++)
        rounds->chosen[slot] = counts[slot] >= least;
    return highest >= least;
}

/* Where chosen pairs overlap, the more frequent wins; ties go to the older. */
ALWAYS_INLINE bool outranks(const uint32_t *counts, uint32_t slot, uint32_t other)
{
    return counts[slot] > counts[other] || (counts[slot] == counts[other] && slot < other);
}

/* Lists the positions to merge, so that no chosen pair is left, and returns how many. */
static size_t find_merges(const Rounds *rounds, uint32_t *merges)
{
    const uint32_t *sequence = rounds->sequence;
    const uint8_t *chosen = rounds->chosen;
    size_t found = 0, kept = 0;
    size_t at = 0;
    /* Most rounds merge at few places, and a mask passes the others with no store. */
    for (; at + 64 <= rounds->size; at += 64) {
        uint64_t mask = 0;
        UNROLLED
        for (size_t first = 0; first < 64; first += 8) {
            uint64_t eight = 0;
            UNROLLED
            for (size_t i = 8; i--;)
                eight = 2 * eight + chosen[sequence[at + first + i]];
            mask |= eight << first;
        }
        found += append_set_bits(merges + found, (uint32_t)at, mask);
    }
    for (; at < rounds->size; at++) {
        merges[found] = (uint32_t)at;
        found += chosen[sequence[at]];
    }
    merges[found] = UINT32_MAX;
    for (size_t next = 0; next < found;) {
        /* Climb to a pair that beats the one after it; take it and every second one before it. */
        size_t peak = next;
        while (merges[peak + 1] == merges[peak] + 1 &&
               outranks(rounds->counts, sequence[merges[peak + 1]], sequence[merges[peak]]))
            peak++;
        size_t after = peak + 1 + (merges[peak + 1] == merges[peak] + 1);
        for (size_t taken = next + (peak - next) % 2; taken <= peak; taken += 2)
            merges[kept++] = merges[taken];
        next = after;
    }
    return kept;
}

/* Takes the pair at a position out of the counts, and leaves its first symbol there. */
ALWAYS_INLINE bool unpair(Rounds *rounds, uint32_t *position)
{
    uint32_t count = rounds->counts[*position];
    rounds->counts[*position] = count - (count > 0);
    *position = rounds->pairs[*position].left;
    return count > 0;
}

/* Returns how many positions changed. */
static size_t apply_merges(Rounds *rounds, const uint32_t *merges, size_t merge_count)
{
    uint32_t *sequence = rounds->sequence, *changed = rounds->changed;
    size_t in = 0, out = 0;
    /* The sequence is merged before `out`, and untouched from `in` on; in - out is the number of
     * merges made. `changed` lists, in rising order, the merged positions that need a new pair. */
    for (const uint32_t *merge = merges; merge < merges + merge_count; merge++) {
        if (merge + AT_ONCE / 2 < merges + merge_count) {
            const uint32_t *soon = sequence + merge[AT_ONCE / 2];
            prefetch_for_reading((uintptr_t)&rounds->pairs[soon[-1]]);
            prefetch_for_writing((uintptr_t)&rounds->counts[soon[-1]]);
            prefetch_for_reading((uintptr_t)&rounds->pairs[soon[1]]);
            prefetch_for_writing((uintptr_t)&rounds->counts[soon[1]]);
        }
        uint32_t symbol = sequence[*merge], after = sequence[*merge + 1];
        size_t between = *merge - in;
        if (between <= 8 && in - out >= 8)
            memcpy(sequence + out, sequence + in, 8 * sizeof *sequence);
        else
            memmove(sequence + out, sequence + in, between * sizeof *sequence);
        out += between;
        in = *merge + 2;
        /* Straight after another merge, the position before is already bare and listed. */
        if (between) {
            *changed = (uint32_t)out - 1;
            changed += unpair(rounds, &sequence[out - 1]);
        }
        *changed = (uint32_t)out;
        changed += unpair(rounds, &after);
        sequence[out++] = symbol;
    }
    memmove(sequence + out, sequence + in, (rounds->size - in) * sizeof *sequence);
    rounds->size -= merge_count;
    return (size_t)(changed - rounds->changed);
}

/* Turns the chosen pairs' slots into their symbols'. */
static void make_symbols(Rounds *rounds)
{
    Pair *pairs = rounds->pairs;
    const uint8_t *chosen = rounds->chosen, *end = chosen + rounds->slot_count;
    for (const uint8_t *at = chosen; (at = memchr(at, true, (size_t)(end - at))); at++) {
        uint32_t slot = (uint32_t)(at - chosen);
        Pair pair = pairs[slot];
        rounds->rules[rounds->rule_count] = (Pair){pairs[pair.left].right, pairs[pair.right].right};
        pairs[slot] = (Pair){slot, 256 + rounds->rule_count++};
        rounds->counts[slot] = 0;
    }
}

static void count_first_pairs(Rounds *rounds, const uint8_t *bytes, size_t size)
{
    size_t last = size - 1;
    uint32_t *slots = rounds->table; /* for each pair of bytes: first its count, then its slot */
    /* A short text clears only what it uses. */
    if (size < BYTE_PAIRS / 8)
        for (size_t at = 0; at < last; at++)
            slots[load16(bytes + at)] = 0;
    else
        memset(slots, 0, BYTE_PAIRS * sizeof *slots);
    uint32_t slot_count = 256;
    for (size_t at = 0; at < last; at++)
        if (UNLIKELY(++slots[load16(bytes + at)] == 2))
            rounds->pairs[slot_count++] = (Pair){bytes[at], bytes[at + 1]};
    for (uint32_t slot = 256; slot < slot_count; slot++) {
        uint32_t *entry = &slots[rounds->pairs[slot].left | rounds->pairs[slot].right << 8];
        rounds->counts[slot] = *entry;
        *entry = slot;
    }
    for (size_t at = 0; at < last; at++) {
        uint32_t slot = slots[load16(bytes + at)];
        rounds->sequence[at] = slot == 1 ? bytes[at] : slot;
    }
    rounds->sequence[last] = bytes[last];
    rounds->slot_count = slot_count;
    rounds->size = size;
}

/* The first merges are the most numerous, and the classic codec's vector passes are fastest. */
static Status start_sequence(Rounds *rounds, const Kernel *kernel, const uint8_t *text, size_t size,
                             unsigned share)
{
    Merger *merger = merger_new(kernel, size, MAX_CLASSIC_DEPTH);
    if (!merger)
        return NO_MEMORY;
    ByteSet used;
    collect_values(kernel, text, size, 256, &used);
    const Block *block =
        merge_block(merger, text, size, &used,
                    (MergeEffort){MIN(MAX_SAMPLE, MIN_CLASSIC_SAMPLE + (unsigned)size / 8),
                                  MIN(share + 4, 15), .keeps_words = true});
    for (uint32_t byte = 0; byte < 256; byte++)
        rounds->pairs[byte] = (Pair){byte, byte};
    for (const Rule *rule = block->rules; rule < block->rules + block->rule_count; rule++) {
        rounds->rules[rounds->rule_count] =
            (Pair){rounds->pairs[rule->left].right, rounds->pairs[rule->right].right};
        rounds->pairs[rule->symbol].right = 256 + rounds->rule_count++;
    }

    count_first_pairs(rounds, block->payload, block->payload_size);
    free(merger);
    return OK;
}

static Status run_rounds(Rounds *rounds, unsigned share, uint32_t *merges)
{
    for (unsigned round = 0; round < MAX_ROUNDS && choose_pairs(rounds, share); round++) {
        size_t merge_count = find_merges(rounds, merges);
        size_t changed_count = apply_merges(rounds, merges, merge_count);
        make_symbols(rounds);
        uint32_t first_new = rounds->slot_count;
        TRY(count_new_pairs(rounds, changed_count));
        drop_single_pairs(rounds, first_new, changed_count);
    }
    return OK;
}

static Status make_grammar(const Rounds *rounds, Grammar *grammar)
{
    TRY(start_grammar(grammar, rounds->rule_count + 1, 2 * rounds->rule_count + rounds->size));
    uint32_t *out = grammar->parts;
    for (const Pair *rule = rounds->rules; rule < rounds->rules + rounds->rule_count; rule++) {
        *out++ = rule->left;
        *out++ = rule->right;
        close_rule(grammar, out);
    }
    for (size_t at = 0; at < rounds->size; at++)
        *out++ = rounds->pairs[rounds->pairs[rounds->sequence[at]].left].right;
    close_rule(grammar, out);
    return OK;
}

Status merge_in_rounds(InstructionSet set, const uint8_t *text, size_t size, unsigned share,
                       Grammar *grammar)
{
    /* A merge makes two pairs and a slot that is kept takes two, so each merge adds at most one
     * slot. The pairs of one round that are not kept are fewer than the positions left. */
    size_t max_slots = 256 + MIN(size / 2, BYTE_PAIRS) + size;
    Rounds rounds = {
        .sequence = NEW_ARRAY(uint32_t, size + 8),
        .changed = NEW_ARRAY(uint32_t, size),
        .pairs = NEW_ARRAY(Pair, max_slots),
        .counts = NEW_ARRAY(uint32_t, max_slots),
        .chosen = NEW_ARRAY(uint8_t, max_slots),
        .table = NEW_ARRAY(uint32_t, BYTE_PAIRS),
        .rules = NEW_ARRAY(Pair, max_slots),
    };
    uint32_t *merges = NEW_ARRAY(uint32_t, size + 4);
    Status status = NO_MEMORY;
    if (rounds.sequence && rounds.changed && rounds.pairs && rounds.counts && rounds.chosen &&
        rounds.table && rounds.rules && merges) {
        memset(rounds.counts, 0, 256 * sizeof *rounds.counts);
        status = start_sequence(&rounds, kernel_for(set), text, size, share);
    }
    if (status == OK)
        status = run_rounds(&rounds, share, merges);
    free(merges);
    free(rounds.changed);
    free(rounds.counts);
    free(rounds.chosen);
    free(rounds.table);
    if (status == OK)
        status = make_grammar(&rounds, grammar);
    free(rounds.sequence);
    free(rounds.pairs);
    free(rounds.rules);
    return status;
}
