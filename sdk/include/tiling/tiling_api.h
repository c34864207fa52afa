/* The host's tiling classes and functions for the high-level calls. */
#ifndef AICSIM_TILING_API_H
#define AICSIM_TILING_API_H

#include "kernel_tiling/kernel_tiling.h"
#include "tiling/library/elementwise.h"
#include "tiling/library/normalization.h"
#include "tiling/library/shapes.h"
#include "tiling/library/softmax.h"
#include "tiling/library/sort.h"
#include "tiling/platform/platform_ascendc.h"

/* An operator's kernel has the names of the types as macros, and no use for these classes. */
#ifndef DT_FLOAT
#include "tiling/matmul/classes.h"
#endif

/* Programs count on this header to bring these. */
#include "securec.h"

#include <iostream>
#include <vector>

#endif
