/* In logs, JSON and markup the fields are numbers, hexadecimal ids and strings.
 *
 * A field's line key is a hash of its line so far, less fields, spaces and the spelling of short
 * words. Its other key is the last word, the number of fields since, and the name of the JSON
 * object that it is in. */
#include "fields.h"

enum { MAX_NESTING = 64, MAX_COUNTED_FIELDS = 32, MAX_HEX_SIZE = 200, SHORT_WORD = 3 };

/* What a field looks like, which is part of its keys. A date or time has a hash of its marks. */
enum { PLAIN_NUMBER, STRING, HEX_ID };

typedef struct {
    uint32_t at, end, next, look; /* `next` is 0 if there is no field */
} Found;

ALWAYS_INLINE bool is_letter(uint8_t byte)
{
    return (uint8_t)((byte | 32) - 'a') < 26;
}

ALWAYS_INLINE bool is_alphanumeric(uint8_t byte)
{
    return (int)is_digit(byte) | is_letter(byte);
}

ALWAYS_INLINE bool is_hex(uint8_t byte)
{
    return is_digit(byte) | ((uint8_t)((byte | 32) - 'a') < 6);
}

ALWAYS_INLINE uint32_t end_of_digits(const uint8_t *in, uint32_t at, uint32_t end)
{
    for (; at + 8 <= end; at += 8) {
        uint64_t others = bytes_outside(load64(in + at), '0', '9');
        if (others)
            return at + floor_log2_64(others & -others) / 8;
    }
    while (at < end && is_digit(in[at]))
        at++;
    return at;
}

/* Digits joined by single marks, so that a date and its time are one number. */
ALWAYS_INLINE Found find_number(const uint8_t *in, uint32_t start, uint32_t end, Scope scope)
{
    uint32_t at = end_of_digits(in, start + 1, end), digits = at - start, colons = 0, look = 0;
    while (at + 1 < end && is_digit(in[at + 1])) {
        uint32_t after = end_of_digits(in, at + 1, end), size = at - start;
        uint8_t mark = in[at] == ',' && (colons == 2 || scope == IN_CELL) ? '.' : in[at];
        bool begins_time = mark == 'T' ? size == 10
                                       : mark == ' ' && !colons && size >= 5 && size <= 10 &&
                                             after == at + 3 && after < end && in[after] == ':';
        bool joins = mark == '.' || mark == '-' || mark == '/' || mark == ':' || begins_time;
        if (!joins || (look && digits + after - at > MAX_DIGITS))
            break;
        colons += mark == ':';
        look = mix(look, mark);
        digits += after - at - 1;
        at = after;
    }
    return (Found){start, at, at, look == mix(0, '.') ? PLAIN_NUMBER : look};
}

/* A number with 0x, or eight or more digits and letters, perhaps with dashes as in a UUID. */
static Found find_hex_id(const uint8_t *in, uint32_t start, uint32_t end)
{
    enum { MIN_SIZE = 8, ANY_SIZE = 12 };
    bool has_prefix = in[start] == '0' && start + 2 < end && in[start + 1] == 'x';
    bool has_digit = false, has_letter = false;
    uint32_t at = start + 2 * has_prefix;
    for (; at < MIN(end, start + MAX_HEX_SIZE); at++) {
        if (is_hex(in[at])) {
            has_digit |= is_digit(in[at]);
            has_letter |= !is_digit(in[at]);
        } else if (in[at] != '-' || at - start < MIN_SIZE || at + 1 == end || !is_hex(in[at + 1])) {
            break;
        }
    }
    bool is_id =
        has_prefix ? has_digit || has_letter : has_digit && has_letter && at - start >= MIN_SIZE;
    if (!is_id || (at < end && is_alphanumeric(in[at])))
        return (Found){0};
    return (Found){start, at, at, HEX_ID + (at - start > ANY_SIZE ? at - start : 0)};
}

/* Most words and numbers are ruled out by two of their bytes. */
ALWAYS_INLINE bool may_be_hex_id(const uint8_t *in, uint32_t at, uint32_t end)
{
    if (at + 2 < end && in[at + 1] == 'x')
        return in[at] == '0';
    return at + 8 <= end && ((int)is_hex(in[at]) & is_hex(in[at + 1]) & is_hex(in[at + 2]) &
                             is_hex(in[at + 4]) & is_hex(in[at + 7]));
}

/* A string ends on its line. `unclosed` is where the last search for this quote gave up, and none
 * begins before that, or a line of quotes could take quadratic time. */
static Found find_string(const uint8_t *in, uint32_t quote, uint32_t end, uint32_t *unclosed)
{
    if (quote < *unclosed)
        return (Found){0};
    uint32_t at = quote + 1;
    while (at < end && in[at] != in[quote] && in[at] != '\n')
        at += 1 + (in[at] == '\\' && at + 1 < end && in[at + 1] != '\n');
    if (at < end && in[at] == in[quote])
        return (Found){quote + 1, at, at + 1, STRING};
    *unclosed = at;
    return (Found){0};
}

static bool is_json_name(const uint8_t *in, Found string, uint32_t end)
{
    uint32_t colon = string.next + (string.next < end && in[string.next] == ' ');
    return colon < end && in[colon] == ':' && !is_digit(in[string.at]);
}

