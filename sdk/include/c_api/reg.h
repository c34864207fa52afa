/* The C API: vector registers. It is empty on architecture 2201. */
#ifndef AICSIM_C_API_REG_H
#define AICSIM_C_API_REG_H

#include "aicsim/register.h"

#ifdef AIC_HAS_REGISTERS

#include "c_api/reg/control.h"
#include "c_api/reg/each_type.h"
#include "c_api/reg/mixed.h"

#ifdef __cplusplus
#include "c_api/reg/casts.h"
#else
#include "c_api/reg/references.h"
#endif

#endif
#endif
