/* Each rule is a function from the start of a word to its end. None looks behind that start, and
 * only white space and capitals are read more than once, three times at most. */
#include "split.h"

#include "characters.h"
#include "split_ascii.h"

ALWAYS_INLINE const uint8_t *run_end(Kind kind, const uint8_t *at, const uint8_t *end)
{
    while (at < end) {
        Character character = character_at(at, end);
        if (kind_of(character) != kind)
            break;
        at += character.size;
    }
    return at;
}

/* Most words end within eight ASCII letters, and this finds where with no branch for each. It may
 * leave the last seven bytes of the text. */
ALWAYS_INLINE const uint8_t *skip_ascii_letters(bool any_case, const uint8_t *at,
                                                const uint8_t *end)
{
    const uint64_t tops = EVERY_BYTE(0x80), to_lower = any_case ? EVERY_BYTE(0x20) : 0;
    for (; end - at >= 8; at += 8) {
        uint64_t bytes = load64(at), lower = (bytes | to_lower) & ~tops;
        uint64_t from_a = lower + EVERY_BYTE(0x80 - 'a'), past_z = lower + EVERY_BYTE(0x7F - 'z');
        uint64_t others = (~from_a | past_z | bytes) & tops;
        if (others)
            return at + lowest_set_bit_64(others) / 8;
    }
    return at;
}

ALWAYS_INLINE const uint8_t *letters_end(const uint8_t *at, const uint8_t *end)
{
    return run_end(LETTER, skip_ascii_letters(true, at, end), end);
}

ALWAYS_INLINE const uint8_t *small_letters_end(const uint8_t *at, const uint8_t *end)
{
    Character character;
    at = skip_ascii_letters(false, at, end);
    while (at < end && (character = character_at(at, end)).entry & LOWER)
        at += character.size;
    return at;
}

/* The pattern would rather end with a small letter. If none follows the capitals, it backs up to
 * the last character that is of both cases. */
ALWAYS_INLINE const uint8_t *cased_letters_end(const uint8_t *at, const uint8_t *end)
{
    const uint8_t *after_caseless = NULL;
    while (at < end) {
        Character character = character_at(at, end);
        if (!is_letter_or_mark(character))
            break;
        at += character.size;
        if (!(character.entry & UPPER))
            return small_letters_end(at, end);
        if (character.entry & LOWER)
            after_caseless = at;
    }
    return after_caseless ? after_caseless : at;
}

/* The size of 's, 'd, 'm, 't, 'll, 've or 're at this apostrophe, or 0. */
static size_t contraction_size(const uint8_t *at, const uint8_t *end, bool any_case)
{
    unsigned to_lower = any_case ? 0x20 : 0;
    unsigned first = end - at > 1 ? at[1] | to_lower : 0;
    unsigned second = end - at > 2 ? at[2] | to_lower : 0;
    if (first == 's' || first == 'd' || first == 'm' || first == 't')
        return 2;
    if ((first == 'l' && second == 'l') || ((first == 'v' || first == 'r') && second == 'e'))
        return 3;
    /* U+017F, the long s, is one more case of s. */
    return any_case && end - at > 2 && at[1] == 0xC5 && at[2] == 0xBF ? 3 : 0;
}

ALWAYS_INLINE const uint8_t *spaces_end(Rule rule, const uint8_t *start, const uint8_t *end)
{
    const uint8_t *at = start, *last = start, *after_newline = NULL;
    while (at < end) {
        Character character = character_at(at, end);
        if (!is_space(character))
            break;
        last = at;
        at += character.size;
        if (kind_of(character) == NEWLINE)
            after_newline = at;
    }
    if (after_newline && rule != GPT2 && (at < end || !variant_of(rule).keeps_last_spaces))
        return after_newline;
    /* The last space is left for the word that follows. */
    return at < end && last > start ? last : at;
}

ALWAYS_INLINE const uint8_t *gpt2_word_end(const uint8_t *start, const uint8_t *end)
{
    const uint8_t *at = start + (*start == ' ' && end - start > 1);
    Character first = character_at(at, end);
    if (kind_of(first) == LETTER)
        return letters_end(at + first.size, end);
    if (is_space(first))
        return spaces_end(GPT2, start, end);
    size_t contraction = *start == '\'' ? contraction_size(start, end, false) : 0;
    return contraction ? start + contraction : run_end(kind_of(first), at + first.size, end);
}

ALWAYS_INLINE const uint8_t *number_end(Variant variant, const uint8_t *second, const uint8_t *end)
{
    if (variant.most_digits == ANY_DIGITS)
        return run_end(NUMBER, second, end);
    const uint8_t *at = second;
    for (unsigned count = 1; count < variant.most_digits && at < end; count++) {
        Character character = character_at(at, end);
        if (kind_of(character) != NUMBER)
            break;
        at += character.size;
    }
    return at;
}

ALWAYS_INLINE bool is_in_word(Variant variant, Character character)
{
    return variant.goes_by_case ? is_letter_or_mark(character) : kind_of(character) == LETTER;
}

/* From a word's first letter. */
ALWAYS_INLINE const uint8_t *spelled_word_end(Variant variant, const uint8_t *at,
                                              const uint8_t *end)
{
    at = variant.goes_by_case ? cased_letters_end(at, end) : letters_end(at, end);
    bool may_go_on = variant.keeps_contractions && at < end && *at == '\'';
    return may_go_on ? at + contraction_size(at, end, true) : at;
}

