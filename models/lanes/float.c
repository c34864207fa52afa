/* The dense kernels of float arithmetic. */
#include "models/lanes/float.h"

#include "models/lanes/lanes.h"

/* X(operation, sources, whether it may flush, result of a, b and c) */
#define OPERATIONS(X)                                      \
    X(ADD, 2, false, a + b)                                \
    X(SUB, 2, false, a - b)                                \
    X(MUL, 2, false, (a * b))                              \
    X(DIV, 2, true, a / b)                                 \
    X(MAX, 2, false, aic_max(a, b))                        \
    X(MIN, 2, false, aic_min(a, b))                        \
    X(ADD_RELU, 2, false, aic_relu(a + b))                 \
    X(SUB_RELU, 2, false, aic_relu(a - b))                 \
    X(ABS_SUB, 2, false, aic_abs(a - b))                   \
    X(FMA, 3, false, fused(type, a, b, c))                 \
    X(FMA_RELU, 3, false, aic_relu(fused(type, a, b, c)))  \
    X(ABS, 1, false, aic_abs(a))                           \
    X(NEG, 1, false, -a)                                   \
    X(RELU, 1, false, aic_relu(a))                         \
    X(LEAKY_RELU, 2, false, aic_select(a > 0, a, (a * b))) \
    X(EXP, 1, true, aic_exp(a))                            \
    X(EXP_SUB, 2, true, aic_exp(a - b))                    \
    X(LN, 1, true, aic_log(a))                             \
    X(SQRT, 1, true, aic_sqrt(a))                          \
    X(RSQRT, 1, true, 1 / aic_sqrt(a))                     \
    X(RECIPROCAL, 1, true, 1 / a)

AIC_INLINE aic_vf32 fused(aic_type type, aic_vf32 a, aic_vf32 b, aic_vf32 c) {
    return type == AIC_F16 ? aic_fma_for_f16(a, b, c) : aic_fma(a, b, c);
}

typedef aic_vf32 formula(aic_type type, aic_vf32 a, aic_vf32 b, aic_vf32 c);

AIC_INLINE void apply(formula *compute, int sources, bool may_flush, aic_type type, uint8_t *dst,
                      const uint8_t *a, const uint8_t *b, const uint8_t *c, size_t bytes,
                      unsigned mode) {
    size_t reach_a = aic_lanes_reach(mode, AIC_LANES_SAME_A);
    size_t reach_b = aic_lanes_reach(mode, AIC_LANES_SAME_B);
    bool flushes = may_flush && mode & AIC_LANES_FLUSH;
#pragma GCC unroll 2
    for (size_t at = 0; at < bytes; at += type == AIC_F32 ? AIC_SIMD_BYTES : AIC_SIMD_BYTES / 2) {
        aic_vf32 x = aic_load_float(type, a + (at & reach_a));
        aic_vf32 y = sources > 1 ? aic_load_float(type, b + (at & reach_b)) : x;
        aic_vf32 z = sources > 2 ? aic_load_float(type, c + at) : x;
        if (flushes) {
            x = aic_flush_subnormals(type, x);
            y = aic_flush_subnormals(type, y);
        }
        aic_vf32 result = compute(type, x, y, z);
        aic_store_float(type, dst + at, flushes ? aic_flush_subnormals(type, result) : result,
                        mode & AIC_LANES_SATURATE);
    }
}

#define KERNEL(op, sources, may_flush, type)                                                      \
    static void op##_##type(void *dst, const void *a, const void *b, const void *c, size_t bytes, \
                            unsigned mode) {                                                      \
        apply(op, sources, may_flush, AIC_##type, dst, a, b, c, bytes, mode);                     \
    }

#define X(op, sources, may_flush, result)                                          \
    static inline aic_vf32 op(aic_type type, aic_vf32 a, aic_vf32 b, aic_vf32 c) { \
        (void)type, (void)b, (void)c;                                              \
        return result;                                                             \
    }                                                                              \
    KERNEL(op, sources, may_flush, F32)                                            \
    KERNEL(op, sources, may_flush, F16)                                            \
    KERNEL(op, sources, may_flush, BF16)
OPERATIONS(X)
#undef X

aic_lane_kernel *const aic_float_kernels[AIC_LANE_OP_COUNT][AIC_BF16 + 1] = {
#define X(op, ...) [AIC_LANE_##op] = {[AIC_F32] = op##_F32, op##_F16, op##_BF16},
    OPERATIONS(X)
#undef X
};
