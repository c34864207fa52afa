/* The 2-D loads and the fills. */
#ifndef AICSIM_ASCENDC_CUBE_LOAD_H
#define AICSIM_ASCENDC_CUBE_LOAD_H

#include "ascendc/cube/common.h"

namespace AscendC {

struct LoadData2DParams {
    constexpr LoadData2DParams() {}
    constexpr LoadData2DParams(uint16_t start, uint8_t repeat, uint16_t src_stride, uint8_t stream,
                               uint16_t dst_gap, bool transpose, uint8_t descending)
        : startIndex(start), repeatTimes(repeat), srcStride(src_stride), sid(stream),
          dstGap(dst_gap), ifTranspose(transpose), addrMode(descending) {}

    uint16_t startIndex = 0;
    uint8_t repeatTimes = 0;
    uint16_t srcStride = 0;
    uint8_t sid = 0;
    uint16_t dstGap = 0;
    bool ifTranspose = false;
    uint8_t addrMode = 0;
};
using LoadData2dParams = LoadData2DParams;

struct LoadData2DParamsV2 {
    constexpr LoadData2DParamsV2() {}
    constexpr LoadData2DParamsV2(uint32_t m_start, uint32_t k_start, uint16_t m_step,
                                 uint16_t k_step, int32_t src_stride, uint16_t dst_stride,
                                 bool transpose, uint8_t stream)
        : mStartPosition(m_start), kStartPosition(k_start), mStep(m_step), kStep(k_step),
          srcStride(src_stride), dstStride(dst_stride), ifTranspose(transpose), sid(stream) {}

    uint32_t mStartPosition = 0, kStartPosition = 0;
    uint16_t mStep = 0, kStep = 0;
    int32_t srcStride = 0;
    uint16_t dstStride = 0;
    bool ifTranspose = false;
    uint8_t sid = 0;
};

struct LoadData2DMxParams {
    uint16_t xStartPosition = 0, yStartPosition = 0;
    uint8_t xStep = 0, yStep = 0;
    uint16_t srcStride = 0, dstStride = 0;

    constexpr LoadData2DMxParams() {}
    constexpr LoadData2DMxParams(uint16_t x_start, uint16_t y_start, uint8_t x_step, uint8_t y_step,
                                 uint16_t src_stride, uint16_t dst_stride)
        : xStartPosition(x_start), yStartPosition(y_start), xStep(x_step), yStep(y_step),
          srcStride(src_stride), dstStride(dst_stride) {}
};

struct LoadData2dTransposeParams {
    constexpr LoadData2dTransposeParams() {}
    constexpr LoadData2dTransposeParams(uint16_t start, uint8_t repeat, uint16_t src_stride,
                                        uint16_t dst_gap, uint16_t dst_inner_gap,
                                        uint8_t descending = 0)
        : startIndex(start), repeatTimes(repeat), srcStride(src_stride), dstGap(dst_gap),
          dstFracGap(dst_inner_gap), addrMode(descending) {}

    uint16_t startIndex = 0;
    uint8_t repeatTimes = 0;
    uint16_t srcStride = 0, dstGap = 0, dstFracGap = 0;
    uint8_t addrMode = 0;
};

struct LoadData2dTransposeParamsV2 {
    constexpr LoadData2dTransposeParamsV2() {}
    constexpr LoadData2dTransposeParamsV2(uint16_t start, uint8_t repeat, uint16_t src_stride,
                                          uint16_t dst_gap, uint16_t dst_inner_gap,
                                          uint16_t src_inner_gap, uint8_t descending = 0)
        : startIndex(start), repeatTimes(repeat), srcStride(src_stride), dstGap(dst_gap),
          dstFracGap(dst_inner_gap), srcFracGap(src_inner_gap), addrMode(descending) {}