/* A tail is what a run of punctuation takes in after it. */
ALWAYS_INLINE bool is_in_tail(Variant variant, uint8_t byte)
{
    return byte == '\n' || byte == '\r' || (variant.keeps_slashes && byte == '/');
}

ALWAYS_INLINE const uint8_t *punctuation_end(Variant variant, const uint8_t *at, const uint8_t *end)
{
    at = run_end(OTHER, at, end);
    while (at < end && is_in_tail(variant, *at))
        at++;
    return at;
}

ALWAYS_INLINE const uint8_t *gpt4_word_end(Rule rule, const uint8_t *start, const uint8_t *end)
{
    Variant variant = variant_of(rule);
    Character first = character_at(start, end);
    const uint8_t *at = start + first.size;
    if (at == end)
        return end;
    if (is_in_word(variant, first))
        return spelled_word_end(variant, start, end);
    if (kind_of(first) == NUMBER)
        return number_end(variant, at, end);
    Character second = character_at(at, end);
    if (is_in_word(variant, second) && kind_of(first) != NEWLINE) {
        bool may_contract = *start == '\'' && !variant.keeps_contractions;
        size_t contraction = may_contract ? contraction_size(start, end, true) : 0;
        return contraction ? start + contraction : spelled_word_end(variant, at, end);
    }
    if (kind_of(first) == OTHER || (*start == ' ' && kind_of(second) == OTHER))
        return punctuation_end(variant, at, end);
    return spaces_end(rule, start, end);
}

static const uint8_t *digits_piece_end(Rule rule, const uint8_t *at, const uint8_t *end)
{
    Character character = character_at(at, end);
    if (kind_of(character) == NUMBER)
        return rule == EACH_DIGIT ? at + character.size : run_end(NUMBER, at, end);
    do
        at += character.size;
    while (at < end && kind_of(character = character_at(at, end)) != NUMBER);
    return at;
}

ALWAYS_INLINE const uint8_t *word_end(Rule rule, const uint8_t *start, const uint8_t *end)
{
    if (rule >= GPT4)
        return gpt4_word_end(rule, start, end);
    if (rule == GPT2)
        return gpt2_word_end(start, end);
    return rule == NO_RULE ? end : digits_piece_end(rule, start, end);
}

/* Appends the ends of words from `at` on, at most ASCII_BLOCK of them, and gives their number. */
ALWAYS_INLINE size_t add_words(Rule rule, const uint8_t *at, const uint8_t *end,
                               const uint8_t **ends)
{
    size_t count = 0;
    const uint8_t *last = at;
    if (rule >= GPT4 && end - at >= ASCII_BLOCK && !(load64(at) & EVERY_BYTE(0x80))) {
        uint64_t starts = later_word_starts(variant_of(rule), at);
        for (; starts; starts &= starts - 1)
            ends[count++] = last = at + lowest_set_bit_64(starts);
    }
    ends[count] = word_end(rule, last, end);
    return count + 1;
}

size_t next_words(Splitter *splitter, const uint8_t *bounds[WORD_BATCH + 1])
{
    Split split = splitter->split;
    bool has_pieces = split.second != NO_RULE;
    Rule rule = has_pieces ? split.second : split.first;
    const uint8_t *at = bounds[0] = splitter->at, *end = splitter->end;
    const uint8_t *piece_end = has_pieces ? splitter->piece_end : end;
    size_t count = 0;
    while (count + ASCII_BLOCK <= WORD_BATCH && at < end) {
        if (at == piece_end)
            piece_end = word_end(split.first, at, end);
        count += add_words(rule, at, piece_end, bounds + count + 1);
        at = bounds[count];
    }
    splitter->at = at;
    splitter->piece_end = piece_end;
    return count;
}

/* A word must end between the two, and the words before must not depend on what follows. */
static bool rule_separates(Rule rule, Kind before, Character next, uint8_t next_byte)
{
    Kind after = kind_of(next);
    if (rule == NO_RULE)
        return false;
    if (rule == EACH_DIGIT)
        return before == NUMBER || after == NUMBER;
    if (rule == DIGIT_RUNS)
        return (before == NUMBER) != (after == NUMBER);
    if (before == NUMBER)
        return after != NUMBER;
    if (before == OTHER)
        return after == NUMBER || after == SPACE || (after == NEWLINE && rule == GPT2);
    if (rule == GPT2)
        return before == LETTER && after != LETTER;
    Variant variant = variant_of(rule);
    if (before == LETTER)
        return !is_in_word(variant, next) && !(variant.keeps_contractions && next_byte == '\'');
    return before == NEWLINE && after < SPACE && !is_in_tail(variant, next_byte);
}

bool separates_words(Split split, const uint8_t *start, const uint8_t *at, const uint8_t *end)
{
    if (is_continuation(*at))
        return false;
    Kind before = kind_of(character_before(start, at));
    Character after = character_at(at, end);
    /* A pattern's pieces depend on where they start, so only the digits' may be cut into. */
    return rule_separates(split.first, before, after, *at) ||
           (split.first < GPT2 && rule_separates(split.second, before, after, *at));
}
