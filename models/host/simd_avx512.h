/* The AVX-512 host. Include models/host/simd.h, not this. */
#ifndef AIC_MODELS_SIMD_AVX512_H
#define AIC_MODELS_SIMD_AVX512_H

#include <immintrin.h>
#include <sleef.h>

AIC_INLINE aic_vf32 aic_fma(aic_vf32 a, aic_vf32 b, aic_vf32 c) {
    return _mm512_fmadd_ps(a, b, c);
}

AIC_INLINE aic_vf32 aic_sqrt(aic_vf32 x) {
    return _mm512_sqrt_ps(x);
}

AIC_INLINE aic_vf32 aic_rint(aic_vf32 x) {
    return _mm512_roundscale_ps(x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}

AIC_INLINE aic_vf32 aic_floor(aic_vf32 x) {
    return _mm512_roundscale_ps(x, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);
}

AIC_INLINE aic_vf32 aic_exp(aic_vf32 x) {
    return Sleef_cinz_expf16_u10avx512fnofma(x);
}

AIC_INLINE aic_vf32 aic_log(aic_vf32 x) {
    return Sleef_cinz_logf16_u10avx512fnofma(x);
}

AIC_INLINE aic_vf32 aic_min_of_numbers(aic_vf32 a, aic_vf32 b) {
    return _mm512_min_ps(a, b);
}

AIC_INLINE aic_vf32 aic_max_of_numbers(aic_vf32 a, aic_vf32 b) {
    return _mm512_max_ps(a, b);
}

AIC_INLINE aic_vf32 aic_select(aic_vi32 mask, aic_vf32 a, aic_vf32 b) {
    return (aic_vf32)((mask & (aic_vi32)a) | (~mask & (aic_vi32)b));
}

AIC_INLINE uint32_t aic_mask_bits(aic_vi32 mask) {
    return _mm512_movepi32_mask((__m512i)mask);
}

AIC_INLINE aic_vi32 aic_load_u8(const void *from) {
    return (aic_vi32)_mm512_cvtepu8_epi32(_mm_loadu_si128(from));
}

AIC_INLINE aic_vi32 aic_load_i8(const void *from) {
    return (aic_vi32)_mm512_cvtepi8_epi32(_mm_loadu_si128(from));
}

AIC_INLINE aic_vi32 aic_load_u16(const void *from) {
    return (aic_vi32)_mm512_cvtepu16_epi32(_mm256_loadu_si256(from));
}

AIC_INLINE aic_vi32 aic_load_i16(const void *from) {
    return (aic_vi32)_mm512_cvtepi16_epi32(_mm256_loadu_si256(from));
}

AIC_INLINE void aic_store_low8(void *to, aic_vi32 x) {
    _mm_storeu_si128(to, _mm512_cvtepi32_epi8((__m512i)x));
}

AIC_INLINE void aic_store_low16(void *to, aic_vi32 x) {
    _mm256_storeu_si256(to, _mm512_cvtepi32_epi16((__m512i)x));
}

AIC_INLINE aic_vf32 aic_load_f16(const void *from) {
    return _mm512_cvtph_ps(_mm256_loadu_si256(from));
}

AIC_INLINE void aic_store_f16_any_nan(void *to, aic_vf32 x) {
    _mm256_storeu_si256(to, _mm512_cvtps_ph(x, _MM_FROUND_TO_NEAREST_INT));
}

/* The table has a digit for each class of number. The lowest two are the NaNs, and 1 keeps x. */
#define AIC_HAS_CANONICAL
AIC_INLINE aic_vf32 aic_canonical(aic_vf32 x) {
    return _mm512_fixupimm_ps((__m512)_mm512_set1_epi32(AIC_CANONICAL_NAN), x,
                              _mm512_set1_epi32(0x11111100), 0);
}

#define AIC_HAS_HIGH16
AIC_INLINE void aic_store_high16(void *to, aic_vu32 x) {
    const aic_vu16 odd = {1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31};
    _mm256_storeu_si256(to,
                        _mm512_castsi512_si256(_mm512_permutexvar_epi16((__m512i)odd, (__m512i)x)));
}

#define AIC_HAS_BLEND
AIC_INLINE aic_vu8 aic_blend(uint64_t bits, unsigned size, aic_vu8 a, aic_vu8 b) {
    if (size == 1)
        return (aic_vu8)_mm512_mask_blend_epi8(bits, (__m512i)b, (__m512i)a);
    if (size == 2)
        return (aic_vu8)_mm512_mask_blend_epi16(bits, (__m512i)b, (__m512i)a);
    if (size == 4)
        return (aic_vu8)_mm512_mask_blend_epi32(bits, (__m512i)b, (__m512i)a);
    return (aic_vu8)_mm512_mask_blend_epi64(bits, (__m512i)b, (__m512i)a);
}

/* Of AIC_SIMD_LANES lanes of up to 4 bytes, packs those whose bit is set, and zeros after them. */
#define AIC_HAS_COMPRESS
AIC_INLINE unsigned aic_compress(void *to, uint16_t bits, const void *from, unsigned size) {
    aic_vi32 lanes = size == 1   ? aic_load_u8(from)
                     : size == 2 ? aic_load_u16(from)
                                 : *(const aic_vi32 *)from;
    lanes = (aic_vi32)_mm512_maskz_compress_epi32(bits, (__m512i)lanes);
    if (size == 1)
        aic_store_low8(to, lanes);
    else if (size == 2)
        aic_store_low16(to, lanes);
    else
        *(aic_vi32 *)to = lanes;
    return __builtin_popcount(bits);
}

#endif
