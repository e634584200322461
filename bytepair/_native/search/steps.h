/* The hot loops, written once for every kernel over the operations of common/vector_*.h. */
#include "kernel.h"
#include "progress.h"

#define STEP NEVER_INLINE KERNEL_TARGET

#include "step_lines.h"
#include "step_thin.h"
#include "step_times.h"

#define SEARCH_KERNEL {find_hit, thin, survey, divide}
