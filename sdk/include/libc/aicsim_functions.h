/* The guest's C library is small enough for each standard header to declare all of it. */
#ifndef AICSIM_FUNCTIONS_H
#define AICSIM_FUNCTIONS_H

#include <stddef.h>

#define AIC_FUNCTION(result, name, ...) result name(__VA_ARGS__);
#include "libc/functions.def"
#undef AIC_FUNCTION

#endif
