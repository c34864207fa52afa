/* Back to floats: from sums in i32 (dequantisation), and from narrow types (antiquantisation). */
#ifndef AICSIM_ASCENDC_LIBRARY_DEQUANTIZE_H
#define AICSIM_ASCENDC_LIBRARY_DEQUANTIZE_H

#include "ascendc/library/register_value.h"
#include "ascendc/library/rescale.h"

namespace AscendC {

enum class DeQuantMode { DEQUANT_WITH_SINGLE_ROW, DEQUANT_WITH_MULTI_ROW };
struct DequantParams {
    uint32_t m, n, calCount;
};

enum class AscendDeQuantPolicy : int32_t { PER_TOKEN, PER_GROUP };
struct AscendDeQuantConfig {
    bool hasOffset;
    int32_t kDim = 1;
};
struct AscendDeQuantParam {
    uint32_t m, n, calCount, groupSize = 0;
};

struct AntiQuantShapeInfo {
    uint32_t offsetHeight = 0, offsetWidth = 0, scaleHeight = 0, scaleWidth = 0;
};

enum class AscendAntiQuantPolicy : int32_t { PER_TENSOR, PER_CHANNEL, PER_TOKEN, PER_GROUP };
struct AscendAntiQuantConfig {
    bool hasOffset, isTranspose;
    int32_t kDim = 1;
};
struct AscendAntiQuantParam {
    uint32_t m, n, calCount, groupSize = 0;
};

} // namespace AscendC

namespace aicsim {

template <AscendC::DeQuantMode mode, typename D, typename Scale>
AIC_API void dequantize(const LocalTensor<D> &dst, const LocalTensor<int32_t> &src,
                        const Scale &scale, const Bytes &scratch, AscendC::DequantParams shape) {
    if (mode == AscendC::DeQuantMode::DEQUANT_WITH_SINGLE_ROW && shape.m == 1 &&
        shape.calCount > 0 && shape.calCount % kBlockLanes<D> == 0 && shape.n % shape.calCount == 0)
        shape = {shape.n / shape.calCount, shape.calCount, shape.calCount};
#ifdef AIC_HAS_REGISTERS
    if constexpr (!std::is_same_v<Scale, LocalTensor<uint64_t>>) {
        uint32_t pitch = whole_blocks<D>(shape.n), src_pitch = shape.n;
        return formula::for_each_part<float>(
            shape.m, shape.calCount, AIC_PART_WORK {
                using Wide = formula::InRegister<float>;
                Wide x = Wide::load(src, row * src_pitch + column, mask);
                (x * formula::fetch<Wide>(scale, column, mask)).store(dst, row * pitch + column);
            });
    }
#endif
    Rescaler<float, D, int32_t>("AscendDequant", {shape.m, shape.calCount},
                                {dst, whole_blocks<D>(shape.n)}, {src, shape.n},
                                Sharing::by_channel())
        .template run<false>(scratch, scale, NoOffset());
}

/* `src` has k rows, or if it is transposed k columns, and the scales divide those into groups. */
template <bool isTransposed, typename D, typename S, typename Offset, typename Scale>
AIC_API void antiquantize(const LocalTensor<D> &dst, const LocalTensor<S> &src,
                          const Offset &offset, const Scale &scale, const Bytes &scratch,
                          uint32_t k, const AscendC::AntiQuantShapeInfo &info) {
    using W = std::conditional_t<std::is_same_v<D, half> && kIsSmallInteger<S>, half, float>;
    uint32_t n = src.GetSize() / k, groups = 1;
    if constexpr (kIsFp4<S>) {
        groups = AscendC::DivCeil(k, 32U);
    } else if constexpr (kIsTensor<Scale>) {
        Extent scales = {info.scaleHeight, info.scaleWidth};
        if (scales.rows == 0 || scales.columns == 0) {
            AscendC::ShapeInfo own = scale.GetShapeInfo();
            scales = own.shapeDim == 2 ? Extent{own.shape[0], own.shape[1]}
                     : isTransposed    ? Extent{n, 1}
                                       : Extent{1, n};
        }
        groups = isTransposed ? scales.columns : scales.rows;
    }
    rescaler<W>("AscendAntiQuant", isTransposed ? Extent{n, k} : Extent{k, n}, dst, src,
                Sharing::by_group(isTransposed, kIsFp4<S> ? 32 : AscendC::DivCeil(k, groups)))
        .template run<true>(or_unreserved(scratch), scale, offset);
}

template <typename T> using IfNotScratch = std::enable_if_t<!std::is_same_v<T, Bytes>>;

} // namespace aicsim

