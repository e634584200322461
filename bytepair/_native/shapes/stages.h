/* The stages of the encoder of fields, written once for every kernel over common/vector_*.h. */
#include "automaton.h"
#include "common/set_bits.h"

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
#include "stage_rekey.h"
#include "stage_read.h"
#include "stage_plan.h"
#include "stage_choose.h"
#include "stage_symbols.h"
#include "stage_rows.h"
/* clang-format on */

/* Stages 1 to 3. */
STEP Status find_columns(Shaper *shaper, uint8_t delimiter)
{
    if (delimiter)
        find_cells(shaper, delimiter);
    else
        TRY(find_fields_in_text(shaper));
    Deal deal = {0};
    Status status = deal_by_key(shaper, &deal);
    if (status == OK && !delimiter)
        status = split_keys_by_attributes(shaper, &deal);
    if (status == OK)
        status = open_varied_strings(shaper, &deal, delimiter ? IN_CELL : IN_STRING);
    if (status == OK)
        status = join_keys_of_ids(shaper, &deal);
    if (status == OK)
        status = choose_columns(shaper, &deal);
    shaper->indexes = deal.indexes;
    free(deal.starts);
    return status;
}

#define FIELDS_KERNEL {find_columns, code_columns, make_rows}
