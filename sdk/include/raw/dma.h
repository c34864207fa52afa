/* The compiler's raw intrinsics: dma. */
#ifndef AICSIM_RAW_DMA_H
#define AICSIM_RAW_DMA_H

#include "aicsim/intrinsics.h"

#endif
