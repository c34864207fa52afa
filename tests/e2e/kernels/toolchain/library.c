/* Calls the guest's C library, and uses what the dialect gives a C kernel. */
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "c_api/asc_simd.h"

__global__ __vector__ void maths(__gm__ const double *x, __gm__ double *y, int count) {
    double (*const functions[])(double) = {floor, ceil, trunc, round, rint,  sqrt,
                                           exp,   exp2, log,   log2,  log10, tanh};
    for (size_t f = 0; f < sizeof functions / sizeof *functions; f++)
        for (int i = 0; i < count; i++)
            *y++ = functions[f](x[i]);
    for (int i = 0; i < count; i++) {
        y[i] = pow(x[i], x[count - 1 - i]);
        y[count + i] = fmod(x[i], x[count - 1 - i]);
        y[2 * count + i] = (float)(bfloat16_t)x[i];
    }
    asc_dcci_entire_all();
}

static uintptr_t helper_array(void) {
    __ubuf__ char scratch[40];
    return (uintptr_t)scratch;
}

__global__ void dialect(int64_t seven) {
    KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2);
    KERNEL_TASK_TYPE(5, KERNEL_TYPE_AIV_ONLY);
    if ASCEND_IS_AIC {
        __cbuf__ half first[16], second[16];
        __cc__ float sums[4];
        printf("cube %d: %x %x %x\n", block_idx, (uintptr_t)first, (uintptr_t)second,
               (uintptr_t)sums);
        return;
    }
    if (block_idx != 1 || asc_get_sub_block_id() != 0)
        return;
    __ubuf__ int32_t table[3][8];
    table[2][1] = 42;
    printf("vector: %d %d %d %d %d\n", sizeof table, table[2][1], (uintptr_t)table, helper_array(),
           helper_array());

    char text[24];
    memset(text, 0, sizeof text);
    memcpy(text, "abcdefghij", seven);
    memmove(text + 2, text, seven);
    __int128 large = (__int128)1000000007 << 70;
    printf("%s %d %d %d\n", text, strlen(text), strcmp(text, "abb") < 0,
           (int64_t)(-large / ((__int128)seven << 70)));
    assert(labs(-seven) == 7, "got %d\n", seven);
}
