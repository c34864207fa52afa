/* Softmax along rows, and its gradient. */
#ifndef AICSIM_ASCENDC_LIBRARY_SOFTMAX_H
#define AICSIM_ASCENDC_LIBRARY_SOFTMAX_H

#include "ascendc/library/register_rows.h"
#include "kernel_tiling/vector.h"

namespace AscendC {

struct SoftMaxShapeInfo {
    uint32_t srcM = 0, srcK = 0;       /* as stored */
    uint32_t oriSrcM = 0, oriSrcK = 0; /* without padding */
};

enum class SoftmaxMode { SOFTMAX_NORMAL, SOFTMAX_OUTPUT_WITHOUT_BRC };
struct SoftmaxConfig {
    constexpr SoftmaxConfig(bool isCheckTiling = true, uint32_t oriSrcM = 0, uint32_t oriSrcK = 0,
                            SoftmaxMode mode = SoftmaxMode::SOFTMAX_NORMAL)
        : isCheckTiling(isCheckTiling), oriSrcM(oriSrcM), oriSrcK(oriSrcK), mode(mode) {}

    bool isCheckTiling;
    uint32_t oriSrcM, oriSrcK;
    SoftmaxMode mode;
};
constexpr SoftmaxConfig SOFTMAX_DEFAULT_CFG = {};

} // namespace AscendC

namespace aicsim {

constexpr float kLog10OfE = 0.434294482F;

/* The shape that a call is given, or else its source's, or else its tiling's. */
struct SoftmaxShape {
    template <typename T>
    AIC_API SoftmaxShape(const AscendC::SoftMaxShapeInfo &info, const LocalTensor<T> &src,
                         const SoftMaxTiling &tiling)
        : whole{info.srcM, info.srcK}, live(info.oriSrcK ? info.oriSrcK : info.srcK) {
        if (info.srcM != 0 && info.srcK != 0)
            return;
        AscendC::ShapeInfo own = src.GetShapeInfo();
        whole = {tiling.srcM, tiling.srcK};
        live = whole.columns;
        if (own.shapeDim > 0) {
            whole.columns = own.shape[own.shapeDim - 1];
            whole.rows = AscendC::GetShapeSize(own) / whole.columns;
            live =
                own.originalShapeDim ? own.originalShape[own.originalShapeDim - 1] : whole.columns;
        }
    }

