#include "common/vector_portable.h"

#include "steps.h"

const SearchKernel portable_search_kernel = SEARCH_KERNEL;
