/* Stage 1, in logs, JSON and markup: the fields are numbers, hexadecimal ids and strings. This says
 * only where each ends. Whether one can be coded as a number is for parse_number to say. */

typedef struct {
    const uint8_t *in;
    uint32_t limit;
    uint8_t line_end;
    Scope scope;
    /* For each kind of quote, where the last search for its end gave up. None begins before that,
     * or a line of quotes could take quadratic time. */
    uint32_t unclosed[2];
} Finder;

typedef struct {
    uint32_t at, end, look; /* `end` is 0 if there is no field */
} Found;

/* Of 32 bytes from `at`, those before the limit. */
KERNEL_INLINE uint32_t bytes_in_range(const Finder *finder, uint32_t at)
{
    return low_bits(UINT32_MAX, MIN(finder->limit - at, 32));
}

KERNEL_INLINE uint32_t digit_bytes(const uint8_t *bytes)
{
    return bytes_within(bytes, '0', '9');
}

KERNEL_INLINE uint32_t equal_bytes(const uint8_t *bytes, uint8_t byte)
{
    return matching_bytes(bytes, 0xFF, byte);
}

/* How many of the lowest bits are set, one after another. */
KERNEL_INLINE uint32_t run_of(uint32_t bits)
{
    return lowest_set_bit_64(~(uint64_t)bits);
}

/* The bytes that join digits into one number, such as a date with its time. */
KERNEL_INLINE uint32_t joints_of(const uint8_t *text, uint32_t colons, uint32_t points)
{
    enum { DATE_SIZES = 0x7E0 }; /* a date has 5 to 10 bytes */
    /* The space in "03-01 09:00" lies three bytes before the first colon. */
    uint32_t before_any_colon = (colons - 1) & ~colons;
    uint32_t before_times = (equal_bytes(text, ' ') | equal_bytes(text, 'T')) & colons >> 3 &
                            before_any_colon & DATE_SIZES;
    return bytes_within(text, '-', '/') | colons | points | before_times;
}

/* It starts with a digit, or with a minus sign before one. */
KERNEL_INLINE Found find_number(const Finder *finder, uint32_t at)
{
    enum { DOTS_IN_ADDRESS = 3 };
    const uint8_t *text = finder->in + at;
    uint32_t digits = digit_bytes(text) & bytes_in_range(finder, at);
    uint32_t colons = equal_bytes(text, ':'), dots = equal_bytes(text, '.');
    uint32_t after_seconds = colons << 3 & colons << 6; /* the comma of "09:00:07,250" */
    uint32_t points =
        dots | (equal_bytes(text, ',') & (finder->scope == IN_CELL ? UINT32_MAX : after_seconds));
    uint32_t joints = joints_of(text, colons, points) & digits << 1 & digits >> 1;
    uint32_t size = run_of(digits | joints | 1);
    /* It is cut back a joint at a time while it has too many digits, or is like "1.2.3.4:80". A
     * decimal keeps its one point, however long it is. */
    for (;; size = floor_log2(joints)) {
        joints = low_bits(joints, size);
        bool has_port = count_set_bits(dots & joints) >= DOTS_IN_ADDRESS &&
                        (colons & joints) > (dots & joints) &&
                        count_set_bits(joints) == DOTS_IN_ADDRESS + 1;
        bool is_long = count_set_bits(low_bits(digits, size)) > MAX_DIGITS;
        if (LIKELY(!(is_long | has_port)) || count_set_bits(joints) <= (points & joints ? 1 : 0))
            break;
    }
    uint32_t end = at + size;
    while (UNLIKELY(size == 32) && end < finder->limit && is_digit(finder->in[end]))
        end++;
    bool is_plain = joints == (joints & -joints & points);
    uint32_t joint_counts = count_set_bits(joints) | count_set_bits(colons & joints) << 4 |
                            count_set_bits(points & joints) << 8;
    return (Found){at, end, is_plain ? PLAIN_NUMBER : PATTERNED + joint_counts};
}

/* A number with 0x, or eight or more digits and letters, perhaps with dashes as in a UUID. Where an
 * id is expected, it may happen to have only digits or only letters. */
KERNEL_INLINE Found find_hex_id(const Finder *finder, uint32_t start, bool is_expected)
{
    enum { MIN_SIZE = 8, MAX_SIZE = 200, MIN_SIZE_IN_LOOK = 13 };
    const uint8_t *in = finder->in;
    bool has_prefix = in[start] == '0' && in[start + 1] == 'x' && start + 2 < finder->limit;
    uint32_t at = start + 2 * has_prefix, any_digits = 0, any_letters = 0;
    for (uint32_t run = 32; at - start < MAX_SIZE; at += run) {
        bool has_dash = in[at] == '-' && at - start >= MIN_SIZE && at + 1 < finder->limit;
        if (run < 32 && !(has_dash && is_hex(in[at + 1])))
            break;
        at += run < 32;
        uint32_t digits = digit_bytes(in + at);
        uint32_t letters = bytes_within(in + at, 'a', 'f') | bytes_within(in + at, 'A', 'F');
        run = run_of((digits | letters) & bytes_in_range(finder, at));
        any_digits |= low_bits(digits, run);
        any_letters |= low_bits(letters, run);
    }
    uint32_t size = at - start;
    bool is_mixed = is_expected || (any_digits && any_letters);
    bool is_id = has_prefix ? size > 2 : is_mixed && size >= MIN_SIZE;
    if (!is_id || (at < finder->limit && is_alphanumeric(in[at])))
        return (Found){0};
    return (Found){start, at, HEX_ID + (size >= MIN_SIZE_IN_LOOK ? size : 0)};
}

