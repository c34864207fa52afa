/* Ascend C: library. */
#ifndef AICSIM_ASCENDC_LIBRARY_H
#define AICSIM_ASCENDC_LIBRARY_H

#include "aicsim/intrinsics.h"

#endif
