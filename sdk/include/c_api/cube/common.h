/* What the cube calls of the C API and Ascend C rest on. */
#ifndef AICSIM_C_API_CUBE_COMMON_H
#define AICSIM_C_API_CUBE_COMMON_H

#include "builtins/builtins.h"
#include "c_api/dma/common.h"

#endif
