/* Exact byte pair encoding: every merge takes the most frequent pair, counting overlaps, and of
 * equals the one with the lowest left id, then the lowest right id.
 *
 * All occurrences of a pair arise together, with its newer token, so its positions are one array
 * that only goes stale. Equal stretches of text are always merged alike, so no pair ever joins into
 * bytes that are already a token. */
#include "train.h"

enum { NO_PAIR = 0, BYTE_PAIRS = 1 << 16 };

typedef struct {
    uint32_t id;   /* valid at a token's first and last byte */
    uint32_t pair; /* that starts here */
} Cell;

typedef struct {
    uint32_t count, first_position; /* its positions end where the next pair's begin */
} Pair;

typedef struct {
    uint32_t count, pair;
    uint64_t ids;
} Candidate;

typedef struct {
    Trained *result;
    Cell *cells; /* with a separator before and after each sample */
    Pair *pairs;
    Merge *parts; /* of each pair */
    uint32_t pair_count;
    uint32_t *positions, *changed;
    /* By the id of a new token's neighbour: the pair that they make, if it is from this merge. */
    uint32_t *pair_with[2];
    /* A heap of every pair whose count is `least` or more. Counts in it may be too high. */
    Candidate *heap;
    size_t heap_size;
    uint32_t least;
} Trainer;

ALWAYS_INLINE bool comes_before(Candidate a, Candidate b)
{
    return a.count > b.count || (a.count == b.count && a.ids < b.ids);
}

static void offer_pairs(Trainer *trainer, uint32_t first)
{
    const uint8_t *lengths = trainer->result->lengths;
    for (uint32_t pair = first; pair < trainer->pair_count; pair++) {
        Merge parts = trainer->parts[pair];
        if (trainer->pairs[pair].count < trainer->least ||
            lengths[parts.left] + lengths[parts.right] > MAX_TOKEN_LENGTH)
            continue;
        Candidate candidate = {trainer->pairs[pair].count, pair,
                               (uint64_t)parts.left << 32 | parts.right};
        size_t at = trainer->heap_size++;
        for (; at && comes_before(candidate, trainer->heap[(at - 1) / 2]); at = (at - 1) / 2)
            trainer->heap[at] = trainer->heap[(at - 1) / 2];
        trainer->heap[at] = candidate;
    }
}

static void replace_top(Trainer *trainer, Candidate candidate)
{
    Candidate *heap = trainer->heap;
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < trainer->heap_size; at = child) {
        child += child + 1 < trainer->heap_size && comes_before(heap[child + 1], heap[child]);
        if (!comes_before(heap[child], candidate))
            break;
        heap[at] = heap[child];
    }
    heap[at] = candidate;
}

static uint32_t take_best_pair(Trainer *trainer)
{
    while (trainer->heap_size || trainer->least > 1) {
        if (!trainer->heap_size) {
            trainer->least /= 2;
            offer_pairs(trainer, NO_PAIR + 1);
            continue;
        }
        Candidate top = trainer->heap[0];
        uint32_t count = trainer->pairs[top.pair].count;
        if (count < top.count && count >= trainer->least) {
            replace_top(trainer, (Candidate){count, top.pair, top.ids});
            continue;
        }
        replace_top(trainer, trainer->heap[--trainer->heap_size]);
        if (count == top.count)
            return top.pair;
    }
    return NO_PAIR;
}

/* Counts one occurrence. `known` holds the pair's number, unless that is less than `first`. */
ALWAYS_INLINE uint32_t count_pair(Trainer *trainer, uint32_t *known, uint32_t first, Merge parts)
{
    if (*known < first) {
        *known = trainer->pair_count++;
        trainer->parts[*known] = parts;
        trainer->pairs[*known + 1].count = 0;
    }
    trainer->pairs[*known].count++;
    return *known;
}

