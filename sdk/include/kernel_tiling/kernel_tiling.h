/* The tiling structs of the high-level calls, which host and kernel share. */
#ifndef AICSIM_KERNEL_TILING_H
#define AICSIM_KERNEL_TILING_H

#include "kernel_tiling/matmul.h"

#endif
