/* Ascend C: vector instructions on UB. */
#ifndef AICSIM_ASCENDC_VECTOR_H
#define AICSIM_ASCENDC_VECTOR_H

#include "ascendc/vector/arithmetic.h"
#include "ascendc/vector/compare.h"
#include "ascendc/vector/convert.h"
#include "ascendc/vector/gather.h"
#include "ascendc/vector/legacy.h"
#include "ascendc/vector/reduce.h"
#include "ascendc/vector/sort.h"
#include "ascendc/vector/transpose.h"

#endif
