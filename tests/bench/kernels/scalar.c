/* A scalar loop with arithmetic, a branch, a load and a store. */
#include <c_api/asc_simd.h>

__global__ __vector__ void scalar(__gm__ uint64_t *result, uint64_t turns) {
    uint64_t table[256] = {0}, state = 1;
    for (uint64_t i = 0; i < turns; i++) {
        state = state * UINT64_C(6364136223846793005) + table[i % 256];
        if (i % 3)
            table[state >> 56] += i;
    }
    asc_store_dev(result, state);
}
