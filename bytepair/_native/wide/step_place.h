/* Steps 2 to 5: where each token of the batch starts, and where its bytes come from. */

KERNEL_INLINE Vector flag_at(Vector values, unsigned bit)
{
    return values << (31 - bit);
}

/* Step 2: sums the known lengths, and lists each unknown token as its place over its entry. */
STEP void sum_known_lengths(WideDecoder *decoder)
{
    uint32_t *tokens = decoder->tokens, *ends = decoder->starts + decoder->first_token + 1;
    const size_t count = decoder->batch_size;
    const uint32_t offset_bits = decoder->offset_bits;
    const Vector offset_mask = (splat(1) << offset_bits) - 1;
    /* Lanes past the last token hold tokens of one byte, which are never copied. */
    store_vector(tokens + count, splat(1) << offset_bits);
    Vector sum = splat(FIRST_RANK << RANK_SHIFT), places = lane_numbers();
    size_t found = 0;
    for (size_t at = 0; at < count; at += VECTOR_LANES, places += VECTOR_LANES) {
        Vector entries = load_vector(tokens + at), offsets = entries & offset_mask;
        Vector lengths = (entries & ((1u << CONTEXT_SHIFT) - 1)) >> offset_bits;
        Vector is_unknown = where_flagged(lengths - 1);
        store_vector(tokens + at, offsets);
        found += append_flagged(decoder->unknowns + found, places << MIN_OFFSET_BITS | offsets,
                                is_unknown);
        Vector sums = running_sums(lengths | (is_unknown & 1u << RANK_SHIFT));
        store_vector(ends + at, sum + sums);
        sum += splat_last(sums);
    }
    decoder->unknown_count = (uint32_t)found;
}

/* The last gap of FAR_GAP or more, before `end`. */
KERNEL_INLINE uint32_t far_gap_before(const WideDecoder *decoder, const uint32_t *gaps, size_t end)
{
    while (end--)
        if (gaps[end] >= FAR_GAP)
            return gaps[end];
    return decoder->far_gap;
}

/* Gives each unknown token its gap, which is 0 for a long rule, and counts the runs before it.
 * Returns the number of runs. */
KERNEL_INLINE size_t read_gaps(WideDecoder *decoder, uint32_t *gaps, uint32_t *runs_before)
{
    const size_t count = decoder->unknown_count;
    const uint8_t *in = decoder->in;
    const Vector last_load = splat(decoder->in_size - 4);
    uint32_t *repeats = decoder->spare_lists[0], *positions = decoder->spare_lists[1];
    uint32_t *in_body = decoder->spare_lists[2];
    Vector position = splat(decoder->positions[GAP_BITS]), places = lane_numbers();
    Vector runs = splat(0);
    size_t repeat_count = 0;
    /* Lanes past the last token hold long rule 0, whose place is past the batch. */
    store_vector(decoder->unknowns + count, splat((uint32_t)MAX_BATCH << MIN_OFFSET_BITS));
    for (size_t at = 0; at < count; at += VECTOR_LANES, places += VECTOR_LANES) {
        Vector unknowns = load_vector(decoder->unknowns + at);
        Vector copies = unknowns & where_flagged(flag_at(unknowns, IS_COPY));
        /* One sum serves the bits and the runs. */
        Vector own = copies & (1u << IS_RUN | GAP_WIDTH_MASK), sums = running_sums(own);
        Vector before = sums - own, total = splat_last(sums);
        Vector own_position = position + (before & ((1u << IS_RUN) - 1));
        store_vector(positions + at, own_position);
        store_vector(in_body + at, lesser(own_position >> 3, last_load));
        store_vector(runs_before + at, runs + (before >> IS_RUN));
        position += total & ((1u << IS_RUN) - 1);
        runs += total >> IS_RUN;
        store_vector(gaps + at, copies);
        repeat_count +=
            append_flagged(repeats + repeat_count, places, flag_at(copies, IS_SAME_GAP));
    }
    for (size_t at = 0; at < count; at += VECTOR_LANES) {
        Vector copies = load_vector(gaps + at), width = copies & GAP_WIDTH_MASK;
        Vector bits = gather_four_bytes(in, in_body + at) >> (load_vector(positions + at) & 7);
        store_vector(gaps + at,
                     (copies >> GAP_HIGH_SHIFT & 7) << width | (bits & (powers_of_two(width) - 1)));
    }
    for (size_t i = 0; i < repeat_count; i++)
        gaps[repeats[i]] = far_gap_before(decoder, gaps, repeats[i]);
    decoder->far_gap = far_gap_before(decoder, gaps, count);
    store_vector(positions, position);
    decoder->positions[GAP_BITS] = positions[0];
    store_vector(positions, runs);
    return positions[0];
}

