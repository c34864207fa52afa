/* c is a times b's transpose, and `filled` a times a matrix of threes. All are 32 by 32. */
#include "common.h"

constexpr uint64_t kSide = 32;

__aicore__ inline void load_nz(__cbuf__ half *dst, __gm__ half *src) {
#if __NPU_ARCH__ == 2201
    copy_gm_to_cbuf_multi_nd2nz_b16(dst, src, 0, 1, kSide, kSide, 0, kSide, kSide, 1, 0);
#else
    set_mte2_nz_para(1 | 1 << 16 | kSide << 32);
    copy_gm_to_cbuf_multi_nd2nz(dst, src, 0, kSide * sizeof(half), 0, kSide, kSide, 0, false);
#endif
}

__aicore__ inline void multiply(__gm__ float *c, __cbuf__ half *a, __cbuf__ half *b) {
    auto *left = (__ca__ half *)get_imm(0);
    auto *right = (__cb__ half *)get_imm(0);
    auto *sums = (__cc__ float *)get_imm(0);
    pipe_barrier(PIPE_ALL);
#if __NPU_ARCH__ == 2201
    for (uint64_t row = 0; row < 2; row++)
        load_cbuf_to_ca(left + row * 512, a, row | 2 << 16 | 2 << 24, false);
    load_cbuf_to_cb(right, b, 4 << 16 | 1 << 24, false, inc);
#else
    uint64_t block = 2ULL << 32 | 2ULL << 40, strides = 2 | 2 << 16;
    load_cbuf_to_ca(left, a, block, strides, false);
    load_cbuf_to_cb(right, b, block, strides, false);
#endif
    order(PIPE_MTE1, PIPE_M);
    mad(sums, left, right, kSide | kSide << 12 | kSide << 24 | 1ULL << 63);
    order(PIPE_M, PIPE_FIX);
    set_nd_para(1);
    copy_matrix_cc_to_gm(c, sums, kSide << 4 | kSide << 16 | kSide << 32, kSide | 1ULL << 43);
}

extern "C" __global__ __cube__ void product(__gm__ half *a, __gm__ half *b, __gm__ float *c,
                                            __gm__ float *filled) {
    auto *left = (__cbuf__ half *)get_imm(0);
    auto *right = left + kSide * kSide;
    load_nz(left, a);
    load_nz(right, b);
    multiply(c, left, right);

    pipe_barrier(PIPE_ALL);
    set_l0_set_value_h(3);
    set_l1_2d(right, 1 | kSide * kSide * sizeof(half) / 32 << 16);
    multiply(filled, left, right);
}
