/* The C API: dma. */
#ifndef AICSIM_C_API_DMA_H
#define AICSIM_C_API_DMA_H

#include "aicsim/intrinsics.h"

#endif
