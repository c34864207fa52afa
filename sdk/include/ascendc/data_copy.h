/* Ascend C: data_copy. */
#ifndef AICSIM_ASCENDC_DATA_COPY_H
#define AICSIM_ASCENDC_DATA_COPY_H

#include "aicsim/intrinsics.h"

#endif