    Extent whole;
    uint32_t live;
};

/* The first statement of a softmax call, which also finds its shape. */
#define AIC_SOFTMAX_CALL(Name, options, isBasicBlock)                                             \
    const aicsim::SoftmaxShape found(shape, src, tiling);                                         \
    if constexpr (isBasicBlock)                                                                   \
        aicsim::rules::check<aicsim::rules::BasicSoftmax>(found.whole.rows, found.whole.columns); \
    aicsim::setup::take(aicsim::setup::k##Name,                                                   \
                        !isBasicBlock && aicsim::setup::is_narrow(found.whole.columns));          \
    AIC_LIBRARY_CALL(Name, T, found.whole.rows, found.whole.columns, options, scratch, dst, src)

/* work = exp(x - max), and the sum of that. */
template <typename Groups>
AIC_API void exponentiate(const Groups &group, Rows<float> work, Rows<float> x,
                          const Statistic &max, const Statistic &sum) {
    group.template apply<AIC_OP_vsub>(work, x, max);
    group.template apply<AIC_OP_vexp>(work, work);
    group.template reduce<AIC_OP_vcadd>(sum, work);
}

/* `sums` and `maxima` may be null. */
template <bool isNz, bool takesLog, typename T, typename S>
__aicore__ void softmax(const LocalTensor<T> &dst, const LocalTensor<S> *sums,
                        const LocalTensor<S> *maxima, const LocalTensor<T> &src, Scratch scratch,
                        SoftmaxShape shape) {
#ifdef AIC_HAS_REGISTERS
    if constexpr (!isNz) {
        bool keeps = sums;
        LocalTensor<S> sum_of = keeps ? *sums : LocalTensor<S>(), max_of = keeps ? *maxima : sum_of;
        return for_each_row(
            shape.whole, shape.live, AIC_ROW_WORK {
                Wide max = row.max(AIC_OF_PART(part[src]));
                auto powers = AIC_OF_PART(exponential_of_difference(part[src], max));
                Wide sum = row.sum(powers);
                Wide share = 1.0F / sum;
                auto shares = AIC_OF_PART(powers(part) * share);
                row.write(dst, AIC_OF_PART(takesLog ? logarithm(shares(part)) * kLog10OfE
                                                    : shares(part)));
                if (keeps) {
                    row.set(sum_of, sum, Spacing::kBlocks);
                    row.set(max_of, max, Spacing::kBlocks);
                }
            });
    }
#endif
    for (RowGroups<T, isNz> group("SoftMax", scratch, shape.whole, shape.live, 0, 1, 1);
         group.next();) {
        Statistic max = group.statistic(0), sum = max;
        Rows<float> work = group.work(dst), x = group.load(src, work);
        group.template reduce<AIC_OP_vcmax>(max, x);
        if (sums)
            group.store(*maxima, max, Spacing::kBlocks);
        exponentiate(group, work, x, max, sum);
        group.template apply<AIC_OP_vdiv>(work, work, sum);
        if (takesLog) {
            group.template apply<AIC_OP_vln>(work, work);
            group.template apply<AIC_OP_vmuls>(work, work, kLog10OfE);
        }
        group.store(dst, work);
        if (sums)
            group.store(*sums, sum, Spacing::kBlocks);
    }
}

template <bool isNz, typename T>
__aicore__ void softmax_gradient(const LocalTensor<T> &dst, const LocalTensor<T> &gradient,
                                 const LocalTensor<T> &src, Scratch scratch, SoftmaxShape shape,
                                 bool only_sums) {
#ifdef AIC_HAS_REGISTERS
    if constexpr (!isNz) {
        return for_each_row(
            shape.whole, shape.live, AIC_ROW_WORK {
                Wide sum = row.sum_simply(AIC_OF_PART(part[gradient] * part[src]));
                if (only_sums)
                    row.set(dst, sum, Spacing::kBlocks);
                else
                    row.write(dst, AIC_OF_PART((part[gradient] - sum) * part[src]));
            });
    }
#endif
    using Groups = RowGroups<T, isNz>;
    uint32_t matrices = only_sums || Groups::kWorksInPlace ? 1 : 2;
    for (Groups group("SoftmaxGrad", scratch, shape.whole, shape.live, matrices, 1, 1);
         group.next();) {
        Statistic sum = group.statistic(0);
        Rows<float> work = group.work(dst), product = group.matrix(0);
        Rows<float> dy = group.load(gradient, work),
                    y = group.load(src, group.matrix(matrices - 1));
        group.template apply<AIC_OP_vmul>(product, dy, y);
        group.template reduce<AIC_OP_vcadd>(sum, product);
        if (only_sums) {
            group.store(dst, sum, Spacing::kBlocks);
            continue;
        }
        group.template apply<AIC_OP_vsub>(product, dy, sum);
        group.template apply<AIC_OP_vmul>(work, product, y);
        group.store(dst, work);
    }
}

} // namespace aicsim

