/* Making and combining masks. */
#ifndef AICSIM_ASCENDC_REG_MASKS_H
#define AICSIM_ASCENDC_REG_MASKS_H

#include "ascendc/reg/types.h"

namespace AscendC::Reg {

/* In the order of aic_mask_pattern. */
enum class MaskPattern {
    ALL,
    VL1,
    VL2,
    VL3,
    VL4,
    VL8,
    VL16,
    VL32,
    VL64,
    VL128,
    M3,
    M4,
    H,
    Q,
    ALLF = AIC_PATTERN_NONE
};

template <typename T, MaskPattern pattern = MaskPattern::ALL,
          const RegTrait &trait = RegTraitNumOne>
AIC_API MaskReg CreateMask() {
    return AIC_MASK_FROM(
        AIC_ROW(mask_pattern, aicsim::reg::bits_of_size(sizeof(T) / trait.REG_NUM), pattern));
}

template <typename T, const RegTrait &trait = RegTraitNumOne>
AIC_API MaskReg UpdateMask(uint32_t &count) {
    MaskReg mask;
    AIC_COUNT_DOWN(aicsim::reg::bits_of_size(sizeof(T) / trait.REG_NUM), mask, count);
    return mask;
}

template <typename T> AIC_API MaskReg MoveMask() {
    return AIC_MASK_FROM(AIC_ROW(mask_from_spr, AIC_BITS_OF(T), 0));
}

template <typename T = DefaultType, int16_t offset, typename R>
AIC_API void MaskGenWithRegTensor(MaskReg &dst, const R &src) {
    using namespace aicsim::reg;
    AIC_WRITE(AIC_ROW(mask_from_vector, kBits<R>, 0), dst, AIC_V(low(src)), AIC_X(offset));
}

#define AIC_ON_MASKS(name, call)                                              \
    template <typename = void>                                                \
    AIC_API void name(MaskReg &dst, const MaskReg &src0, const MaskReg &src1, \
                      const MaskReg &mask) {                                  \
        call(dst, src0, src1, mask);                                          \
    }
AIC_ON_MASKS(And, asc_and)
AIC_ON_MASKS(Or, asc_or)
AIC_ON_MASKS(Xor, asc_xor)
AIC_ON_MASKS(Select, asc_select)
#undef AIC_ON_MASKS

template <typename = void> AIC_API void Not(MaskReg &dst, const MaskReg &src, const MaskReg &mask) {
    asc_not(dst, src, mask);
}

template <typename = void>
AIC_API void Move(MaskReg &dst, const MaskReg &src, const MaskReg &mask) {
    asc_copy(dst, src, mask);
}

template <typename = void> AIC_API void Move(MaskReg &dst, const MaskReg &src) {
    asc_copy(dst, src);
}

template <HighLowPart part = HighLowPart::LOWEST>
AIC_API void Pack(MaskReg &dst, const MaskReg &src) {
    AIC_WRITE(AIC_ROW(mask_pack, AIC_NONE, part), dst, AIC_V(src));
}

template <HighLowPart part = HighLowPart::LOWEST>
AIC_API void UnPack(MaskReg &dst, const MaskReg &src) {
    AIC_WRITE(AIC_ROW(mask_unpack, AIC_NONE, part), dst, AIC_V(src));
}

template <typename T>
AIC_API void Interleave(MaskReg &dst0, MaskReg &dst1, const MaskReg &src0, const MaskReg &src1) {
    AIC_WRITE2(AIC_ROW(mask_interleave, AIC_BITS_OF(T), 0), dst0, dst1, AIC_V(src0), AIC_V(src1));
}

template <typename T>
AIC_API void DeInterleave(MaskReg &dst0, MaskReg &dst1, const MaskReg &src0, const MaskReg &src1) {
    AIC_WRITE2(AIC_ROW(mask_deinterleave, AIC_BITS_OF(T), 0), dst0, dst1, AIC_V(src0), AIC_V(src1));
}

} // namespace AscendC::Reg

#endif
