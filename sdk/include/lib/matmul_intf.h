/* The Matmul library, with all of Ascend C. */
#ifdef __AICSIM_VENDOR_HEADERS__
#include <adv_api/matmul/matmul_intf.h>
#else
#include "ascendc/matmul.h"
#endif
#include "kernel_operator.h"
#include "kernel_tiling/kernel_tiling.h"
