/* The host's own vectors, for effects. Every function gives the same bits on every host, apart
 * from which NaN it returns: pass results through aic_canonical, as the narrow stores do.
 * Loads and stores need no alignment. */
#ifndef AIC_MODELS_SIMD_H
#define AIC_MODELS_SIMD_H

#include "models/basics.h"

#if defined(__AVX512BW__) && defined(__AVX512DQ__) && defined(__AVX512VL__)
#define AIC_SIMD_BYTES 64
#elif defined(__AVX2__) && defined(__FMA__) && defined(__F16C__)
#define AIC_SIMD_BYTES 32
#else
#define AIC_SIMD_BYTES 16
#endif
#define AIC_SIMD_LANES (AIC_SIMD_BYTES / 4)

/* The bits of an f32. */
#define AIC_F32_MANTISSA_BITS 23
#define AIC_F32_MANTISSA 0x7fffff
#define AIC_F32_BIAS 127
#define AIC_F32_INFINITE 0x7f800000
#define AIC_CANONICAL_NAN 0x7fc00000

#define AIC_SIMD_TYPE(bytes) __attribute__((vector_size(bytes), aligned(1), may_alias))

typedef float aic_vf32 AIC_SIMD_TYPE(AIC_SIMD_BYTES);
typedef int8_t aic_vi8 AIC_SIMD_TYPE(AIC_SIMD_BYTES);
typedef uint8_t aic_vu8 AIC_SIMD_TYPE(AIC_SIMD_BYTES);
typedef int16_t aic_vi16 AIC_SIMD_TYPE(AIC_SIMD_BYTES);
typedef uint16_t aic_vu16 AIC_SIMD_TYPE(AIC_SIMD_BYTES);
typedef int32_t aic_vi32 AIC_SIMD_TYPE(AIC_SIMD_BYTES);
typedef uint32_t aic_vu32 AIC_SIMD_TYPE(AIC_SIMD_BYTES);
typedef int64_t aic_vi64 AIC_SIMD_TYPE(AIC_SIMD_BYTES);
typedef uint64_t aic_vu64 AIC_SIMD_TYPE(AIC_SIMD_BYTES);

/* Each host supplies:
 *   aic_vf32 aic_fma(a, b, c)            a * b + c, rounded once
 *   aic_vf32 aic_sqrt(x), aic_rint(x), aic_floor(x), aic_exp(x), aic_log(x)
 *   aic_vf32 aic_min_of_numbers(a, b), aic_max_of_numbers(a, b)     b if unordered or equal
 *   aic_vf32 aic_select(mask, a, b)      a in the lanes where mask is -1, b where it is 0
 *   uint32_t aic_mask_bits(mask)         one bit per lane
 *   aic_vi32 aic_load_u8, _i8, _u16, _i16(from)     AIC_SIMD_LANES narrow integers, widened
 *   void aic_store_low8, _low16(to, aic_vi32)       the low bits of each lane
 *   aic_vf32 aic_load_f16(from)
 *   void aic_store_f16_any_nan(to, x)    rounded to nearest even */
#if AIC_SIMD_BYTES == 64
#include "models/host/simd_avx512.h"
#elif AIC_SIMD_BYTES == 32
#include "models/host/simd_avx2.h"
#else
#include "models/host/simd_baseline.h"
#endif

#ifndef AIC_HAS_BLEND
/* a in the lanes of `size` bytes whose bit is set, and b in the others. */
AIC_INLINE aic_vu8 aic_blend(uint64_t bits, unsigned size, aic_vu8 a, aic_vu8 b) {
    static const uint64_t bit_of_each_byte[] = {[1] = 0x8040201008040201,
                                                [2] = 0x0808040402020101,
                                                [4] = 0x0202020201010101,
                                                [8] = 0x0101010101010101};
    static const uint64_t word_numbers[] = {0, 1, 2, 3};
    aic_vu64 spread =
        ((aic_vu64){0} + bits) >> (*(const aic_vu64 *)word_numbers * (8 / size)) & 0xff;
    spread |= spread << 8;
    spread |= spread << 16;
    spread |= spread << 32;
    aic_vu8 is_clear = (aic_vu8)((aic_vu8)(spread & bit_of_each_byte[size]) == 0);
    return (a & ~is_clear) | (b & is_clear);
}
#endif

AIC_INLINE aic_vi32 aic_splat_i32(int32_t value) {
    return (aic_vi32){0} + value;
}

AIC_INLINE aic_vi32 aic_lane_numbers(void) {
    static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return *(const aic_vi32 *)numbers;
}

AIC_INLINE aic_vf32 aic_splat(float value) {
    return value - (aic_vf32){0};
}

AIC_INLINE aic_vi32 aic_is_nan(aic_vf32 x) {
    return x != x; /* NOLINT(misc-redundant-expression) */
}

AIC_INLINE aic_vf32 aic_abs(aic_vf32 x) {
    return (aic_vf32)((aic_vi32)x & INT32_MAX);
}

AIC_INLINE aic_vf32 aic_copysign(aic_vf32 magnitude, aic_vf32 sign) {
    return (aic_vf32)((aic_vi32)aic_abs(magnitude) | ((aic_vi32)sign & INT32_MIN));
}

#ifndef AIC_HAS_CANONICAL
AIC_INLINE aic_vf32 aic_canonical(aic_vf32 x) {
    return aic_select(aic_is_nan(x), (aic_vf32)aic_splat_i32(AIC_CANONICAL_NAN), x);
}
#endif

/* Clamps, and NaN becomes 0. */
AIC_INLINE aic_vf32 aic_saturate_between(aic_vf32 x, float least, float most) {
    x = aic_select(aic_is_nan(x), aic_splat(0), x);
    return aic_min_of_numbers(aic_max_of_numbers(x, aic_splat(least)), aic_splat(most));
}

AIC_INLINE aic_vf32 aic_saturate(aic_vf32 x, float largest) {
    return aic_saturate_between(x, -largest, largest);
}

AIC_INLINE aic_vf32 aic_load_f32(const void *from) {
    return *(const aic_vf32 *)from;
}

AIC_INLINE void aic_store_f32(void *to, aic_vf32 x) {
    *(aic_vf32 *)to = x;
}

/* 32 bytes in one move, which a later load of all 32 need not wait for. memcpy would make two. */
AIC_INLINE void aic_copy_block(void *to, const void *from) {
    typedef uint8_t block AIC_SIMD_TYPE(32);
    *(block *)to = *(const block *)from;
}

AIC_INLINE void aic_store_f16(void *to, aic_vf32 x) {
    aic_store_f16_any_nan(to, aic_canonical(x));
}

AIC_INLINE aic_vf32 aic_load_bf16(const void *from) {
    return (aic_vf32)((aic_vu32)aic_load_u16(from) << 16);
}

#ifndef AIC_HAS_HIGH16
AIC_INLINE void aic_store_high16(void *to, aic_vu32 x) {
    aic_store_low16(to, (aic_vi32)(x >> 16));
}
#endif

/* Its high half is the nearest bf16, ties to even. */
AIC_INLINE aic_vu32 aic_biased_for_bf16(aic_vf32 x) {
    aic_vu32 bits = (aic_vu32)aic_canonical(x);
    return bits + 0x7fff + (bits >> 16 & 1);
}

AIC_INLINE void aic_store_bf16(void *to, aic_vf32 x) {
    aic_store_high16(to, aic_biased_for_bf16(x));
}

#endif
