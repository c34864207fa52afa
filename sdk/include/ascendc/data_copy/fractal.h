/* DataCopy between row-major, column-major and NZ layouts. Only GM to L1 is one instruction; the
 * other paths copy one column of the NZ matrix at a time. */
#ifndef AICSIM_ASCENDC_DATA_COPY_FRACTAL_H
#define AICSIM_ASCENDC_DATA_COPY_FRACTAL_H

#include "ascendc/data_copy/padded.h"

namespace aicsim {

/* The fields that are 16 bits wide on older architectures. */
using NzLength = std::conditional_t<AIC_STRIDED_DMA, uint32_t, uint16_t>;
using NzStride = std::conditional_t<AIC_STRIDED_DMA, uint64_t, uint16_t>;

} // namespace aicsim

namespace AscendC {

struct Nd2NzParams {
    constexpr Nd2NzParams() {}
    constexpr Nd2NzParams(uint16_t matrices, uint16_t rows, aicsim::NzLength columns,
                          aicsim::NzStride srcMatrixStride, aicsim::NzStride srcRowStride,
                          uint16_t columnStride, uint16_t rowStride, aicsim::NzLength matrixStride)
        : ndNum(matrices), nValue(rows), dValue(columns), srcNdMatrixStride(srcMatrixStride),
          srcDValue(srcRowStride), dstNzC0Stride(columnStride), dstNzNStride(rowStride),
          dstNzMatrixStride(matrixStride) {}

    uint16_t ndNum = 0, nValue = 0;
    aicsim::NzLength dValue = 0;
    aicsim::NzStride srcNdMatrixStride = 0, srcDValue = 0;
    uint16_t dstNzC0Stride = 0, dstNzNStride = 0;
    aicsim::NzLength dstNzMatrixStride = 0;
};

struct Dn2NzParams {
    constexpr Dn2NzParams() {}
    constexpr Dn2NzParams(uint16_t matrices, uint16_t rows, uint32_t columns,
                          uint64_t srcMatrixStride, uint64_t srcColumnStride, uint16_t columnStride,
                          uint16_t rowStride, uint32_t matrixStride)
        : dnNum(matrices), nValue(rows), dValue(columns), srcDnMatrixStride(srcMatrixStride),
          srcDValue(srcColumnStride), dstNzC0Stride(columnStride), dstNzNStride(rowStride),
          dstNzMatrixStride(matrixStride) {}

    uint16_t dnNum = 0, nValue = 0;
    uint32_t dValue = 0;
    uint64_t srcDnMatrixStride = 0, srcDValue = 0;
    uint16_t dstNzC0Stride = 0, dstNzNStride = 0;
    uint32_t dstNzMatrixStride = 0;
};

struct Nz2NdParamsFull {
    constexpr Nz2NdParamsFull() {}
    constexpr Nz2NdParamsFull(uint16_t matrices, uint16_t rows, uint16_t columns,
                              uint16_t srcMatrixStride, uint16_t columnStride, uint16_t rowStride,
                              uint16_t dstMatrixStride)
        : ndNum(matrices), nValue(rows), dValue(columns), srcNdMatrixStride(srcMatrixStride),
          srcNStride(columnStride), dstDStride(rowStride), dstNdMatrixStride(dstMatrixStride) {}

    uint16_t ndNum = 1, nValue = 0, dValue = 0;
    uint16_t srcNdMatrixStride = 1, srcNStride = 0;
    uint16_t dstDStride = 0, dstNdMatrixStride = 1;
};

} // namespace AscendC