/* Step 3: for each unknown token, the places in `starts` of its source's start and end. */
STEP Status read_unknown_tokens(WideDecoder *decoder)
{
    uint32_t *lows = decoder->lows, *highs = decoder->highs, *unknowns = decoder->unknowns;
    uint32_t *run_counts = decoder->spare_lists[0], *heirs = decoder->spare_lists[1];
    size_t runs = read_gaps(decoder, highs, lows);
    read_numbers(decoder, RUN_COUNTS, 1, &run_counts, runs);
    const size_t count = decoder->unknown_count;
    const Vector first = splat(decoder->first_token), long_rules = splat(decoder->long_rules);
    Vector is_bad = splat(0);
    for (size_t at = 0; at < count; at += VECTOR_LANES) {
        Vector unknown = load_vector(unknowns + at), place = unknown >> MIN_OFFSET_BITS;
        Vector is_copy = flag_at(unknown, IS_COPY);
        Vector is_run = where_flagged(is_copy & flag_at(unknown, IS_RUN));
        Vector long_rule = long_rules + 2 * (unknown & ((1u << IS_COPY) - 1));
        Vector high = choose(is_copy, first + place - load_vector(highs + at), long_rule + 1);
        Vector more = pick_near(run_counts + lows[at], load_vector(lows + at) - lows[at]) + 1;
        Vector low = high - 1 - (more & is_run);
        is_bad |= low;
        store_vector(unknowns + at, place);
        store_vector(lows + at, low);
        store_vector(highs + at, high);
        /* A COPY of one token of this batch takes that token's source, which is likely older. */
        store_vector(heirs + at,
                     choose(is_copy & ~is_run & ~(low - first), low - first, splat(MAX_BATCH)));
    }
    REQUIRE(!count_flagged(is_bad), BAD_REFERENCE);
    return OK;
}

/* Step 4: the sources and lengths of the unknown tokens, in order, since one may copy another.
 * It is the only check that the batch fits, and comes before any byte is written. */
STEP Status find_sources(WideDecoder *decoder)
{
    const uint32_t *starts = decoder->starts, *heirs = decoder->spare_lists[1];
    uint32_t *fixes = decoder->fixes, *tokens = decoder->tokens;
    int64_t fix = (int64_t)starts[decoder->first_token] - (FIRST_RANK << RANK_SHIFT);
    fixes[FIRST_RANK] = (uint32_t)fix;
    for (size_t at = 0, count = decoder->unknown_count; at < count; at++) {
        uint32_t from = starts[decoder->lows[at]], to = starts[decoder->highs[at]];
        prefetch_for_reading((uintptr_t)starts + sizeof *starts * decoder->lows[at + SPARE]);
        from += fixes[from >> RANK_SHIFT];
        to += fixes[to >> RANK_SHIFT];
        tokens[MAX_BATCH] = from;
        tokens[decoder->unknowns[at]] = tokens[heirs[at]];
        fix += (int64_t)(to - from) - (1 << RANK_SHIFT);
        fixes[FIRST_RANK + 1 + at] = (uint32_t)fix;
    }
    REQUIRE(fix + starts[decoder->first_token + decoder->batch_size] <= decoder->out_size,
            TOO_LONG);
    return OK;
}

/* Step 5: makes the starts true, and lists the long tokens. Returns how many there are. */
STEP size_t fix_starts(WideDecoder *decoder)
{
    uint32_t *starts = decoder->starts + decoder->first_token, *longs = decoder->spare_lists[0];
    const size_t count = decoder->batch_size;
    for (size_t at = 1; at <= count; at += VECTOR_LANES) {
        Vector sums = load_vector(starts + at);
        uint32_t rank = starts[at] >> RANK_SHIFT;
        store_vector(starts + at,
                     sums + pick_near(decoder->fixes + rank, (sums >> RANK_SHIFT) - rank));
    }
    size_t found = 0;
    Vector places = lane_numbers();
    for (size_t at = 0; at < count; at += VECTOR_LANES, places += VECTOR_LANES)
        found += append_flagged(longs + found, places,
                                load_vector(starts + at) + HEAD - load_vector(starts + at + 1));
    return found;
}