/* The text between a tag and a closing tag. */
static Found find_element_text(const uint8_t *in, uint32_t start, uint32_t end)
{
    uint32_t at = start;
    while (at < end && in[at] != '<' && in[at] != '>' && in[at] != '\n')
        at++;
    bool is_text = at > start && at + 1 < end && in[at] == '<' && in[at + 1] == '/';
    return (Found){start, at, is_text ? at : 0, STRING};
}

typedef struct {
    uint32_t outer_key, line, word, fields_since_word;
    uint32_t line_at_name; /* as it was after the line's last JSON name, or 0 */
    uint32_t names[MAX_NESTING], depth;
    uint8_t last_byte; /* that is no space */
} Keys;

ALWAYS_INLINE void see_punctuation(Scan *scan, Keys *keys, uint8_t byte)
{
    bool is_in_list = keys->last_byte == ',' || keys->last_byte == '[';
    if (byte == scan->line_end) {
        scan->line_count++;
        keys->line = keys->outer_key;
        keys->line_at_name = 0;
        if (!is_in_list)
            keys->word = keys->fields_since_word = 0;
    } else if (byte == '{') {
        keys->names[++keys->depth % MAX_NESTING] = keys->word;
    } else if (byte == '}' && keys->depth) {
        keys->word = keys->names[keys->depth-- % MAX_NESTING];
    } else if ((byte == '[' || byte == '(') && is_in_list) {
        keys->fields_since_word = 0;
    }
    if (byte > ' ') {
        keys->last_byte = byte;
        keys->line = mix(keys->line, byte);
    }
}

/* Returns the word's end. */
ALWAYS_INLINE uint32_t see_word(const Scan *scan, Keys *keys, uint32_t start, uint32_t end)
{
    uint32_t at = start + 1;
    while (at < end && (is_letter(scan->in[at]) | (scan->in[at] == '_')))
        at++;
    uint32_t hash = hash_text(scan->in + start, at - start, scan->in + scan->size);
    if (at - start > 1) {
        keys->word = hash;
        keys->fields_since_word = 0;
    }
    keys->line = mix(keys->line, at - start > SHORT_WORD ? hash : 0);
    keys->last_byte = scan->in[start];
    return at;
}

/* The values between names are forgotten, or each null would give the rest of its line new keys. */
ALWAYS_INLINE void see_name(Keys *keys, uint32_t hash)
{
    keys->word = hash;
    keys->fields_since_word = 0;
    keys->line = keys->line_at_name =
        mix(keys->line_at_name ? keys->line_at_name : keys->line, hash);
}

ALWAYS_INLINE void see_field(Scan *scan, Keys *keys, Found found)
{
    uint32_t key = mix(keys->word, MIN(keys->fields_since_word, MAX_COUNTED_FIELDS));
    key = mix(mix(key, keys->names[keys->depth % MAX_NESTING]), found.look);
    keys->line = mix(keys->line, found.look);
    add_field(scan, found.at, found.end, key, keys->line, found.look == STRING);
    keys->fields_since_word++;
    keys->last_byte = scan->in[found.next - 1];
}

ALWAYS_INLINE bool opens_string(uint8_t byte, uint8_t before)
{
    /* An apostrophe opens one only where a value may begin, as in SQL. */
    return byte == '"' ? before != '\\'
                       : byte == '\'' && (before == '(' || before == ',' || before == ' ' ||
                                          before == 'N' || before == '=');
}

void scan_text(Scan *scan, uint32_t at, uint32_t end, uint32_t outer_key, Scope scope)
{
    const uint8_t *in = scan->in;
    const uint32_t start = at;
    Keys keys;
    keys.outer_key = keys.line = keys.names[0] = outer_key;
    keys.line_at_name = keys.word = keys.fields_since_word = keys.depth = keys.last_byte = 0;
    uint32_t unclosed[2] = {0};
    while (at < end) {
        uint8_t byte = in[at], before = at > start ? in[at - 1] : ' ';
        Found found = {0};
        if (byte == ' ') {
            at++;
            continue;
        }
        if (is_alphanumeric(byte)) {
            if (may_be_hex_id(in, at, end) && !is_alphanumeric(before))
                found = find_hex_id(in, at, end);
            if (!found.next && is_letter(byte)) {
                at = see_word(scan, &keys, at, end);
                continue;
            }
            found = found.next ? found : find_number(in, at, end, scope);
        } else if (byte == '-' && at + 1 < end && is_digit(in[at + 1]) &&
                   !is_alphanumeric(before)) {
            found = find_number(in, at, end, scope);
        } else if (scope == WHOLE_TEXT && opens_string(byte, before)) {
            found = find_string(in, at, end, &unclosed[byte == '"']);
            if (found.next && is_json_name(in, found, end)) {
                see_name(&keys, hash_text(in + at, found.end - at, in + scan->size));
                at = found.next;
                continue;
            }
        } else if (scope == WHOLE_TEXT && byte == '>') {
            found = find_element_text(in, at + 1, end);
        }
        if (found.next)
            see_field(scan, &keys, found);
        else
            see_punctuation(scan, &keys, byte);
        at = found.next ? found.next : at + 1;
    }
}
