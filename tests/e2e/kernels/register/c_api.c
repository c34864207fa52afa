#include "c_api/asc_simd.h"

#define REGISTER(T) vector_##T
#define LOAD asc_loadalign
#include "cases.h"
