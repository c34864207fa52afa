/* Ascend C: library. */
#ifndef AICSIM_ASCENDC_LIBRARY_H
#define AICSIM_ASCENDC_LIBRARY_H

#include "ascendc/library/sum.h"

#endif
