/* Printing from a kernel, and ending it with a fault. */
#ifndef AICSIM_C_API_SYSTEM_DEBUG_H
#define AICSIM_C_API_SYSTEM_DEBUG_H

#include "builtins/scalar.h"

#define ascendc_assert AIC_ASSERT

AIC_API void __trap(void) {
    trap();
}

#endif
