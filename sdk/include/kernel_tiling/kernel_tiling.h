/* The tiling structs of the high-level calls, which host and kernel share. */
#ifndef AICSIM_KERNEL_TILING_H
#define AICSIM_KERNEL_TILING_H

#include "kernel_tiling/matmul.h"
#include "kernel_tiling/normalization.h"
#include "kernel_tiling/vector.h"

#endif
