/* DataCopy of whole blocks. The tensors' positions choose the instruction. */
#ifndef AICSIM_ASCENDC_DATA_COPY_BLOCKS_H
#define AICSIM_ASCENDC_DATA_COPY_BLOCKS_H

#include "ascendc/core.h"
#include "ascendc/core/rules.h"
#include "c_api/cube/tables.h"
#include "c_api/dma.h"

namespace AscendC {

/* The strides are gaps, from the end of one burst to the start of the next. */
struct DataCopyParams {
    constexpr DataCopyParams() {}
    constexpr DataCopyParams(uint16_t count, uint16_t length, uint16_t src, uint16_t dst)
        : blockCount(count), blockLen(length), srcStride(src), dstStride(dst) {}

    uint16_t blockCount = 1;
    uint16_t blockLen = 0;
    union {
        uint16_t srcStride = 0;
        uint16_t srcGap;
    };
    union {
        uint16_t dstStride = 0;
        uint16_t dstGap;
    };
};

} // namespace AscendC

namespace aicsim {

using AscendC::DataCopyParams;

/* Two tensors can be copied between if their elements are the same, traits apart. */
template <typename T, typename U>
using IfSameElements = std::enable_if_t<
    std::is_same_v<std::remove_cv_t<AscendC::PrimT<T>>, std::remove_cv_t<AscendC::PrimT<U>>>>;

/* Cheaper than hardware_of, where the compiler does not know the position. */
template <typename T> constexpr bool is_in_ub(const LocalTensor<T> &tensor) {
    constexpr unsigned positions = 1 << int(TPosition::VECIN) | 1 << int(TPosition::VECOUT) |
                                   1 << int(TPosition::VECCALC) | 1 << int(TPosition::CO2) |
                                   1 << int(TPosition::MAX);
    return positions >> tensor.GetPosition() & 1;
}

AIC_RULE(WholeBlocks, ALIGNMENT, kWarning, kWarning, (count, bits),
         count *bits % (8 * AIC_BLOCK_BYTES) != 0,
         "DataCopy's count of %u is not a whole number of 32-byte blocks, so it moves only %u "
         "elements\nDataCopyPad moves any number",
         count, count - count % (8 * AIC_BLOCK_BYTES / bits));

/* The checker follows the bytes that are left out, to see whether the kernel uses them. */
struct Truncation : WholeBlocks {
    AIC_API void report() const {
        WholeBlocks::report();
        AIC_CONTROL(truncated, .bytes = uint64_t(count) * bits / 8);
    }
};

template <typename T> AIC_API DataCopyParams one_burst(uint32_t elements) {
    /* A count of int4b_t is one of bytes, as in the vendor's library. */
    using Element =
        std::conditional_t<AIC_TYPE_OF(AscendC::PrimT<T>) == AIC_I4, uint8_t, AscendC::PrimT<T>>;
    rules::check<Truncation, true>(elements, bytes_of<Element>(8U));
    uint64_t blocks = bytes_of<Element>(uint64_t(elements)) / AIC_BLOCK_BYTES;
    return {1, uint16_t(blocks < UINT16_MAX ? blocks : UINT16_MAX), 0, 0};
}

AIC_API void refuse_route(const char *call, Hardware to, Hardware from) {
    AIC_FAIL(ILLEGAL, "this form of %s has no path from %s to %s", call, name_of(from),
             name_of(to));
}

/* Whether this core copies between GM and a tensor that is not in UB, which must then be in L1. */
template <typename T> AIC_API bool copies_l1(const LocalTensor<T> &tensor, const char *call) {
    if (kHasCube && hardware_of(tensor) != Hardware::L1)
        AIC_FAIL(ILLEGAL, "this form of %s has no path between GM and %s", call,
                 name_of(hardware_of(tensor)));
    return kHasCube;
}

#define AIC_COPY_BURSTS(row, flags, dst, src, bursts, ...)                                   \
    AIC_COPY_BLOCKS(row, flags, (dst).GetPhyAddr(), (src).GetPhyAddr(), (bursts).blockCount, \
                    (bursts).blockLen, (bursts).srcStride, (bursts).dstStride, __VA_ARGS__)

/* For a vector core, which has no path of its own. */
template <typename T>
AIC_API void forward_to_l1(const LocalTensor<T> &dst, uint64_t src, const DataCopyParams &bursts,
                           bool is_from_ub) {
    aic_block_copy copy = {src,
                           dst.GetPhyAddr(),
                           bursts.blockCount,
                           bursts.blockLen,
                           bursts.srcStride,
                           bursts.dstStride};
    l1_courier()(&copy, nullptr, is_from_ub);
}

template <typename T> AIC_API bool is_forwarded(const LocalTensor<T> &dst) {
    return !kHasCube && dst.GetPosition() == int(TPosition::TSCM) && l1_courier();
}

/* For the forms that a vector core cannot have its cube core make. */
template <typename T> AIC_API void refuse_forwarding(const LocalTensor<T> &dst, const char *form) {
    if (is_forwarded(dst))
        AIC_FAIL(ILLEGAL, "%s from a vector core into TSCM is not supported", form);
}

/* From L1 into the bias table or the fixpipe buffer, whose bursts count units of several blocks. */
template <typename T, typename U>
AIC_API void load_table(const LocalTensor<T> &dst, const LocalTensor<U> &src,
                        const DataCopyParams &bursts, bool is_in_blocks) {
    using Source = AscendC::PrimT<U>;
    constexpr bool widens = sizeof(AscendC::PrimT<T>) == 4 && sizeof(Source) == 2;
    const void *from = reinterpret_cast<const void *>(src.GetPhyAddr());
    if (hardware_of(dst) == Hardware::BIAS) {
        uint32_t unit = is_in_blocks ? 1 : AIC_BIAS_UNIT_BLOCKS;
        aic_load_bias(dst.GetPhyAddr(), from, widens ? AIC_TYPE_OF(Source) : AIC_NONE,
                      bursts.blockCount, bursts.blockLen * unit, bursts.srcStride,
                      bursts.dstStride * unit);
    } else {
        uint32_t unit = is_in_blocks ? 1 : AIC_FPC_UNIT / AIC_BLOCK_BYTES;
        aic_load_quant(reinterpret_cast<void *>(dst.GetPhyAddr()), from, bursts.blockCount,
                       bursts.blockLen * unit, bursts.srcStride, bursts.dstStride * unit);
    }
}

template <typename T, typename U>
AIC_API void copy_on_chip(const LocalTensor<T> &dst, const LocalTensor<U> &src,
                          const DataCopyParams &bursts, bool is_in_blocks) {
    if (is_in_ub(src) && is_in_ub(dst)) {
        if constexpr (kHasVector)
            AIC_COPY_BURSTS(copy_ub_to_ub, AIC_TENSOR_FLAGS, dst, src, bursts);
        return;
    }
    Hardware to = hardware_of(dst), from = hardware_of(src);
    if (from == Hardware::UB && to == Hardware::L1) {
        if (!AIC_STRIDED_DMA && is_forwarded(dst))
            forward_to_l1(dst, src.GetPhyAddr(), bursts, true);
        else if constexpr (kHasVector)
            AIC_COPY_BURSTS(copy_ub_to_l1, AIC_TENSOR_FLAGS, dst, src, bursts);
    } else if (from == Hardware::L1 && to == Hardware::UB) {
        if constexpr (kHasCube)
            AIC_COPY_BURSTS(copy_l1_to_ub, 0, dst, src, bursts);
    } else if (from == Hardware::L1 && (to == Hardware::BIAS || to == Hardware::FIXBUF)) {
        if constexpr (kHasCube)
            load_table(dst, src, bursts, is_in_blocks);
    } else {
        refuse_route("DataCopy", to, from);
    }
}

} // namespace aicsim

