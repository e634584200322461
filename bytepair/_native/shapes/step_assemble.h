/* Step 4: each field, and then its piece's text, go to the output. */

KERNEL_INLINE void measure_fields(FieldsDecoder *decoder, const ColumnReader *column)
{
    uint64_t total = 0, size_bits = 0;
    for (size_t at = column->first, end = at + column->size; at < end; at++) {
        uint64_t size = load64(decoder->spans[at]) >> 32;
        total += size;
        size_bits |= size;
    }
    decoder->output_size += total;
    decoder->field_size_bits |= size_bits;
}

/* Copies in whole steps, so it overshoots. A step of 0 is an exact copy. */
KERNEL_INLINE void copy_in_steps(uint8_t *to, const uint8_t *from, size_t size, size_t step,
                                 bool may_be_long)
{
    if (step == 0) {
        memcpy(to, from, size);
        return;
    }
    if (step == 16)
        memcpy(to, from, 16);
    for (size_t done = 0; done + 32 <= step; done += 32)
        move_32_bytes(to + done, from + done);
    if (may_be_long && UNLIKELY(size > step)) {
        size_t done = step;
        do {
            move_32_bytes(to + done, from + done);
            move_32_bytes(to + done + 32, from + done + 32);
        } while ((done += 64) < size);
    }
}

KERNEL_INLINE uint8_t *assemble(const FieldsDecoder *decoder, size_t at, size_t end, uint8_t *out,
                                size_t field_step, bool has_long_fields, size_t text_step)
{
    const uint8_t *text = decoder->text;
    const uint32_t *marks = decoder->marks;
    UNROLLED
    for (; at < end; at++) {
        const uint8_t *span = decoder->spans[decoder->places[at]];
        size_t piece = decoder->pieces[at], field_size = load32(span + 4);
        size_t start = marks[piece] + (size_t)2, size = marks[piece + 1] - start;
        copy_in_steps(out, text + load32(span), field_size, field_step, has_long_fields);
        out += field_size;
        copy_in_steps(out, text + start, size, text_step, true);
        out += size;
    }
    return out;
}

STEP Status assemble_block(const FieldsDecoder *decoder, Sink *sink)
{
    size_t room = (size_t)(sink->end - sink->next), quick = decoder->field_count;
    REQUIRE(decoder->output_size <= room, TOO_LONG);
    /* The fields before `quick` cannot overshoot the end of the output. */
    for (size_t after = room - (size_t)decoder->output_size; quick && after < OVERSHOOT;) {
        const uint32_t *marks = decoder->marks + decoder->pieces[--quick];
        after += load32(decoder->spans[decoder->places[quick]] + 4) + marks[1] - marks[0] - 2;
    }
    uint64_t mean_size = decoder->output_size / decoder->field_count;
    uint8_t *out = sink->next;
    if (mean_size < 12 && decoder->field_size_bits <= 16)
        out = assemble(decoder, 0, quick, out, 16, false, 16);
    else if (mean_size < 12)
        out = assemble(decoder, 0, quick, out, 32, true, 16);
    else if (mean_size < 32)
        out = assemble(decoder, 0, quick, out, 32, true, 32);
    else
        out = assemble(decoder, 0, quick, out, 32, true, 64);
    sink->next = assemble(decoder, quick, decoder->field_count, out, 0, true, 0);
    return OK;
}
