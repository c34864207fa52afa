/* Ascend C: the high-level calls, as guest code over the basic ones. */
#ifndef AICSIM_ASCENDC_LIBRARY_H
#define AICSIM_ASCENDC_LIBRARY_H

#include "ascendc/library/broadcast.h"
#include "ascendc/library/math.h"
#include "ascendc/library/reduce.h"

#endif
