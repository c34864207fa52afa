/* Each block scales eight numbers by a factor of its own. The comments name lines for the tests. */
#include "c_api/asc_simd.h"

enum { RUNS_WELL, OVERRUNS, DEADLOCKS, SPINS, OVERRUNS_IN_FUNCTION };

#if __NPU_ARCH__ == 2201
#define multiply(to, from, factor) asc_mul_scalar(to, from, factor, 8)
#else
__simd_vf__ static void multiply(__ubuf__ float *to, __ubuf__ float *from, float factor) {
    vector_float values;
    uint32_t count = 8;
    vector_bool eight = asc_update_mask_b32(count);
    asc_loadalign(values, from);
    asc_mul_scalar(values, values, factor, eight); // product
    asc_storealign(to, values, eight);             // spill
}
#endif

__global__ __vector__ void scale(__gm__ float *x, __gm__ float *y, __gm__ float *factors,
                                 int64_t flaw) {
    __ubuf__ float *in = (__ubuf__ float *)0x100;
    __ubuf__ float *out = (__ubuf__ float *)(flaw == OVERRUNS_IN_FUNCTION ? 0xfff000L : 0x200L);
    int64_t block = asc_get_block_idx();
    volatile __gm__ float *own_factor = factors + block;
    asc_copy_gm2ub(in, x + 8 * block, 32); // load
    float factor = *own_factor;            // factor
    asc_sync_notify(PIPE_MTE2, PIPE_V, EVENT_ID0);
    asc_sync_wait(PIPE_MTE2, PIPE_V, EVENT_ID0);
    multiply(out, in, factor); // multiply
    asc_sync_notify(PIPE_V, PIPE_MTE3, EVENT_ID0);
    asc_sync_wait(PIPE_V, PIPE_MTE3, flaw == DEADLOCKS ? EVENT_ID1 : EVENT_ID0);
    asc_copy_ub2gm(y + 8 * block, out, flaw == OVERRUNS && block == 2 ? 128 : 32); // store
    while (flaw == SPINS) /* NOLINT(bugprone-infinite-loop) */
        __asm__ volatile("");
    asc_sync(); // end
}
