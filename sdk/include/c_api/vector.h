/* The C API: vector. */
#ifndef AICSIM_C_API_VECTOR_H
#define AICSIM_C_API_VECTOR_H

#include "aicsim/intrinsics.h"

#endif
