/* Ascend C: tensors, memory management, synchronisation and what the other families build on. */
#ifndef AICSIM_ASCENDC_CORE_H
#define AICSIM_ASCENDC_CORE_H

#include "ascendc/core/atomic.h"
#include "ascendc/core/cross_core.h"
#include "ascendc/core/debug.h"
#include "ascendc/core/limits.h"
#include "ascendc/core/pipe.h"
#include "ascendc/core/scalar.h"
#include "ascendc/core/system.h"
#include "ascendc/core/tensor_list.h"

#endif
