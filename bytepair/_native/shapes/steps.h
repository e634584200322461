/* The hot loops, written once for every kernel over the operations of common/vector_*.h. */
#include "common/set_bits.h"
#include "decoder.h"

#define STEP NEVER_INLINE KERNEL_TARGET

#include "step_assemble.h"
#include "step_deal.h"
#include "step_filters.h"
#include "step_order0.h"
#include "step_render.h"
#include "step_values.h"

STEP Status write_fields(FieldsDecoder *decoder, Sink *sink)
{
    for (;;) {
        TRY(list_block(decoder));
        if (!decoder->field_count)
            return OK;
        deal_fields(decoder);
        uint32_t rendered_at = decoder->rendered_at;
        /* A column's link is an earlier one, so its values are ready. */
        for (unsigned number = 1; number <= decoder->column_count; number++) {
            ColumnReader *column = &decoder->columns[number];
            decoder->values[column->first - 1] = column->last_value;
            if (!column->size)
                continue;
            find_values(decoder, column);
            if (column->head.entries)
                TRY(look_up_entries(decoder, column));
            else
                rendered_at += render_numbers(decoder, column, rendered_at);
            measure_fields(decoder, column);
        }
        TRY(assemble_block(decoder, sink));
    }
}

#define SHAPES_KERNEL \
    {decode_order0, survey_symbols, find_marks, write_fields, apply_filter, undo_filter}
