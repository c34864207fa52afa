/* Quantisation, from floats to narrow types. */
#ifndef AICSIM_ASCENDC_LIBRARY_QUANTIZE_H
#define AICSIM_ASCENDC_LIBRARY_QUANTIZE_H

#include "ascendc/library/register_value.h"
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

/* The usual case: one scale and one offset, into i8. */
template <typename S>
AIC_API void quantize_whole(const LocalTensor<int8_t> &dst, const LocalTensor<S> &src,
                            [[maybe_unused]] Scratch scratch, half scale, half offset,
                            uint32_t count) {
    using namespace AscendC;
#ifdef AIC_HAS_REGISTERS
    formula::for_each_part<float>(
        1, count, AIC_PART_WORK {
            Reg::RegTensor<half> x;
            Reg::RegTensor<int8_t> bytes;
            if constexpr (std::is_same_v<S, half>)
                Reg::LoadAlign<half, Reg::LoadDist::DIST_UNPACK_B16>(x,
                                                                     formula::pointer(src, column));
            else
                Reg::Cast<half, float, LayoutZMrgZRndRSatNS>(
                    x, formula::InRegister<float>::load(src, column, mask).lanes, mask);
            Reg::Muls(x, x, scale, mask);
            Reg::Adds(x, x, offset, mask);
            Reg::Cast<int8_t, half, layoutZSatSMrgZRndR>(bytes, x, mask);
            Reg::StoreAlign<int8_t, Reg::StoreDist::DIST_PACK4_B32>(formula::pointer(dst, column),
                                                                    bytes, mask);
        });
#else
    scratch.require("AscendQuant", 2 * AIC_BLOCK_BYTES);
    uint32_t room = scratch.left() / sizeof(half) & -AIC_BLOCK_BYTES;
    LocalTensor<half> x = scratch.take<half>(room);
#pragma nounroll
    for (uint32_t at = 0; kHasVector && at < count; at += room) {
        uint32_t part = lesser(room, count - at);
        if constexpr (!std::is_same_v<S, half>)
            Cast(x, src[at], RoundMode::CAST_RINT, part);
        each<AIC_OP_vmuls>(part, x, std::is_same_v<S, half> ? as<half>(src[at]) : x, scale);
        each<AIC_OP_vadds>(part, x, x, offset);
        vector_barrier();
        Cast(dst[at], x, RoundMode::CAST_RINT, part);
        vector_barrier();
    }
#endif
}

/* The counts are the elements; or the scales and the elements; or the scales, the offsets and the
 * elements. Integers are computed in half. */
template <const AscendC::AscendQuantConfig &config, typename D, typename S, typename Scale,
          typename Offset, typename... Counts>
AIC_API void quantize(const LocalTensor<D> &dst, const LocalTensor<S> &src, const Bytes &scratch,
                      const Scale &scale, const Offset &offset, Counts... counts) {
    AIC_LIBRARY_CALL(AscendQuant, S, 1, 1, 0, nullptr, nullptr);
    using W = std::conditional_t<kRegisterBased && !kIsSmallInteger<D>, float, half>;
    const uint32_t given[] = {src.GetSize(), uint32_t(counts)...};
    uint32_t count = config.calcCount ? config.calcCount : given[sizeof...(counts)];
    uint32_t columns = count;
    if constexpr (kIsTensor<Scale> && sizeof...(counts) > 0)
        columns = config.scaleCount ? config.scaleCount : given[1];
    else if constexpr (kIsTensor<Scale>)
        columns = config.scaleCount ? config.scaleCount : scale.GetSize();
    if constexpr (!kIsTensor<Scale> && std::is_same_v<D, int8_t> && kIsHalfOrFloat<S>)
        quantize_whole(dst, src, scratch, half(float(scale)), half(float(offset)), count);
    else if (count > 0)
        rescaler<W>("AscendQuant", {count / columns, columns}, dst, src, Sharing::by_channel())
            .template run<false>(kRegisterBased ? or_unreserved(scratch) : scratch, scale, offset);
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
