/* x is 8 by 32 floats. */
#include "common.h"

extern "C" __global__ __vector__ void loops(__gm__ float *x, __gm__ float *picked,
                                            __gm__ float *turned) {
    auto *rows = in_ub<float>(0);
    auto *columns = in_ub<float>(0x400);

    /* The first eight of rows 0, 1, 2, 4, 5 and 6. */
    set_loop_size_outtoub(2 << 21 | 3);
    set_loop1_stride_outtoub(32ULL << 40 | 128);
    set_loop2_stride_outtoub(96ULL << 40 | 512);
    copy_gm_to_ubuf_align_v2(rows, x, 0, 1, 32, 0, 0, false, 0, 32, 32);
    set_loop_size_outtoub(1 << 21 | 1);

    set_loop0_stride_nddma(32 << 20 | 1);
    set_loop1_stride_nddma(1 << 20 | 8);
    set_pad_cnt_nddma(0);
    nddma_out_to_ub_b32(columns, x, 0, 8, 32, 1, 1, 1, 0, 0, false, 0);

    order(PIPE_MTE2, PIPE_MTE3);
    copy_ubuf_to_gm(picked, rows, burst_of(192));
    copy_ubuf_to_gm(turned, columns, burst_of(1024));
}
