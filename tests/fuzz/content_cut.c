/* The first two bytes choose the shortest chunk. The cut must be in range, and stay where it is
 * when the data loses what follows the cut, or what precedes the first window. The data is also
 * stretched into sections, whose chunks must be in order and cover at least half of them. */
#include "fuzz.h"

#include "cuts/cuts.h"

enum { WINDOW = 64 };

static size_t cut_of_copy(const uint8_t *data, size_t size, size_t shortest)
{
    Buffer copy = repeated(data, size, 0);
    size_t cut = cut_by_content(copy.bytes, size, shortest);
    free(copy.bytes);
    return cut;
}

/* Each section is a piece of the data again and again, with a counter mixed in. */
static void cut_sections(const uint8_t *data, size_t size, unsigned choice)
{
    enum { SECTIONS = 3, SECTION_SIZE = 40000 };
    size_t piece = size / SECTIONS, total = SECTIONS * SECTION_SIZE + choice % 4096;
    Buffer text = new_buffer(total);
    for (size_t at = 0; at < total; at++)
        text.bytes[at] = (uint8_t)(data[at / SECTION_SIZE % SECTIONS * piece + at % piece] +
                                   (at % 61 ? 0 : at / 61));
    Window window = {text.bytes, total, choice, choice & 1};
    Cuts ends;
    check(cut_window(4 + choice % 6, choice & 2, window, &ends) == OK);
    for (uint32_t i = 0; i < ends.count; i++)
        check(ends.at[i] > (i ? ends.at[i - 1] : 0));
    size_t last = ends.count ? ends.at[ends.count - 1] : 0;
    check(window.is_last ? last == total : total / 2 < last && last <= total);
    free(text.bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 3)
        return 0;
    if (size >= 5 && data[0] % 16 == 0)
        cut_sections(data + 2, size - 2, load16(data + 1));
    size_t shortest = 1 + load16(data) % (size - 2);
    data += 2;
    size -= 2;
    size_t cut = cut_of_copy(data, size, shortest);
    check(shortest <= cut && cut <= size);
    check(cut_of_copy(data, cut, shortest) == cut);
    size_t unseen = shortest - MIN(shortest, WINDOW);
    check(unseen + cut_of_copy(data + unseen, size - unseen, shortest - unseen) == cut);
    return 0;
}
