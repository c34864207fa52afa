/* Times a loop with and without a check that clobbers many registers. */
#include "aicsim/check.h"
#include "kernel_operator.h"

struct Multiple {
    uint32_t of;
};
inline constexpr Multiple kOfSeven = {7};

AIC_CHECKER void warn_at_multiple(const Multiple *rule, const uint32_t *values) {
    if (values[0] % rule->of == 0 && float(values[0]) > 90.5F)
        AIC_WARN(ILLEGAL, "%u and %u", values[0], values[1]);
}

template <bool checks> __aicore__ __attribute__((noinline)) void sum(uint32_t n, int64_t *results) {
    aic_get_spr(AIC_SPR_CYCLE); /* fetches the code */
    uint64_t start = aic_get_spr(AIC_SPR_CYCLE), total = 0;
#pragma nounroll
    for (uint32_t i = 0; i < n; i++) {
        if (checks)
            AIC_CHECK(warn_at_multiple, &kOfSeven, i, 123456789);
        total += aic_get_spr(AIC_SPR_BLOCK_NUM);
    }
    results[0] = int64_t(aic_get_spr(AIC_SPR_CYCLE) - start);
    results[1] = int64_t(total);
}

extern "C" __global__ __vector__ void checks(__gm__ int64_t *y, uint32_t n) {
    int64_t results[4];
    sum<false>(n, results);
    sum<true>(n, results + 2);
    for (int i = 0; i < 4; i++)
        y[i] = results[i];
    AIC_CONTROL(undefine, .address = 0, .bytes = 32);
}
