/* Quantize, Dequantize and AntiQuantize, for chips with vector registers. */
#ifndef AICSIM_ASCENDC_LIBRARY_QUANTIZE_BY_POLICY_H
#define AICSIM_ASCENDC_LIBRARY_QUANTIZE_BY_POLICY_H

#include "ascendc/library/rescale.h"

namespace AscendC {

enum class QuantizePolicy : int32_t { PER_TENSOR, PER_CHANNEL, PER_TOKEN, PER_GROUP };
struct QuantizeConfig {
    QuantizePolicy policy;
    bool hasOffset;
    RoundMode roundMode = RoundMode::CAST_RINT;
    int32_t kDim = 1;
};
struct QuantizeParams {
    uint32_t m, n, groupSize = 0;
};

enum class DequantizePolicy : int32_t { PER_TENSOR, PER_CHANNEL, PER_TOKEN, PER_GROUP };
struct DequantizeConfig {
    DequantizePolicy policy;
    bool hasOffset = false;
    int32_t kDim = 1;
};
struct DequantizeParams {
    uint32_t m, n, groupSize = 0;
};

enum class AntiQuantizePolicy : int32_t { PER_TENSOR, PER_CHANNEL, PER_TOKEN, PER_GROUP };
struct AntiQuantizeConfig {
    AntiQuantizePolicy policy;
    bool hasOffset;
    int32_t kDim = 1;
};
struct AntiQuantizeParams {
    uint32_t m, n, groupSize = 0;
};

template <const QuantizeConfig &config, typename D, typename S, typename Scale, typename Offset>
AIC_API void Quantize(const LocalTensor<D> &dst, const LocalTensor<S> &src,
                      const LocalTensor<uint8_t> &scratch, const Scale &scale, const Offset &offset,
                      const QuantizeParams &params) {
    AIC_LIBRARY_CALL(Quantize, S, 1, 1, 0, nullptr, dst, src);
    using namespace aicsim;
    rescaler<float>("Quantize", {params.m, params.n}, dst, src,
                    Sharing::of(config.policy, config.kDim == 1, params.groupSize))
        .template run<false>(or_unreserved(scratch), scale, offset_if<config.hasOffset>(offset),
                             config.roundMode);
}

template <const QuantizeConfig &config, typename D, typename S, typename Scale, typename Offset>
AIC_API void Quantize(const LocalTensor<D> &dst, const LocalTensor<S> &src, const Scale &scale,
                      const Offset &offset, const QuantizeParams &params) {
    Quantize<config>(dst, src, aicsim::spare_ub(), scale, offset, params);
}

template <const DequantizeConfig &config, typename D, typename S, typename Scale, typename Offset>
AIC_API void Dequantize(const LocalTensor<D> &dst, const LocalTensor<S> &src, const Scale &scale,
                        const Offset &, const LocalTensor<uint8_t> &scratch,
                        const DequantizeParams &params) {
    AIC_LIBRARY_CALL(Dequantize, S, 1, 1, 0, nullptr, dst, src);
    using namespace aicsim;
    static_assert(!config.hasOffset, "Dequantize takes no offset");
    Rescaler<float, D, S>("Dequantize", {params.m, params.n}, {dst, whole_blocks<D>(params.n)},
                          {src, params.n},
                          Sharing::of(config.policy, config.kDim == 1, params.groupSize))
        .template run<false>(or_unreserved(scratch), scale, NoOffset());
}

template <const DequantizeConfig &config, typename D, typename S, typename Scale, typename Offset>
AIC_API void Dequantize(const LocalTensor<D> &dst, const LocalTensor<S> &src, const Scale &scale,
                        const Offset &offset, const DequantizeParams &params) {
    Dequantize<config>(dst, src, scale, offset, aicsim::spare_ub(), params);
}

template <const AntiQuantizeConfig &config, typename D, typename S, typename Scale, typename Offset>
AIC_API void AntiQuantize(const LocalTensor<D> &dst, const LocalTensor<S> &src, const Scale &scale,
                          const Offset &offset, const LocalTensor<uint8_t> &scratch,
                          const AntiQuantizeParams &params) {
    AIC_LIBRARY_CALL(AntiQuantize, S, 1, 1, 0, nullptr, dst, src);
    using namespace aicsim;
    rescaler<float>("AntiQuantize", {params.m, params.n}, dst, src,
                    Sharing::of(config.policy, config.kDim == 1, params.groupSize))
        .template run<true>(or_unreserved(scratch), scale, offset_if<config.hasOffset>(offset));
}

template <const AntiQuantizeConfig &config, typename D, typename S, typename Scale, typename Offset>
AIC_API void AntiQuantize(const LocalTensor<D> &dst, const LocalTensor<S> &src, const Scale &scale,
                          const Offset &offset, const AntiQuantizeParams &params) {
    AntiQuantize<config>(dst, src, scale, offset, aicsim::spare_ub(), params);
}

} // namespace AscendC

#endif
