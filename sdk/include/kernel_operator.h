/* Ascend C. */
#ifndef AICSIM_KERNEL_OPERATOR_H
#define AICSIM_KERNEL_OPERATOR_H

/* Kernels use std::min and std::max, which the vendor's header brings. */
#if __has_include(<bits/stl_algobase.h>)
#include <bits/stl_algobase.h>
#else
#include <algorithm>
#endif

#include "ascendc/core.h"
#include "ascendc/cube.h"
#include "ascendc/data_copy.h"
#include "ascendc/library.h"
#include "ascendc/operator.h"
#include "ascendc/reg.h"
#include "ascendc/undocumented.h"
#include "ascendc/vector.h"
#include "raw/cube.h"
#if AIC_ARCH != 2201
#include "ascendc/simt.h"
#endif

#endif
