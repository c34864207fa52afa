/* Statistics that run down columns or over several calls: BatchNorm, the gradients of LayerNorm,
 * and Welford's method. */
#ifndef AICSIM_ASCENDC_LIBRARY_MOMENTS_H
#define AICSIM_ASCENDC_LIBRARY_MOMENTS_H

#include "ascendc/library/normalization.h"

namespace aicsim {

/* Calls `visit` with `buffers` tensors of f32, and the start and length of each part that fits. */
template <uint32_t buffers, typename Visit>
AIC_API void for_each_part(const char *call, Scratch scratch, uint32_t count, Visit visit) {
    constexpr uint32_t unit = kBlockLanes<half>;
    if (!kHasVector)
        return;
    scratch.require(call, buffers * unit * sizeof(float));
    uint32_t length = lesser(count, scratch.left() / sizeof(float) / buffers / unit * unit);
    LocalTensor<float> space[buffers];
    for (LocalTensor<float> &buffer : space)
        buffer = scratch.take<float>(length);
    for (uint32_t start = 0; start < count; start += length)
        visit(space, start, lesser(length, count - start));
    vector_barrier();
}

} // namespace aicsim

namespace AscendC {

struct LayerNormGradShapeInfo {
    DataFormat dataFormat = DataFormat::ND;
};

struct WelfordUpdateConfig {
    constexpr WelfordUpdateConfig(bool isInplace = false) : isInplace(isInplace) {}

    bool isInplace;
};
constexpr WelfordUpdateConfig WFUPDATE_DEFAULT_CFG = {};

struct WelfordUpdateParam {
    uint32_t rnLength, abLength, abComputeLength;
    float nRec;
};

struct WelfordFinalizeConfig {
    constexpr WelfordFinalizeConfig(bool isCorrection = false) : isCorrection(isCorrection) {}