/* Gives the pairs from `first` on their positions, which are among the changed ones. */
static void list_positions(Trainer *trainer, uint32_t first, size_t changed_count)
{
    Pair *pairs = trainer->pairs;
    uint32_t end = pairs[first].first_position;
    for (uint32_t pair = first; pair <= trainer->pair_count; pair++)
        pairs[pair].first_position = end += pairs[pair].count;
    while (changed_count--) {
        uint32_t at = trainer->changed[changed_count];
        trainer->positions[--pairs[trainer->cells[at].pair].first_position] = at;
    }
    offer_pairs(trainer, first);
}

static void merge_pair(Trainer *trainer, uint32_t pair)
{
    enum { LOOK_AHEAD = 12 };
    Trained *result = trainer->result;
    Cell *cells = trainer->cells;
    Pair *pairs = trainer->pairs;
    uint8_t *lengths = result->lengths;
    uint32_t id = result->size++, first = trainer->pair_count, merged = 0;
    Merge parts = result->merges[id] = trainer->parts[pair];
    uint32_t left_length = lengths[parts.left], length = left_length + lengths[parts.right];
    lengths[id] = (uint8_t)length;

    uint32_t *changed = trainer->changed;
    const uint32_t *position = trainer->positions + pairs[pair].first_position;
    /* Positions rise, and one is stale if its cell names another pair. A cell whose pair is about
     * to change holds NO_PAIR and is in `changed`, once. */
    for (const uint32_t *end = trainer->positions + pairs[pair + 1].first_position; position < end;
         position++) {
        if (end - position > LOOK_AHEAD)
            prefetch_for_reading((uintptr_t)&cells[position[LOOK_AHEAD]]);
        uint32_t at = *position;
        if (cells[at].pair != pair)
            continue;
        uint32_t before = at - lengths[cells[at - 1].id];
        /* NO_PAIR's count is never read. */
        pairs[cells[before].pair].count--;
        pairs[cells[at + left_length].pair].count--;
        *changed = before;
        changed += cells[before].pair != NO_PAIR;
        *changed = at;
        changed += cells[at + left_length].pair != NO_PAIR;
        cells[before].pair = cells[at].pair = cells[at + left_length].pair = NO_PAIR;
        cells[at].id = cells[at + length - 1].id = id;
        merged++;
    }
    pairs[pair].count = 0;
    result->uses[id] = merged;
    result->uses[parts.left] -= merged;
    result->uses[parts.right] -= merged;

    for (const uint32_t *at = trainer->changed; at < changed; at++) {
        uint32_t left = cells[*at].id, right = cells[*at + lengths[left]].id;
        uint32_t *known = left == id ? &trainer->pair_with[1][right] : &trainer->pair_with[0][left];
        cells[*at].pair = count_pair(trainer, known, first, (Merge){left, right});
    }
    list_positions(trainer, first, (size_t)(changed - trainer->changed));
}

static Status read_samples(Trainer *trainer, const Samples *samples)
{
    uint32_t *known = NEW_ZEROS(uint32_t, BYTE_PAIRS), *changed = trainer->changed, at = 0;
    if (!known)
        return NO_MEMORY;
    Cell *cell = trainer->cells;
    const Cell separator = {trainer->result->separator, NO_PAIR};
    *cell++ = separator;
    trainer->pair_count = NO_PAIR + 1;
    trainer->pairs[NO_PAIR] = trainer->pairs[NO_PAIR + 1] = (Pair){0, 0};
    for (size_t sample = 0; sample < samples->count; sample++) {
        for (uint32_t end = samples->ends[sample]; at < end; at++, cell++) {
            const uint8_t *bytes = samples->text + at;
            *cell = (Cell){*bytes, NO_PAIR};
            trainer->result->uses[*bytes]++;
            if (at + 1 < end) {
                cell->pair = count_pair(trainer, &known[load16(bytes)], NO_PAIR + 1,
                                        (Merge){bytes[0], bytes[1]});
                *changed++ = (uint32_t)(cell - trainer->cells);
            }
        }
        *cell++ = separator;
    }
    free(known);
    list_positions(trainer, NO_PAIR + 1, (size_t)(changed - trainer->changed));
    return OK;
}

