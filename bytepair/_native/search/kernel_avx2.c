#include "common/processor.h"

#ifdef HAS_AVX2_KERNELS
#include "common/vector_avx2.h"

#include "steps.h"

const SearchKernel avx2_search_kernel = SEARCH_KERNEL;
#endif
