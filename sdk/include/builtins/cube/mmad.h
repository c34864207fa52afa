/* Matrix products. */
#ifndef AICSIM_BUILTINS_CUBE_MMAD_H
#define AICSIM_BUILTINS_CUBE_MMAD_H

#include "builtins/cube/common.h"

enum { UFMode0, UFMode2 = 2, UFMode3 }; /* of the unit flag */

AIC_API uint8_t aic_mmad_start_of(bool from_bias, bool from_zero) {
    return from_zero ? AIC_FROM_ZERO : from_bias ? AIC_FROM_BIAS : AIC_FROM_L0C;
}

#define AIC_MMAD_POINTERS(C, A, B) __cc__ C *c, const __ca__ A *a, const __cb__ B *b
#define AIC_MMAD_SHAPE uint16_t m, uint16_t k, uint16_t n

/* `variant` aligns K to 16 for f32 on the older cores, and turns GEMV off on the newer. Where the
 * bias has no operand, the upper half of c is its address. Weight offsets belong to no chip that is
 * modelled. */
#define AIC_MMAD_FORMS(prefix, name, row, C, A, B, a_type, b_type)                                 \
    prefix void name(AIC_MMAD_POINTERS(C, A, B), uint64_t bias, AIC_MMAD_SHAPE,                    \
                     aic_mode unit_flag, bool variant, bool from_bias, bool from_zero) {           \
        AIC_CUBE_ISSUE(row, a_type, b_type, .c = AIC_LOCAL(c), .a = AIC_LOCAL(a),                  \
                       .b = AIC_LOCAL(b), .bias = (uint32_t)bias, .m = m, .k = k, .n = n,          \
                       .c_type = AIC_TYPE_OF(C), .start = aic_mmad_start_of(from_bias, from_zero), \
                       .unit_flag = unit_flag, .align_k = AIC_NZ_CUBE ? false : variant,           \
                       .no_gemv = AIC_NZ_CUBE ? variant : false);                                  \
    }                                                                                              \
    prefix void name(AIC_MMAD_POINTERS(C, A, B), AIC_MMAD_SHAPE, aic_mode unit_flag, bool variant, \
                     bool from_bias, bool from_zero) {                                             \
        name(c, a, b, AIC_GLOBAL(c) >> 32, m, k, n, unit_flag, variant, from_bias, from_zero);     \
    }                                                                                              \
    prefix void name(AIC_MMAD_POINTERS(C, A, B), AIC_MMAD_SHAPE, uint8_t feature_offset,           \
                     uint8_t mask_offset, aic_mode unit_flag, bool variant, bool offsets_weights,  \
                     bool from_bias, bool from_zero) {                                             \
        (void)feature_offset, (void)mask_offset;                                                   \
        if (offsets_weights)                                                                       \
            AIC_UNSUPPORTED("Mmad with a weight offset");                                          \
        name(c, a, b, m, k, n, unit_flag, variant, from_bias, from_zero);                          \
    }                                                                                              \
    prefix void name(AIC_MMAD_POINTERS(C, A, B), uint64_t config) {                                \
        name(c, a, b, AIC_FIELD(config, 0, 12), AIC_FIELD(config, 12, 12),                         \
             AIC_FIELD(config, 24, 12), AIC_FIELD(config, 55, 2),                                  \
             AIC_FIELD(config, AIC_NZ_CUBE ? 61 : 57, 1), AIC_FIELD(config, 62, 1),                \
             AIC_FIELD(config, 63, 1));                                                            \
    }

#ifdef __cplusplus
#define AIC_ANY_TYPES template <typename C, typename A, typename B> AIC_API
#define AIC_ANY_INPUTS template <typename A, typename B> AIC_API
AIC_MMAD_FORMS(AIC_ANY_TYPES, mad, mmad, C, A, B, AIC_TYPE_OF(A), AIC_TYPE_OF(B))
AIC_MMAD_FORMS(AIC_ANY_INPUTS, mad_mx, mmad_mx, float, A, B, AIC_TYPE_OF(A), AIC_TYPE_OF(B))
#undef AIC_ANY_INPUTS
#undef AIC_ANY_TYPES

template <typename C, typename A, typename B, typename Bias, typename... Rest>
AIC_API void mad(AIC_MMAD_POINTERS(C, A, B), Bias *bias, Rest... rest) {
    mad(c, a, b, AIC_GLOBAL(bias), rest...);
}
#else
#define AIC_MMAD(C, A, B) \
    AIC_MMAD_FORMS(AIC_API, mad, mmad, C, A, B, AIC_TYPE_OF(A), AIC_TYPE_OF(B))
#define AIC_MMAD_MX(C, A, B) \
    AIC_MMAD_FORMS(AIC_API, mad_mx, mmad_mx, C, A, B, AIC_TYPE_OF(A), AIC_TYPE_OF(B))
#define AIC_EITHER_WITH_EITHER(X, T, U) X(float, T, T) X(float, T, U) X(float, U, T) X(float, U, U)
AIC_MMAD(int32_t, int8_t, int8_t)
AIC_MMAD(half, half, half)
AIC_MMAD(float, half, half)
AIC_MMAD(float, bfloat16_t, bfloat16_t)
AIC_MMAD(float, float, float)
AIC_MMAD(float, hifloat8_t, hifloat8_t)
AIC_EITHER_WITH_EITHER(AIC_MMAD, fp8_e4m3fn_t, fp8_e5m2_t)
AIC_EITHER_WITH_EITHER(AIC_MMAD_MX, fp8_e4m3fn_t, fp8_e5m2_t)
AIC_EITHER_WITH_EITHER(AIC_MMAD_MX, fp4x2_e2m1_t, fp4x2_e1m2_t)
#undef AIC_EITHER_WITH_EITHER
#undef AIC_MMAD_MX
#undef AIC_MMAD
#endif

AIC_MMAD_FORMS(AIC_API, mad_s4, mmad, int32_t, void, void, AIC_I4, AIC_I4)
AIC_MMAD_FORMS(AIC_API, mad_sp, mmad_sparse, int32_t, int8_t, int8_t, AIC_I8, AIC_I8)

AIC_API void mad_sp(AIC_MMAD_POINTERS(int32_t, int8_t, int8_t), AIC_MMAD_SHAPE, aic_mode unit_flag,
                    bool from_bias, bool from_zero) {
    mad_sp(c, a, b, m, k, n, unit_flag, false, from_bias, from_zero);
}
#undef AIC_MMAD_FORMS
#undef AIC_MMAD_SHAPE
#undef AIC_MMAD_POINTERS

#endif
