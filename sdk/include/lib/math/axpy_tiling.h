/* Another name that programs include the tiling functions by. */
#include "tiling/tiling_api.h"
