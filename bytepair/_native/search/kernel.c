/* Each call goes to the kernel of its instruction set. */
#include "kernel.h"

const SearchKernel *search_kernel_for(InstructionSet set)
{
#if defined(HAS_AVX2_KERNELS)
    if (set == AVX2_SET || set == AVX512_SET)
        return &avx2_search_kernel;
#elif defined(HAS_NEON_KERNELS)
    if (set == NEON_SET)
        return &neon_search_kernel;
#endif
    (void)set;
    return &portable_search_kernel;
}

bool has_hit(InstructionSet set, const Needle *needle, const uint8_t *text, size_t size)
{
    return search_kernel_for(set)->find_hit(needle, text, text + size) < text + size;
}

Thinning thin_lines(InstructionSet set, const Needle *needle, const uint8_t *chunk, size_t size,
                    size_t context, bool keeps_numbers, Sink *sink)
{
    return search_kernel_for(set)->thin(needle, chunk, chunk + size, MIN(context, size),
                                        keeps_numbers, sink);
}

Survey survey_lines(InstructionSet set, const uint8_t *text, size_t size)
{
    return search_kernel_for(set)->survey(text, text + size);
}

size_t divide_lines(InstructionSet set, const Window *window, const uint8_t *text, size_t size,
                    Time *time, Stretch *stretches, size_t room)
{
    return search_kernel_for(set)->divide(window, text, text + size, time, stretches, room);
}
