/* o = softmax(q k^T / sqrt(dim)) v, a slab of keys at a time, so that the scores are never all
 * kept. A cube core and its vector cores hand each step to and fro through a workspace that stays
 * in L2:
 *
 *     cube:    scores = q k^T                    product = weights v
 *     vector:                 weights = exp(...)                     merge into the total
 *
 * Each does the first half of a step LAG steps before its second, so that neither waits. plan.h has
 * the terms, steps.h the order of work, and cube.h and vector.h the two sides. */
#include "cube.h"
#include "vector.h"

__global__ __mix__(1, 2) void attention(const __gm__ element *q, const __gm__ element *k,
                                        const __gm__ element *v, __gm__ element *o,
                                        __gm__ uint8_t *workspace, attention_plan plan) {
    problem p = {&plan, q, k, v, o, workspace};
    if ASCEND_IS_AIC
        run_cube(&p);
    else
        run_vector(&p);
}