    bool isCorrection;
};
constexpr WelfordFinalizeConfig WFFINALIZE_DEFAULT_CFG = {};

struct WelfordFinalizePara {
    uint32_t rnLength, abLength, headCount, headCountLength, tailCount, tailCountLength;
    float abRec, rRec, rRecWithCorrection;
};

template <typename T, bool isReuseSource = false, bool isBasicBlock = false>
__aicore__ void BatchNorm(const LocalTensor<T> &dst, const LocalTensor<T> &means,
                          const LocalTensor<T> &variances, const LocalTensor<T> &src,
                          const LocalTensor<T> &gamma, const LocalTensor<T> &beta,
                          const LocalTensor<uint8_t> &scratch, aicsim::Scalar<T> epsilon,
                          const BatchNormTiling &tiling) {
    AIC_LIBRARY_CALL(BatchNorm, T, tiling.originalBLength, tiling.meanVarSize, 0, scratch, dst,
                     src);
    using namespace aicsim;
    uint32_t rows = tiling.originalBLength, pitch = tiling.meanVarSize;
    for_each_part<3>("BatchNorm", scratch, pitch, [&](auto &space, uint32_t start, uint32_t count) {
        LocalTensor<float> mean = space[0], variance = space[1], x = space[2];
        auto centre = [&](uint32_t row) {
            convert(count, x, src[row * pitch + start]);
            each<AIC_OP_vsub>(count, x, x, mean);
        };
        each<AIC_OP_vdup>(count, mean, mean);
        each<AIC_OP_vdup>(count, variance, variance);
        for (uint32_t row = 0; row < rows; row++) {
            convert(count, x, src[row * pitch + start]);
            each<AIC_OP_vaxpy>(count, mean, x, 1.0F / float(rows));
        }
        for (uint32_t row = 0; row < rows; row++) {
            centre(row);
            each<AIC_OP_vmla>(count, variance, x, x);
        }
        each<AIC_OP_vmuls>(count, variance, variance, 1.0F / float(rows));
        convert(count, means[start], mean);
        convert(count, variances[start], variance);
        each<AIC_OP_vadds>(count, variance, variance, epsilon);
        each<AIC_OP_vsqrt>(count, variance, variance);
        ScalarSection section;
        for (uint32_t row = 0; row < rows; row++) {
            centre(row);
            each<AIC_OP_vdiv>(count, x, x, variance);
            each<AIC_OP_vmuls>(count, x, x, gamma.GetValue(row));
            each<AIC_OP_vadds>(count, x, x, beta.GetValue(row));
            convert(count, dst[row * pitch + start], x);
        }
    });
}

template <typename T, bool isReuseSource = false, bool isBasicBlock = false>
AIC_API void BatchNorm(const LocalTensor<T> &dst, const LocalTensor<T> &means,
                       const LocalTensor<T> &variances, const LocalTensor<T> &src,
                       const LocalTensor<T> &gamma, const LocalTensor<T> &beta,
                       aicsim::Scalar<T> epsilon, const BatchNormTiling &tiling) {
    BatchNorm(dst, means, variances, src, gamma, beta, aicsim::spare_ub(), epsilon, tiling);
}

/* With y the standardised x and g = dy * gamma, dx = (g - mean(g) - y * mean(g * y)) / deviation.
 */
template <typename T, bool isReuseSource = false>
__aicore__ void
LayerNormGrad(const LocalTensor<T> &dx, const LocalTensor<T> &standardized,
              const LocalTensor<T> &dy, const LocalTensor<T> &x, const LocalTensor<T> &variances,
              const LocalTensor<T> &means, const LocalTensor<T> &gamma,
              [[maybe_unused]] const LocalTensor<uint8_t> &scratch, aicsim::Scalar<T> epsilon,
              const LayerNormGradTiling &tiling, const LayerNormGradShapeInfo & = {}) {
    AIC_LIBRARY_CALL(LayerNormGrad, T, 1, 1, 0, nullptr, dx);
    using namespace aicsim;
#ifdef AIC_HAS_REGISTERS
    NormShape shape(tiling);
    float share = 1.0F / float(shape.live), least = float(epsilon);
    for_each_row(
        shape.whole, shape.live, AIC_ROW_WORK {
            Wide mean = row.get(means, Spacing::kDense);
            Wide factor = 1.0F / root(row.get(variances, Spacing::kDense) + least);
            auto y = AIC_OF_PART((part[x] - mean) * factor);
            auto g = AIC_OF_PART(part[dy] * part.of_column(gamma));
            Wide along = row.sum(AIC_OF_PART(g(part) * y(part))) * share,
                 level = row.sum(g) * share;
            row.write<true>(dx, [&](const RegisterRow::Part &part) __attribute__((always_inline)) {
                Wide standard = y(part), result = (g(part) - level - standard * along) * factor;
                standard.store(standardized, part.start + part.column);
                return result;
            });
        });
#else
    for (Normalizer<T> group("LayerNormGrad", scratch, tiling, 3, 2); group.next();) {
        Statistic mean = group.statistic(0), deviation = group.statistic(1),
                  level = group.statistic(2);
        Rows<float> g = group.work(dx), along = group.matrix(0), y = group.matrix(1);
        group.load(mean, means, Spacing::kDense);
        group.load(deviation, variances, Spacing::kDense);
        group.deviation(deviation, deviation, epsilon);
        group.template apply<AIC_OP_vsub>(y, group.load(x, y), mean);
        group.template apply<AIC_OP_vdiv>(y, y, deviation);
        convert(group.extent(), g, group.load(dy, g));
        group.template weigh<AIC_OP_vmul>(g, g, gamma);
        group.average_product(mean, g, y);
        group.average(level, g);
        group.template apply<AIC_OP_vmul>(along, y, mean);
        group.template apply<AIC_OP_vsub>(g, g, level);
        group.template apply<AIC_OP_vsub>(g, g, along);
        group.template apply<AIC_OP_vdiv>(g, g, deviation);
        group.store(dx, g);
        group.store(standardized, y);
    }
#endif
}

template <typename T, bool isReuseSource = false>
AIC_API void LayerNormGrad(const LocalTensor<T> &dx, const LocalTensor<T> &standardized,
                           const LocalTensor<T> &dy, const LocalTensor<T> &x,
                           const LocalTensor<T> &variances, const LocalTensor<T> &means,
                           const LocalTensor<T> &gamma, aicsim::Scalar<T> epsilon,
                           const LayerNormGradTiling &tiling, const LayerNormGradShapeInfo & = {}) {
    LayerNormGrad(dx, standardized, dy, x, variances, means, gamma, aicsim::spare_ub(), epsilon,
                  tiling);
}

template <typename T, bool isReuseSource = false>
__aicore__ void LayerNormGradBeta(const LocalTensor<T> &dgamma, const LocalTensor<T> &dbeta,
                                  const LocalTensor<T> &standardized, const LocalTensor<T> &dy,
                                  const LocalTensor<uint8_t> &scratch,
                                  const LayerNormGradBetaTiling &tiling) {
    AIC_LIBRARY_CALL(LayerNormGradBeta, T, 1, 1, 0, nullptr, dgamma);
    using namespace aicsim;
    auto sum_columns = [&](auto &space, uint32_t start, uint32_t count) {
        LocalTensor<float> products = space[0], sums = space[1], y = space[2], slope = space[3];
        each<AIC_OP_vdup>(count, products, products);
        each<AIC_OP_vdup>(count, sums, sums);
        for (uint32_t row = 0; row < tiling.bLength * tiling.sLength; row++) {
            convert(count, y, standardized[row * tiling.hLength + start]);
            convert(count, slope, dy[row * tiling.hLength + start]);
            each<AIC_OP_vmla>(count, products, y, slope);
            each<AIC_OP_vadd>(count, sums, sums, slope);
        }
        convert(count, dgamma[start], products);
        convert(count, dbeta[start], sums);
    };
    for_each_part<4>("LayerNormGradBeta", scratch, tiling.hLength, sum_columns);
}

template <typename T, bool isReuseSource = false>
AIC_API void LayerNormGradBeta(const LocalTensor<T> &dgamma, const LocalTensor<T> &dbeta,
                               const LocalTensor<T> &standardized, const LocalTensor<T> &dy,
                               const LayerNormGradBetaTiling &tiling) {
    LayerNormGradBeta(dgamma, dbeta, standardized, dy, aicsim::spare_ub(), tiling);
}

template <typename T, typename U, bool isReuseSource = false,
          const WelfordUpdateConfig &config = WFUPDATE_DEFAULT_CFG>
__aicore__ void WelfordUpdate(const LocalTensor<U> &means, const LocalTensor<U> &squares,
                              const LocalTensor<U> &oldMeans, const LocalTensor<U> &oldSquares,
                              const LocalTensor<T> &src, const LocalTensor<uint8_t> &scratch,
                              const WelfordUpdateParam &para) {
    aicsim::rules::check_limits<aicsim::rules::kWelford>(para.rnLength, para.abLength * sizeof(T),
                                                         para.abComputeLength);
    AIC_LIBRARY_CALL(WelfordUpdate, T, 1, para.abComputeLength, isReuseSource, scratch, means, src);
    using namespace aicsim;
    uint32_t carried = config.isInplace ? para.abLength : para.abComputeLength;
    convert(carried, means, oldMeans);
    convert(carried, squares, oldSquares);
#ifdef AIC_HAS_REGISTERS
    float share = para.nRec;
    for_each_row(
        {1, para.abComputeLength}, 0, AIC_ROW_WORK {
            row.write(squares, [&](const RegisterRow::Part &part) __attribute__((always_inline)) {
                Wide x = part[src], change = x - part[means], mean = part[means] + change * share;
                mean.store(means, part.column);
                return (x - mean) * change + part[squares];
            });
        });
#else
    auto update = [&](auto &space, uint32_t start, uint32_t count) {
        LocalTensor<float> x = space[0], change = space[1], mean = means[start];
        convert(count, x, src[start]);
        each<AIC_OP_vsub>(count, change, x, mean);
        each<AIC_OP_vmuls>(count, x, change, para.nRec);
        each<AIC_OP_vadd>(count, mean, mean, x);
        convert(count, x, src[start]);
        each<AIC_OP_vsub>(count, x, x, mean);
        each<AIC_OP_vmul>(count, x, x, change);
        each<AIC_OP_vadd>(count, squares[start], squares[start], x);
    };
    for_each_part<2>("WelfordUpdate", scratch, para.abComputeLength, update);
#endif
}

template <typename T, typename U, bool isReuseSource = false,
          const WelfordUpdateConfig &config = WFUPDATE_DEFAULT_CFG>
AIC_API void WelfordUpdate(const LocalTensor<U> &means, const LocalTensor<U> &squares,
                           const LocalTensor<U> &oldMeans, const LocalTensor<U> &oldSquares,
                           const LocalTensor<T> &src, const WelfordUpdateParam &para) {
    WelfordUpdate<T, U, false, config>(means, squares, oldMeans, oldSquares, src,
                                       aicsim::spare_ub(), para);
}

} // namespace AscendC

