/* Step 4: each field, and then its piece's text, go to the output. */

KERNEL_INLINE void measure_fields(FieldsDecoder *decoder, const ColumnReader *column)
{
    uint64_t total = 0;
    for (size_t at = column->first, end = at + column->size; at < end; at++)
        total += load64(decoder->spans[at]) >> 32;
    decoder->field_bytes += total;
}

/* Copies in whole steps, so it overshoots. A step of 0 is an exact copy. */
KERNEL_INLINE uint8_t *copy_in_steps(uint8_t *to, const uint8_t *from, size_t size, size_t step)
{
    if (step <= 16)
        memcpy(to, from, step ? step : size);
    for (size_t done = 0; done + 32 <= step; done += 32)
        move_32_bytes(to + done, from + done);
    if (step && UNLIKELY(size > step)) {
        size_t done = step;
        do {
            move_32_bytes(to + done, from + done);
            if (step >= 32)
                move_32_bytes(to + done + 32, from + done + 32);
        } while ((done += step >= 32 ? 64 : 32) < size);
    }
    return to + size;
}

/* Quick copies go two fields at a time, so that the second's loads need not wait for a store. */
KERNEL_INLINE uint8_t *assemble(const FieldsDecoder *decoder, size_t at, size_t end, uint8_t *out,
                                size_t field_step, size_t tail_step)
{
    const uint8_t *text = decoder->text;
    const uint32_t *marks = decoder->marks;
    const size_t at_once = field_step ? 2 : 1;
    for (; at < end; at += at_once) {
        uint64_t spans[2];
        size_t starts[2], ends[2];
        UNROLLED
        for (size_t i = 0; i < at_once; i++) {
            size_t piece = decoder->pieces[at + i];
            spans[i] = load64(decoder->spans[decoder->places[at + i]]);
            starts[i] = marks[piece] + (size_t)2;
            ends[i] = marks[piece + 1];
        }
        UNROLLED
        for (size_t i = 0; i < at_once; i++) {
            out = copy_in_steps(out, text + (uint32_t)spans[i], spans[i] >> 32, field_step);
            out = copy_in_steps(out, text + starts[i], ends[i] - starts[i], tail_step);
        }
    }
    return out;
}

/* Stores that straddle a boundary are what this step waits for, so each is as narrow as the mean
 * size allows. Each pair of steps has a loop of its own. */
KERNEL_INLINE uint8_t *assemble_quickly(const FieldsDecoder *decoder, size_t end, uint8_t *out,
                                        size_t tail_step)
{
    uint64_t mean_size = decoder->field_bytes / decoder->field_count;
    return mean_size < 6    ? assemble(decoder, 0, end, out, 8, tail_step)
           : mean_size < 14 ? assemble(decoder, 0, end, out, 16, tail_step)
                            : assemble(decoder, 0, end, out, 32, tail_step);
}

STEP Status assemble_block(const FieldsDecoder *decoder, Sink *sink)
{
    size_t room = (size_t)(sink->end - sink->next), quick = decoder->field_count;
    uint64_t size = decoder->field_bytes + decoder->tail_bytes;
    REQUIRE(size <= room, TOO_LONG);
    /* The fields before `quick` cannot overshoot the end of the output. */
    for (size_t after = room - (size_t)size; quick && after < OVERSHOOT;) {
        const uint32_t *marks = decoder->marks + decoder->pieces[--quick];
        after += load32(decoder->spans[decoder->places[quick]] + 4) + marks[1] - marks[0] - 2;
    }
    quick -= quick % 2;
    uint64_t mean_tail = decoder->tail_bytes / decoder->field_count;
    uint8_t *out = mean_tail < 3    ? assemble_quickly(decoder, quick, sink->next, 4)
                   : mean_tail < 10 ? assemble_quickly(decoder, quick, sink->next, 16)
                   : mean_tail < 28 ? assemble_quickly(decoder, quick, sink->next, 32)
                                    : assemble_quickly(decoder, quick, sink->next, 64);
    sink->next = assemble(decoder, quick, decoder->field_count, out, 0, 0);
    return OK;
}
