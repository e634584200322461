#include "common/processor.h"

#ifdef HAS_NEON_KERNELS
#include "common/vector_neon.h"

#include "steps.h"

const SearchKernel neon_search_kernel = SEARCH_KERNEL;
#endif
