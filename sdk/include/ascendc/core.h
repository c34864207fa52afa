/* Ascend C: core. */
#ifndef AICSIM_ASCENDC_CORE_H
#define AICSIM_ASCENDC_CORE_H

#include "aicsim/intrinsics.h"

#endif