namespace AscendC {

template <typename T, bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false, const SoftmaxConfig & = SOFTMAX_DEFAULT_CFG, typename S>
AIC_API void SoftMax(const LocalTensor<T> &dst, const LocalTensor<S> &sums,
                     const LocalTensor<S> &maxima, const LocalTensor<T> &src,
                     const LocalTensor<uint8_t> &scratch, const SoftMaxTiling &tiling,
                     const SoftMaxShapeInfo &shape = {}) {
    AIC_SOFTMAX_CALL(SoftMax, 0, isBasicBlock);
    aicsim::softmax<isDataFormatNZ, false>(dst, &sums, &maxima, src, scratch, found);
}

template <typename T, bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false, const SoftmaxConfig & = SOFTMAX_DEFAULT_CFG, typename S>
AIC_API void SoftMax(const LocalTensor<T> &dst, const LocalTensor<S> &sums,
                     const LocalTensor<S> &maxima, const LocalTensor<T> &src,
                     const SoftMaxTiling &tiling, const SoftMaxShapeInfo &shape = {}) {
    SoftMax<T, false, isBasicBlock, isDataFormatNZ>(dst, sums, maxima, src, aicsim::spare_ub(),
                                                    tiling, shape);
}

template <typename T, bool isReuseSource = false, bool isBasicBlock = false,
          const SoftmaxConfig & = SOFTMAX_DEFAULT_CFG>
AIC_API void SoftMax(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                     const LocalTensor<uint8_t> &scratch, const SoftMaxTiling &tiling,
                     const SoftMaxShapeInfo &shape = {}) {
    AIC_SOFTMAX_CALL(SoftMax, 0, isBasicBlock);
    aicsim::softmax<false, false, T, T>(dst, nullptr, nullptr, src, scratch, found);
}

template <typename T, bool isReuseSource = false, bool isBasicBlock = false,
          const SoftmaxConfig & = SOFTMAX_DEFAULT_CFG>
AIC_API void SoftMax(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                     const SoftMaxTiling &tiling, const SoftMaxShapeInfo &shape = {}) {
    SoftMax<T, false, isBasicBlock>(dst, src, aicsim::spare_ub(), tiling, shape);
}

/* The logarithm is to base 10, as the reference has it. */
template <typename T, bool isReuseSource = false, bool isDataFormatNZ = false>
AIC_API void LogSoftMax(const LocalTensor<T> &dst, const LocalTensor<T> &sums,
                        const LocalTensor<T> &maxima, const LocalTensor<T> &src,
                        const LocalTensor<uint8_t> &scratch, const LogSoftMaxTiling &tiling,
                        const SoftMaxShapeInfo &shape = {}) {
    AIC_SOFTMAX_CALL(LogSoftMax, 0, false);
    aicsim::softmax<isDataFormatNZ, true>(dst, &sums, &maxima, src, scratch, found);
}

template <typename T, bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false, const SoftmaxConfig & = SOFTMAX_DEFAULT_CFG, typename S>
__aicore__ void SimpleSoftMax(const LocalTensor<T> &dst, const LocalTensor<S> &sums,
                              const LocalTensor<S> &maxima, const LocalTensor<T> &src,
                              const LocalTensor<uint8_t> &scratch, const SoftMaxTiling &tiling,
                              const SoftMaxShapeInfo &shape = {}) {
    AIC_SOFTMAX_CALL(SimpleSoftMax, 0, isBasicBlock);
    using namespace aicsim;
    Extent whole = found.whole;
#ifdef AIC_HAS_REGISTERS
    if constexpr (!isDataFormatNZ) {
        return for_each_row(
            whole, 0, AIC_ROW_WORK {
                Wide max = row.get(maxima, Spacing::kBlocks), sum = row.get(sums, Spacing::kBlocks);
                row.write(dst, AIC_OF_PART(exponential(part[src] - max) / sum));
            });
    }
#endif
    constexpr bool widens = sizeof(S) < sizeof(float);
    for (RowGroups<T, isDataFormatNZ> group("SimpleSoftMax", scratch, whole, 0, 0, widens);
         group.next();) {
        auto in_f32 = [&](const LocalTensor<S> &given) {
            return group.view(given, group.statistic(0), Spacing::kBlocks);
        };
        Rows<float> work = group.work(dst), x = group.load(src, work);
        group.template apply<AIC_OP_vsub>(work, x, in_f32(maxima));
        group.template apply<AIC_OP_vexp>(work, work);
        group.template apply<AIC_OP_vdiv>(work, work, in_f32(sums));
        group.store(dst, work);
    }
}

template <typename T, bool isReuseSource = false, bool isBasicBlock = false,
          bool isDataFormatNZ = false, const SoftmaxConfig & = SOFTMAX_DEFAULT_CFG, typename S>
AIC_API void SimpleSoftMax(const LocalTensor<T> &dst, const LocalTensor<S> &sums,
                           const LocalTensor<S> &maxima, const LocalTensor<T> &src,
                           const SoftMaxTiling &tiling, const SoftMaxShapeInfo &shape = {}) {
    SimpleSoftMax<T, false, isBasicBlock, isDataFormatNZ>(dst, sums, maxima, src,
                                                          aicsim::spare_ub(), tiling, shape);
}

template <typename T, bool isReuseSource = false, bool isDataFormatNZ = false>
AIC_API void SoftmaxGrad(const LocalTensor<T> &dst, const LocalTensor<T> &gradient,
                         const LocalTensor<T> &src, const LocalTensor<uint8_t> &scratch,
                         const SoftMaxTiling &tiling, bool isFront = false,
                         const SoftMaxShapeInfo &shape = {}) {
    AIC_SOFTMAX_CALL(SoftmaxGrad, isFront * aicsim::needs::kOnlyFront, false);
    aicsim::softmax_gradient<isDataFormatNZ>(dst, gradient, src, scratch, found, isFront);
}

template <typename T, bool isReuseSource = false, bool isDataFormatNZ = false>
AIC_API void SoftmaxGrad(const LocalTensor<T> &dst, const LocalTensor<T> &gradient,
                         const LocalTensor<T> &src, const SoftMaxTiling &tiling,
                         bool isFront = false, const SoftMaxShapeInfo &shape = {}) {
    SoftmaxGrad<T, false, isDataFormatNZ>(dst, gradient, src, aicsim::spare_ub(), tiling, isFront,
                                          shape);
}

template <typename T, bool isBasicBlock = false, bool isDataFormatNZ = false>
AIC_API void SoftmaxGradFront(const LocalTensor<T> &dst, const LocalTensor<T> &gradient,
                              const LocalTensor<T> &src, const LocalTensor<uint8_t> &scratch,
                              const SoftMaxTiling &tiling, const SoftMaxShapeInfo &shape = {}) {
    SoftmaxGrad<T, false, isDataFormatNZ>(dst, gradient, src, scratch, tiling, true, shape);
}

template <typename T, bool isBasicBlock = false, bool isDataFormatNZ = false>
AIC_API void SoftmaxGradFront(const LocalTensor<T> &dst, const LocalTensor<T> &gradient,
                              const LocalTensor<T> &src, const SoftMaxTiling &tiling,
                              const SoftMaxShapeInfo &shape = {}) {
    SoftmaxGrad<T, false, isDataFormatNZ>(dst, gradient, src, tiling, true, shape);
}

/* Fills the rows whose maximum has the bits `from`, and says whether there were any. */
template <typename T, typename S, bool isDataFormatNZ = false, uint8_t stepSizeMode = 0>
__aicore__ bool AdjustSoftMaxRes(const LocalTensor<T> &results, const LocalTensor<S> &maxima,
                                 uint32_t from, aicsim::Scalar<T> to,
                                 const SoftMaxShapeInfo &shape) {
    AIC_LIBRARY_CALL(AdjustSoftMaxRes, T, 1, 1, 0, nullptr, results);
    using namespace aicsim;
    if (!kHasVector)
        return false;
    ScalarSection section;
    bool is_found = false;
    for (uint32_t row = 0; row < shape.srcM; row++) {
        if (as<Bits<S>>(maxima).GetValue(stepSizeMode ? row : row * kBlockLanes<S>) != from)
            continue;
        is_found = true;
        if (isDataFormatNZ)
            fill<T>({shape.srcK / 16, 16}, {results[row * 16], shape.srcM * 16}, to);
        else
            fill<T>({1, shape.srcK}, {results[row * shape.srcK], 0}, to);
    }
    vector_barrier();
    return is_found;
}

} // namespace AscendC

#endif
