/* The parameter classes with accessors. On the hardware they save scalar work by packing their
 * fields; here they wrap the plain structs, and only a convolution takes packed words. */
#ifndef AICSIM_ASCENDC_CUBE_BIT_MODE_H
#define AICSIM_ASCENDC_CUBE_BIT_MODE_H

#include "ascendc/cube/convolution.h"
#include "ascendc/cube/load.h"
#include "ascendc/cube/mmad.h"

namespace AscendC {

#define AIC_ACCESSORS(name, field)                    \
    constexpr void Set##name(decltype(field) value) { \
        field = value;                                \
    }                                                 \
    constexpr auto Get##name() const {                \
        return field;                                 \
    }

struct MmadBitModeParams : MmadParams {
    constexpr MmadBitModeParams() {}
    constexpr MmadBitModeParams(const MmadParams &params) : MmadParams(params) {}

    AIC_ACCESSORS(M, m)
    AIC_ACCESSORS(K, k)
    AIC_ACCESSORS(N, n)
    AIC_ACCESSORS(UnitFlag, unitFlag)
    AIC_ACCESSORS(DisableGemv, disableGemv)
    AIC_ACCESSORS(CmatrixSource, cmatrixSource)
    AIC_ACCESSORS(CmatrixInitVal, cmatrixInitVal)
};

struct Load2DBitModeParam : LoadData2DParamsV2 {
    constexpr Load2DBitModeParam() {}
    constexpr Load2DBitModeParam(const LoadData2DParamsV2 &params) : LoadData2DParamsV2(params) {}

    AIC_ACCESSORS(MStartPosition, mStartPosition)
    AIC_ACCESSORS(KStartPosition, kStartPosition)
    AIC_ACCESSORS(MStep, mStep)
    AIC_ACCESSORS(KStep, kStep)
    AIC_ACCESSORS(SrcStride, srcStride)
    AIC_ACCESSORS(DstStride, dstStride)
    AIC_ACCESSORS(IfTranspose, ifTranspose)
};

struct Load3DBitModeParam : LoadData3DParamsV2<uint8_t> {
    constexpr Load3DBitModeParam() {}
    template <typename T>
    constexpr Load3DBitModeParam(const LoadData3DParamsV2<T> &p)
        : LoadData3DParamsV2<uint8_t>(p.padList, p.l1H, p.l1W, p.channelSize, p.kExtension,
                                      p.mExtension, p.kStartPt, p.mStartPt, p.strideW, p.strideH,
                                      p.filterW, p.filterH, p.dilationFilterW, p.dilationFilterH,
                                      p.enTranspose, p.enSmallK, 0, p.filterSizeW, p.filterSizeH,
                                      p.fMatrixCtrl) {}

    AIC_ACCESSORS(KExtension, kExtension)
    AIC_ACCESSORS(MExtension, mExtension)
    AIC_ACCESSORS(KStartPt, kStartPt)
    AIC_ACCESSORS(MStartPt, mStartPt)
    AIC_ACCESSORS(StrideW, strideW)
    AIC_ACCESSORS(StrideH, strideH)
    AIC_ACCESSORS(FilterW, filterW)
    AIC_ACCESSORS(FilterH, filterH)
    AIC_ACCESSORS(DilationFilterW, dilationFilterW)
    AIC_ACCESSORS(DilationFilterH, dilationFilterH)
    AIC_ACCESSORS(FilterSizeW, filterSizeW)
    AIC_ACCESSORS(FilterSizeH, filterSizeH)
    AIC_ACCESSORS(Transpose, enTranspose)
    AIC_ACCESSORS(FMatrixCtrl, fMatrixCtrl)
    AIC_ACCESSORS(ChannelSize, channelSize)

    constexpr void SetConfig0(uint64_t word) {
        kExtension = word, mExtension = word >> 16, kStartPt = word >> 32, mStartPt = word >> 48;
    }
    constexpr void SetConfig1(uint64_t word) {
        strideW = word & 63, strideH = word >> 6 & 63, filterW = word >> 12, filterH = word >> 20;
        dilationFilterW = word >> 28, dilationFilterH = word >> 36, channelSize = word >> 48;
        filterSizeW = word >> 44 & 1, filterSizeH = word >> 45 & 1;
        enTranspose = word >> 46 & 1, fMatrixCtrl = word >> 47 & 1;
    }
};

struct SetFMatrixBitModeParams : Load3DBitModeParam {
    using Load3DBitModeParam::Load3DBitModeParam;

    AIC_ACCESSORS(L1H, l1H)
    AIC_ACCESSORS(L1W, l1W)
    AIC_API void SetPadList(const uint8_t pads[PAD_SIZE]) {
        __builtin_memcpy(padList, pads, PAD_SIZE);
    }
};

#undef AIC_ACCESSORS

AIC_API void SetFmatrix(const SetFMatrixBitModeParams &map, const FmatrixMode &mode) {
    SetFmatrix(map.l1H, map.l1W, map.padList, mode);
}

template <TPosition, TPosition, typename T>
AIC_API void LoadData(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                      const Load2DBitModeParam &params) {
    LoadData<T>(dst, src, static_cast<const LoadData2DParamsV2 &>(params));
}

template <TPosition, TPosition, typename T>
AIC_API void LoadData(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                      const Load3DBitModeParam &params) {
    static constexpr IsResetLoad3dConfig keeps_registers(false, false);
    LoadData<T, keeps_registers, uint8_t>(dst, src, params);
}

} // namespace AscendC

#endif
