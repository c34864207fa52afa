/* The C API of the scalar unit and of DMA, in plain C. */
#include "raw/system.h"
#include "c_api/asc_simd.h"

__global__ __vector__ void in_c(__gm__ int16_t *x, __gm__ int16_t *y, __gm__ uint32_t *counters) {
    asc_init();
    int64_t block = asc_get_block_idx();
    __ubuf__ int16_t *ub = (__ubuf__ int16_t *)get_imm(64);
    asc_set_copy_pad_val((int16_t)-1);
    asc_lock(PIPE_MTE2, 3);
    asc_copy_gm2ub_align(ub, x + block * 5, 1, 10, 2, 0, true, 0, 0, 0);
    asc_unlock(PIPE_MTE2, 3);
    asc_lock(PIPE_V, 3);
    asc_copy_ub2ub(ub + 16, ub, 32);
    asc_unlock(PIPE_V, 3);
    set_flag(PIPE_V, PIPE_MTE3, EVENT_ID1);
    wait_flag(PIPE_V, PIPE_MTE3, EVENT_ID1);
    asc_copy_ub2gm_align(y + block * 8, ub + 16, 16);
    pipe_barrier(PIPE_ALL);

    asc_atomic_add(counters, block + 1);
    asc_atomic_max(counters + 1, block);
    asc_atomic_or(counters + 2, 16U << block);
    asc_atomic_inc(counters + 3, 2);
    asc_atomic_cas(counters + 4, 0, 9);
    asc_store_dev(counters + 8 + block, asc_float2int32_ru(block + 0.25F));
    dsb(DSB_ALL);
    if (block == 0)
        printf("%s %d %ld %.1f %x\n", "text", (int8_t)-3, INT64_C(1) << 40, (half)1.5F,
               (unsigned)sbitset1(1, 4));
}
