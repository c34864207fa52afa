/* Casts, rounding, and changes of width. */
#ifndef AICSIM_ASCENDC_REG_CONVERT_H
#define AICSIM_ASCENDC_REG_CONVERT_H

#include "ascendc/reg/lanewise.h"
#include "ascendc/reg/rules.h"

namespace AscendC::Reg {

struct CastTrait {
    RegLayout layoutMode = RegLayout::UNKNOWN;
    SatMode satMode = SatMode::UNKNOWN;
    MaskMergeMode mrgMode = MaskMergeMode::UNKNOWN;
    RoundMode roundMode = RoundMode::UNKNOWN;
};

} // namespace AscendC::Reg

namespace AscendC {

/* Traits that kernels borrow from the library. */
inline constexpr Reg::CastTrait layoutZMrgZ = {Reg::RegLayout::ZERO, Reg::SatMode::UNKNOWN,
                                               Reg::MaskMergeMode::ZEROING, RoundMode::UNKNOWN};
inline constexpr Reg::CastTrait layoutZMrgZRndR = {
    Reg::RegLayout::ZERO, Reg::SatMode::UNKNOWN, Reg::MaskMergeMode::ZEROING, RoundMode::CAST_RINT};
inline constexpr Reg::CastTrait layoutZSatSMrgZRndR = {
    Reg::RegLayout::ZERO, Reg::SatMode::SAT, Reg::MaskMergeMode::ZEROING, RoundMode::CAST_RINT};
inline constexpr Reg::CastTrait LayoutZMrgZRndRSatNS = {
    Reg::RegLayout::ZERO, Reg::SatMode::NO_SAT, Reg::MaskMergeMode::ZEROING, RoundMode::CAST_RINT};

} // namespace AscendC

namespace aicsim::reg {

inline constexpr CastTrait kPlainCast{};

/* Between types of one width, or with a pair, the layout means nothing. */
template <typename D, typename R> constexpr unsigned cast_code(const CastTrait &trait) {
    bool has_places = sizeof(Element<D>) != sizeof(Element<R>) && !kIsPair<D> && !kIsPair<R>;
    int part = has_places && trait.layoutMode != RegLayout::UNKNOWN ? int(trait.layoutMode) : 0;
    int rounding = trait.roundMode == AscendC::RoundMode::UNKNOWN ? 0 : int(trait.roundMode);
    aic_operation operation =
        trait.satMode == SatMode::SAT ? AIC_OP_reg_cast_saturating : AIC_OP_reg_cast;
    return AIC_CODE(operation, kType<R>, kType<D>, AIC_CAST_MODE(rounding, part));
}

template <unsigned code, typename D, typename R>
AIC_API void cast(D &dst, const R &src, const MaskReg &mask) {
    AIC_WRITE(code, low(dst), AIC_V(low(src)), AIC_V(mask));
}

/* A pair's 64 lanes match those of a 32-bit register one to one. */
template <unsigned code, typename D, typename R>
AIC_API void cast_to_pair(D &dst, const R &src, const MaskReg &mask) {
    R lower, upper;
    Halves<D> halves;
    AIC_WRITE2(AIC_ROW(interleave, kBits<R>, 0), low(lower), low(upper), AIC_V(low(src)),
               AIC_V(low(src)));
    cast<code>(halves.lower, lower, half_of<false>(mask));
    cast<code>(halves.upper, upper, half_of<true>(mask));
    pair_up(dst, halves);
}

template <unsigned code, typename D, typename R>
AIC_API void cast_from_pair(D &dst, const R &src, const MaskReg &mask) {
    D lower, upper;
    Halves<R> halves = unpair(src);
    cast<code>(lower, halves.lower, half_of<false>(mask));
    cast<code>(upper, halves.upper, half_of<true>(mask));
    AIC_WRITE2(AIC_ROW(deinterleave, kBits<D>, 0), low(dst), low(upper), AIC_V(low(lower)),
               AIC_V(low(upper)));
}

} // namespace aicsim::reg

namespace AscendC::Reg {

template <typename T = DefaultType, typename U = DefaultType,
          const CastTrait &trait = aicsim::reg::kPlainCast, typename D, typename R,
          typename = typename R::ActualT>
AIC_API void Cast(D &dst, const R &src, const MaskReg &mask) {
    using namespace aicsim::reg;
    constexpr unsigned code = cast_code<D, R>(trait);
    D result;
    if constexpr (kIsPair<D>)
        cast_to_pair<code>(result, src, mask);
    else if constexpr (kIsPair<R>)
        cast_from_pair<code>(result, src, mask);
    else
        cast<code>(result, src, mask);
    commit<trait.mrgMode>(dst, result, mask);
}

template <typename T = DefaultType, RoundMode rounding = RoundMode::CAST_NONE,
          MaskMergeMode mode = MaskMergeMode::ZEROING, typename R>
AIC_API void Truncate(R &dst, const R &src, const MaskReg &mask) {
    using namespace aicsim::reg;
    commit<mode>(dst, unary<AIC_ROW(round, kType<R>, rounding)>(src, mask), mask);
}

template <typename T = DefaultType, typename U = DefaultType,
          HighLowPart part = HighLowPart::LOWEST, typename D, typename R,
          typename = typename R::ActualT>
AIC_API void Pack(D &dst, const R &src) {
    AIC_REGISTER_RESULT(Pack, D, R);
    using namespace aicsim::reg;
    if constexpr (kIsPair<R>)
        low(dst).bits = low(src).bits;
    else
        AIC_WRITE(AIC_ROW(pack, kBits<R>, part), low(dst), AIC_V(low(src)));
}

template <typename T = DefaultType, typename U = DefaultType,
          HighLowPart part = HighLowPart::LOWEST, typename D, typename R,
          typename = typename R::ActualT>
AIC_API void UnPack(D &dst, const R &src) {
    AIC_REGISTER_RESULT(UnPack, D, R);
    using namespace aicsim::reg;
    if constexpr (kIsPair<D>) {
        /* Shifting every bit out leaves the sign, or zero. */
        MaskReg all = CreateMask<Element<R>>();
        AIC_WRITE(AIC_ROW(shrs, kType<R>, 0), high(dst), AIC_V(low(src)), AIC_X(32), AIC_V(all));
        low(dst).bits = low(src).bits;
    } else {
        AIC_WRITE(AIC_ROW(unpack, kType<R>, part), low(dst), AIC_V(low(src)));
    }
}

} // namespace AscendC::Reg

#endif
