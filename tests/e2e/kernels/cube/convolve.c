/* A padded 3 x 3 convolution in the C API: 16 channels of 6 x 8 pixels, into 16 channels. */
#include "c_api/asc_simd.h"

enum { H = 6, W = 8, CHANNELS = 16, M = H * W, K = 9 * CHANNELS, FILTER_AT = 4096 };

/* Drains only the first rows of a product, so the second needs the unit flags to be cleared. */
static void multiply_twice(__gm__ float *y, __cc__ float *c, __ca__ half *a, __cb__ half *b) {
    asc_set_l0c2gm_nz2nd(1, 0, 0);
    for (int rows = 16; rows <= M; rows += M - 16) {
        asc_mmad(c, a, b, M, K, CHANNELS, 3, false, false, true);
        asc_copy_l0c2gm(y, c, CHANNELS, rows, CHANNELS, M, 3, NoQuant, 0, false, true);
        asc_set_l0c2gm_config(0, 0, true);
    }
}

void convolve(__gm__ half *x, __gm__ half *filter, __gm__ float *y) {
    __cbuf__ half *l1 = 0;
    __ca__ half *a = 0;
    __cb__ half *b = 0;
    asc_copy_gm2l1(l1, x, M * CHANNELS * sizeof(half));
    asc_copy_gm2l1_sync(l1 + FILTER_AT, filter, 0, 9, 1, 0);
    asc_set_l13d_fmatrix((asc_l13d_fmatrix_config){.l1_height = H,
                                                   .l1_width = W,
                                                   .padding_left_size = 1,
                                                   .padding_right_size = 1,
                                                   .padding_top_size = 1,
                                                   .padding_bottom_size = 1});
    asc_set_l13d_padding((half)1);
    asc_copy_l12l0a(a, l1, K, M, 0, 0, 1, 1, 3, 3, 1, 1, false, false, false, false, CHANNELS);
    asc_copy_l12l0b_trans_sync(b, l1 + FILTER_AT, 0, 9, 1, 0, 0, 0);
    multiply_twice(y, 0, a, b);
}
