/* Normalisation of rows. */
#ifndef AICSIM_ASCENDC_LIBRARY_NORMALIZATION_H
#define AICSIM_ASCENDC_LIBRARY_NORMALIZATION_H

#include "ascendc/library/configs.h"
#include "ascendc/library/formulas.h"
#include "ascendc/library/register_rows.h"
#include "kernel_tiling/normalization.h"

namespace AscendC {

struct LayerNormConfig {
    bool isNoBeta = false, isNoGamma = false, isOnlyOutput = false, isOutputRstd = true;
};
constexpr LayerNormConfig LNCFG_NORM = {};

struct NormalizeConfig {
    ReducePattern reducePattern = ReducePattern::AR;
    int32_t aLength = -1;
    bool isNoBeta = false, isNoGamma = false, isOnlyOutput = false;
};
constexpr NormalizeConfig NLCFG_NORM = {};

struct LayerNormPara {
    uint32_t aLength, rLength, rLengthWithPadding;
};
struct NormalizePara {
    uint32_t aLength, rLength, rLengthWithPadding;
};

} // namespace AscendC

namespace aicsim {

struct NormShape {
    constexpr NormShape(uint32_t rows, uint32_t columns, uint32_t live)
        : whole{rows, columns}, live(live ? live : columns) {}
    template <typename Tiling>
    constexpr NormShape(const Tiling &tiling)
        : NormShape(tiling.bLength * tiling.sLength, tiling.hLength, tiling.originalHLength) {}

    Extent whole;
    uint32_t live;
};

/* The steps that the normalisations share. They overwrite the group's first matrix. */
template <typename T> struct Normalizer : RowGroups<T> {
    AIC_API Normalizer(const char *call, Scratch scratch, NormShape shape, uint32_t statistics = 3,
                       uint32_t matrices = 1)
        : RowGroups<T>(call, scratch, shape.whole, shape.live, matrices, statistics),
          live(shape.live) {}

    AIC_API void average(const Statistic &mean, Rows<float> x) const {
        this->sum_row_by_row(mean, x);
        this->template apply<AIC_OP_vmuls>(mean, mean, 1.0F / float(live));
    }

    AIC_API void average_product(const Statistic &mean, Rows<float> a, Rows<float> b) const {
        this->template apply<AIC_OP_vmul>(this->matrix(0), a, b);
        average(mean, this->matrix(0));
    }

    AIC_API void deviation(const Statistic &dst, const Statistic &variance, float epsilon) const {
        this->template apply<AIC_OP_vadds>(dst, variance, epsilon);
        this->template apply<AIC_OP_vsqrt>(dst, dst);
    }

    /* The first three statistics become the mean, the variance and the deviation. */
    AIC_API void standardize(Rows<float> work, Rows<float> x, float epsilon) const {
        Statistic mean = this->statistic(0), variance = this->statistic(1);
        average(mean, x);
        this->template apply<AIC_OP_vsub>(work, x, mean);
        average_product(variance, work, work);
        deviation(this->statistic(2), variance, epsilon);
        this->template apply<AIC_OP_vdiv>(work, work, this->statistic(2));
    }

    /* With a weight for each column. */
    template <aic_operation operation, typename U>
    AIC_API void weigh(Rows<float> dst, Rows<float> src, const LocalTensor<U> &weights) const {
        LocalTensor<float> wide = sizeof(U) == 4 ? as<float>(weights) : this->matrix(0).tensor();
        convert(live, wide, weights);
        combine<operation>({this->extent().rows, live}, dst, src, Rows<float>(wide, 0));
    }

    template <typename U>
    AIC_API void finish(const LocalTensor<T> &dst, const LocalTensor<U> *gamma,
                        const LocalTensor<U> *beta) const {
        Rows<float> work = this->work(dst);
        if (gamma)
            weigh<AIC_OP_vmul>(work, work, *gamma);
        if (beta)
            weigh<AIC_OP_vadd>(work, work, *beta);
        this->store(dst, work);
    }

    template <typename S>
    AIC_API void store_moments(const LocalTensor<S> &means, const LocalTensor<S> &variances) const {
        this->store(means, this->statistic(0), Spacing::kDense);
        this->store(variances, this->statistic(1), Spacing::kDense);
    }

    /* Puts 1 / deviation in the variance's place. */
    AIC_API void invert_deviation() const {
        this->template apply<AIC_OP_vrec>(this->statistic(1), this->statistic(2));
    }

    uint32_t live;
};

#ifdef AIC_HAS_REGISTERS
/* The mean and the variance of a row. */
struct RowMoments {
    template <typename T>
    AIC_API RowMoments(const RegisterRow &row, const LocalTensor<T> &src, float share)
        : mean(row.sum(AIC_OF_PART(part[src])) * share),
          variance(row.sum(AIC_OF_PART(formula::square(part[src] - mean))) * share) {}

