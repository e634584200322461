/* The forms of timestamps, read backwards from the colon after the hour. They are part of what a
 * summary means: see "Timestamps" in docs/format.md. */
#include "kernel.h"

/* The bytes that are still unread are those from `start` up to `next`. */
typedef struct {
    const uint8_t *start, *next;
} Backwards;

typedef struct {
    unsigned value, digits;
} Number;

typedef struct {
    unsigned year, month, day;
} Date;

/* 0 at the start. */
static uint8_t byte_before(Backwards *text)
{
    return text->next > text->start ? *--text->next : 0;
}

/* All the digits there, or five, which no form has. */
ALWAYS_INLINE Number number_before(Backwards *text)
{
    Number number = {0, 0};
    UNROLLED
    for (unsigned scale = 1; scale < 100000; scale *= 10) {
        if (text->next == text->start || !is_digit(text->next[-1]))
            break;
        number.value += scale * (*--text->next - (unsigned)'0');
        number.digits++;
    }
    return number;
}

/* A month or a day, or else 0. */
static unsigned short_value(Number number)
{
    return number.digits <= 2 ? number.value : 0;
}

/* From 1, or 0 if no month's name is there. */
static unsigned month_before(Backwards *text)
{
    static const char names[] = "janfebmaraprmayjunjulaugsepoctnovdec";
    uint8_t name[3];
    for (unsigned at = 3; at--;)
        name[at] = byte_before(text) | 0x20;
    for (unsigned month = 0; month < 12; month++)
        if (memcmp(name, names + 3 * month, 3) == 0)
            return month + 1;
    return 0;
}

ALWAYS_INLINE bool is_one_of(uint8_t byte, const char *choices)
{
    bool is_found = false;
    UNROLLED
    for (size_t at = 0; at < strlen(choices); at++)
        is_found |= byte == (uint8_t)choices[at];
    return is_found;
}

/* RFC 822's `01 Mar 26` ends as a date of syslog does. Gives its day, or 0 if the number before the
 * month's name is missing, or is the end of something else. */
static unsigned day_before_name(Backwards *text)
{
    if (byte_before(text) != ' ')
        return 0;
    Number day = number_before(text);
    uint8_t before = text->next > text->start ? text->next[-1] : 0;
    bool is_whole = !is_letter(before) && !is_one_of(before, "-./:_");
    return is_whole && day.digits == 2 && day.value <= 31 ? day.value : 0;
}

/* Its month or its day is 0 if there is none. */
static Date date_before(Backwards *text)
{
    enum { FIRST_SHORT_YEAR = 69 }; /* as in strptime */
    Date date = {0, 0, 0};
    uint8_t joint = byte_before(text);
    if (!is_one_of(joint, "Tt _:"))
        return date;
    Number last = number_before(text);
    uint8_t separator = byte_before(text);
    if (last.digits == 4) { /* 01/Mar/2026: */
        if (!last.value || !is_one_of(joint, ": ") || !is_one_of(separator, "/- "))
            return date;
        date.year = last.value;
        date.month = month_before(text);
        if (byte_before(text) == separator)
            date.day = short_value(number_before(text));
    } else if (separator == ' ' && joint == ' ') { /* Mar  1 */
        bool is_padded = text->next > text->start && text->next[-1] == ' ';
        text->next -= is_padded;
        date.month = month_before(text);
        if (!is_padded && last.digits == 2 && (date.day = day_before_name(text)))
            date.year = last.value + (last.value < FIRST_SHORT_YEAR ? 2000 : 1900);
        else
            date.day = short_value(last);
    } else if (is_one_of(separator, "-/.") && joint != ':') { /* 2026-03-01T */
        date.month = short_value(number_before(text));
        if (byte_before(text) != separator)
            return date;
        Number year = number_before(text);
        date.year = year.value;
        date.day = year.digits == 4 && year.value ? short_value(last) : 0;
    }
    return date;
}

Time read_minute(const uint8_t *start, const uint8_t *colon, const uint8_t *end,
                 const uint8_t **first)
{
    if (end - colon < 3 || !is_digit(colon[1]) || colon[1] > '5' || !is_digit(colon[2]))
        return 0;
    Backwards text = {start, colon};
    Number hour = number_before(&text);
    if (hour.digits < 1 || hour.digits > 2 || hour.value > 23)
        return 0;
    Date date = date_before(&text);
    if (date.month < 1 || date.month > 12 || date.day < 1 || date.day > 31)
        return 0;
    *first = text.next;
    unsigned minute = 10u * (colon[1] - '0') + (colon[2] - '0');
    uint32_t within_year = ((date.month * 100 + date.day) * 100 + hour.value) * 100 + minute;
    return date.year * ONE_YEAR + (Time)within_year * 100;
}

Time by_half_of_day(Time time, const uint8_t *word, const uint8_t *end)
{
    enum { ONE_HOUR = 10000 };
    unsigned hour = (unsigned)(time / ONE_HOUR % 100), letter = *word | 0x20u;
    bool goes_on = end - word > 2 && (is_alphanumeric(word[2]) || is_one_of(word[2], "-._"));
    /* After syslog's clock comes the name of a host. */
    if (time < ONE_YEAR || goes_on || hour < 1 || hour > 12 || (letter != 'a' && letter != 'p'))
        return time;
    return time - (Time)hour * ONE_HOUR + (Time)(hour % 12 + (letter == 'p' ? 12 : 0)) * ONE_HOUR;
}