    uint16_t startIndex = 0;
    uint8_t repeatTimes = 0;
    uint16_t srcStride = 0, dstGap = 0, dstFracGap = 0, srcFracGap = 0;
    uint8_t addrMode = 0;
};

template <typename T> struct InitConstValueParams {
    constexpr InitConstValueParams() {}
    constexpr InitConstValueParams(uint16_t repeat, T value)
        : repeatTimes(repeat), initValue(value) {}
    constexpr InitConstValueParams(uint16_t repeat, uint16_t blocks, uint16_t gap, T value)
        : repeatTimes(repeat), blockNum(blocks), dstGap(gap), initValue(value) {}

    uint16_t repeatTimes = 0, blockNum = 0, dstGap = 0;
    T initValue{};
};

/* The reference says that newer cores ignore dstGap, but the public examples rely on it there. */
template <typename T>
AIC_API void LoadData(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                      const LoadData2DParams &line) {
    aic_load_line(aicsim::buffer_of(dst), aicsim::address_of(dst), aicsim::load_source(src),
                  line.startIndex, line.repeatTimes, line.srcStride, line.dstGap,
                  line.ifTranspose ? aicsim::kWidthOf<T> : 0, line.addrMode);
}

template <typename T>
AIC_API void LoadData(const LocalTensor<T> &dst, const GlobalTensor<T> &src,
                      const LoadData2DParams &line) {
    aic_load_line_from_gm(aicsim::buffer_of(dst), aicsim::address_of(dst), src.GetPhyAddr(),
                          line.startIndex, line.repeatTimes, line.srcStride, line.dstGap,
                          line.addrMode, src.GetL2Policy());
}

template <typename T>
AIC_API void LoadData(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                      const LoadData2DParamsV2 &block) {
    aic_load_block(aicsim::buffer_of(dst), aicsim::address_of(dst), aicsim::load_source(src),
                   block.mStartPosition, block.kStartPosition, block.mStep, block.kStep,
                   block.srcStride, block.dstStride, block.ifTranspose ? aicsim::kWidthOf<T> : 0);
}

template <typename T>
AIC_API void LoadData(const LocalTensor<T> &dst, const GlobalTensor<T> &src,
                      const LoadData2DParamsV2 &block) {
    aic_load_block_from_gm(aicsim::buffer_of(dst), aicsim::address_of(dst), src.GetPhyAddr(),
                           block.mStartPosition, block.kStartPosition, block.mStep, block.kStep,
                           block.srcStride, block.dstStride, src.GetL2Policy());
}

template <typename T, typename U>
AIC_API void LoadData(const LocalTensor<U> &dst, const LocalTensor<T> &src,
                      const LocalTensor<fp8_e8m0_t> &scales, const LoadData2DParamsV2 &block,
                      const LoadData2DMxParams &mx) {
    LoadData(dst.template ReinterpretCast<T>(), src, block);
    aic_load_scales(aicsim::buffer_of(dst) == AIC_L0B ? AIC_MXB : AIC_MXA,
                    dst.GetPhyAddr() / AIC_SCALE_RATIO, aicsim::load_source(scales),
                    mx.xStartPosition, mx.yStartPosition, mx.xStep, mx.yStep, mx.srcStride,
                    mx.dstStride);
}

template <typename T>
AIC_API void LoadDataWithTranspose(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                                   const LoadData2dTransposeParams &line) {
    if constexpr (aicsim::kWidthOf<T> == 4 || aicsim::rules::kIsNewer)
        aicsim::rules::check<aicsim::SquaresIntoL0a, aicsim::kHasCube>(aicsim::kWidthOf<T>,
                                                                       aicsim::buffer_of(dst));
    aic_load_squares(aicsim::buffer_of(dst), aicsim::address_of(dst), aicsim::load_source(src),
                     line.startIndex, line.repeatTimes, line.srcStride, line.dstGap,
                     line.dstFracGap, aicsim::kWidthOf<T>, line.addrMode);
}

/* Six values in braces would fit either struct, and mean the older one. */
template <typename T, typename Params,
          typename = std::enable_if_t<std::is_same_v<Params, LoadData2dTransposeParamsV2>>>
AIC_API void LoadDataWithTranspose(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                                   const Params &line) {
    aic_load_spread_squares(aicsim::buffer_of(dst), aicsim::address_of(dst),
                            aicsim::load_source(src), line.startIndex, line.repeatTimes,
                            line.srcStride, line.dstGap, line.dstFracGap, line.srcFracGap,
                            aicsim::kWidthOf<T>, line.addrMode);
}

template <typename T = int8_t, typename U = uint8_t>
AIC_API void LoadDataWithSparse(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                                const LocalTensor<U> &indices, const LoadData2DParams &line) {
    asc_copy_l12l0b_sparse((__cb__ void *)aicsim::operand_in(Hardware::L0B, dst, "a sparse matrix"),
                           (__cbuf__ void *)aicsim::load_source(src),
                           (__cbuf__ void *)aicsim::load_source(indices), line.startIndex,
                           line.repeatTimes);
}

template <typename T, typename U = PrimT<T>>
AIC_API void Fill(const LocalTensor<T> &dst, const InitConstValueParams<U> &fill) {
    aic_fill_buffer(aicsim::buffer_of(dst), aicsim::address_of(dst),
                    aic_pattern_of(&fill.initValue, sizeof(U)), fill.repeatTimes, fill.blockNum,
                    fill.dstGap);
}

template <typename T, typename U = PrimT<T>>
AIC_API void InitConstValue(const LocalTensor<T> &dst, const InitConstValueParams<U> &fill) {
    Fill(dst, fill);
}

AIC_ABSENT_CALL(BroadCastVecToMM)
AIC_ABSENT_CALL(LoadDataUnzip)
AIC_ABSENT_CALL(LoadUnzipIndex)
AIC_ABSENT_CALL(LoadImageToLocal)
AIC_ABSENT_CALL(SetAippFunctions)

} // namespace AscendC

#endif
