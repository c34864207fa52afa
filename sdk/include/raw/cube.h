/* The builtins whose names are too common to be given without an #include. */
#ifndef AICSIM_RAW_CUBE_H
#define AICSIM_RAW_CUBE_H

#include "builtins/builtins.h"

#ifdef __cplusplus
using __cce_scalar::dec;
#else
typedef enum addr_cal_mode_t { inc, dec } addr_cal_mode_t;
#endif

#endif
