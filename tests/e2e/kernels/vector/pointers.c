#include "c_api/asc_simd.h"
#include "raw/vector.h"

#define VIEW(T, address) ((T *)(uintptr_t)(address))
#include "calls.h"
