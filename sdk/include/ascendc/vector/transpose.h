/* Transposes. */
#ifndef AICSIM_ASCENDC_VECTOR_TRANSPOSE_H
#define AICSIM_ASCENDC_VECTOR_TRANSPOSE_H

#include "ascendc/vector/lanes.h"

namespace aicsim {

template <typename T>
AIC_API void transpose(const LocalTensor<T> &dst, const LocalTensor<T> &src, uint16_t rows,
                       uint16_t columns) {
    aic_issue_vector_transpose(AIC_OP_vtranspose, kBitsOf<T>, AIC_NONE, AIC_TENSOR_FLAGS,
                               {offset_of(dst), offset_of(src), rows, columns});
}

} // namespace aicsim

namespace AscendC {

constexpr uint8_t NCHW_CONV_ADDR_LIST_SIZE = AIC_ADDRESS_LIST_BLOCKS;

enum class TransposeType : uint8_t {
    TRANSPOSE_TYPE_NONE,
    TRANSPOSE_NZ2ND_0213,
    TRANSPOSE_NZ2NZ_0213,
    TRANSPOSE_NZ2NZ_012_WITH_N,
    TRANSPOSE_NZ2ND_012_WITH_N,
    TRANSPOSE_NZ2ND_012_WITHOUT_N,
    TRANSPOSE_NZ2NZ_012_WITHOUT_N,
    TRANSPOSE_ND2ND_ONLY,
    TRANSPOSE_ND_UB_GM,
    TRANSPOSE_GRAD_ND_UB_GM,
    TRANSPOSE_ND2ND_B16,
    TRANSPOSE_NCHW2NHWC,
    TRANSPOSE_NHWC2NCHW,
    TRANSPOSE_ND2ND_021,
    TRANSPOSE_ND2ND_102,
    TRANSPOSE_ND2ND_210,
    TRANSPOSE_ND2NZ_WITH_INTLV
};

struct TransposeParamsExt {
    constexpr TransposeParamsExt() {}
    constexpr TransposeParamsExt(uint16_t n, uint16_t c, uint16_t h, uint16_t w, TransposeType type)
        : nSize(n), cSize(c), hSize(h), wSize(w), transposeType(type) {}

    uint16_t nSize = 0, cSize = 0, hSize = 0, wSize = 0;
    TransposeType transposeType = TransposeType::TRANSPOSE_ND2ND_B16;
};

struct TransDataTo5HDParams {
    constexpr TransDataTo5HDParams() {}
    constexpr TransDataTo5HDParams(bool dstHigh, bool srcHigh, uint8_t repeats, uint16_t dstRep,
                                   uint16_t srcRep)
        : dstHighHalf(dstHigh), srcHighHalf(srcHigh), repeatTimes(repeats), dstRepStride(dstRep),
          srcRepStride(srcRep) {}

    bool dstHighHalf = false, srcHighHalf = false;
    uint8_t repeatTimes = 1;
    uint16_t dstRepStride = 0, srcRepStride = 0;
};

template <typename T> AIC_API void Transpose(const LocalTensor<T> &dst, const LocalTensor<T> &src) {
    AIC_COUNTED_FORM(Transpose, T);
    if (sizeof(PrimT<T>) != 2)
        AIC_UNSUPPORTED("a 16 x 16 Transpose of elements that are not 16 bits wide");
    aicsim::transpose(dst, src, 16, 16);
}

template <typename T>
AIC_API void Transpose(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                       const LocalTensor<uint8_t> &scratch, const TransposeParamsExt &params) {
    bool to_channels_last = params.transposeType == TransposeType::TRANSPOSE_NCHW2NHWC;
    uint16_t area = params.hSize * params.wSize;
    if (params.transposeType == TransposeType::TRANSPOSE_ND2ND_B16) {
        Transpose(dst, src);
    } else if (to_channels_last || params.transposeType == TransposeType::TRANSPOSE_NHWC2NCHW) {
        using namespace aicsim::rules;
        AIC_COUNTED_FORM(TransposeOfImages, T);
        check<TransposeInPlace>(aicsim::offset_of(dst), aicsim::offset_of(src));
        check_limits<kImages>(params.cSize, params.hSize * params.wSize);
        check<TransposeArea>(params.hSize, params.wSize, sizeof(PrimT<T>));
        check<TransposeScratch>(scratch.GetLength(),
                                to_channels_last ? params.cSize + 2 : 2 * params.cSize + 1,
                                sizeof(PrimT<T>));
        for (uint32_t image = 0, at = 0; image < params.nSize; image++, at += area * params.cSize)
            aicsim::transpose(dst[at], src[at], to_channels_last ? params.cSize : area,
                              to_channels_last ? area : params.cSize);
    } else if (params.transposeType != TransposeType::TRANSPOSE_TYPE_NONE) {
        AIC_FAIL(ILLEGAL, "Transpose does not take TransposeType %u", params.transposeType);
    }
}

template <typename T>
AIC_API void TransDataTo5HD(const uint64_t dst[], const uint64_t src[],
                            const TransDataTo5HDParams &params) {
    AIC_COUNTED_FORM(TransDataTo5HD, T);
    for (int i = 0; i < 4; i++) {
        aic_set_spr(aic_spr(AIC_SPR_VA0 + i), aic_four_blocks(dst + 4 * i));
        aic_set_spr(aic_spr(AIC_SPR_VA4 + i), aic_four_blocks(src + 4 * i));
    }
    aic_issue_vector_block_lists(AIC_OP_vnchwconv, aicsim::kBitsOf<T>, AIC_NONE, AIC_TENSOR_FLAGS,
                                 {params.dstRepStride, params.srcRepStride, params.repeatTimes,
                                  params.dstHighHalf, params.srcHighHalf});
}

template <typename T>
AIC_API void TransDataTo5HD(const LocalTensor<T> (&dst)[NCHW_CONV_ADDR_LIST_SIZE],
                            const LocalTensor<T> (&src)[NCHW_CONV_ADDR_LIST_SIZE],
                            const TransDataTo5HDParams &params) {
    uint64_t dst_list[NCHW_CONV_ADDR_LIST_SIZE], src_list[NCHW_CONV_ADDR_LIST_SIZE];
    for (int i = 0; i < NCHW_CONV_ADDR_LIST_SIZE; i++) {
        dst_list[i] = dst[i].GetPhyAddr();
        src_list[i] = src[i].GetPhyAddr();
    }
    TransDataTo5HD<T>(dst_list, src_list, params);
}

/* The lists are in UB, where V may have just written them. */
template <typename T>
AIC_API void TransDataTo5HD(const LocalTensor<uint64_t> &dst, const LocalTensor<uint64_t> &src,
                            const TransDataTo5HDParams &params) {
    if (!aicsim::kHasVector)
        return;
    aicsim::order_pipes(HardEvent::V_S);
    TransDataTo5HD<T>(reinterpret_cast<const uint64_t *>(dst.GetPhyAddr()),
                      reinterpret_cast<const uint64_t *>(src.GetPhyAddr()), params);
}

} // namespace AscendC

#endif
