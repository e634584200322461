/* A wide frame is stored stretches, and the coded text that goes around them. */
#include "decoder.h"

#include "common/varint.h"

static WideKernel *wide_kernel_for(InstructionSet set)
{
#if defined(HAS_AVX2_KERNELS)
    if (set == AVX2_SET || set == AVX512_SET)
        return decode_batches_avx2;
#elif defined(HAS_NEON_KERNELS)
    if (set == NEON_SET)
        return decode_batches_neon;
#endif
    (void)set;
    return decode_batches_portable;
}

typedef struct {
    size_t text_before, size;
    const uint8_t *bytes;
} Stretch;

static Status get_stretch(Source *body, size_t room, Stretch *stretch)
{
    TRY(get_count(body, 0, room, &stretch->text_before));
    TRY(get_count(body, MIN_STORED_STRETCH, room - stretch->text_before, &stretch->size));
    return take_bytes(body, stretch->size, &stretch->bytes);
}

static Status decode_text(Workspace *workspace, Source body, Sink text)
{
    WideDecoder *decoder;
    TRY(start_decoder(workspace, body.next, (size_t)(body.end - body.next), text, &decoder));
    TRY(wide_kernel_for(workspace->instruction_set)(decoder));
    REQUIRE(decoder->starts[decoder->token_count] == decoder->out_size, TOO_SHORT);
    for (unsigned stream = 0; stream < FIRST_LANE + decoder->lane_count; stream++) {
        REQUIRE(decoder->positions[stream] <= decoder->ends[stream], CUT_SHORT);
        REQUIRE(decoder->positions[stream] == decoder->ends[stream], LEFTOVER);
    }
    return OK;
}

Status wide_decode(Workspace *workspace, const uint8_t *in, size_t size, Sink *sink)
{
    Source body = {in, in + size};
    size_t stretch_count, room = (size_t)(sink->end - sink->next);
    TRY(get_count(&body, 0, room / MIN_STORED_STRETCH, &stretch_count));
    Source stretches = body;
    Stretch stretch;
    /* The text is decoded at the end of the output, and its pieces then move to their places. */
    uint8_t *text = sink->next;
    for (size_t i = 0; i < stretch_count; i++) {
        TRY(get_stretch(&body, room, &stretch));
        room -= stretch.text_before + stretch.size;
        text += stretch.size;
    }
    TRY(decode_text(workspace, body, (Sink){text, sink->end}));
    for (size_t i = 0; i < stretch_count; i++) {
        /* The body is the caller's, and may have changed: so this is checked again. */
        TRY(get_stretch(&stretches, (size_t)(sink->end - sink->next), &stretch));
        REQUIRE(stretch.size <= (size_t)(text - sink->next), TOO_LONG);
        REQUIRE(stretch.text_before <= (size_t)(sink->end - text), TOO_LONG);
        memmove(sink->next, text, stretch.text_before);
        text += stretch.text_before;
        sink->next += stretch.text_before;
        TRY(put_bytes(sink, stretch.bytes, stretch.size));
    }
    sink->next = sink->end;
    return OK;
}
