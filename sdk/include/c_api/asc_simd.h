/* The C API. */
#ifndef AICSIM_C_API_ASC_SIMD_H
#define AICSIM_C_API_ASC_SIMD_H

#include "c_api/cube.h"
#include "c_api/dma.h"
#include "c_api/reg.h"
#include "c_api/system.h"
#include "c_api/vector.h"

#ifndef __cplusplus
static const int aic_rules_apply = 1;
#endif

#endif
