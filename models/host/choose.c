/* Picks the host instruction set at run time. */
#include "models/host/effect.h"

#include <string.h>

extern aic_effect *const aic_effects_baseline[], *const aic_effects_avx2[],
                                                     *const aic_effects_avx512[];
extern const aic_alias_effects aic_alias_effects_baseline, aic_alias_effects_avx2,
    aic_alias_effects_avx512;

static const aic_host best_first[] = {
#ifdef __x86_64__
    {AIC_HOST_AVX512, "avx512", aic_effects_avx512, &aic_alias_effects_avx512},
    {AIC_HOST_AVX2, "avx2", aic_effects_avx2, &aic_alias_effects_avx2},
#endif
    {AIC_HOST_BASELINE, "baseline", aic_effects_baseline, &aic_alias_effects_baseline},
};

static bool is_supported(aic_host_id id) {
#ifdef __x86_64__
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                __builtin_cpu_supports("bmi2");
    if (id == AIC_HOST_AVX2)
        return avx2;
    if (id == AIC_HOST_AVX512)
        return avx2 && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512dq");
#endif
    return id == AIC_HOST_BASELINE;
}

const aic_host *aic_choose_host(const char *name) {
    for (size_t i = 0; i < sizeof best_first / sizeof *best_first; i++)
        if (is_supported(best_first[i].id) && (!name || strcmp(name, best_first[i].name) == 0))
            return &best_first[i];
    return NULL;
}
