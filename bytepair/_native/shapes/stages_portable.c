#include "common/vector_portable.h"

#include "stages.h"

const FieldsKernel portable_fields_kernel = FIELDS_KERNEL;
