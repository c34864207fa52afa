/* The compiler's raw intrinsics: cube. */
#ifndef AICSIM_RAW_CUBE_H
#define AICSIM_RAW_CUBE_H

#include "aicsim/intrinsics.h"

#endif
