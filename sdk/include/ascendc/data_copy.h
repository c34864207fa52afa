/* Ascend C: copies between GM, UB and L1. */
#ifndef AICSIM_ASCENDC_DATA_COPY_H
#define AICSIM_ASCENDC_DATA_COPY_H

#include "ascendc/data_copy/blocks.h"
#include "ascendc/data_copy/enhanced.h"
#include "ascendc/data_copy/fill.h"
#include "ascendc/data_copy/fractal.h"
#include "ascendc/data_copy/ndim.h"
#include "ascendc/data_copy/padded.h"
#include "ascendc/data_copy/slice.h"
#include "ascendc/data_copy/spill.h"

#endif
