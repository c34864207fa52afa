/* Any other host, with 16-byte vectors: SSE2 or NEON. Include models/host/simd.h, not this. */
#ifndef AIC_MODELS_SIMD_BASELINE_H
#define AIC_MODELS_SIMD_BASELINE_H

#include <math.h>
#include <sleef.h>

#define AIC_EACH_LANE(function, x) \
    ((aic_vf32){function((x)[0]), function((x)[1]), function((x)[2]), function((x)[3])})

typedef int8_t aic_four_i8 AIC_SIMD_TYPE(4);
typedef uint8_t aic_four_u8 AIC_SIMD_TYPE(4);
typedef int16_t aic_four_i16 AIC_SIMD_TYPE(8);
typedef uint16_t aic_four_u16 AIC_SIMD_TYPE(8);

AIC_INLINE aic_vf32 aic_select(aic_vi32 mask, aic_vf32 a, aic_vf32 b) {
    return (aic_vf32)((mask & (aic_vi32)a) | (~mask & (aic_vi32)b));
}

AIC_INLINE aic_vf32 aic_min_of_numbers(aic_vf32 a, aic_vf32 b) {
    return aic_select(a < b, a, b);
}

AIC_INLINE aic_vf32 aic_max_of_numbers(aic_vf32 a, aic_vf32 b) {
    return aic_select(a > b, a, b);
}

AIC_INLINE uint32_t aic_mask_bits(aic_vi32 mask) {
    aic_vi32 bits = mask & (aic_vi32){1, 2, 4, 8};
    return bits[0] | bits[1] | bits[2] | bits[3];
}

AIC_INLINE aic_vi32 aic_load_u8(const void *from) {
    return __builtin_convertvector(*(const aic_four_u8 *)from, aic_vi32);
}

AIC_INLINE aic_vi32 aic_load_i8(const void *from) {
    return __builtin_convertvector(*(const aic_four_i8 *)from, aic_vi32);
}

AIC_INLINE aic_vi32 aic_load_u16(const void *from) {
    return __builtin_convertvector(*(const aic_four_u16 *)from, aic_vi32);
}

AIC_INLINE aic_vi32 aic_load_i16(const void *from) {
    return __builtin_convertvector(*(const aic_four_i16 *)from, aic_vi32);
}

AIC_INLINE void aic_store_low8(void *to, aic_vi32 x) {
    *(aic_four_u8 *)to = __builtin_convertvector(x, aic_four_u8);
}

AIC_INLINE void aic_store_low16(void *to, aic_vi32 x) {
    *(aic_four_u16 *)to = __builtin_convertvector(x, aic_four_u16);
}

AIC_INLINE aic_vf32 aic_exp(aic_vf32 x) {
#if defined(__aarch64__)
    return Sleef_cinz_expf4_u10advsimdnofma(x);
#elif defined(__SSE2__)
    return Sleef_cinz_expf4_u10sse2(x);
#else
    return AIC_EACH_LANE(Sleef_cinz_expf1_u10purec, x);
#endif
}

AIC_INLINE aic_vf32 aic_log(aic_vf32 x) {
#if defined(__aarch64__)
    return Sleef_cinz_logf4_u10advsimdnofma(x);
#elif defined(__SSE2__)
    return Sleef_cinz_logf4_u10sse2(x);
#else
    return AIC_EACH_LANE(Sleef_cinz_logf1_u10purec, x);
#endif
}

#ifdef __aarch64__
#include <arm_neon.h>

AIC_INLINE aic_vf32 aic_fma(aic_vf32 a, aic_vf32 b, aic_vf32 c) {
    return vfmaq_f32(c, a, b);
}

AIC_INLINE aic_vf32 aic_sqrt(aic_vf32 x) {
    return vsqrtq_f32(x);
}

AIC_INLINE aic_vf32 aic_rint(aic_vf32 x) {
    return vrndnq_f32(x);
}

AIC_INLINE aic_vf32 aic_load_f16(const void *from) {
    return vcvt_f32_f16(vreinterpret_f16_u8(vld1_u8(from)));
}

AIC_INLINE void aic_store_f16_any_nan(void *to, aic_vf32 x) {
    vst1_u8(to, vreinterpret_u8_f16(vcvt_f16_f32(x)));
}

#else

AIC_INLINE aic_vf32 aic_fma(aic_vf32 a, aic_vf32 b, aic_vf32 c) {
    return (aic_vf32){fmaf(a[0], b[0], c[0]), fmaf(a[1], b[1], c[1]), fmaf(a[2], b[2], c[2]),
                      fmaf(a[3], b[3], c[3])};
}

AIC_INLINE aic_vf32 aic_sqrt(aic_vf32 x) {
    return AIC_EACH_LANE(sqrtf, x);
}

/* Adding 2^23 pushes the fraction out of the mantissa. */
AIC_INLINE aic_vf32 aic_rint(aic_vf32 x) {
    aic_vf32 magnitude = (aic_vf32)((aic_vi32)x & INT32_MAX);
    aic_vi32 rounded = (aic_vi32)(magnitude + 0x1p23F - 0x1p23F) | ((aic_vi32)x & INT32_MIN);
    return aic_select(magnitude < 0x1p23F, (aic_vf32)rounded, x);
}

/* These two are long, and inlining them everywhere would cost more build time than it gains. */
__attribute__((noinline, unused)) static aic_vf32 aic_load_f16(const void *from) {
    aic_vu32 half = (aic_vu32)aic_load_u16(from);
    aic_vu32 code = half & 0x7fff;
    aic_vu32 scaled = (aic_vu32)((aic_vf32)(code << 13) * 0x1p112F);
    aic_vu32 special = (aic_vu32)((aic_vi32)code >= 0x7c00) & 0x7f800000;
    return (aic_vf32)(scaled | special | (half & 0x8000) << 16);
}

__attribute__((noinline, unused)) static void aic_store_f16_any_nan(void *to, aic_vf32 x) {
    aic_vu32 bits = (aic_vu32)x & INT32_MAX;
    aic_vf32 magnitude = (aic_vf32)bits;
    /* In [0.5, 1) a float's last bit weighs as much as a subnormal f16's. */
    aic_vu32 subnormal = (aic_vu32)(magnitude + 0.5F) - 0x3f000000;
    aic_vu32 normal = (bits - (112U << 23) + 0xfff + (bits >> 13 & 1)) >> 13;
    aic_vu32 special = 0x7c00 | ((aic_vu32)((aic_vi32)bits > 0x7f800000) & 0x200);
    aic_vf32 code = aic_select(magnitude < 0x1p-14F, (aic_vf32)subnormal, (aic_vf32)normal);
    code = aic_select(magnitude < 0x1p16F, code, (aic_vf32)special);
    aic_store_low16(to, (aic_vi32)((aic_vu32)code | ((aic_vu32)x >> 16 & 0x8000)));
}

#endif

AIC_INLINE aic_vf32 aic_floor(aic_vf32 x) {
    aic_vf32 nearest = aic_rint(x);
    return aic_select(nearest > x, nearest - 1, nearest);
}

#endif
