/* Another name for the Matmul part of tiling/tiling_api.h. */
#include "tiling/matmul/classes.h"