namespace AscendC {

template <typename T, typename U = T>
AIC_API aicsim::IfSameElements<T, U> DataCopy(const LocalTensor<T> &dst, const GlobalTensor<U> &src,
                                              const DataCopyParams &bursts) {
    if (aicsim::is_in_ub(dst)) {
        if constexpr (aicsim::kHasVector)
            AIC_COPY_BURSTS(copy_gm_to_ub, AIC_TENSOR_FLAGS, dst, src, bursts,
                            .l2 = src.GetL2Policy());
    } else if (aicsim::copies_l1(dst, "DataCopy")) {
        AIC_COPY_BURSTS(copy_gm_to_l1, 0, dst, src, bursts, .l2 = src.GetL2Policy());
    } else if (aicsim::is_forwarded(dst)) {
        aicsim::forward_to_l1(dst, AIC_GLOBAL(src.GetPhyAddr()), bursts, false);
    }
}

template <typename T, typename U = T>
AIC_API aicsim::IfSameElements<T, U> DataCopy(const GlobalTensor<T> &dst, const LocalTensor<U> &src,
                                              const DataCopyParams &bursts) {
    if (aicsim::is_in_ub(src)) {
        if constexpr (aicsim::kHasVector)
            AIC_COPY_BURSTS(copy_ub_to_gm, AIC_TENSOR_FLAGS, dst, src, bursts,
                            .l2 = dst.GetL2Policy());
    } else if (aicsim::copies_l1(src, "DataCopy")) {
        AIC_COPY_BURSTS(copy_l1_to_gm, 0, dst, src, bursts, .l2 = dst.GetL2Policy());
    }
}

/* The types may differ for the bias table, which widens 16-bit floats. */
template <typename T, typename U = T>
AIC_API void DataCopy(const LocalTensor<T> &dst, const LocalTensor<U> &src,
                      const DataCopyParams &bursts) {
    aicsim::copy_on_chip(dst, src, bursts, false);
}

template <typename T, typename U = T>
AIC_API aicsim::IfSameElements<T, U> DataCopy(const LocalTensor<T> &dst, const GlobalTensor<U> &src,
                                              uint32_t count) {
    DataCopy(dst, src, aicsim::one_burst<T>(count));
}

template <typename T, typename U = T>
AIC_API aicsim::IfSameElements<T, U> DataCopy(const GlobalTensor<T> &dst, const LocalTensor<U> &src,
                                              uint32_t count) {
    DataCopy(dst, src, aicsim::one_burst<T>(count));
}

template <typename T, typename U = T>
AIC_API void DataCopy(const LocalTensor<T> &dst, const LocalTensor<U> &src, uint32_t count) {
    aicsim::copy_on_chip(dst, src, aicsim::one_burst<U>(count), true);
}

template <typename T, uint8_t subBlock = 0>
AIC_API void DataCopyL1ToUB(const LocalTensor<T> &dst, const LocalTensor<T> &src,
                            const DataCopyParams &bursts) {
    if constexpr (aicsim::kHasCube)
        AIC_COPY_BURSTS(copy_l1_to_ub, 0, dst, src, bursts, .sub_block = subBlock);
}

template <typename T, uint8_t subBlock = 0>
AIC_API void DataCopyL1ToUB(const LocalTensor<T> &dst, const LocalTensor<T> &src, uint32_t count) {
    DataCopyL1ToUB<T, subBlock>(dst, src, aicsim::one_burst<T>(count));
}

} // namespace AscendC

#undef AIC_COPY_BURSTS

#endif
