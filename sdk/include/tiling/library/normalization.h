/* Scratch sizes and tilings of the normalisations. A tiling holds only the shape, since the calls
 * divide their work by the scratch space that they get. */
#ifndef AICSIM_TILING_LIBRARY_NORMALIZATION_H
#define AICSIM_TILING_LIBRARY_NORMALIZATION_H

#include "tiling/library/sizes.h"

namespace aicsim::sizes {

/* For a shape of [B, S, H]. */
template <typename Tiling>
bool describe(Tiling &tiling, const ge::Shape &shape, const ge::Shape &original,
              uint32_t typeSize) {
    tiling = {};
    tiling.bLength = shape.GetDimNum() > 1 ? uint32_t(shape.GetDim(0)) : 1;
    tiling.sLength = tiling.bLength ? rows(shape) / tiling.bLength : 0;
    tiling.hLength = up(columns(shape), kBlock / typeSize);
    tiling.originalHLength = columns(original);
    return tiling.sLength > 0;
}

/* The same where a fourth axis, if there is one, is the original H. */
inline ge::Shape leading_axes(const ge::Shape &shape) {
    return shape.GetDimNum() == 4 ? ge::Shape({shape.GetDim(0), shape.GetDim(1), shape.GetDim(2)})
                                  : shape;
}

} // namespace aicsim::sizes

namespace AscendC {

#define AIC_LAYER_NORM(Name, need)                                                             \
    inline bool Get##Name##MaxMinTmpSize(const TensorShape &shape, uint32_t typeSize,          \
                                         bool isReuseSource, uint32_t &max, uint32_t &min) {   \
        AIC_GIVE(need, leading_axes(shape), typeSize, isReuseSource);                          \
    }                                                                                          \
    inline void Get##Name##NDTilingInfo(const TensorShape &shape, uint32_t, uint32_t typeSize, \
                                        bool, Name##Tiling &tiling) {                          \
        aicsim::sizes::describe(tiling, aicsim::sizes::leading_axes(shape), shape, typeSize);  \
    }
AIC_LAYER_NORM(LayerNorm, layer_norm)
AIC_LAYER_NORM(LayerNormGrad, layer_norm_grad)
AIC_LAYER_NORM(LayerNormGradBeta, layer_norm_grad_beta)
#undef AIC_LAYER_NORM

inline void GetLayerNormNDTillingInfo(const TensorShape &shape, uint32_t scratchBytes,
                                      uint32_t typeSize, bool, LayerNormTiling &tiling) {
    GetLayerNormNDTilingInfo(shape, scratchBytes, typeSize, false, tiling);
}

inline bool GetLayerNormMaxMinTmpSize(const TensorShape &shape, uint32_t typeSize, bool, bool, bool,
                                      uint32_t &max, uint32_t &min) {
    AIC_GIVE(layer_norm_rstd, shape, typeSize);
}

inline void GetLayerNormNDTilingInfo(const TensorShape &shape, uint32_t, uint32_t, bool, bool,
                                     LayerNormSeparateTiling &tiling) {
    tiling = {aicsim::sizes::rows(shape), aicsim::sizes::columns(shape)};
}

inline bool GetNormalizeMaxMinTmpSize(const TensorShape &shape, uint32_t, uint32_t typeSize, bool,
                                      bool, bool, uint32_t &max, uint32_t &min) {
    AIC_GIVE(normalize, shape, typeSize);
}

inline bool GetRmsNormMaxMinTmpSize(const TensorShape &shape, uint32_t typeSize, uint32_t &max,
                                    uint32_t &min, bool = false) {
    AIC_GIVE(rms_norm, shape, typeSize);
}

inline bool GetRmsNormTilingInfo(const TensorShape &shape, const TensorShape &original, uint32_t,
                                 uint32_t typeSize, RmsNormTiling &tiling, bool = false) {
    return aicsim::sizes::describe(tiling, shape, original, typeSize);
}

inline bool GetDeepNormMaxMinTmpSize(const TensorShape &shape, uint32_t typeSize,
                                     bool isReuseSource, bool, uint32_t &max, uint32_t &min) {
    AIC_GIVE(layer_norm, shape, typeSize, isReuseSource);
}

inline bool GetDeepNormTilingInfo(const TensorShape &shape, const TensorShape &original, uint32_t,
                                  uint32_t typeSize, bool, bool, DeepNormTiling &tiling) {
    return aicsim::sizes::describe(tiling, shape, original, typeSize);
}

inline bool GetBatchNormMaxMinTmpSize(const TensorShape &shape, const TensorShape &,
                                      uint32_t typeSize, bool, uint32_t &max, uint32_t &min,
                                      bool isBasicBlock = false) {
    TensorShape batches({shape.GetDim(0), shape.GetDim(1) * shape.GetDim(2)});
    AIC_GIVE(batch_norm, batches, typeSize, isBasicBlock * kBasicBlock);
}

inline bool GetBatchNormNDTilingInfo(const TensorShape &shape, const TensorShape &original,
                                     uint32_t, uint32_t typeSize, bool, BatchNormTiling &tiling,
                                     bool = false) {
    tiling = {uint32_t(original.GetDim(0)), uint32_t(shape.GetDim(1) * shape.GetDim(2))};
    return tiling.meanVarSize * typeSize % aicsim::sizes::kBlock == 0;
}

inline void GetGroupNormNDTilingInfo(const TensorShape &shape, uint32_t, uint32_t, bool,
                                     uint32_t groups, GroupNormTiling &tiling) {
    auto channels = uint32_t(shape.GetDim(1));
    tiling = {uint32_t(shape.GetDim(0)), channels, uint32_t(shape.GetDim(2) * shape.GetDim(3)),
              groups, groups ? channels / groups : 0};
}

inline bool GetGroupNormMaxMinTmpSize(const TensorShape &shape, uint32_t typeSize,
                                      bool isReuseSource, uint32_t groups, uint32_t &max,
                                      uint32_t &min) {
    GroupNormTiling tiling;
    GetGroupNormNDTilingInfo(shape, 0, typeSize, false, groups, tiling);
    AIC_GIVE(layer_norm, TensorShape({tiling.n * tiling.g, tiling.d * tiling.hw}), typeSize,
             isReuseSource);
}

inline bool GetWelfordUpdateMaxMinTmpSize(const TensorShape &shape, uint32_t typeSize, uint32_t,
                                          bool isReuseSource, bool, uint32_t &max, uint32_t &min) {
    AIC_GIVE(welford_update, shape, typeSize, isReuseSource);
}

inline bool GetWelfordFinalizeMaxMinTmpSize(const TensorShape &shape, uint32_t typeSize, bool,
                                            uint32_t &max, uint32_t &min) {
    AIC_GIVE(welford_finalize, shape, typeSize);
}

} // namespace AscendC

#endif
