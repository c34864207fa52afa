/* Ascend C: vector. */
#ifndef AICSIM_ASCENDC_VECTOR_H
#define AICSIM_ASCENDC_VECTOR_H

#include "aicsim/intrinsics.h"

#endif