namespace aicsim {

/* Without `counts`, the first columns took headCount samples each, and the others tailCount. */
template <bool isCorrected, typename T>
__aicore__ void join_moments(const LocalTensor<T> &mean, const LocalTensor<T> &variance,
                             const LocalTensor<T> &means, const LocalTensor<T> &squares,
                             const LocalTensor<int32_t> *counts, Scratch scratch,
                             const AscendC::WelfordFinalizePara &para) {
    bool is_even = !counts && para.tailCountLength == 0;
    auto weighted_sum = [&](auto make_terms) {
        T sum = 0;
        auto add_part = [&](auto &space, uint32_t start, uint32_t count) {
            LocalTensor<T> terms = space[0], weights = space[1];
            uint32_t head = para.headCountLength - lesser(start, para.headCountLength);
            if (counts)
                convert(count, weights, (*counts)[start]);
            else
                each<AIC_OP_vdup>(count, weights, weights,
                                  is_even ? para.rnLength : para.tailCount);
            if (!counts && !is_even)
                each<AIC_OP_vdup>(lesser(head, count), weights, weights, para.headCount);
            make_terms(terms, weights, start, count);
            reduce_rows<AIC_OP_vcadd, T>({1, count}, weights, {terms, 0}, Bytes());
            ScalarSection section;
            sum += weights.GetValue(0);
        };
        for_each_part<2>("WelfordFinalize", scratch, para.abLength, add_part);
        return sum;
    };
    T centre = weighted_sum([&](auto terms, auto weights, uint32_t start, uint32_t count) {
        each<AIC_OP_vmul>(count, terms, means[start], weights);
    });
    centre *= is_even ? para.abRec / T(para.rnLength) : para.rRec;
    T scatter = weighted_sum([&](auto terms, auto weights, uint32_t start, uint32_t count) {
        each<AIC_OP_vadds>(count, terms, means[start], -centre);
        each<AIC_OP_vmul>(count, terms, terms, terms);
        each<AIC_OP_vmadd>(count, terms, weights, squares[start]);
    });
    each<AIC_OP_vdup>(1, mean, mean, centre);
    each<AIC_OP_vdup>(1, variance, variance,
                      scatter * (isCorrected ? para.rRecWithCorrection : para.rRec));
    vector_barrier();
}

} // namespace aicsim

