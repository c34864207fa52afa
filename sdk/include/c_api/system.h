/* The C API: system. */
#ifndef AICSIM_C_API_SYSTEM_H
#define AICSIM_C_API_SYSTEM_H

#include "aicsim/intrinsics.h"

#endif
