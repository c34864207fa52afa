/* Matrix products and their modes. */
#ifndef AICSIM_C_API_CUBE_MMAD_H
#define AICSIM_C_API_CUBE_MMAD_H

#include "c_api/cube/common.h"

AIC_API uint8_t aic_mmad_start_of(bool from_bias, bool from_zero) {
    return from_zero ? AIC_FROM_ZERO : from_bias ? AIC_FROM_BIAS : AIC_FROM_L0C;
}

/* The upper half of c's address is that of the bias. `variant` aligns K to 16 for f32 on the older
 * cores, and turns GEMV off on the newer. */
#define AIC_MMAD_FORM(prefix, name, row, C, A, B)                                                  \
    prefix void name(C *c, const A *a, const B *b, uint16_t m, uint16_t k, uint16_t n,             \
                     uint8_t unit_flag, bool variant, bool from_bias, bool from_zero) {            \
        AIC_CUBE_ISSUE(row, AIC_TYPE_OF(A), AIC_TYPE_OF(B), .c = AIC_LOCAL(c), .a = AIC_LOCAL(a),  \
                       .b = AIC_LOCAL(b), .bias = (uint32_t)(AIC_GLOBAL(c) >> 32), .m = m, .k = k, \
                       .n = n, .c_type = AIC_TYPE_OF(C),                                           \
                       .start = aic_mmad_start_of(from_bias, from_zero), .unit_flag = unit_flag,   \
                       .align_k = AIC_NZ_CUBE ? false : variant,                                   \
                       .no_gemv = AIC_NZ_CUBE ? variant : false);                                  \
    }

/* Weight offsets belong to no chip that is modelled. */
#define AIC_OFFSET_FORM(prefix, name, C, A, B)                                                     \
    prefix void name(C *c, const A *a, const B *b, uint16_t m, uint16_t k, uint16_t n,             \
                     uint8_t feature_offset, uint8_t mask_offset, uint8_t unit_flag, bool variant, \
                     bool offsets_weights, bool from_bias, bool from_zero) {                       \
        (void)feature_offset, (void)mask_offset;                                                   \
        if (offsets_weights)                                                                       \
            AIC_UNSUPPORTED("Mmad with a weight offset");                                          \
        name(c, a, b, m, k, n, unit_flag, variant, from_bias, from_zero);                          \
    }

#ifdef __cplusplus
#define AIC_ANY_TYPES template <typename C, typename A, typename B> AIC_API
#define AIC_ANY_INPUTS template <typename A, typename B> AIC_API
AIC_MMAD_FORM(AIC_ANY_TYPES, asc_mmad, mmad, C, A, B)
AIC_OFFSET_FORM(AIC_ANY_TYPES, asc_mmad, C, A, B)
AIC_MMAD_FORM(AIC_ANY_INPUTS, asc_mmad_mx, mmad_mx, float, A, B)
#undef AIC_ANY_INPUTS
#undef AIC_ANY_TYPES
#else
#define AIC_MMAD(C, A, B)                           \
    AIC_MMAD_FORM(AIC_API, asc_mmad, mmad, C, A, B) \
    AIC_OFFSET_FORM(AIC_API, asc_mmad, C, A, B)
#define AIC_MMAD_MX(C, A, B) AIC_MMAD_FORM(AIC_API, asc_mmad_mx, mmad_mx, C, A, B)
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

AIC_MMAD_FORM(AIC_API, asc_mmad_s4, mmad, int32_t, int4b_t, int4b_t)
AIC_OFFSET_FORM(AIC_API, asc_mmad_s4, int32_t, int4b_t, int4b_t)
AIC_MMAD_FORM(AIC_API, aic_mmad_sparse, mmad_sparse, int32_t, int8_t, int8_t)
#undef AIC_OFFSET_FORM
#undef AIC_MMAD_FORM

AIC_API void asc_mmad_sparse(int32_t *c, const int8_t *a, const int8_t *b, uint16_t m, uint16_t k,
                             uint16_t n, uint8_t unit_flag, bool from_bias, bool from_zero) {
    aic_mmad_sparse(c, a, b, m, k, n, unit_flag, false, from_bias, from_zero);
}

#define asc_mmad_sync(...) AIC_THEN_SYNC(asc_mmad(__VA_ARGS__))
#define asc_mmad_s4_sync(...) AIC_THEN_SYNC(asc_mmad_s4(__VA_ARGS__))
#define asc_mmad_mx_sync(...) AIC_THEN_SYNC(asc_mmad_mx(__VA_ARGS__))
#define asc_mmad_sparse_sync(...) AIC_THEN_SYNC(asc_mmad_sparse(__VA_ARGS__))

AIC_API void aic_set_cube_mode(uint64_t ctrl_bit, bool on) {
    aic_update_ctrl(ctrl_bit, on ? ctrl_bit : 0);
}

AIC_API void asc_enable_hf32(void) {
    aic_set_cube_mode(AIC_CTRL_HF32, true);
}

AIC_API void asc_set_fp32_mode(void) {
    aic_set_cube_mode(AIC_CTRL_HF32, false);
}

AIC_API void asc_enable_hf32_trans(uint32_t mode) {
    aic_set_cube_mode(AIC_CTRL_HF32_TIES_AWAY, mode != 0);
}

AIC_API void asc_enable_hif8(void) {
    aic_set_cube_mode(AIC_CTRL_HIF8, true);
}

AIC_API void asc_enable_fp8(void) {
    aic_set_cube_mode(AIC_CTRL_HIF8, false);
}

AIC_API void asc_set_mmad_direction_m(void) {
    aic_set_cube_mode(AIC_CTRL_MMAD_ROW_MAJOR, false);
}

AIC_API void asc_set_mmad_direction_n(void) {
    aic_set_cube_mode(AIC_CTRL_MMAD_ROW_MAJOR, true);
}

#endif
