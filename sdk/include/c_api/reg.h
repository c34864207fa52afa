/* The C API: reg. */
#ifndef AICSIM_C_API_REG_H
#define AICSIM_C_API_REG_H

#include "aicsim/intrinsics.h"

#endif
