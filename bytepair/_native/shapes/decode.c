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

Status get_part(Workspace *workspace, Order0Tables *tables, Source *body, Sink out)
{
    size_t size = (size_t)(out.end - out.next), head;
    if (!size)
        return OK;
    TRY(get_count(body, 0, 2 * (size - 1), &head));
    /* 0 stands for a stored part, and the others hold a size and one of the two codings. */
    size_t coded_size = head ? (head + 1) / 2 : size;
    const uint8_t *in;
    TRY(take_bytes(body, coded_size, &in));
    if (!head)
        return put_bytes(&out, in, size);
    if (head % 2)
        return wide_decode(workspace, in, coded_size, &out);
    return shapes_kernel_for(workspace->instruction_set)
        ->decode_order0(tables, in, coded_size, out);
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
