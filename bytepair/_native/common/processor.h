/* Which kernels this processor can run. Every kernel gives the portable one's results. */
#ifndef BYTEPAIR_PROCESSOR_H
#define BYTEPAIR_PROCESSOR_H

#include "base.h"

#if defined(IS_X86_64)
#define HAS_AVX2_KERNELS
#elif defined(IS_ARM_64)
#define HAS_NEON_KERNELS
#endif

/* Slowest first, so the best is the last that can run. AVX512_SET is AVX2_SET with a few loops
 * replaced, and needs the byte instructions of Ice Lake and Zen 4. No decoder has such a loop,
 * since 64-byte vectors made them less than a tenth faster on Zen 4. */
typedef enum { PORTABLE_SET, AVX2_SET, AVX512_SET, NEON_SET, INSTRUCTION_SETS } InstructionSet;

static inline const char *name_of_set(InstructionSet set)
{
    return (const char *const[]){"portable", "avx2", "avx512", "neon"}[set];
}

static inline bool can_run(InstructionSet set)
{
#if defined(HAS_AVX2_KERNELS)
    if (set == AVX2_SET)
        return has_avx2();
    if (set == AVX512_SET)
        return has_avx512();
#elif defined(HAS_NEON_KERNELS)
    if (set == NEON_SET)
        return true;
#endif
    return set == PORTABLE_SET;
}

/* Those that can run, fastest first; INSTRUCTION_SETS past the last, which is the portable one. */
static inline InstructionSet instruction_set_at(unsigned index)
{
    for (InstructionSet set = INSTRUCTION_SETS; set--;)
        if (can_run(set) && index-- == 0)
            return set;
    return INSTRUCTION_SETS;
}

#endif
