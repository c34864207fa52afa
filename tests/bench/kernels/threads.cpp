/* A thread's loop with arithmetic, a branch, a load from GM and a store to it. */
__global__ void threads(const uint32_t *table, uint32_t *result, uint32_t turns) {
    uint32_t own = blockIdx.x * blockDim.x + threadIdx.x, state = own;
    for (uint32_t i = 0; i < turns; i++) {
        state = state * 1664525 + table[(own + i) % 256];
        if (i % 3)
            result[own] = state;
    }
}
