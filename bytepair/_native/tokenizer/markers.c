/* Finds the leftmost marker, and the longest of those that start there. */
#include "markers.h"

#include "characters.h"

static int by_pass_and_text(const void *first, const void *second)
{
    const Marker *a = first, *b = second;
    int order = (int)(a->options & SECOND_PASS) - (int)(b->options & SECOND_PASS);
    if (!order)
        order = memcmp(a->text.bytes, b->text.bytes, MIN(a->text.size, b->text.size));
    return order ? order : (int)a->text.size - (int)b->text.size;
}

static Status index_set(MarkerSet *set, const Marker *sorted, size_t count)
{
    set->sorted = sorted;
    set->all_special = true;
    for (size_t i = 0; i < count; i++) {
        REQUIRE(i == 0 || by_pass_and_text(&sorted[i - 1], &sorted[i]), DUPLICATE);
        set->first_with[sorted[i].text.bytes[0] + 1]++;
        set->all_special &= (sorted[i].options & SPECIAL) != 0;
        set->nfc_may_make |= nfc_may_make(sorted[i].text);
    }
    for (unsigned byte = 0; byte < 256; byte++)
        set->first_with[byte + 1] += set->first_with[byte];
    return OK;
}

/* A marker that began or ended inside a character would change the words on its other side. */
static bool is_whole_characters(Text text)
{
    for (const uint8_t *at = text.bytes, *end = at + text.size; at < end;) {
        size_t size = character_at(at, end).size;
        if (size == 1 && *at >= 0x80)
            return false;
        at += size;
    }
    return true;
}

Status markers_init(Markers *markers, const Marker *given, size_t count)
{
    size_t pool_size = 0, first_pass_count = 0;
    REQUIRE(count <= MAX_TOKENS, BAD_COUNT);
    for (size_t i = 0; i < count; i++) {
        REQUIRE(given[i].text.size && given[i].text.size <= LONGEST_MARKER, BAD_COUNT);
        REQUIRE(given[i].id < MAX_TOKENS, BAD_REFERENCE);
        REQUIRE(is_whole_characters(given[i].text), BAD_TABLE);
        pool_size += given[i].text.size;
        first_pass_count += !(given[i].options & SECOND_PASS);
        markers->longest = MAX(markers->longest, given[i].text.size);
    }
    uint8_t *next = markers->pool = NEW_ARRAY(uint8_t, pool_size);
    Marker *all = markers->all = NEW_ARRAY(Marker, count);
    if (!next || !all)
        return NO_MEMORY;
    for (size_t i = 0; i < count; next += given[i++].text.size) {
        all[i] = given[i];
        all[i].text.bytes = memcpy(next, given[i].text.bytes, given[i].text.size);
    }
    qsort(all, count, sizeof(Marker), by_pass_and_text);
    TRY(index_set(&markers->passes[0], all, first_pass_count));
    return index_set(&markers->passes[1], all + first_pass_count, count - first_pass_count);
}

void markers_free(Markers *markers)
{
    free(markers->all);
    free(markers->pool);
}

/* The first marker whose byte at `depth` is `byte` or more. All of them have one there. */
static const Marker *first_from(const Marker *low, const Marker *high, size_t depth, unsigned byte)
{
    while (low < high) {
        const Marker *middle = low + (high - low) / 2;
        if (middle->text.bytes[depth] < byte)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

ALWAYS_INLINE const Marker *longest_at(const MarkerSet *set, const uint8_t *at, const uint8_t *end)
{
    const Marker *low = set->sorted + set->first_with[*at], *found = NULL;
    const Marker *high = set->sorted + set->first_with[*at + 1];
    /* Those from `low` to `high` match `depth` bytes. One that has no more comes first. */
    for (size_t depth = 1; low < high; depth++) {
        if (low->text.size == depth)
            found = low++;
        if (at + depth == end)
            break;
        low = first_from(low, high, depth, at[depth]);
        high = first_from(low, high, depth, at[depth] + 1u);
    }
    return found;
}

static bool is_beside_word(Text text, const uint8_t *start, const uint8_t *stop)
{
    const uint8_t *end = text.bytes + text.size;
    return (start > text.bytes && character_before(text.bytes, start).entry & WORD_CHARACTER) ||
           (stop < end && character_at(stop, end).entry & WORD_CHARACTER);
}

static const uint8_t *before_spaces(const uint8_t *start, const uint8_t *at)
{
    for (Character last; at > start && is_space(last = character_before(start, at));)
        at -= last.size;
    return at;
}

static const uint8_t *after_spaces(const uint8_t *at, const uint8_t *end)
{
    for (Character next; at < end && is_space(next = character_at(at, end));)
        at += next.size;
    return at;
}

static Status visit_pass(const MarkerSet *set, Text text, bool special, StretchVisitor visitor)
{
    const uint8_t *stretch = text.bytes, *end = text.bytes + text.size;
    bool finds_none = !set->first_with[256] || (set->all_special && !special);
    for (const uint8_t *at = finds_none ? end : stretch; at < end;) {
        const Marker *marker = longest_at(set, at, end);
        if (!marker) {
            at++;
            continue;
        }
        const uint8_t *start = at, *stop = at + marker->text.size;
        /* As in Hugging Face's tokenizers: a special token that stays text hides the markers that
         * start inside it, and one that is no single word does not. */
        if (marker->options & SPECIAL && !special) {
            at = stop;
        } else if (marker->options & SINGLE_WORD && is_beside_word(text, start, stop)) {
            at++;
        } else {
            if (marker->options & STRIPS_LEFT)
                start = before_spaces(stretch, start);
            TRY(visitor.visit(visitor.context, (Text){stretch, (size_t)(start - stretch)},
                              marker->id));
            at = stretch = marker->options & STRIPS_RIGHT ? after_spaces(stop, end) : stop;
        }
    }
    return visitor.visit(visitor.context, (Text){stretch, (size_t)(end - stretch)}, NO_TOKEN);
}

typedef struct {
    const MarkerSet *set;
    const Normalizer *normalizer;
    bool special;
    StretchVisitor visitor;
} SecondPass;

static Status visit_again(void *context, Text stretch, uint32_t marker_id)
{
    const SecondPass *pass = context;
    GrowingText copy = {0};
    Text normal = stretch;
    Status status = pass->normalizer ? to_nfc(pass->normalizer, &normal, &copy) : OK;
    if (status == OK)
        status = visit_pass(pass->set, normal, pass->special, pass->visitor);
    free(copy.bytes);
    if (status != OK || marker_id == NO_TOKEN)
        return status;
    return pass->visitor.visit(pass->visitor.context, (Text){stretch.bytes, 0}, marker_id);
}

Status visit_stretches(const Markers *markers, const Normalizer *normalizer, Text text,
                       bool special, StretchVisitor visitor)
{
    SecondPass second = {&markers->passes[1], normalizer, special, visitor};
    return visit_pass(&markers->passes[0], text, special, (StretchVisitor){visit_again, &second});
}

bool touches_marker(const Markers *markers, const uint8_t *start, const uint8_t *at)
{
    size_t reach = MIN(markers->longest, (size_t)(at - start));
    for (size_t back = 0; markers->longest && back <= reach; back++)
        for (unsigned pass = 0; pass < 2; pass++) {
            const Marker *marker =
                longest_at(&markers->passes[pass], at - back, at + markers->longest);
            if (marker && marker->text.size >= back)
                return true;
        }
    return false;
}