namespace aicsim {

using AscendC::Nd2NzParams;

constexpr uint32_t kMaxBursts = 4095;

/* Kernels that work on a card give 0 for a stride that is never taken. */
inline constexpr rules::Limit kToNz[] = {{"an NZ copy's nValue", 0, 16384},
                                         {"an NZ copy's dstNzC0Stride", 0, 16384},
                                         {"an NZ copy's dstNzNStride", 0, 16384}};
inline constexpr rules::Limit kToNzOnChip[] = {{"the ndNum of a copy from UB to L1", 1, 1}};
inline constexpr rules::Limit kToNd[] = {
    {"Nz2NdParamsFull's ndNum", 0, 4095},
    {"Nz2NdParamsFull's nValue", 0, 8192},
    {"Nz2NdParamsFull's dValue", 0, 8192},
    {"Nz2NdParamsFull's dValue", 0, rules::kNoMost, 16, rules::kError, rules::kWarning},
    {"Nz2NdParamsFull's srcNdMatrixStride", 0, 512},
    {"Nz2NdParamsFull's srcNStride", 0, 4096}};

/* The parameters of 4-bit types count pairs of elements. */
template <typename T, typename Params>
AIC_API aic_nz_copy nz_copy(const LocalTensor<T> &dst, const GlobalTensor<T> &src,
                            const Params &params, uint16_t matrices, uint64_t src_matrix_stride,
                            bool small_c0) {
    constexpr uint32_t element = sizeof(AscendC::PrimT<T>);
    rules::check_limits<kToNz, true>(params.nValue, params.dstNzC0Stride, params.dstNzNStride);
    return {.src = AIC_GLOBAL(src.GetPhyAddr()),
            .src_stride = uint64_t(params.srcDValue) * element,
            .src_matrix_stride = src_matrix_stride * element,
            .dst = uint32_t(dst.GetPhyAddr()),
            .columns = params.dValue,
            .rows = params.nValue,
            .matrices = matrices,
            .dst_column_stride = params.dstNzC0Stride,
            .dst_row_stride = params.dstNzNStride,
            .dst_matrix_stride = params.dstNzMatrixStride * element,
            .l2 = src.GetL2Policy(),
            .small_c0 = small_c0};
}

/* Calls copy(dst, src, rows, bytes) for pieces that are one block wide. Offsets are in bytes. */
template <typename Copy>
AIC_API void for_each_nz_piece(const Nd2NzParams &params, uint32_t element, Copy copy) {
    uint32_t row_bytes = params.dValue * element;
    for (uint64_t matrix = 0; matrix < params.ndNum; matrix++) {
        for (uint32_t row = 0; row < params.nValue; row += kMaxBursts) {
            uint32_t dst = uint32_t(matrix * params.dstNzMatrixStride * element) +
                           row * params.dstNzNStride * AIC_BLOCK_BYTES;
            uint64_t src = (matrix * params.srcNdMatrixStride + row * params.srcDValue) * element;
            for (uint32_t at = 0; at < row_bytes; at += AIC_BLOCK_BYTES)
                copy(dst + at * params.dstNzC0Stride, src + at,
                     AscendC::Std::min(params.nValue - row, kMaxBursts),
                     AscendC::Std::min(row_bytes - at, uint32_t(AIC_BLOCK_BYTES)));
        }
    }
}

__aicore__ inline void load_nz_into_ub(const LocalTensor<uint8_t> &dst,
                                       const GlobalTensor<uint8_t> &src, const Nd2NzParams &params,
                                       uint32_t element) {
    AscendC::SetPadValue(0);
    for_each_nz_piece(
        params, element, [&](uint32_t to, uint64_t from, uint32_t rows, uint32_t bytes) {
            aic_byte_copy copy = byte_copy(rows, bytes, uint64_t(params.srcDValue) * element,
                                           params.dstNzNStride * AIC_BLOCK_BYTES);
            copy.right = uint8_t(AIC_BLOCK_BYTES - bytes);
            load_bytes(dst[to], src[from], copy);
        });
}

__aicore__ inline void copy_nz_on_chip(const LocalTensor<uint8_t> &dst,
                                       const LocalTensor<uint8_t> &src, const Nd2NzParams &params,
                                       uint32_t element) {
    if ((params.dValue | params.srcDValue) * element % AIC_BLOCK_BYTES)
        AIC_UNSUPPORTED("an ND to NZ copy from UB whose rows are not whole blocks");
    uint16_t src_gap = uint16_t(params.srcDValue * element / AIC_BLOCK_BYTES - 1);
    for_each_nz_piece(params, element, [&](uint32_t to, uint64_t from, uint32_t rows, uint32_t) {
        DataCopyParams bursts(uint16_t(rows), 1, src_gap, params.dstNzNStride - 1);
        copy_on_chip(dst[to], src[uint32_t(from)], bursts, true);
    });
}

} // namespace aicsim

