/* The AVX2 host. Include models/host/simd.h, not this. */
#ifndef AIC_MODELS_SIMD_AVX2_H
#define AIC_MODELS_SIMD_AVX2_H

#include <immintrin.h>
#include <sleef.h>

AIC_INLINE aic_vf32 aic_fma(aic_vf32 a, aic_vf32 b, aic_vf32 c) {
    return _mm256_fmadd_ps(a, b, c);
}

AIC_INLINE aic_vf32 aic_sqrt(aic_vf32 x) {
    return _mm256_sqrt_ps(x);
}

AIC_INLINE aic_vf32 aic_rint(aic_vf32 x) {
    return _mm256_round_ps(x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}

AIC_INLINE aic_vf32 aic_floor(aic_vf32 x) {
    return _mm256_round_ps(x, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);
}

AIC_INLINE aic_vf32 aic_exp(aic_vf32 x) {
    return Sleef_cinz_expf8_u10avx(x);
}

AIC_INLINE aic_vf32 aic_log(aic_vf32 x) {
    return Sleef_cinz_logf8_u10avx(x);
}

AIC_INLINE aic_vf32 aic_min_of_numbers(aic_vf32 a, aic_vf32 b) {
    return _mm256_min_ps(a, b);
}

AIC_INLINE aic_vf32 aic_max_of_numbers(aic_vf32 a, aic_vf32 b) {
    return _mm256_max_ps(a, b);
}

AIC_INLINE aic_vf32 aic_select(aic_vi32 mask, aic_vf32 a, aic_vf32 b) {
    return _mm256_blendv_ps(b, a, (__m256)mask);
}

AIC_INLINE uint32_t aic_mask_bits(aic_vi32 mask) {
    return _mm256_movemask_ps((__m256)mask);
}

AIC_INLINE aic_vi32 aic_load_u8(const void *from) {
    return (aic_vi32)_mm256_cvtepu8_epi32(_mm_loadl_epi64(from));
}

AIC_INLINE aic_vi32 aic_load_i8(const void *from) {
    return (aic_vi32)_mm256_cvtepi8_epi32(_mm_loadl_epi64(from));
}

AIC_INLINE aic_vi32 aic_load_u16(const void *from) {
    return (aic_vi32)_mm256_cvtepu16_epi32(_mm_loadu_si128(from));
}

AIC_INLINE aic_vi32 aic_load_i16(const void *from) {
    return (aic_vi32)_mm256_cvtepi16_epi32(_mm_loadu_si128(from));
}

AIC_INLINE void aic_store_low8(void *to, aic_vi32 x) {
    __m256i low = (__m256i)(x & 0xff);
    __m128i words = _mm_packus_epi32(_mm256_castsi256_si128(low), _mm256_extracti128_si256(low, 1));
    _mm_storel_epi64(to, _mm_packus_epi16(words, words));
}

AIC_INLINE void aic_store_low16(void *to, aic_vi32 x) {
    __m256i low = (__m256i)(x & 0xffff);
    _mm_storeu_si128(
        to, _mm_packus_epi32(_mm256_castsi256_si128(low), _mm256_extracti128_si256(low, 1)));
}

AIC_INLINE aic_vf32 aic_load_f16(const void *from) {
    return _mm256_cvtph_ps(_mm_loadu_si128(from));
}

AIC_INLINE void aic_store_f16_any_nan(void *to, aic_vf32 x) {
    _mm_storeu_si128(to, _mm256_cvtps_ph(x, _MM_FROUND_TO_NEAREST_INT));
}

#endif
