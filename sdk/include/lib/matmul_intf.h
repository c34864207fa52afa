/* The Matmul library, with all of Ascend C. */
#include "ascendc/matmul.h"
#include "kernel_operator.h"
#include "kernel_tiling/kernel_tiling.h"
