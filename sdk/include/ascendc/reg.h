/* Ascend C: the vector registers, in namespace Reg. It is empty on architecture 2201. */
#ifndef AICSIM_ASCENDC_REG_H
#define AICSIM_ASCENDC_REG_H

#include "aicsim/register.h"

#ifdef AIC_HAS_REGISTERS
#include "ascendc/reg/arithmetic.h"
#include "ascendc/reg/convert.h"
#include "ascendc/reg/load.h"
#include "ascendc/reg/masks.h"
#include "ascendc/reg/older_names.h"
#include "ascendc/reg/rearrange.h"
#include "ascendc/reg/store.h"
#endif

#endif
