/* Four bytes of options, and then text. It is thinned, surveyed as for a summary, and divided by a
 * window. Each kernel's results must be those of taking one line at a time. */
#include "needles.h"

static size_t line_size(const uint8_t *at, const uint8_t *end)
{
    const uint8_t *newline = memchr(at, '\n', (size_t)(end - at));
    return (size_t)((newline ? newline + 1 : end) - at);
}

/* With numbers kept, each line is there or is blank, and those near a hit are there. */
static void check_thinning(InstructionSet set, const Needle *needle, const uint8_t *text,
                           size_t size, size_t context)
{
    Buffer out = new_buffer(size);
    Sink roughly = out.sink;
    thin_lines(set, needle, text, size, context, false, &roughly);
    Thinning thinning = thin_lines(set, needle, text, size, context, true, &out.sink);
    check(thinning.is_whole || !needle->doubts_zero || !memchr(text, 0, size));
    check(has_hit(set, needle, text, size) == has_plain_hit(needle, text, size));
    const uint8_t *end = text + size, *kept = out.bytes;
    size_t since_hit = 0, since_blank = SIZE_MAX / 2;
    for (size_t length; !thinning.is_whole && text < end; text += length) {
        length = line_size(text, end);
        size_t kept_length = line_size(kept, out.sink.next);
        bool is_there = kept_length == length && memcmp(kept, text, length) == 0;
        check(is_there || (kept_length == 1 && *kept == '\n'));
        since_hit = has_plain_hit(needle, text, length) ? 0 : since_hit;
        since_blank = is_there ? since_blank : 0;
        check((since_hit && since_blank) || since_hit + since_blank > context);
        since_hit++, since_blank++;
        kept += kept_length;
    }
    check(thinning.is_whole || kept == out.sink.next);
    free(out.bytes);
}

static Time stamp_of(const uint8_t *line, size_t size)
{
    Buffer alone = repeated(line, size, 0);
    Time time = survey_lines(PORTABLE_SET, alone.bytes, size).last;
    free(alone.bytes);
    return time;
}

static void check_times(InstructionSet set, const uint8_t *text, size_t size, size_t room)
{
    const Survey survey = survey_lines(set, text, size);
    const Window window = {{survey.dated.earliest + 1, survey.yearless.latest},
                           {survey.dated.latest, survey.yearless.latest + 1}};
    Survey expected = {0};
    Stretch *stretches = malloc(room * sizeof *stretches);
    Time time = 0;
    for (const uint8_t *end = text + size; text < end;) {
        size_t count =
            divide_lines(set, &window, text, (size_t)(end - text), &time, stretches, room);
        check(0 < count && count <= room);
        for (Stretch *stretch = stretches; stretch < stretches + count; stretch++) {
            for (size_t length; stretch->size; text += length, stretch->size -= length) {
                check((length = line_size(text, end)) <= stretch->size);
                Time stamp = stamp_of(text, length), last = stamp ? stamp : expected.last;
                Period *period = last < ONE_YEAR ? &expected.yearless : &expected.dated;
                *period = (Period){MIN(period->earliest ? period->earliest : last, last),
                                   MAX(period->latest, expected.last = last)};
                expected.line_count += text[length - 1] == '\n';
                stretch->line_count -= text[length - 1] == '\n';
                check(stretch->is_inside == ((window.since[0] <= last && last < window.until[0]) ||
                                             last == window.since[1]));
            }
            check(stretch->line_count == 0);
        }
        check(time == expected.last);
    }
    check(survey.line_count == expected.line_count && survey.last == expected.last);
    check(memcmp(&survey.dated, &expected.dated, sizeof(Period)) == 0);
    check(memcmp(&survey.yearless, &expected.yearless, sizeof(Period)) == 0);
    free(stretches);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 5)
        return 0;
    Buffer text = repeated(data + 4, size - 4, 0);
    size -= 4;
    Needle needle;
    bool has_needle = needle_from(&needle, text.bytes, size, data[2] * size >> 8, data[3], data[0]);
    for (unsigned kernel = 0; workspace_at(kernel); kernel++) {
        if (has_needle)
            check_thinning(instruction_set_at(kernel), &needle, text.bytes, size, data[1] % 8);
        check_times(instruction_set_at(kernel), text.bytes, size, 1 + data[0] / 32u);
    }
    free(text.bytes);
    return 0;
}
