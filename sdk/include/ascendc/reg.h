/* Ascend C: reg. */
#ifndef AICSIM_ASCENDC_REG_H
#define AICSIM_ASCENDC_REG_H

#include "aicsim/intrinsics.h"

#endif
