/* The stages of the encoder of fields, written once for every kernel over common/vector_*.h. */
#include "automaton.h"
#include "common/vector_lists.h"

#define STEP NEVER_INLINE KERNEL_TARGET

/* It reads up to 32 bytes past both. */
KERNEL_INLINE bool are_same_bytes(const uint8_t *a, const uint8_t *b, size_t size)
{
    for (; UNLIKELY(size > 32); a += 32, b += 32, size -= 32)
        if (differing_bytes(a, b))
            return false;
    return !low_bits(differing_bytes(a, b), (unsigned)size);
}

/* Returns the end of the copy. It reads and writes up to 32 bytes more. */
KERNEL_INLINE uint8_t *copy_padded(uint8_t *to, const uint8_t *from, size_t size)
{
    move_32_bytes(to, from);
    for (size_t done = 32; UNLIKELY(done < size); done += 32)
        move_32_bytes(to + done, from + done);
    return to + size;
}

/* clang-format off */
#include "stage_find.h"
#include "stage_keys.h"
#include "stage_cells.h"
#include "stage_deal.h"
#include "stage_read.h"
#include "stage_plan.h"
#include "stage_choose.h"
#include "stage_symbols.h"
#include "stage_rows.h"
/* clang-format on */

#define FIELDS_KERNEL {find_columns, code_columns, make_rows}
