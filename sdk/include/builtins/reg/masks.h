/* The builtins that make and combine masks. */
#ifndef AICSIM_BUILTINS_REG_MASKS_H
#define AICSIM_BUILTINS_REG_MASKS_H

#include "builtins/reg/operands.h"

namespace __cce_simd {

template <unsigned code> AIC_API vector_bool new_mask() {
    vector_bool mask(aic_variable{});
    AIC_WRITE(code, mask, AIC_X(0));
    return mask;
}

} // namespace __cce_simd

#define AIC_MASK_SHUFFLE(name, row, type)                                         \
    AIC_API void name(vector_bool &dst0, vector_bool &dst1, const vector_bool &a, \
                      const vector_bool &b) {                                     \
        AIC_WRITE2(AIC_ROW(row, type, 0), dst0, dst1, AIC_V(a), AIC_V(b));        \
    }
#define AIC_MASK_PATTERN(name, type)                                                      \
    template <__cce_simd::Pat pattern> AIC_API vector_bool name(AIC_MODE(Pat, pattern)) { \
        return __cce_simd::new_mask<AIC_ROW(mask_pattern, type, pattern)>();              \
    }
#define X(bits)                                                               \
    AIC_MASK_PATTERN(pset_b##bits, AIC_U##bits)                               \
    AIC_MASK_PATTERN(pge_b##bits, AIC_U##bits)                                \
    AIC_MASK_SHUFFLE(pintlv_b##bits, mask_interleave, AIC_U##bits)            \
    AIC_MASK_SHUFFLE(pdintlv_b##bits, mask_deinterleave, AIC_U##bits)         \
    AIC_API vector_bool plt_b##bits(uint32_t &count, decltype(POST_UPDATE)) { \
        vector_bool mask(aic_variable{});                                     \
        AIC_COUNT_DOWN(AIC_U##bits, mask, count);                             \
        return mask;                                                          \
    }
X(8)
X(16)
X(32)
#undef X
#undef AIC_MASK_PATTERN
#undef AIC_MASK_SHUFFLE

AIC_API vector_bool movp_b16() {
    return __cce_simd::new_mask<AIC_ROW(mask_from_spr, AIC_U16, 0)>();
}

AIC_API vector_bool movp_b32() {
    return __cce_simd::new_mask<AIC_ROW(mask_from_spr, AIC_U32, 0)>();
}

template <typename A> AIC_API void movvp(vector_bool &dst, const A &a, int16_t part) {
    AIC_WRITE(AIC_ROW(mask_from_vector, __cce_simd::kBits<A>, 0), dst, AIC_IN(a), AIC_X(part));
}

#define X(name, row)                                                                            \
    AIC_API void name(vector_bool &dst, const vector_bool &a, const vector_bool &b, AIC_MASK) { \
        AIC_WRITE(AIC_ROW(row, AIC_NONE, 0), dst, AIC_V(a), AIC_V(b), AIC_V(mask));             \
    }
X(pand, mask_and)
X(por, mask_or)
X(pxor, mask_xor)
X(psel, mask_select)
#undef X

AIC_API void pnot(vector_bool &dst, const vector_bool &a, AIC_MASK) {
    AIC_WRITE(AIC_ROW(mask_not, AIC_NONE, 0), dst, AIC_V(a), AIC_V(mask));
}

AIC_API void pmov(vector_bool &dst, const vector_bool &a) {
    dst.bits = a.bits;
}

AIC_API void pmov(vector_bool &dst, const vector_bool &a, AIC_MASK) {
    pand(dst, a, a, mask);
}

#define X(name, row)                                                                      \
    template <HiloPart part>                                                              \
    AIC_API void name(vector_bool &dst, const vector_bool &a, AIC_MODE(HiloPart, part)) { \
        AIC_WRITE(AIC_ROW(row, AIC_NONE, part), dst, AIC_V(a));                           \
    }
X(ppack, mask_pack)
X(punpack, mask_unpack)
#undef X

#endif
