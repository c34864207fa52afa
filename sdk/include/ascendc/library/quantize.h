/* Quantisation, from floats to narrow types. */
#ifndef AICSIM_ASCENDC_LIBRARY_QUANTIZE_H
#define AICSIM_ASCENDC_LIBRARY_QUANTIZE_H

#include "ascendc/library/rescale.h"

namespace AscendC {

/* The reference gives two structs this name, one for each family of overloads. */
struct AscendQuantConfig {
    constexpr AscendQuantConfig(uint32_t calcCount, uint32_t offsetCount, uint32_t scaleCount,
                                uint32_t workLocalSize)
        : calcCount(calcCount), offsetCount(offsetCount), scaleCount(scaleCount),
          workLocalSize(workLocalSize) {}
    constexpr AscendQuantConfig(bool hasOffset = false, int32_t kDim = 1,
                                RoundMode roundMode = RoundMode::CAST_RINT)
        : hasOffset(hasOffset), kDim(kDim), roundMode(roundMode) {}

    uint32_t calcCount = 0, offsetCount = 0, scaleCount = 0, workLocalSize = 0;
    bool hasOffset = false;
    int32_t kDim = 1;
    RoundMode roundMode = RoundMode::CAST_RINT;
};
constexpr AscendQuantConfig ASCEND_QUANT_DEFAULT_CFG = {};

enum class AscendQuantPolicy : int32_t { PER_TENSOR, PER_CHANNEL, PER_TOKEN, PER_GROUP };
struct AscendQuantParam {
    uint32_t m, n, calCount, groupSize = 0;
};

} // namespace AscendC

namespace aicsim {

/* The counts are the elements; or the scales and the elements; or the scales, the offsets and the
 * elements. Integers are computed in half. */
template <const AscendC::AscendQuantConfig &config, typename D, typename S, typename Scale,
          typename Offset, typename... Counts>
AIC_API void quantize(const LocalTensor<D> &dst, const LocalTensor<S> &src, const Bytes &scratch,
                      const Scale &scale, const Offset &offset, Counts... counts) {
    using W = std::conditional_t<kRegisterBased && !kIsSmallInteger<D>, float, half>;
    const uint32_t given[] = {src.GetSize(), uint32_t(counts)...};
    uint32_t count = config.calcCount ? config.calcCount : given[sizeof...(counts)];
    uint32_t columns = count;
    if constexpr (kIsTensor<Scale> && sizeof...(counts) > 0)
        columns = config.scaleCount ? config.scaleCount : given[1];
    else if constexpr (kIsTensor<Scale>)
        columns = config.scaleCount ? config.scaleCount : scale.GetSize();
    if (count > 0)
        rescaler<W>("AscendQuant", {count / columns, columns}, dst, src, Sharing::by_channel())
            .template run<false>(scratch, scale, offset);
}

template <const AscendC::AscendQuantConfig &config, typename D, typename S, typename Scale,
          typename... Rest>
AIC_API std::enable_if_t<!std::is_same_v<Scale, Bytes>>
quantize(const LocalTensor<D> &dst, const LocalTensor<S> &src, const Scale &scale,
         const Rest &...rest) {
    quantize<config>(dst, src, spare_ub(), scale, rest...);
}

/* Whether these are the arguments of the forms for whole tensors and channels. */
template <typename... Arguments>
using IfNoQuantParam =
    std::enable_if_t<!(std::is_same_v<Arguments, AscendC::AscendQuantParam> || ...)>;

} // namespace aicsim

namespace AscendC {

/* After `src`: perhaps a scratch tensor, the scale, the offset, and perhaps counts. */
template <typename T, bool isReuseSource = false,
          const AscendQuantConfig &config = ASCEND_QUANT_DEFAULT_CFG, typename... Rest>
AIC_API aicsim::IfNoQuantParam<Rest...>
AscendQuant(const LocalTensor<int8_t> &dst, const LocalTensor<T> &src, const Rest &...rest) {
    aicsim::quantize<config>(dst, src, rest...);
}

template <typename D, typename S, bool isReuseSource = false, typename... Rest>
AIC_API aicsim::IfNoQuantParam<Rest...>
AscendQuant(const LocalTensor<D> &dst, const LocalTensor<S> &src, const Rest &...rest) {
    aicsim::quantize<ASCEND_QUANT_DEFAULT_CFG>(dst, src, rest...);
}

template <typename D, typename S, typename P, bool isReuseSource, const AscendQuantConfig &config,
          const AscendQuantPolicy &policy, typename Offset>
AIC_API void AscendQuant(const LocalTensor<D> &dst, const LocalTensor<S> &src,
                         const LocalTensor<uint8_t> &scratch, const LocalTensor<P> &scales,
                         const Offset &offset, const AscendQuantParam &para) {
    AIC_LIBRARY_CALL(AscendQuant, S, 1, 1, 0, nullptr, nullptr);
    using namespace aicsim;
    rescaler<float>("AscendQuant", {para.calCount / para.n, para.n}, dst, src,
                    Sharing::of(policy, config.kDim == 1, para.groupSize))
        .template run<false>(or_unreserved(scratch), scales,
                             offset_if<(config.hasOffset && !kIsFp4<D>)>(offset), config.roundMode);
}

template <typename D, typename S, typename P, bool isReuseSource, const AscendQuantConfig &config,
          const AscendQuantPolicy &policy, typename Offset>
AIC_API void AscendQuant(const LocalTensor<D> &dst, const LocalTensor<S> &src,
                         const LocalTensor<P> &scales, const Offset &offset,
                         const AscendQuantParam &para) {
    AIC_LIBRARY_CALL(AscendQuant, S, 1, 1, 0, nullptr, nullptr);
    AscendQuant<D, S, P, false, config, policy>(dst, src, {}, scales, offset, para);
}

} // namespace AscendC

#endif
