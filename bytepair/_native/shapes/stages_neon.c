#include "common/processor.h"

#ifdef HAS_NEON_KERNELS
#include "common/vector_neon.h"

#include "stages.h"

const FieldsKernel neon_fields_kernel = FIELDS_KERNEL;
#endif
