/* A shaped frame's first byte, and its parts. */
#include "decoder.h"

#include "wide/wide.h"

const ShapesKernel *shapes_kernel_for(InstructionSet set)
{
#if defined(HAS_AVX2_KERNELS)
    if (set == AVX2_SET || set == AVX512_SET)
        return &avx2_shapes_kernel;
#elif defined(HAS_NEON_KERNELS)
    if (set == NEON_SET)
        return &neon_shapes_kernel;
#endif
    (void)set;
    return &portable_shapes_kernel;
}

Status take_part(Source *body, size_t size, Part *part)
{
    size_t head;
    TRY(get_count(body, 0, 2 * (size - 1), &head));
    /* 0 stands for a stored part, and the others hold a size and one of the two codings. */
    part->coding = !head ? STORED_PART : head % 2 ? WIDE_PART : ORDER0_PART;
    part->size = head ? (head + 1) / 2 : size;
    return take_bytes(body, part->size, &part->bytes);
}

Status get_part(Workspace *workspace, Order0Tables *tables, Source *body, Sink out)
{
    if (out.next == out.end)
        return OK;
    Part part;
    TRY(take_part(body, (size_t)(out.end - out.next), &part));
    if (part.coding == STORED_PART)
        return put_bytes(&out, part.bytes, part.size);
    if (part.coding == WIDE_PART)
        return wide_decode(workspace, part.bytes, part.size, &out);
    return shapes_kernel_for(workspace->instruction_set)
        ->decode_order0(tables, part.bytes, part.size, out);
}

Status shaped_decode(Workspace *workspace, const uint8_t *in, size_t size, Sink *sink)
{
    REQUIRE(size > 0, CUT_SHORT);
    REQUIRE((size_t)(sink->end - sink->next) <= MAX_CHUNK_SIZE, BAD_COUNT);
    uint8_t shape = in[0];
    REQUIRE(shape <= BINARY_SHAPE, BAD_TABLE);
    return (shape == FIELDS_SHAPE ? decode_fields
                                  : decode_binary)(workspace, (Source){in + 1, in + size}, sink);
}