namespace AscendC {

#define AIC_DEQUANT_TEMPLATE \
    template <typename D, typename P, DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW>

AIC_DEQUANT_TEMPLATE
AIC_API void AscendDequant(const LocalTensor<D> &dst, const LocalTensor<int32_t> &src,
                           const LocalTensor<P> &scales, const LocalTensor<uint8_t> &scratch,
                           DequantParams shape) {
    AIC_LIBRARY_CALL(AscendDequant, D, 1, 1, 0, nullptr, nullptr);
    aicsim::dequantize<mode>(dst, src, scales, scratch, shape);
}

AIC_DEQUANT_TEMPLATE
AIC_API void AscendDequant(const LocalTensor<D> &dst, const LocalTensor<int32_t> &src,
                           const LocalTensor<P> &scales, DequantParams shape) {
    AIC_LIBRARY_CALL(AscendDequant, D, 1, 1, 0, nullptr, nullptr);
    aicsim::dequantize<mode>(dst, src, scales, aicsim::spare_ub(), shape);
}

AIC_DEQUANT_TEMPLATE
AIC_API void AscendDequant(const LocalTensor<D> &dst, const LocalTensor<int32_t> &src, P scale,
                           const LocalTensor<uint8_t> &scratch, DequantParams shape) {
    AIC_LIBRARY_CALL(AscendDequant, D, 1, 1, 0, nullptr, nullptr);
    aicsim::dequantize<mode>(dst, src, scale, scratch, shape);
}

AIC_DEQUANT_TEMPLATE
AIC_API void AscendDequant(const LocalTensor<D> &dst, const LocalTensor<int32_t> &src, P scale,
                           DequantParams shape) {
    AIC_LIBRARY_CALL(AscendDequant, D, 1, 1, 0, nullptr, nullptr);
    aicsim::dequantize<mode>(dst, src, scale, aicsim::spare_ub(), shape);
}

/* The older form, whose count is that of the scales. */
AIC_DEQUANT_TEMPLATE
AIC_API void AscendDequant(const LocalTensor<D> &dst, const LocalTensor<int32_t> &src,
                           const LocalTensor<P> &scales, const aicsim::ScratchOrCount &first = {},
                           const aicsim::ScratchOrCount &second = {}) {
    AIC_LIBRARY_CALL(AscendDequant, D, 1, 1, 0, nullptr, nullptr);
    aicsim::Work work(first, second, scales.GetSize());
    aicsim::dequantize<mode>(dst, src, scales, work.scratch, {1, src.GetSize(), work.count});
}
#undef AIC_DEQUANT_TEMPLATE

template <typename D, typename S, typename P, const AscendDeQuantConfig &config,
          const AscendDeQuantPolicy &policy>
AIC_API void AscendDequant(const LocalTensor<D> &dst, const LocalTensor<S> &src,
                           const LocalTensor<P> &scales, const LocalTensor<P> &,
                           const LocalTensor<uint8_t> &scratch, const AscendDeQuantParam &para) {
    AIC_LIBRARY_CALL(AscendDequant, D, 1, 1, 0, nullptr, nullptr);
    using namespace aicsim;
    rescaler<float>("AscendDequant", {para.calCount / para.n, para.n}, dst, src,
                    Sharing::of(policy, config.kDim == 1, para.groupSize))
        .template run<false>(or_unreserved(scratch), scales, NoOffset());
}

template <typename D, typename S, typename P, const AscendDeQuantConfig &config,
          const AscendDeQuantPolicy &policy>
AIC_API void AscendDequant(const LocalTensor<D> &dst, const LocalTensor<S> &src,
                           const LocalTensor<P> &scales, const LocalTensor<P> &offsets,
                           const AscendDeQuantParam &para) {
    AIC_LIBRARY_CALL(AscendDequant, D, 1, 1, 0, nullptr, nullptr);
    AscendDequant<D, S, P, config, policy>(dst, src, scales, offsets, aicsim::spare_ub(), para);
}

/* The offset and the scale are both tensors or both numbers. */
template <typename S, typename D, bool isTranspose, typename Offset, typename Scale>
AIC_API void AscendAntiQuant(const LocalTensor<D> &dst, const LocalTensor<S> &src,
                             const Offset &offset, const Scale &scale,
                             const LocalTensor<uint8_t> &scratch, uint32_t k,
                             const AntiQuantShapeInfo &info = {}) {
    AIC_LIBRARY_CALL(AscendAntiQuant, D, 1, 1, 0, nullptr, nullptr);
    aicsim::antiquantize<isTranspose>(dst, src, offset, scale, scratch, k, info);
}

template <typename S, typename D, bool isTranspose, typename Offset, typename Scale>
AIC_API aicsim::IfNotScratch<Scale>
AscendAntiQuant(const LocalTensor<D> &dst, const LocalTensor<S> &src, const Offset &offset,
                const Scale &scale, uint32_t k, const AntiQuantShapeInfo &info = {}) {
    AIC_LIBRARY_CALL(AscendAntiQuant, D, 1, 1, 0, nullptr, nullptr);
    aicsim::antiquantize<isTranspose>(dst, src, offset, scale, aicsim::spare_ub(), k, info);
}

template <typename S, typename D, bool isTranspose, typename Scale>
AIC_API void AscendAntiQuant(const LocalTensor<D> &dst, const LocalTensor<S> &src,
                             const Scale &scale, const LocalTensor<uint8_t> &scratch, uint32_t k,
                             const AntiQuantShapeInfo &info = {}) {
    AIC_LIBRARY_CALL(AscendAntiQuant, D, 1, 1, 0, nullptr, nullptr);
    aicsim::antiquantize<isTranspose>(dst, src, aicsim::NoOffset(), scale, scratch, k, info);
}

template <typename S, typename D, bool isTranspose>
AIC_API void AscendAntiQuant(const LocalTensor<D> &dst, const LocalTensor<S> &src,
                             const LocalTensor<fp8_e8m0_t> &scales, uint32_t k,
                             const AntiQuantShapeInfo &info = {}) {
    AIC_LIBRARY_CALL(AscendAntiQuant, D, 1, 1, 0, nullptr, nullptr);
    AscendAntiQuant<S, D, isTranspose>(dst, src, scales, aicsim::spare_ub(), k, info);
}

template <typename D, typename S, typename P, const AscendAntiQuantConfig &config,
          const AscendAntiQuantPolicy &policy>
AIC_API void AscendAntiQuant(const LocalTensor<D> &dst, const LocalTensor<S> &src,
                             const LocalTensor<P> &scales, const LocalTensor<P> &offsets,
                             const LocalTensor<uint8_t> &scratch,
                             const AscendAntiQuantParam &para) {
    AIC_LIBRARY_CALL(AscendAntiQuant, D, 1, 1, 0, nullptr, nullptr);
    using namespace aicsim;
    static_assert(policy != AscendAntiQuantPolicy::PER_TOKEN || !config.isTranspose,
                  "AscendAntiQuant of transposed tokens is not supported");
    rescaler<float>("AscendAntiQuant", {para.calCount / para.n, para.n}, dst, src,
                    Sharing::of(policy, (config.kDim == 1) != config.isTranspose, para.groupSize))
        .template run<true>(or_unreserved(scratch), scales,
                            offset_if<(config.hasOffset && !kIsFp4<S>)>(offsets));
}

template <typename D, typename S, typename P, const AscendAntiQuantConfig &config,
          const AscendAntiQuantPolicy &policy>
AIC_API void AscendAntiQuant(const LocalTensor<D> &dst, const LocalTensor<S> &src,
                             const LocalTensor<P> &scales, const LocalTensor<P> &offsets,
                             const AscendAntiQuantParam &para) {
    AIC_LIBRARY_CALL(AscendAntiQuant, D, 1, 1, 0, nullptr, nullptr);
    AscendAntiQuant<D, S, P, config, policy>(dst, src, scales, offsets, aicsim::spare_ub(), para);
}

} // namespace AscendC

#endif
