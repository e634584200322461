/* The hot loops, written once for every kernel over the operations of common/vector_*.h. */
#include "decoder.h"

#define STEP NEVER_INLINE KERNEL_TARGET

/* Appends `first` plus the place of each set bit, and returns how many. It may write 4 more. */
KERNEL_INLINE size_t append_set_bits(uint32_t *list, uint32_t first, uint32_t bits)
{
    const size_t count = count_set_bits(bits);
    /* Going in fours makes the number of rounds easier to predict. */
    do {
        UNROLLED
        for (unsigned i = 0; i < 4; i++, bits &= bits - 1)
            *list++ = first + lowest_set_bit_64(bits | UINT64_C(1) << 32);
    } while (bits);
    return count;
}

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
        /* A stream's link is an earlier one, so its values are ready. */
        for (unsigned number = 1; number <= decoder->stream_count; number++) {
            Stream *stream = &decoder->streams[number];
            decoder->values[stream->first - 1] = stream->last_value;
            if (!stream->size)
                continue;
            find_values(decoder, stream);
            if (stream->head.entries)
                TRY(look_up_entries(decoder, stream));
            else
                rendered_at += render_numbers(decoder, stream, rendered_at);
            measure_fields(decoder, stream);
        }
        TRY(assemble_block(decoder, sink));
    }
}

#define SHAPES_KERNEL \
    {decode_order0, survey_symbols, find_marks, write_fields, apply_filter, undo_filter}
