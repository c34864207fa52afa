/* Another name for lib/matmul_intf.h. */
#include "lib/matmul_intf.h"
