/* The compiler's raw intrinsics: vector. */
#ifndef AICSIM_RAW_VECTOR_H
#define AICSIM_RAW_VECTOR_H

#include "aicsim/intrinsics.h"

#endif
