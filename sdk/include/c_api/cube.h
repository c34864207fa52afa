/* The C API: cube. */
#ifndef AICSIM_C_API_CUBE_H
#define AICSIM_C_API_CUBE_H

#include "aicsim/intrinsics.h"

#endif
