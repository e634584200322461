/* Finds the borders between unlike files in an archive, or sections in a report.
 *
 * A *link* joins some bytes to the last place that had the same. The links that cross a place are
 * what a cut there would make a chunk learn again. Within one sort of content they are many, and at
 * its border few. A sample finds such places, and only then is all of the text looked at. */
#include "cuts.h"

#include "common/text.h"
#include "shapes/shapes.h"

enum {
    STEP = 4096,   /* between samples */
    SAMPLED = 128, /* grams in each */
    GRAM = 8,
    REACH = 32,    /* in steps: of a link, and of the comparison with the places around */
    MIN_STEPS = 8, /* in a chunk */
    GRAM_BITS = 15,
};

/* The hashes of SAMPLED grams. All digits count alike, since tables differ in their numbers' forms
 * and not in their digits. It reads SAMPLED + GRAM bytes. */
static void hash_grams(const uint8_t *in, uint32_t hashes[SAMPLED])
{
    uint8_t forms[SAMPLED + GRAM];
    for (size_t at = 0; at < sizeof forms; at++)
        forms[at] = is_digit(in[at]) ? '0' : in[at];
    for (size_t at = 0; at < SAMPLED; at++)
        hashes[at] = hash_bits(load64(forms + at), 32);
}

static size_t sampled_place(uint32_t step)
{
    return (size_t)step * STEP + step * GOLDEN_32 % (STEP - SAMPLED - GRAM);
}

/* Sets crossing[s] to the number of short links across the start of step s. */
static Status count_near_links(const uint8_t *in, uint32_t steps, int32_t *crossing)
{
    enum { FETCHED_AHEAD = 4 };
    /* A slot has 16 bits of the hash, and then the step after its last use. */
    uint32_t *latest = NEW_ZEROS(uint32_t, 1 << GRAM_BITS);
    REQUIRE(latest, NO_MEMORY);
    for (uint32_t step = 0; step < steps; step++) {
        for (size_t at = 0; at < SAMPLED + GRAM + CACHE_LINE; at += CACHE_LINE)
            prefetch_for_reading((uintptr_t)in + sampled_place(step + FETCHED_AHEAD) + at);
        uint32_t hashes[SAMPLED], spans[SAMPLED];
        hash_grams(in + sampled_place(step), hashes);
        for (size_t i = 0; i < SAMPLED; i++) {
            uint32_t *slot = &latest[hashes[i] >> (32 - GRAM_BITS)];
            uint32_t now = hashes[i] << 16 | (step + 1);
            spans[i] = (now - *slot) & -(uint32_t)(*slot != 0);
            *slot = now;
        }
        uint8_t lengths[SAMPLED]; /* in steps, or 0 for no link */
        for (size_t i = 0; i < SAMPLED; i++)
            lengths[i] = spans[i] <= REACH ? (uint8_t)spans[i] : 0;
        for (uint8_t length = 1; length <= MIN(step, REACH); length++) {
            uint8_t links = 0;
            for (size_t i = 0; i < SAMPLED; i++)
                links += lengths[i] == length;
            crossing[step + 1 - length] += links;
            crossing[step + 1] -= links;
        }
    }
    for (uint32_t step = 1; step <= steps; step++)
        crossing[step] += crossing[step - 1];
    free(latest);
    return OK;
}

/* Whether the links across a step are the fewest nearby, and far fewer than on both sides. */
static bool is_valley(const int32_t *crossing, uint32_t steps, uint32_t step)
{
    enum { DEPTH = 3, CHANCE_LINKS = 3, LOWER_SIDE_PERCENT = 125 };
    for (uint32_t near = 1; near < MIN_STEPS; near++)
        if (crossing[step - near] <= crossing[step] || crossing[step + near] < crossing[step])
            return false;
    int64_t before = 0, after = 0;
    for (uint32_t near = 1; near <= REACH; near++) {
        before = MAX(before, crossing[step - MIN(near, step)]);
        after = MAX(after, crossing[MIN(step + near, steps)]);
    }
    /* By their geometric mean, since a table of numbers has few grams to share. */
    int64_t least = DEPTH * (crossing[step] + CHANCE_LINKS);
    return before * after > least * least &&
           100 * MIN(before, after) > LOWER_SIDE_PERCENT * crossing[step];
}

/* The place near a valley where the grams of the text before give way to those after. */
static Status find_border(const uint8_t *in, size_t valley, uint32_t *border)
{
    enum { DOUBT = 3 * STEP, LEARNED = 4 * STEP, BITS = 17, BEFORE = 1, AFTER = 2 };
    _Static_assert(DOUBT + LEARNED + GRAM <= MIN_STEPS * STEP, "it stays in the text");
    uint8_t *sides = NEW_ZEROS(uint8_t, 1 << BITS);
    REQUIRE(sides, NO_MEMORY);
    uint32_t hashes[SAMPLED];
    for (size_t done = 0; done < LEARNED; done += SAMPLED)
        for (unsigned side = BEFORE; side <= AFTER; side++) {
            hash_grams(in + done + (side == AFTER ? valley + DOUBT : valley - DOUBT - LEARNED),
                       hashes);
            for (size_t i = 0; i < SAMPLED; i++)
                sides[hashes[i] >> (32 - BITS)] |= (uint8_t)side;
        }
    int32_t lead = 0, best = INT32_MIN;
    for (size_t at = valley - DOUBT; at < valley + DOUBT; at += SAMPLED) {
        hash_grams(in + at, hashes);
        for (size_t i = 0; i < SAMPLED; i++) {
            uint8_t side = sides[hashes[i] >> (32 - BITS)];
            lead += (side == BEFORE) - (side == AFTER);
            *border = lead > best ? (uint32_t)(at + i + GRAM) : *border;
            best = MAX(best, lead);
        }
    }
    free(sides);
    return OK;
}

