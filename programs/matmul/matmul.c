/* c = a b. matmul.h has the loops, and expert.c shows the hooks. */
#include "matmul.h"

__global__ __cube__ void matmul_kernel(const __gm__ uint8_t *a, const __gm__ uint8_t *b,
                                       __gm__ uint8_t *c, matmul_plan plan) {
    matmul_run(&(matmul){.plan = &plan, .a = a, .b = b, .c = c});
}
