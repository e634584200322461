/* Merging is greedy, and leaves many stretches spelled in more or dearer tokens than they need. */
#include "grammar.h"

#include "common/trie.h"

/* In long runs, hundreds of symbols fit at every position. Reparsing those is slow, and gains
 * little, so it is given up. */
enum { MAX_WORK_PER_BYTE = 12 };

typedef struct {
    Grammar *old, reparsed;
    const uint8_t *text;
    Trie *trie;
    int slack;
    uint64_t work, allowed_work;
    uint32_t *offsets; /* where each old symbol occurs in the text */
    uint32_t *order;   /* the old rules: the short ones by length, then the others as they were */
    uint32_t *new_ids;
    Tally boundaries;
    Step steps[MAX_PARSE_SIZE + 1];
} Reparser;

static void order_by_length(Reparser *reparser)
{
    const Grammar *old = reparser->old;
    uint32_t places[MAX_REPARSED_LENGTH + 3] = {0}, root = old->symbol_count - 1;
    for (uint32_t id = 0; id < root; id++)
        places[MIN(old->symbols[id].length, MAX_REPARSED_LENGTH + 1) + 1]++;
    for (unsigned length = 1; length <= MAX_REPARSED_LENGTH + 1; length++)
        places[length] += places[length - 1];
    for (uint32_t id = 0; id <= root; id++) {
        uint32_t place =
            id == root ? root : places[MIN(old->symbols[id].length, MAX_REPARSED_LENGTH + 1)]++;
        reparser->order[place] = id;
        reparser->new_ids[id] = place;
    }
}

/* Finds each symbol in the text, and counts the bytes on either side of token boundaries.
 * Returns the most parts that reparsing could give, which also measures its work. */
static uint64_t survey(Reparser *reparser)
{
    uint64_t max_parts = 0;
    const Grammar *old = reparser->old;
    for (uint32_t id = old->symbol_count - 1; id >= 256; id--) {
        uint32_t at = reparser->offsets[id];
        for (const uint32_t *part = parts_begin(old, id); part < parts_end(old, id); part++) {
            if (at > reparser->offsets[id])
                reparser->boundaries[reparser->text[at]][reparser->text[at - 1]]++;
            reparser->offsets[*part] = at;
            uint32_t length = old->symbols[*part].length;
            at += length;
            max_parts += length <= MAX_REPARSED_LENGTH ? length : 1;
        }
    }
    return max_parts;
}

/* A group's price is how much less likely than usual it is in a context. */
static Status price_groups(Reparser *reparser, Partition *groups)
{
    Trie *trie = reparser->trie;
    Partition contexts;
    TRY(find_contexts(reparser->boundaries, groups, &contexts));
    uint32_t totals[MAX_ALPHABET], total = 0;
    sum_part(reparser->boundaries, &(Partition){.count = 1}, 0, totals);
    for (unsigned group = 0; group < groups->count; group++)
        total += totals[group];
    memcpy(trie->context_of, contexts.part_of, 256);
    for (unsigned context = 0; context < contexts.count; context++) {
        uint32_t counts[MAX_ALPHABET], in_context = 0;
        sum_part(reparser->boundaries, &contexts, context, counts);
        for (unsigned group = 0; group < groups->count; group++)
            in_context += counts[group];
        for (unsigned group = 0; group < groups->count; group++)
            trie->prices[context][group] =
                (int16_t)(log2_cost(in_context + 1) - log2_cost(counts[group] + 1) -
                          log2_cost(total + 1) + log2_cost(totals[group] + 1));
    }
    return OK;
}

static Status fill_trie(Reparser *reparser)
{
    Partition groups;
    TRY(price_groups(reparser, &groups));
    int log_total = log2_cost(count_uses(reparser->old));
    for (uint32_t place = 0; place < reparser->old->symbol_count - 1; place++) {
        uint32_t id = reparser->order[place];
        const Symbol *symbol = &reparser->old->symbols[id];
        /* A rule's first use is no REF. */
        int cost = log_total - log2_cost(MAX(symbol->uses, 1u + (id >= 256)) - (id >= 256));
        if (symbol->length <= MAX_REPARSED_LENGTH)
            trie_add(reparser->trie, place, reparser->offsets[id], symbol->length,
                     groups.part_of[symbol->first_byte], cost);
    }
    return OK;
}

/* NULL if it has become too much work. */
static uint32_t *reparse_rule(Reparser *reparser, uint32_t id, uint32_t *out)
{
    const Grammar *old = reparser->old;
    const uint32_t *part = parts_begin(old, id), *end = parts_end(old, id);
    size_t at = reparser->offsets[id], max_length = MAX(old->symbols[id].length - 1, 1);
    while (part < end) {
        size_t size = 0;
        for (; part < end &&
               old->symbols[*part].length <= MIN(MAX_REPARSED_LENGTH, MAX_PARSE_SIZE - size);
             part++)
            size += old->symbols[*part].length;
        size_t count = cheapest_parse(reparser->trie, reparser->text + at, size,
                                      at ? reparser->text[at - 1] : FIRST_PREVIOUS_BYTE, max_length,
                                      reparser->slack, reparser->steps, &reparser->work);
        reparser->allowed_work += MAX_WORK_PER_BYTE * size;
        if (reparser->work > reparser->allowed_work)
            return NULL;
        for (size_t step = size + 1 - count; step <= size; step++)
            *out++ = reparser->steps[step].id;
        at += size;
        for (; part < end && old->symbols[*part].length > MAX_REPARSED_LENGTH; part++) {
            *out++ = reparser->new_ids[*part];
            at += old->symbols[*part].length;
        }
    }
    return out;
}

static Status reparse_with(Reparser *reparser)
{
    uint32_t count = reparser->old->symbol_count;
    order_by_length(reparser);
    uint64_t max_parts = survey(reparser);
    /* Deeply nested rules would have the same bytes reparsed again and again. */
    if (max_parts > 4 * (uint64_t)reparser->old->symbols[count - 1].length)
        return OK;
    TRY(fill_trie(reparser));
    TRY(start_grammar(&reparser->reparsed, count, (size_t)max_parts));
    uint32_t *out = reparser->reparsed.parts;
    for (uint32_t place = 256; place < count; place++) {
        if (!(out = reparse_rule(reparser, reparser->order[place], out)))
            return OK;
        close_rule(&reparser->reparsed, out);
    }
    Grammar old = *reparser->old;
    *reparser->old = reparser->reparsed;
    reparser->reparsed = old;
    return OK;
}

Status reparse_grammar(Grammar *grammar, const uint8_t *text, int slack)
{
    uint32_t count = grammar->symbol_count;
    if (count > MAX_TRIE_SYMBOLS)
        return OK;
    Reparser *reparser = calloc(1, sizeof(Reparser));
    uint32_t *arrays = NEW_ZEROS(uint32_t, 3 * count);
    Trie *trie = trie_new(text, count);
    Status status = NO_MEMORY;
    if (reparser && arrays && trie) {
        reparser->old = grammar;
        reparser->text = text;
        reparser->trie = trie;
        reparser->slack = slack;
        reparser->allowed_work = grammar->symbols[count - 1].length / 2 + MAX_PARSE_SIZE;
        reparser->offsets = arrays;
        reparser->order = arrays + count;
        reparser->new_ids = arrays + 2 * count;
        status = reparse_with(reparser);
        free_grammar(&reparser->reparsed);
    }
    trie_free(trie);
    free(arrays);
    free(reparser);
    return status;
}
