#include "common/processor.h"

#ifdef HAS_AVX2_KERNELS
#include "common/vector_avx2.h"

#include "stages.h"

const FieldsKernel avx2_fields_kernel = FIELDS_KERNEL;
#endif
