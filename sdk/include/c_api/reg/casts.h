/* The named casts, for C++. A name ends in its rounding, then in _sat if it saturates, then in _v2,
 * _v3 or _v4 if the narrower element has a place other than the first. */
#ifndef AICSIM_C_API_REG_CASTS_H
#define AICSIM_C_API_REG_CASTS_H

template <int rounding, bool saturates, int part, typename To, typename From>
AIC_API void aic_named_cast(aic_vector<To> &dst, const aic_vector<From> &src,
                            const vector_bool &mask) {
    aic_cast(To, dst, From, src, mask, rounding, saturates, part);
}

/* As templates, those that are not called cost little time to compile. */
#define AIC_ONE_CAST(name, To, From, rounding, saturates, part)                              \
    template <int mode = AIC_ROUND_##rounding>                                               \
    AIC_API void name(vector_##To &dst, const vector_##From &src, const vector_bool &mask) { \
        aic_named_cast<mode, saturates, part>(dst, src, mask);                               \
    }
#define AIC_TWO_CASTS(name, ...) \
    AIC_ONE_CAST(name, __VA_ARGS__, 0) AIC_ONE_CAST(name##_v2, __VA_ARGS__, 1)
#define AIC_FOUR_CASTS(name, ...)    \
    AIC_TWO_CASTS(name, __VA_ARGS__) \
    AIC_ONE_CAST(name##_v3, __VA_ARGS__, 2) AIC_ONE_CAST(name##_v4, __VA_ARGS__, 3)

#define AIC_PLACES_1(...) AIC_ONE_CAST(__VA_ARGS__, false, 0)
#define AIC_PLACES_2(...) AIC_TWO_CASTS(__VA_ARGS__, false)
#define AIC_PLACES_4(...) AIC_FOUR_CASTS(__VA_ARGS__, false)
#define AIC_BOTH_WAYS_1(name, ...) \
    AIC_PLACES_1(name, __VA_ARGS__) AIC_ONE_CAST(name##_sat, __VA_ARGS__, true, 0)
#define AIC_BOTH_WAYS_2(name, ...) \
    AIC_PLACES_2(name, __VA_ARGS__) AIC_TWO_CASTS(name##_sat, __VA_ARGS__, true)
#define AIC_BOTH_WAYS_4(name, ...) \
    AIC_PLACES_4(name, __VA_ARGS__) AIC_FOUR_CASTS(name##_sat, __VA_ARGS__, true)
#define AIC_ROUNDINGS(forms, name, To, From)                               \
    forms(name##_rn, To, From, RINT) forms(name##_rna, To, From, AWAY)     \
        forms(name##_rd, To, From, FLOOR) forms(name##_ru, To, From, CEIL) \
            forms(name##_rz, To, From, TRUNC)

AIC_ROUNDINGS(AIC_PLACES_4, asc_bfloat162e1m2x2, fp4x2_e1m2_t, bfloat16_t)
AIC_ROUNDINGS(AIC_PLACES_4, asc_bfloat162e2m1x2, fp4x2_e2m1_t, bfloat16_t)
AIC_PLACES_2(asc_bfloat162float, float, bfloat16_t, NONE)
AIC_ROUNDINGS(AIC_BOTH_WAYS_1, asc_bfloat162half, half, bfloat16_t)
AIC_ROUNDINGS(AIC_BOTH_WAYS_2, asc_bfloat162int32, int32_t, bfloat16_t)
AIC_PLACES_4(asc_e1m2x22bfloat16, bfloat16_t, fp4x2_e1m2_t, NONE)
AIC_PLACES_4(asc_e2m1x22bfloat16, bfloat16_t, fp4x2_e2m1_t, NONE)
AIC_PLACES_4(asc_e4m32float, float, fp8_e4m3fn_t, NONE)
AIC_PLACES_4(asc_e5m22float, float, fp8_e5m2_t, NONE)
AIC_ROUNDINGS(AIC_BOTH_WAYS_2, asc_float2bfloat16, bfloat16_t, float)
AIC_BOTH_WAYS_4(asc_float2e4m3_rn, fp8_e4m3fn_t, float, RINT)
AIC_BOTH_WAYS_4(asc_float2e5m2_rn, fp8_e5m2_t, float, RINT)
AIC_ROUNDINGS(AIC_BOTH_WAYS_2, asc_float2half, half, float)
AIC_BOTH_WAYS_2(asc_float2half_ro, half, float, ODD)
AIC_BOTH_WAYS_4(asc_float2hif8_rh, hifloat8_t, float, HYBRID)
AIC_BOTH_WAYS_4(asc_float2hif8_rna, hifloat8_t, float, AWAY)
AIC_ROUNDINGS(AIC_BOTH_WAYS_2, asc_float2int16, int16_t, float)
AIC_ROUNDINGS(AIC_BOTH_WAYS_1, asc_float2int32, int32_t, float)
AIC_ROUNDINGS(AIC_BOTH_WAYS_2, asc_float2int64, int64_t, float)
AIC_ROUNDINGS(AIC_PLACES_1, asc_half2bfloat16, bfloat16_t, half)
AIC_PLACES_2(asc_half2float, float, half, NONE)
AIC_BOTH_WAYS_2(asc_half2hif8_rh, hifloat8_t, half, HYBRID)
AIC_BOTH_WAYS_2(asc_half2hif8_rna, hifloat8_t, half, AWAY)
AIC_ROUNDINGS(AIC_BOTH_WAYS_1, asc_half2int16, int16_t, half)
AIC_ROUNDINGS(AIC_PLACES_2, asc_half2int32, int32_t, half)
AIC_ROUNDINGS(AIC_BOTH_WAYS_4, asc_half2int4x2, int4b_t, half)
AIC_ROUNDINGS(AIC_BOTH_WAYS_2, asc_half2int8, int8_t, half)
AIC_ROUNDINGS(AIC_BOTH_WAYS_2, asc_half2uint8, uint8_t, half)
AIC_PLACES_4(asc_hif82float, float, hifloat8_t, NONE)
AIC_PLACES_2(asc_hif82half, half, hifloat8_t, NONE)
AIC_PLACES_2(asc_int162float, float, int16_t, NONE)
AIC_ROUNDINGS(AIC_PLACES_1, asc_int162half, half, int16_t)
AIC_PLACES_2(asc_int162int32, int32_t, int16_t, NONE)
AIC_PLACES_2(asc_int162uint32, uint32_t, int16_t, NONE)
AIC_BOTH_WAYS_2(asc_int162uint8, uint8_t, int16_t, NONE)
AIC_ROUNDINGS(AIC_PLACES_1, asc_int322float, float, int32_t)
AIC_BOTH_WAYS_2(asc_int322int16, int16_t, int32_t, NONE)
AIC_PLACES_2(asc_int322int64, int64_t, int32_t, NONE)
AIC_BOTH_WAYS_2(asc_int322uint16, uint16_t, int32_t, NONE)
AIC_BOTH_WAYS_4(asc_int322uint8, uint8_t, int32_t, NONE)
AIC_PLACES_4(asc_int4x22bfloat16, bfloat16_t, int4b_t, NONE)
AIC_PLACES_4(asc_int4x22half, half, int4b_t, NONE)
AIC_PLACES_4(asc_int4x22int16, int16_t, int4b_t, NONE)
AIC_ROUNDINGS(AIC_PLACES_2, asc_int642float, float, int64_t)
AIC_BOTH_WAYS_2(asc_int642int32, int32_t, int64_t, NONE)
AIC_PLACES_2(asc_int82half, half, int8_t, NONE)
AIC_PLACES_2(asc_int82int16, int16_t, int8_t, NONE)
AIC_PLACES_4(asc_int82int32, int32_t, int8_t, NONE)
AIC_PLACES_2(asc_uint162uint32, uint32_t, uint16_t, NONE)
AIC_BOTH_WAYS_2(asc_uint162uint8, uint8_t, uint16_t, NONE)
AIC_BOTH_WAYS_2(asc_uint322int16, int16_t, uint32_t, NONE)
AIC_BOTH_WAYS_2(asc_uint322uint16, uint16_t, uint32_t, NONE)
AIC_BOTH_WAYS_4(asc_uint322uint8, uint8_t, uint32_t, NONE)
AIC_PLACES_2(asc_uint82half, half, uint8_t, NONE)
AIC_PLACES_2(asc_uint82uint16, uint16_t, uint8_t, NONE)
AIC_PLACES_4(asc_uint82uint32, uint32_t, uint8_t, NONE)

#endif