KERNEL_INLINE Found find_number_or_id(const Finder *finder, uint32_t at)
{
    const uint8_t *in = finder->in;
    Found number = find_number(finder, at), id = {0};
    if (UNLIKELY(is_hex(in[number.end]) | (in[number.end] == 'x') | (in[number.end] == '-')) &&
        !is_alphanumeric((in + at)[-1]))
        id = find_hex_id(finder, at, false);
    return id.end ? id : number;
}

/* The first of three bytes from `at` on, or the limit. */
KERNEL_INLINE uint32_t find_any(const uint8_t *in, uint32_t at, uint32_t limit, uint8_t first,
                                uint8_t second, uint8_t third)
{
    for (; at < limit; at += 32) {
        uint32_t found = equal_bytes(in + at, first) | equal_bytes(in + at, second) |
                         equal_bytes(in + at, third);
        if (LIKELY(found))
            return MIN(at + lowest_set_bit(found), limit);
    }
    return limit;
}

/* `start` is after its quote. A string ends on its line. */
KERNEL_INLINE Found find_string(Finder *finder, uint32_t start)
{
    const uint8_t *in = finder->in, quote = in[start - 1];
    uint32_t *unclosed = &finder->unclosed[quote == '"'], at = start;
    if (start <= *unclosed)
        return (Found){0};
    while (at = find_any(in, at, finder->limit, quote, '\\', finder->line_end),
           at < finder->limit && in[at] == '\\')
        at += 1 + (in[at + 1] != finder->line_end);
    if (at < finder->limit && in[at] == quote)
        return (Found){start, at, QUOTED};
    *unclosed = at;
    return (Found){0};
}

KERNEL_INLINE bool is_json_name(const uint8_t *in, Found string)
{
    return is_before_colon(in + string.end + 1) && !is_digit(in[string.at]);
}

/* The text between a tag and a closing tag. */
KERNEL_INLINE Found find_element_text(const Finder *finder, uint32_t start)
{
    uint32_t at = find_any(finder->in, start, finder->limit, '<', '>', finder->line_end);
    bool is_text = at > start && finder->in[at] == '<' && finder->in[at + 1] == '/';
    return (Found){start, is_text ? at : 0, ELEMENT_TEXT};
}

KERNEL_INLINE bool starts_number(const uint8_t *text)
{
    return is_digit(text[*text == '-']);
}

/* The field at `at`, which is before the limit, if there is one of this sort. */
KERNEL_INLINE Found find_expected_field(Finder *finder, uint32_t at, unsigned look)
{
    if (LIKELY(look == PLAIN_NUMBER || look >= PATTERNED))
        return starts_number(finder->in + at) ? find_number_or_id(finder, at) : (Found){0};
    if (look == QUOTED) {
        Found string = find_string(finder, at);
        return is_json_name(finder->in, string) ? (Found){0} : string;
    }
    return look == ELEMENT_TEXT ? find_element_text(finder, at) : find_hex_id(finder, at, true);
}

/* The field that holds this digit, and starts no earlier than `from`. */
KERNEL_INLINE Found find_field_with_digit(const Finder *finder, uint32_t from, uint32_t digit)
{
    const uint8_t *in = finder->in;
    uint32_t start = digit;
    while (start > from && is_hex(in[start - 1]))
        start--;
    Found id = {0};
    if (start < digit && !is_alphanumeric((in + start)[-1]))
        id = find_hex_id(finder, start, false);
    if (id.end)
        return id;
    Found found = find_number_or_id(finder, digit);
    bool has_sign = digit > from && in[digit - 1] == '-' && !is_alphanumeric((in + digit)[-2]);
    bool is_number = found.look == PLAIN_NUMBER || found.look >= PATTERNED;
    return has_sign && is_number ? find_number(finder, digit - 1) : found;
}

KERNEL_INLINE bool opens_string(uint8_t byte, uint8_t before)
{
    /* An apostrophe opens one only where a value may begin, as in SQL's (1,'a',N'b'). */
    return byte == '"'
               ? before != '\\'
               : before == '(' || before == ',' || before == ' ' || before == 'N' || before == '=';
}

/* The bytes at which a field may begin, or an escape that holds none. */
KERNEL_INLINE uint32_t openers_of(const uint8_t *bytes, Scope scope)
{
    uint32_t openers = digit_bytes(bytes) | equal_bytes(bytes, '\\');
    if (scope == WHOLE_TEXT)
        openers |= equal_bytes(bytes, '"') | equal_bytes(bytes, '\'') | equal_bytes(bytes, '>');
    return openers;
}

KERNEL_INLINE Found find_next_field(Finder *finder, uint32_t from)
{
    enum { UNICODE_ESCAPE_SIZE = 6 };
    const uint8_t *in = finder->in;
    for (uint32_t at = from; at < finder->limit;) {
        uint32_t openers = openers_of(in + at, finder->scope) & bytes_in_range(finder, at);
        at += openers ? lowest_set_bit(openers) : 32;
        if (!openers)
            continue;
        if (is_digit(in[at]))
            return find_field_with_digit(finder, from, at);
        uint8_t opener = in[at++];
        Found found = {0};
        if (opener == '\\')
            at += in[at] == 'u' && is_hex(in[at + 1]) ? UNICODE_ESCAPE_SIZE - 1 : 0;
        else if (opener == '>')
            found = find_element_text(finder, at);
        else if (opens_string(opener, (in + at)[-2]))
            found = find_string(finder, at);
        if (found.end && found.look == QUOTED && is_json_name(in, found))
            at = found.end + 1;
        else if (found.end)
            return found;
        from = at;
    }
    return (Found){0};
}
