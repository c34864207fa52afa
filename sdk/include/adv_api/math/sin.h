/* Another name that kernels include Ascend C by. */
#include "kernel_operator.h"