namespace AscendC {

template <typename T, bool smallC0 = false>
AIC_API void DataCopy(const LocalTensor<T> &dst, const GlobalTensor<T> &src,
                      const Nd2NzParams &params) {
    if (aicsim::is_in_ub(dst)) {
        if (smallC0 && params.dValue <= 4)
            AIC_UNSUPPORTED("an ND to NZ copy into UB with a small C0");
        if constexpr (aicsim::kHasVector)
            aicsim::load_nz_into_ub(dst.template ReinterpretCast<uint8_t>(),
                                    src.template ReinterpretCast<uint8_t>(), params,
                                    sizeof(PrimT<T>));
    } else if (aicsim::copies_l1(dst, "DataCopy")) {
        AIC_ISSUE(
            copy_nd_to_nz, AIC_BITS_OF(PrimT<T>), AIC_NONE, 0,
            aicsim::nz_copy(dst, src, params, params.ndNum, params.srcNdMatrixStride, smallC0));
    } else if (smallC0 && params.dValue <= 4) {
        aicsim::refuse_forwarding(dst, "an ND to NZ copy with a small C0");
    } else if (aicsim::is_forwarded(dst)) {
        aic_nz_copy rows =
            aicsim::nz_copy(dst, src, params, params.ndNum, params.srcNdMatrixStride, false);
        rows.columns *= sizeof(PrimT<T>); /* it is sent as a copy of bytes */
        aicsim::l1_courier()(nullptr, &rows, false);
    }
}

/* Params is deduced, so that a braced list means Nd2NzParams. */
template <typename T, bool smallC0 = false, typename Params,
          std::enable_if_t<std::is_same_v<Params, Dn2NzParams>, int> = 0>
AIC_API void DataCopy(const LocalTensor<T> &dst, const GlobalTensor<T> &src, const Params &params) {
    if (aicsim::is_in_ub(dst))
        aicsim::refuse_route("DataCopy", Hardware::UB, Hardware::GM);
    aicsim::refuse_forwarding(dst, "a DN to NZ copy");
    if (aicsim::copies_l1(dst, "DataCopy"))
        AIC_ISSUE(
            copy_dn_to_nz, AIC_BITS_OF(PrimT<T>), AIC_NONE, 0,
            aicsim::nz_copy(dst, src, params, params.dnNum, params.srcDnMatrixStride, smallC0));
}

template <typename T>
AIC_API void DataCopy(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                      const Nd2NzParams &params) {
    aicsim::rules::check_limits<aicsim::kToNzOnChip>(params.ndNum);
    if constexpr (aicsim::kHasVector)
        aicsim::copy_nz_on_chip(dst.template ReinterpretCast<uint8_t>(),
                                src.template ReinterpretCast<uint8_t>(), params, sizeof(PrimT<T>));
}

/* Of `bursts`, only the source's layout matters: the rows that `params` counts never reach GM. */
template <typename T>
AIC_API void DataCopyPad(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                         const DataCopyExtParams &bursts, Nd2NzParams params) {
    params.srcDValue = aic_stride_after(bursts.blockLen, bursts.srcStride) / sizeof(PrimT<T>);
    DataCopy(dst, src, params);
}

template <typename T>
AIC_API void DataCopyPad(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                         const DataCopyParams &bursts, const Nd2NzParams &params) {
    DataCopyPad(dst, src, aicsim::extended(bursts), params);
}

/* The source's columns are 16 elements wide, as Mmad writes them, or one block if that is more. */
template <typename T>
__aicore__ void DataCopy(const GlobalTensor<T> &dst, const LocalTensor<T> &src,
                         const Nz2NdParamsFull &params) {
    constexpr uint32_t element = sizeof(PrimT<T>);
    constexpr uint32_t width = element == 1 ? 32 : 16;
    aicsim::rules::check_limits<aicsim::kToNd>(params.ndNum, params.nValue, params.dValue,
                                               params.dValue, params.srcNdMatrixStride,
                                               params.srcNStride);
    for (uint32_t matrix = 0; matrix < params.ndNum; matrix++) {
        for (uint32_t row = 0; row < params.nValue; row += aicsim::kMaxBursts) {
            uint32_t rows = Std::min(params.nValue - row, aicsim::kMaxBursts);
            uint64_t to = matrix * params.dstNdMatrixStride + uint64_t(row) * params.dstDStride;
            uint32_t from = (matrix * params.srcNdMatrixStride * 16 + row) * width;
            for (uint32_t column = 0; column < params.dValue; column += width) {
                uint32_t bytes = Std::min(params.dValue - column, width) * element;
                aicsim::store_bytes(
                    dst[to + column], src[from + column * params.srcNStride],
                    aicsim::byte_copy(rows, bytes, params.dstDStride * element, width * element));
            }
        }
    }
}

} // namespace AscendC

#endif
