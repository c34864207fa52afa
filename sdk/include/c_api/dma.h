/* The C API: copies between GM, UB and L1. */
#ifndef AICSIM_C_API_DMA_H
#define AICSIM_C_API_DMA_H

#include "c_api/dma/l1.h"
#include "c_api/dma/ndim.h"
#include "c_api/dma/ub.h"

#endif
