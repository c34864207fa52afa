/* Ascend C: cube. */
#ifndef AICSIM_ASCENDC_CUBE_H
#define AICSIM_ASCENDC_CUBE_H

#include "aicsim/intrinsics.h"

#endif
