/* Where a text that is read a piece at a time can be cut. */
#include "tokenizer.h"

#include "characters.h"

/* The first byte of the character that holds `at`, if that is one. */
static const uint8_t *character_start(const uint8_t *start, const uint8_t *at)
{
    for (unsigned size = 1; size < LONGEST_CHARACTER && at > start && is_continuation(*at); size++)
        at--;
    return at;
}

/* Whether NFC leaves the characters that start from `from` and before `to` as they are, whatever
 * lies around them. LONGEST_CHARACTER bytes must follow `to`. */
static bool nfc_leaves(const uint8_t *start, const uint8_t *from, const uint8_t *to)
{
    const uint8_t *end = to + LONGEST_CHARACTER;
    from = character_start(start, from);
    to = character_start(start, to);
    return (from == start || starts_segment(from, end)) && starts_segment(to, end) &&
           is_plainly_nfc(from, to);
}

/* Whether a cut that suits the text as it is suits its NFC too. NFC keeps the kind of a segment's
 * first character. It can turn the last from a mark into a letter or back, but a word of either
 * ends before a space or a number, and those always start a segment. */
static bool cut_survives_nfc(const Markers *markers, const uint8_t *start, const uint8_t *at)
{
    Kind after = kind_of(character_at(at, at + LONGEST_CHARACTER));
    if (after != SPACE && after != NUMBER && !nfc_leaves(start, at - 1, at))
        return false;
    /* No marker that could reach the cut may appear. */
    size_t reach = markers->longest;
    return !markers->passes[1].nfc_may_make ||
           nfc_leaves(start, at - MIN(reach, (size_t)(at - start)), at + reach + LONGEST_CHARACTER);
}

size_t last_cut(const Tokenizer *tokenizer, Text text, size_t searched)
{
    const Markers *markers = &tokenizer->markers;
    size_t needed = tokenizer->normalizes ? markers->longest + 2 * LONGEST_CHARACTER
                                          : MAX(markers->longest, LONGEST_CHARACTER);
    for (size_t stop = text.size; stop > MAX(searched, needed); stop--) {
        const uint8_t *at = text.bytes + stop - needed;
        /* A marker may have stripped that space, and then a new stretch would start here. */
        if (tokenizer->adds_space && is_space(character_before(text.bytes, at)))
            continue;
        if (separates_words(tokenizer->split, text.bytes, at, at + needed) &&
            !touches_marker(markers, text.bytes, at) &&
            (!tokenizer->normalizes || cut_survives_nfc(markers, text.bytes, at)))
            return stop - needed;
    }
    return 0;
}
