/* The C API: vector instructions on UB. */
#ifndef AICSIM_C_API_VECTOR_H
#define AICSIM_C_API_VECTOR_H

#include "c_api/vector/arithmetic.h"
#include "c_api/vector/convert.h"
#include "c_api/vector/rearrange.h"
#include "c_api/vector/reduce.h"

#endif