    Wide mean, variance;
};

/* dst = (src - mean) * factor * gamma + beta */
template <bool hasGamma, bool hasBeta, typename T, typename U>
AIC_API void write_normalized(const RegisterRow &row, const LocalTensor<T> &dst,
                              const LocalTensor<T> &src, const Wide &mean, const Wide &factor,
                              const LocalTensor<U> &gamma, const LocalTensor<U> &beta) {
    auto scaled = AIC_OF_PART((part[src] - mean) * factor);
    auto weighed = AIC_OF_PART(hasGamma ? scaled(part) * part.of_column(gamma) : scaled(part));
    row.write<true>(dst,
                    AIC_OF_PART(hasBeta ? weighed(part) + part.of_column(beta) : weighed(part)));
}
#endif

} // namespace aicsim

namespace AscendC {

template <typename T, bool isReuseSource = false>
__aicore__ void LayerNorm(const LocalTensor<T> &dst, const LocalTensor<T> &means,
                          const LocalTensor<T> &variances, const LocalTensor<T> &src,
                          const LocalTensor<T> &gamma, const LocalTensor<T> &beta,
                          const LocalTensor<uint8_t> &scratch, aicsim::Scalar<T> epsilon,
                          const LayerNormTiling &tiling) {
    AIC_LIBRARY_CALL(LayerNorm, T, tiling.bLength * tiling.sLength, tiling.hLength, isReuseSource,
                     scratch, dst, src);
    aicsim::setup::take(aicsim::setup::kLayerNorm);
#ifdef AIC_HAS_REGISTERS
    using namespace aicsim;
    NormShape shape(tiling);
    float share = 1.0F / float(shape.live), least = float(epsilon);
    for_each_row(
        shape.whole, shape.live, AIC_ROW_WORK {
            RowMoments of(row, src, share);
            write_normalized<true, true>(row, dst, src, of.mean, 1.0F / root(of.variance + least),
                                         gamma, beta);
            row.set(means, of.mean, Spacing::kDense);
            row.set(variances, of.variance, Spacing::kDense);
        });
#else
    for (aicsim::Normalizer<T> group("LayerNorm", scratch, tiling); group.next();) {
        group.standardize(group.work(dst), group.load(src, group.work(dst)), epsilon);
        group.finish(dst, &gamma, &beta);
        group.store_moments(means, variances);
    }
#endif
}

template <typename T, bool isReuseSource = false>
AIC_API void LayerNorm(const LocalTensor<T> &dst, const LocalTensor<T> &means,
                       const LocalTensor<T> &variances, const LocalTensor<T> &src,
                       const LocalTensor<T> &gamma, const LocalTensor<T> &beta,
                       aicsim::Scalar<T> epsilon, const LayerNormTiling &tiling) {
    LayerNorm<T, isReuseSource>(dst, means, variances, src, gamma, beta, aicsim::spare_ub(),
                                epsilon, tiling);
}

template <typename U, typename T, bool isReuseSource = false,
          const LayerNormConfig &config = LNCFG_NORM>
__aicore__ void LayerNorm(const LocalTensor<T> &dst, const LocalTensor<float> &means,
                          const LocalTensor<float> &rstd, const LocalTensor<T> &src,
                          const LocalTensor<U> &gamma, const LocalTensor<U> &beta, float epsilon,
                          const LocalTensor<uint8_t> &scratch, const LayerNormPara &para,
                          const LayerNormSeparateTiling &) {
    AIC_LIBRARY_CALL(LayerNormRstd, T, para.aLength, para.rLengthWithPadding, 0, scratch, dst, src);
    aicsim::NormShape shape(para.aLength, para.rLengthWithPadding, para.rLength);
#ifdef AIC_HAS_REGISTERS
    using namespace aicsim;
    float share = 1.0F / float(shape.live);
    for_each_row(
        shape.whole, shape.live, AIC_ROW_WORK {
            RowMoments of(row, src, share);
            Wide factor = 1.0F / root(of.variance + epsilon);
            write_normalized<!config.isNoGamma, !config.isNoBeta>(row, dst, src, of.mean, factor,
                                                                  gamma, beta);
            if (!config.isOnlyOutput) {
                row.set(means, of.mean, Spacing::kDense);
                row.set(rstd, config.isOutputRstd ? factor : of.variance, Spacing::kDense);
            }
        });
#else
    for (aicsim::Normalizer<T> group("LayerNorm", scratch, shape); group.next();) {
        group.standardize(group.work(dst), group.load(src, group.work(dst)), epsilon);
        group.finish(dst, config.isNoGamma ? nullptr : &gamma, config.isNoBeta ? nullptr : &beta);
        if (config.isOutputRstd)
            group.invert_deviation();
        if (!config.isOnlyOutput)
            group.store_moments(means, rstd);
    }
#endif
}

template <typename U, typename T, bool isReuseSource = false,
          const LayerNormConfig &config = LNCFG_NORM>
AIC_API void LayerNorm(const LocalTensor<T> &dst, const LocalTensor<float> &means,
                       const LocalTensor<float> &rstd, const LocalTensor<T> &src,
                       const LocalTensor<U> &gamma, const LocalTensor<U> &beta, float epsilon,
                       const LayerNormPara &para, const LayerNormSeparateTiling &tiling) {
    LayerNorm<U, T, false, config>(dst, means, rstd, src, gamma, beta, epsilon, aicsim::spare_ub(),
                                   para, tiling);
}

template <typename U, typename T, bool isReuseSource = false,
          const NormalizeConfig &config = NLCFG_NORM>
__aicore__ void Normalize(const LocalTensor<T> &dst, const LocalTensor<float> &rstd,
                          const LocalTensor<float> &means, const LocalTensor<float> &variances,
                          const LocalTensor<T> &src, const LocalTensor<U> &gamma,
                          const LocalTensor<U> &beta, const LocalTensor<uint8_t> &scratch,
                          float epsilon, const NormalizePara &para) {
    AIC_LIBRARY_CALL(Normalize, T, para.aLength, para.rLengthWithPadding, 0, scratch, dst, src);
    using namespace aicsim;
    NormShape shape(para.aLength, para.rLengthWithPadding, para.rLength);
#ifdef AIC_HAS_REGISTERS
    for_each_row(
        shape.whole, shape.live, AIC_ROW_WORK {
            Wide factor = 1.0F / root(row.get(variances, Spacing::kDense) + epsilon);
            write_normalized<!config.isNoGamma, !config.isNoBeta>(
                row, dst, src, row.get(means, Spacing::kDense), factor, gamma, beta);
            if (!config.isOnlyOutput)
                row.set(rstd, factor, Spacing::kDense);
        });
#else
    for (Normalizer<T> group("Normalize", scratch, shape, 3, sizeof(U) < 4); group.next();) {
        Statistic mean = group.statistic(0), factor = group.statistic(1);
        Rows<float> work = group.work(dst);
        group.load(mean, means, Spacing::kDense);
        group.load(factor, variances, Spacing::kDense);
        group.deviation(group.statistic(2), factor, epsilon);
        group.invert_deviation();
        Rows<float> x = group.load(src, work);
#pragma nounroll
        for (uint32_t row = 0; row < group.extent().rows; row++) { /* in turn, as on a device */
            Extent one = {1, shape.whole.columns};
            combine<AIC_OP_vsub>(one, work.from(row), x.from(row), per_row(mean).from(row));
            combine<AIC_OP_vmul>(one, work.from(row), work.from(row), per_row(factor).from(row));
        }
        group.finish(dst, config.isNoGamma ? nullptr : &gamma, config.isNoBeta ? nullptr : &beta);
        if (!config.isOnlyOutput)
            group.store(rstd, factor, Spacing::kDense);
    }
#endif
}

template <typename U, typename T, bool isReuseSource = false,
          const NormalizeConfig &config = NLCFG_NORM>
AIC_API void Normalize(const LocalTensor<T> &dst, const LocalTensor<float> &rstd,
                       const LocalTensor<float> &means, const LocalTensor<float> &variances,
                       const LocalTensor<T> &src, const LocalTensor<U> &gamma,
                       const LocalTensor<U> &beta, float epsilon, const NormalizePara &para) {
    Normalize<U, T, false, config>(dst, rstd, means, variances, src, gamma, beta,
                                   aicsim::spare_ub(), epsilon, para);
}

template <typename T, bool isBasicBlock = false>
__aicore__ void RmsNorm(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                        const LocalTensor<T> &gamma, const LocalTensor<uint8_t> &scratch,
                        aicsim::Scalar<T> epsilon, const RmsNormTiling &tiling) {
    AIC_LIBRARY_CALL(RmsNorm, T, tiling.bLength * tiling.sLength, tiling.hLength, 0, scratch, dst,
                     src);
    using namespace aicsim;
    setup::take(setup::kRmsNorm, setup::is_narrow(tiling.hLength));
#ifdef AIC_HAS_REGISTERS
    NormShape shape(tiling);
    float share = 1.0F / float(shape.live), least = float(epsilon);
    for_each_row(
        shape.whole, shape.live, AIC_ROW_WORK {
            Wide size =
                root(row.sum_simply(AIC_OF_PART(formula::square(part[src]))) * share + least);
            row.write<true>(dst, AIC_OF_PART(part[src] / size * part.of_column(gamma)));
        });
#else
    for (Normalizer<T> group("RmsNorm", scratch, tiling, 1); group.next();) {
        Statistic size = group.statistic(0);
        Rows<float> work = group.work(dst), x = group.load(src, work);
        group.average_product(size, x, x);
        group.deviation(size, size, epsilon);
        group.template apply<AIC_OP_vdiv>(work, x, size);
        group.template finish<T>(dst, &gamma, nullptr);
    }
#endif
}

template <typename T, bool isBasicBlock = false>
AIC_API void RmsNorm(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                     const LocalTensor<T> &gamma, aicsim::Scalar<T> epsilon,
                     const RmsNormTiling &tiling) {
    RmsNorm(dst, src, gamma, aicsim::spare_ub(), epsilon, tiling);
}

/* The reference calls the third result rstd, but its example expects the variance. */
template <typename T, bool isReuseSrc = false, bool isBasicBlock = false>
__aicore__ void
DeepNorm(const LocalTensor<T> &dst, const LocalTensor<T> &means, const LocalTensor<T> &variances,
         const LocalTensor<T> &src, const LocalTensor<T> &sublayer, const LocalTensor<T> &beta,
         const LocalTensor<T> &gamma, const LocalTensor<uint8_t> &scratch, aicsim::Scalar<T> alpha,
         aicsim::Scalar<T> epsilon, const DeepNormTiling &tiling) {
    aicsim::rules::check_limits<aicsim::rules::kDeepNormRow>(tiling.hLength);
    AIC_LIBRARY_CALL(DeepNorm, T, tiling.bLength * tiling.sLength, tiling.hLength, isReuseSrc,
                     scratch, dst, src, sublayer);
    using namespace aicsim;
    for (Normalizer<T> group("DeepNorm", scratch, tiling); group.next();) {
        Rows<float> work = group.work(dst), scaled = group.matrix(0);
        group.template apply<AIC_OP_vmuls>(scaled, group.load(src, scaled), float(alpha));
        group.template apply<AIC_OP_vadd>(work, scaled, group.load(sublayer, work));
        group.standardize(work, work, epsilon);
        group.finish(dst, &gamma, &beta);
        group.store_moments(means, variances);
    }
}

template <typename T, bool isReuseSrc = false, bool isBasicBlock = false>
AIC_API void DeepNorm(const LocalTensor<T> &dst, const LocalTensor<T> &means,
                      const LocalTensor<T> &variances, const LocalTensor<T> &src,
                      const LocalTensor<T> &sublayer, const LocalTensor<T> &beta,
                      const LocalTensor<T> &gamma, aicsim::Scalar<T> alpha,
                      aicsim::Scalar<T> epsilon, const DeepNormTiling &tiling) {
    DeepNorm<T, isReuseSrc>(dst, means, variances, src, sublayer, beta, gamma, aicsim::spare_ub(),
                            alpha, epsilon, tiling);
}

/* Each group of channels is a row. */
template <typename T, bool isReuseSource = false>
__aicore__ void GroupNorm(const LocalTensor<T> &dst, const LocalTensor<T> &means,
                          const LocalTensor<T> &variances, const LocalTensor<T> &src,
                          const LocalTensor<T> &gamma, const LocalTensor<T> &beta,
                          const LocalTensor<uint8_t> &scratch, aicsim::Scalar<T> epsilon,
                          const GroupNormTiling &tiling) {
    AIC_LIBRARY_CALL(GroupNorm, T, tiling.n * tiling.g, tiling.d * tiling.hw, isReuseSource,
                     scratch, dst, src);
    using namespace aicsim;
    if (tiling.hw % kBlockLanes<T> != 0)
        AIC_UNSUPPORTED("GroupNorm of channels that are not whole blocks");
    NormShape shape(tiling.n * tiling.g, tiling.d * tiling.hw, 0);
    for (Normalizer<T> group("GroupNorm", scratch, shape); group.next();) {
        Rows<float> work = group.work(dst);
        group.standardize(work, group.load(src, work), epsilon);
        ScalarSection section;
        for (uint32_t i = 0; i < group.extent().rows * tiling.d; i++) {
            uint32_t channel = (group.first() * tiling.d + i) % tiling.c;
            LocalTensor<float> image = work.tensor(0, i * tiling.hw);
            each<AIC_OP_vmuls>(tiling.hw, image, image, gamma.GetValue(channel));
            each<AIC_OP_vadds>(tiling.hw, image, image, beta.GetValue(channel));
        }
        group.store(dst, work);
        group.store_moments(means, variances);
    }
}

template <typename T, bool isReuseSource = false>
AIC_API void GroupNorm(const LocalTensor<T> &dst, const LocalTensor<T> &means,
                       const LocalTensor<T> &variances, const LocalTensor<T> &src,
                       const LocalTensor<T> &gamma, const LocalTensor<T> &beta,
                       aicsim::Scalar<T> epsilon, const GroupNormTiling &tiling) {
    GroupNorm<T, isReuseSource>(dst, means, variances, src, gamma, beta, aicsim::spare_ub(),
                                epsilon, tiling);
}

} // namespace AscendC

#endif
