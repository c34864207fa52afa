/* The compiler's raw intrinsics: system. */
#ifndef AICSIM_RAW_SYSTEM_H
#define AICSIM_RAW_SYSTEM_H

#include "aicsim/intrinsics.h"

#endif
