/* GELU in f32 with vector registers, as x / (1 + exp(-1.5957691 (x + 0.044715 x^3))). */
#include "programs/common/ub.h"

enum { CHUNK = 16384, LANES = REPEAT_BYTES / sizeof(float) };

__simd_vf__ static inline void gelu_in_place(__ubuf__ float *values, uint32_t count) {
    const uint16_t repeats = ceil_div(count, LANES);
    for (uint16_t i = 0; i < repeats; i++) {
        vector_bool mask = asc_update_mask_b32(count);
        vector_float x, t;
        asc_loadalign(x, values + i * LANES);
        asc_mul(t, x, x, mask);
        asc_mul(t, t, x, mask);
        asc_mul_scalar(t, t, 0.044715F, mask);
        asc_add(t, t, x, mask);
        asc_mul_scalar(t, t, -1.5957691F, mask);
        asc_exp(t, t, mask);
        asc_add_scalar(t, t, 1.0F, mask);
        asc_div(t, x, t, mask);
        asc_storealign(values + i * LANES, t, mask);
    }
}

__global__ __vector__ void gelu(const __gm__ float *x, __gm__ float *y, uint64_t n) {
    span share = share_of(n, LINE_BYTES, asc_get_block_idx(), asc_get_block_num());
    uint32_t slot = 0;
    asc_sync_notify(PIPE_MTE3, PIPE_MTE2, EVENT_ID0);
    asc_sync_notify(PIPE_MTE3, PIPE_MTE2, EVENT_ID1);
    for (uint64_t at = share.start; at < share.end; at += CHUNK, slot ^= 1) {
        uint32_t count = smaller(CHUNK, share.end - at);
        __ubuf__ float *values = (__ubuf__ float *)ub_at(0) + slot * CHUNK;
        asc_sync_wait(PIPE_MTE3, PIPE_MTE2, slot);
        load(values, x + at, count * sizeof *x);
        asc_sync_notify(PIPE_MTE2, PIPE_V, slot);
        asc_sync_wait(PIPE_MTE2, PIPE_V, slot);
        gelu_in_place(values, count);
        asc_sync_notify(PIPE_V, PIPE_MTE3, slot);
        asc_sync_wait(PIPE_V, PIPE_MTE3, slot);
        store(y + at, values, count * sizeof *y);
        asc_sync_notify(PIPE_MTE3, PIPE_MTE2, slot);
    }
    asc_sync_wait(PIPE_MTE3, PIPE_MTE2, EVENT_ID0);
    asc_sync_wait(PIPE_MTE3, PIPE_MTE2, EVENT_ID1);
}
