#include "c_api/asc_simd.h"

__global__ __vector__ void nothing(__gm__ float *x, __gm__ float *y, uint32_t n) {
    (void)x, (void)y, (void)n;
}
