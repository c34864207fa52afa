/* The 3-D loads and their special registers. */
#ifndef AICSIM_ASCENDC_CUBE_CONVOLUTION_H
#define AICSIM_ASCENDC_CUBE_CONVOLUTION_H

#include "ascendc/cube/common.h"

namespace AscendC {

constexpr uint8_t PAD_SIZE = 4; /* left, right, top and bottom */

enum class FmatrixMode : uint8_t { FMATRIX_LEFT, FMATRIX_RIGHT };

struct IsResetLoad3dConfig {
    constexpr IsResetLoad3dConfig() {}
    constexpr IsResetLoad3dConfig(bool sets_map, bool sets_padding)
        : isSetFMatrix(sets_map), isSetPadding(sets_padding) {}

    bool isSetFMatrix = true, isSetPadding = true;
};
inline constexpr IsResetLoad3dConfig IS_RESER_LOAD3D_DEFAULT_CONFIG;

template <typename T> struct LoadData3DParamsV2 {
    constexpr LoadData3DParamsV2() {}
    constexpr LoadData3DParamsV2(const uint8_t pads[PAD_SIZE], uint16_t height, uint16_t width,
                                 uint16_t channels, uint16_t k, uint16_t m, uint16_t k_start,
                                 uint16_t m_start, uint8_t stride_w, uint8_t stride_h,
                                 uint8_t filter_w, uint8_t filter_h, uint8_t dilation_w,
                                 uint8_t dilation_h, bool transpose, bool small_k, T padding,
                                 bool wider_by_256 = false, bool higher_by_256 = false,
                                 bool second_map = false)
        : padList{pads[0], pads[1], pads[2], pads[3]}, l1H(height), l1W(width),
          channelSize(channels), kExtension(k), mExtension(m), kStartPt(k_start), mStartPt(m_start),
          strideW(stride_w), strideH(stride_h), filterW(filter_w), filterH(filter_h),
          dilationFilterW(dilation_w), dilationFilterH(dilation_h), enTranspose(transpose),
          enSmallK(small_k), padValue(padding), filterSizeW(wider_by_256),
          filterSizeH(higher_by_256), fMatrixCtrl(second_map) {}

    uint8_t padList[PAD_SIZE] = {};
    uint16_t l1H = 0, l1W = 0, channelSize = 0;
    uint16_t kExtension = 0, mExtension = 0, kStartPt = 0, mStartPt = 0;
    uint8_t strideW = 1, strideH = 1, filterW = 1, filterH = 1;
    uint8_t dilationFilterW = 1, dilationFilterH = 1;
    bool enTranspose = false, enSmallK = false;
    T padValue{};
    bool filterSizeW = false, filterSizeH = false, fMatrixCtrl = false;
};

/* From the low bits up, extConfig holds k, m and their starts, 16 bits each, and filterConfig the
 * strides, the filter's size and the dilations, a byte each and width first. */
struct LoadData3DParamsV2Pro {
    constexpr LoadData3DParamsV2Pro() {}
    constexpr LoadData3DParamsV2Pro(uint16_t channels, bool transpose, bool small_k,
                                    bool wider_by_256, bool higher_by_256, bool second_map,
                                    uint64_t window, uint64_t filter)
        : channelSize(channels), enTranspose(transpose), enSmallK(small_k),
          filterSizeW(wider_by_256), filterSizeH(higher_by_256), fMatrixCtrl(second_map),
          extConfig(window), filterConfig(filter) {}

    uint16_t channelSize = 0;
    bool enTranspose = false, enSmallK = false;
    bool filterSizeW = false, filterSizeH = false, fMatrixCtrl = false;
    uint64_t extConfig = 0;
    uint64_t filterConfig = 0x010101010101;
};

struct LoadDataRepeatParam {
    constexpr LoadDataRepeatParam() {}
    constexpr LoadDataRepeatParam(uint16_t stride, uint8_t repeat, uint8_t along_k,
                                  uint16_t dst_stride = 0)
        : repeatStride(stride), repeatTime(repeat), repeatMode(along_k), dstStride(dst_stride) {}