/* For the sections between changes. The second counts links across a section's start. */
typedef struct {
    uint32_t novel[MAX_CUTS + 1];
    int32_t crossing[MAX_CUTS + 2];
} FarLinks;

/* Of long exact repeats, which are taken at places that their bytes choose. A sample would miss a
 * file that comes twice. */
static Status count_far_links(const uint8_t *in, size_t size, const Cuts *changes, FarLinks *links)
{
    enum { ANCHOR_BITS = 7, REPEAT = 32, SECTION_BITS = 9, BLOCK = 256 };
    unsigned bits = floor_log2((uint32_t)size) + 2 - ANCHOR_BITS;
    uint32_t *latest = NEW_ZEROS(uint32_t, (size_t)1 << bits), section = 0;
    REQUIRE(latest, NO_MEMORY);
    for (uint32_t block = 0; block + BLOCK + REPEAT + 16 <= size; block += BLOCK) {
        uint32_t anchors[BLOCK + 1], count = 0;
        for (uint32_t at = block; at < block + BLOCK; at++) {
            anchors[count] = at;
            count += load32(in + at) * GOLDEN_32 - 1 < UINT32_MAX >> ANCHOR_BITS;
        }
        for (const uint32_t *at = anchors; at < anchors + count; at++) {
            section += section < changes->count && *at >= changes->at[section];
            uint64_t hash = hash_padded(in + *at, REPEAT, 0);
            uint32_t *slot = &latest[hash >> (64 - bits)], tag = (uint32_t)hash << SECTION_BITS;
            uint32_t last_section = *slot ^ tag;
            links->novel[section] += last_section > section;
            links->crossing[MIN(last_section, section) + 1]++;
            links->crossing[section + 1]--;
            *slot = tag | section;
        }
    }
    for (section = 1; section <= changes->count; section++)
        links->crossing[section] += links->crossing[section - 1];
    free(latest);
    return OK;
}

/* Whether a cut between two sections gains more than it loses. It gains most where it gives one of
 * them its own way of being shaped. Within binary data, bins do the same without a cut. */
static bool pays(const uint8_t *in, const uint32_t bounds[3], uint32_t novel, uint32_t crossing)
{
    enum { NOVEL_PER_LINK = 250, NOVEL_PER_LINK_IF_SHAPES_DIFFER = 40, CHANCE_LINKS = 2 };
    uint8_t delimiters[2] = {0};
    ChunkSort first = look_at(in + bounds[0], bounds[1] - bounds[0], &delimiters[0]);
    ChunkSort second = look_at(in + bounds[1], bounds[2] - bounds[1], &delimiters[1]);
    if (first == BINARY_DATA && second == BINARY_DATA)
        return false;
    bool shapes_differ =
        delimiters[0] || delimiters[1] || first == BINARY_DATA || second == BINARY_DATA;
    return crossing <= CHANCE_LINKS + novel / (shapes_differ ? NOVEL_PER_LINK_IF_SHAPES_DIFFER
                                                             : NOVEL_PER_LINK);
}

static Status drop_dear_changes(const uint8_t *in, size_t size, Cuts *changes)
{
    FarLinks links = {0};
    TRY(count_far_links(in, size, changes, &links));
    uint32_t kept = 0, bounds[3] = {0};
    for (uint32_t i = 0; i < changes->count; i++, bounds[0] = bounds[1]) {
        changes->at[kept] = bounds[1] = changes->at[i];
        bounds[2] = i + 1 < changes->count ? changes->at[i + 1] : (uint32_t)size;
        kept +=
            pays(in, bounds, links.novel[i] + links.novel[i + 1], (uint32_t)links.crossing[i + 1]);
    }
    changes->count = kept;
    return OK;
}

Status find_changes(const uint8_t *in, size_t size, Cuts *changes)
{
    changes->count = 0;
    uint32_t steps = (uint32_t)(size / STEP);
    if (steps < 2 * MIN_STEPS)
        return OK;
    int32_t *crossing = NEW_ZEROS(int32_t, steps + 1);
    REQUIRE(crossing, NO_MEMORY);
    Status status = count_near_links(in, steps, crossing);
    for (uint32_t step = MIN_STEPS; step + MIN_STEPS <= steps; step++)
        if (status == OK && changes->count < MAX_CUTS && is_valley(crossing, steps, step))
            status = find_border(in, (size_t)step * STEP, &changes->at[changes->count++]);
    free(crossing);
    return status == OK && changes->count ? drop_dear_changes(in, size, changes) : status;
}
