/* x is 128 halves, and `indices` counts to 64. */
#include "common.h"

extern "C" __global__ __vector__ void vectors(__gm__ half *x, __gm__ uint32_t *indices,
                                              __gm__ half *sums, __gm__ int8_t *narrowed,
                                              __gm__ uint8_t *nibbles, __gm__ uint32_t *sorted,
                                              __gm__ uint16_t *scalars) {
    auto *in = in_ub<half>(0);
    auto *numbers = in_ub<uint32_t>(0x100);
    auto *sum = in_ub<half>(0x200);
    auto *bytes = in_ub<int8_t>(0x300);
    auto *packed = in_ub<void>(0x400);
    auto *wide = in_ub<float>(0x500);
    auto *runs = in_ub<float>(0x700);
    auto *merged = in_ub<float>(0x900);
    copy_gm_to_ubuf(in, x, burst_of(256));
    copy_gm_to_ubuf(numbers, indices, burst_of(256));
    order(PIPE_MTE2, PIPE_V);

    /* One repeat, in which the second source stays on its first block. */
    vadd(sum, in, in, 1ULL << 56 | 0x080808000101);
    vaddreluconv_f162s8(bytes, in, in, 1, 1, 1, 1, 4, 8, 8, false);
    vconv_f162s4f(packed, in, 1, 1, 1, 2, 8);
    vconv_f162f32(wide, in, 1, 1, 1, 8, 4);
    pipe_barrier(PIPE_V);
    vbs(runs, wide, numbers, 2ULL << 56);
    pipe_barrier(PIPE_V);
    __ubuf__ float *lists[] = {runs, runs + 64, runs, runs};
    vmrgsort4(merged, lists, 1, 32, 32, 0, 0, false, 0b11);

    order(PIPE_V, PIPE_MTE3);
    copy_ubuf_to_gm(sums, sum, burst_of(256));
    copy_ubuf_to_gm(narrowed, bytes, burst_of(128));
    copy_ubuf_to_gm(nibbles, packed, burst_of(64));
    copy_ubuf_to_gm(sorted, merged, burst_of(512));

    volatile float inexact = 1 + 0x1p-12F, exact = 1 + 0x1p-9F;
    st_dev(__builtin_bit_cast(uint16_t, conv_f322f16o(inexact)), scalars, 0);
    st_dev(__builtin_bit_cast(uint16_t, conv_f322f16o(exact)), scalars, 2);
}