    uint16_t repeatStride = 0;
    uint8_t repeatTime = 1, repeatMode = 0;
    uint16_t dstStride = 0;
};
using LoadDataRepeatParamWithStride = LoadDataRepeatParam;

AIC_API void SetFmatrix(uint16_t height, uint16_t width, const uint8_t pads[PAD_SIZE],
                        const FmatrixMode &mode) {
    uint32_t padding;
    __builtin_memcpy(&padding, pads, sizeof padding);
    aic_set_spr(mode == FmatrixMode::FMATRIX_LEFT ? AIC_SPR_FMATRIX : AIC_SPR_FMATRIX_B,
                uint64_t(padding) << 32 | uint64_t(height) << 16 | width);
}

template <typename T> AIC_API void SetLoadDataPaddingValue(const T value) {
    asc_set_l13d_padding(value);
}

AIC_API void SetLoadDataBoundary(uint32_t bytes) {
    aicsim::rules::check<aicsim::Boundary, aicsim::kHasCube>(bytes);
    aic_set_spr(AIC_SPR_L1_3D_SIZE, bytes);
}

AIC_API void SetLoadDataRepeat(const LoadDataRepeatParam &repeats) {
    aic_set_spr(AIC_SPR_L3D_RPT, repeats.repeatStride | uint64_t(repeats.repeatTime) << 16 |
                                     uint64_t(repeats.repeatMode & 1) << 24 |
                                     uint64_t(repeats.dstStride) << 32);
}

AIC_API void SetLoadDataRepeatWithStride(const LoadDataRepeatParamWithStride &repeats) {
    SetLoadDataRepeat(repeats);
}

template <typename T, const IsResetLoad3dConfig &config = IS_RESER_LOAD3D_DEFAULT_CONFIG,
          typename U = PrimT<T>>
AIC_API void LoadData(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                      const LoadData3DParamsV2<U> &p) {
    using namespace aicsim;
    rules::check_limits<kWindow, kHasCube>(p.l1H, p.l1W, p.mStartPt, p.strideW, p.strideH);
    if constexpr (kWidthOf<T> < 16)
        rules::check<NarrowWindow, kHasCube>(kWidthOf<T>,
                                             p.enTranspose || buffer_of(dst) == AIC_L0B);
    if constexpr (config.isSetFMatrix)
        SetFmatrix(p.l1H, p.l1W, p.padList, FmatrixMode(p.fMatrixCtrl));
    if constexpr (config.isSetPadding)
        SetLoadDataPaddingValue(p.padValue);
    aic_load_window(aicsim::buffer_of(dst), aicsim::kWidthOf<T>, aicsim::address_of(dst),
                    aicsim::load_source(src), p.kExtension, p.mExtension, p.kStartPt, p.mStartPt,
                    p.strideW, p.strideH, p.filterW | p.filterSizeW << 8,
                    p.filterH | p.filterSizeH << 8, p.dilationFilterW, p.dilationFilterH,
                    p.enTranspose, p.fMatrixCtrl, p.channelSize);
}

template <typename T, const IsResetLoad3dConfig &config = IS_RESER_LOAD3D_DEFAULT_CONFIG,
          typename U = PrimT<T>>
AIC_API void LoadDataWithStride(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                                const LoadData3DParamsV2<U> &params) {
    LoadData<T, config>(dst, src, params);
}

/* A template, so that eight values in braces mean LoadData2DParamsV2. */
template <typename T, typename Params,
          typename = std::enable_if_t<std::is_same_v<Params, LoadData3DParamsV2Pro>>>
AIC_API void LoadData(const LocalTensor<T> &dst, const LocalTensor<T> &src, const Params &p) {
    uint64_t window = p.extConfig, filter = p.filterConfig;
    aic_load_window(aicsim::buffer_of(dst), aicsim::kWidthOf<T>, aicsim::address_of(dst),
                    aicsim::load_source(src), window, window >> 16, window >> 32, window >> 48,
                    filter, filter >> 8, uint8_t(filter >> 16) | p.filterSizeW << 8,
                    uint8_t(filter >> 24) | p.filterSizeH << 8, filter >> 32, filter >> 40,
                    p.enTranspose, p.fMatrixCtrl, p.channelSize);
}

} // namespace AscendC

#endif
