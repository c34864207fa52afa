/* The C API: vector instructions on UB. */
#ifndef AICSIM_C_API_VECTOR_H
#define AICSIM_C_API_VECTOR_H

/* The forms of a call use each other, and only a kernel's own use should draw a warning. */
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wuser-defined-warnings"
#include "c_api/vector/arithmetic.h"
#include "c_api/vector/convert.h"
#include "c_api/vector/rearrange.h"
#include "c_api/vector/reduce.h"
#pragma clang diagnostic pop

#endif
