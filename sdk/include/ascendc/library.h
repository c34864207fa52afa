/* Ascend C: the high-level calls, as guest code over the basic ones. */
#ifndef AICSIM_ASCENDC_LIBRARY_H
#define AICSIM_ASCENDC_LIBRARY_H

#include "ascendc/library/broadcast.h"
#include "ascendc/library/complex.h"
#include "ascendc/library/dequantize.h"
#include "ascendc/library/layout.h"
#include "ascendc/library/math.h"
#include "ascendc/library/moments.h"
#include "ascendc/library/normalization.h"
#include "ascendc/library/quantize.h"
#include "ascendc/library/reduce.h"
#include "ascendc/library/select.h"
#include "ascendc/library/softmax.h"
#include "ascendc/library/softmax_flash.h"
#include "ascendc/library/sort.h"
#include "ascendc/library/topk.h"

/* Kernels for older chips use these names for their own things. */
#if AIC_ARCH != 2201
#include "ascendc/library/logic.h"
#include "ascendc/library/quantize_by_policy.h"
#include "ascendc/library/random.h"
#endif

#endif
