/* The first two bytes choose the shortest chunk. The cut must be in range, and stay where it is
 * when the data loses what follows the cut, or what precedes the first window. */
#include "fuzz.h"

#include "common/cut.h"

enum { WINDOW = 64 };

static size_t cut_of_copy(const uint8_t *data, size_t size, size_t shortest)
{
    Buffer copy = repeated(data, size, 0);
    size_t cut = cut_by_content(copy.bytes, size, shortest);
    free(copy.bytes);
    return cut;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 3)
        return 0;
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