static void count_boundaries(const Trainer *trainer, const Samples *samples)
{
    const Cell *cell = trainer->cells + 1;
    uint32_t at = 0;
    for (size_t sample = 0; sample < samples->count; sample++, cell++)
        for (uint8_t previous = FIRST_PREVIOUS_BYTE; at < samples->ends[sample];
             previous = samples->text[at - 1]) {
            trainer->result->boundaries[samples->text[at]][previous]++;
            at += trainer->result->lengths[cell->id];
            cell += trainer->result->lengths[cell->id];
        }
}

static Status run(Trainer *trainer, const Samples *samples, uint32_t size, Progress progress)
{
    enum { WORK_BETWEEN_REPORTS = 1 << 20, WORK_OF_ANY_MERGE = 16 };
    TRY(read_samples(trainer, samples));
    uint32_t work = 0;
    for (uint32_t pair;
         trainer->result->size < size && (pair = take_best_pair(trainer)) != NO_PAIR;) {
        work += trainer->pairs[pair].count + WORK_OF_ANY_MERGE;
        merge_pair(trainer, pair);
        if (work >= WORK_BETWEEN_REPORTS) {
            work = 0;
            if (!progress.report(progress.context, trainer->result->size))
                return INTERRUPTED;
        }
    }
    count_boundaries(trainer, samples);
    return OK;
}

static Status find_merges(const Samples *samples, uint32_t size, Progress progress, Trained *result)
{
    /* Each merged occurrence makes at most two new ones. Untouched pages cost nothing. */
    size_t text_size = samples->count ? samples->ends[samples->count - 1] : 0;
    size_t max_pairs = 2 * text_size + BYTE_PAIRS + 2;
    Trainer trainer = {
        .result = result,
        .cells = NEW_ARRAY(Cell, text_size + samples->count + 1),
        .pairs = NEW_ARRAY(Pair, max_pairs),
        .parts = NEW_ARRAY(Merge, max_pairs),
        .positions = NEW_ARRAY(uint32_t, 3 * text_size),
        .changed = NEW_ARRAY(uint32_t, text_size),
        .pair_with = {NEW_ZEROS(uint32_t, size), NEW_ZEROS(uint32_t, size)},
        .heap = NEW_ARRAY(Candidate, max_pairs),
        .least = UINT32_C(1) << floor_log2((uint32_t)text_size / 1024 | 1),
    };
    Status status = NO_MEMORY;
    if (trainer.cells && trainer.pairs && trainer.parts && trainer.positions && trainer.changed &&
        trainer.pair_with[0] && trainer.pair_with[1] && trainer.heap)
        status = run(&trainer, samples, size, progress);
    free(trainer.cells);
    free(trainer.pairs);
    free(trainer.parts);
    free(trainer.positions);
    free(trainer.changed);
    free(trainer.pair_with[0]);
    free(trainer.pair_with[1]);
    free(trainer.heap);
    return status;
}

Status vocabulary_train(const Samples *samples, uint32_t *size, Progress progress, Sink *sink)
{
    Trained *result = calloc(1, sizeof(Trained));
    if (!result)
        return NO_MEMORY;
    Status status = NO_MEMORY;
    if ((result->merges = NEW_ARRAY(Merge, *size)) &&
        (result->lengths = NEW_ARRAY(uint8_t, *size + 1)) &&
        (result->uses = NEW_ZEROS(uint32_t, *size))) {
        result->size = 256;
        result->separator = *size;
        memset(result->lengths, 1, *size + 1);
        status = find_merges(samples, *size, progress, result);
    }
    if (status == OK)
        status = write_with_code(result, sink);
    *size = result->size;
    free(result->merges);
    free(result->lengths);
    free(result->uses);
    free(result);
    return status;
}