namespace AscendC {

/* With the counts, a scratch tensor, both or neither. */
#define AIC_WELFORD_FINALIZE(counts, scratch, ...)                                                 \
    template <bool isReuseSource = false,                                                          \
              const WelfordFinalizeConfig &config = WFFINALIZE_DEFAULT_CFG>                        \
    AIC_API void WelfordFinalize(                                                                  \
        const LocalTensor<float> &mean, const LocalTensor<float> &variance,                        \
        const LocalTensor<float> &means, const LocalTensor<float> &squares,                        \
        __VA_ARGS__ __VA_OPT__(, ) const WelfordFinalizePara &para) {                              \
        aicsim::join_moments<config.isCorrection>(mean, variance, means, squares, counts, scratch, \
                                                  para);                                           \
    }
AIC_WELFORD_FINALIZE(nullptr, aicsim::spare_ub())
AIC_WELFORD_FINALIZE(nullptr, scratch, const LocalTensor<uint8_t> &scratch)
AIC_WELFORD_FINALIZE(&counts, aicsim::spare_ub(), const LocalTensor<int32_t> &counts)
AIC_WELFORD_FINALIZE(&counts, scratch, const LocalTensor<int32_t> &counts,
                     const LocalTensor<uint8_t> &scratch)
#undef AIC_WELFORD_FINALIZE

} // namespace AscendC

#endif
