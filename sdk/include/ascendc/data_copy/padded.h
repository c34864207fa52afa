/* DataCopyPad, which moves bursts of any length, and the loops that repeat a copy. */
#ifndef AICSIM_ASCENDC_DATA_COPY_PADDED_H
#define AICSIM_ASCENDC_DATA_COPY_PADDED_H

#include "ascendc/data_copy/blocks.h"

namespace aicsim {

/* Kernels pad the types that have no arithmetic with 0 as well. A number gives the bits. */
template <typename T> struct StoredPadValue : T {
    constexpr StoredPadValue(T value) : T(value) {}
    constexpr StoredPadValue(uint8_t bits) : T{bits} {}
};

template <typename T>
using PadValue = std::conditional_t<std::is_class_v<T> && sizeof(T) == 1, StoredPadValue<T>, T>;

} // namespace aicsim

namespace AscendC {

/* The strides are gaps: in bytes in GM, and in blocks on chip. */
struct DataCopyExtParams {
    using Gap = std::conditional_t<AIC_STRIDED_DMA, int64_t, uint32_t>;

    constexpr DataCopyExtParams() {}
    constexpr DataCopyExtParams(uint16_t count, uint32_t bytes, Gap src, Gap dst, uint32_t reserved)
        : blockCount(count), blockLen(bytes), srcStride(src), dstStride(dst), rsv(reserved) {}

    uint16_t blockCount = 1;
    uint32_t blockLen = 0;
    Gap srcStride = 0;
    Gap dstStride = 0;
    uint32_t rsv = 0;
};

template <typename T> struct DataCopyPadExtParams {
    using Value = aicsim::PadValue<T>;

    constexpr DataCopyPadExtParams() {}
    constexpr DataCopyPadExtParams(bool pads, uint8_t left, uint8_t right, Value value)
        : isPad(pads), leftPadding(left), rightPadding(right), paddingValue(value) {}

    bool isPad = false;
    uint8_t leftPadding = 0;
    uint8_t rightPadding = 0;
    Value paddingValue = T();
};
template <typename T>
__host_aicore__ DataCopyPadExtParams(bool, uint8_t, uint8_t, T) -> DataCopyPadExtParams<T>;

/* The older form, whose value is an element's bits. */
struct DataCopyPadParams : DataCopyPadExtParams<uint64_t> {
    using DataCopyPadExtParams::DataCopyPadExtParams;
};

enum class PaddingMode : uint8_t { Normal, Compact };

template <typename T, TPosition = TPosition::MAX> AIC_API void SetPadValue(T value) {
    asc_set_copy_pad_val(value);
}

} // namespace AscendC

namespace aicsim {

using AscendC::DataCopyExtParams;
using AscendC::PaddingMode;

AIC_RULE(WholeElements, ALIGNMENT, kWarning, kWarning, (bytes, element), bytes % element != 0,
         "DataCopyPad's blockLen of %u bytes is not a whole number of %u-byte elements", bytes,
         element);
AIC_RULE(WidePadValue, ILLEGAL, kError, kError, (low, high), low != high,
         "DataCopyPad can pad 64-bit elements only with 0\na device puts the low 32 bits in both "
         "halves");
AIC_RULE(CompactMode, ILLEGAL, kError, kFine, (is_packed), is_packed,
         "DataCopyPad has no PaddingMode::Compact");
AIC_RULE(PaddedBursts, ILLEGAL, kError, kError, (count), count > 4095,
         "DataCopyPad's blockCount is %u, and may be at most 4095", count);

inline constexpr rules::Limit kCopyLoops[] = {{"loop1Size", 0, (1 << 21) - 1},
                                              {"loop2Size", 0, (1 << 21) - 1}};

constexpr DataCopyExtParams extended(const DataCopyParams &bursts) {
    return {bursts.blockCount, bursts.blockLen, bursts.srcStride, bursts.dstStride, 0};
}

template <typename T, typename U>
AIC_API void load_bytes(const LocalTensor<T> &dst, const GlobalTensor<U> &src, aic_byte_copy copy) {
    constexpr aic_type width = AIC_BITS_OF(AscendC::PrimT<T>);
    copy.gm = AIC_GLOBAL(src.GetPhyAddr());
    copy.local = uint32_t(dst.GetPhyAddr());
    copy.l2 = src.GetL2Policy();
    if (is_in_ub(dst)) {
        if constexpr (kHasVector)
            AIC_ISSUE(copy_gm_to_ub_bytes, width, AIC_NONE, AIC_TENSOR_FLAGS, copy);
    } else if (copies_l1(dst, "DataCopyPad")) {
        AIC_ISSUE(copy_gm_to_l1_bytes, width, AIC_NONE, 0, copy);
    } else {
        refuse_forwarding(dst, "DataCopyPad");
    }
}

template <typename T, typename U>
AIC_API void store_bytes(const GlobalTensor<T> &dst, const LocalTensor<U> &src,
                         aic_byte_copy copy) {
    copy.gm = AIC_GLOBAL(dst.GetPhyAddr());
    copy.local = uint32_t(src.GetPhyAddr());
    copy.l2 = dst.GetL2Policy();
    if (!is_in_ub(src))
        refuse_route("DataCopyPad", Hardware::GM, hardware_of(src));
    if constexpr (kHasVector)
        AIC_ISSUE(copy_ub_to_gm_bytes, AIC_NONE, AIC_NONE, AIC_TENSOR_FLAGS, copy);
}

/* A single burst has no stride, whatever the gaps say. */
AIC_API aic_byte_copy byte_copy(uint32_t count, uint32_t bytes, uint64_t gm_stride,
                                uint32_t local_stride) {
    return {.gm_stride = count > 1 ? gm_stride : 0,
            .local_stride = local_stride,
            .bytes = bytes,
            .count = count};
}

template <PaddingMode mode, typename T, typename U, typename Value>
AIC_API void load_padded(const LocalTensor<T> &dst, const GlobalTensor<U> &src,
                         const DataCopyExtParams &bursts,
                         const AscendC::DataCopyPadExtParams<Value> &padding) {
    constexpr size_t element = sizeof(AscendC::PrimT<T>);
    constexpr bool is_packed = mode == PaddingMode::Compact;
    uint32_t bytes = bursts.blockLen;
    rules::check<WholeElements>(bytes, element);
    rules::check<CompactMode>(is_packed);
    rules::check<PaddedBursts>(bursts.blockCount);
    uint8_t left = is_packed ? 0 : aic_pad_bytes(padding.leftPadding, element);
    uint8_t right = is_packed ? 0 : aic_pad_bytes(padding.rightPadding, element);
    aic_byte_copy copy =
        byte_copy(bursts.blockCount, bytes, uint64_t(bytes) + bursts.srcStride,
                  is_packed ? bytes : aic_stride_after(left + bytes + right, bursts.dstStride));
    copy.left = left;
    copy.right = right;
    copy.constant_pad = AIC_STRIDED_DMA && padding.isPad;
    if (padding.isPad) {
        uint64_t bits = AIC_BITS(padding.paddingValue);
        if constexpr (element == 8)
            rules::check<WidePadValue>(uint32_t(bits), uint32_t(bits >> 32));
        aic_set_spr(AIC_SPR_MOV_PAD_VAL, Bits<AscendC::PrimT<T>>(bits));
    }
    load_bytes(dst, src, copy);
}

} // namespace aicsim

namespace AscendC {

template <typename T, PaddingMode mode = PaddingMode::Normal, typename U = T>
AIC_API aicsim::IfSameElements<T, U>
DataCopyPad(const LocalTensor<T> &dst, const GlobalTensor<U> &src, const DataCopyExtParams &bursts,
            const DataCopyPadExtParams<PrimT<T>> &padding) {
    aicsim::load_padded<mode>(dst, src, bursts, padding);
}

template <typename T, PaddingMode mode = PaddingMode::Normal>
AIC_API void DataCopyPad(const LocalTensor<T> &dst, const GlobalTensor<T> &src,
                         const DataCopyParams &bursts, const DataCopyPadParams &padding) {
    aicsim::load_padded<mode>(dst, src, aicsim::extended(bursts), padding);
}

template <typename T, PaddingMode mode = PaddingMode::Normal, typename U = T>
AIC_API aicsim::IfSameElements<T, U> DataCopyPad(const GlobalTensor<T> &dst,
                                                 const LocalTensor<U> &src,
                                                 const DataCopyExtParams &bursts) {
    uint32_t bytes = bursts.blockLen;
    aicsim::rules::check<aicsim::WholeElements>(bytes, sizeof(PrimT<T>));
    aicsim::rules::check<aicsim::CompactMode>(mode == PaddingMode::Compact);
    aicsim::rules::check<aicsim::PaddedBursts>(bursts.blockCount);
    uint32_t stride =
        mode == PaddingMode::Compact ? bytes : aic_stride_after(bytes, bursts.srcStride);
    aicsim::store_bytes(
        dst, src,
        aicsim::byte_copy(bursts.blockCount, bytes, uint64_t(bytes) + bursts.dstStride, stride));
}

template <typename T, PaddingMode mode = PaddingMode::Normal>
AIC_API void DataCopyPad(const GlobalTensor<T> &dst, const LocalTensor<T> &src,
                         const DataCopyParams &bursts) {
    DataCopyPad<T, mode>(dst, src, aicsim::extended(bursts));
}

struct LoopModeParams {
    constexpr LoopModeParams() {}
    constexpr LoopModeParams(uint32_t inner, uint32_t outer, uint64_t innerSrc, uint64_t innerDst,
                             uint64_t outerSrc, uint64_t outerDst)
        : loop1Size(inner), loop2Size(outer), loop1SrcStride(innerSrc), loop1DstStride(innerDst),
          loop2SrcStride(outerSrc), loop2DstStride(outerDst) {}

    uint32_t loop1Size = 0, loop2Size = 0;
    uint64_t loop1SrcStride = 0, loop1DstStride = 0;
    uint64_t loop2SrcStride = 0, loop2DstStride = 0;
};

enum class DataCopyMVType : uint8_t { UB_TO_OUT, OUT_TO_UB };

AIC_API void SetLoopModePara(const LoopModeParams &loops, DataCopyMVType direction) {
    aicsim::rules::check_limits<aicsim::kCopyLoops>(loops.loop1Size, loops.loop2Size);
    if (direction == DataCopyMVType::OUT_TO_UB) {
        aic_set_spr(AIC_SPR_IN_LOOPS, aic_pack_loops(loops.loop1Size, loops.loop2Size));
        aic_set_spr(AIC_SPR_IN_LOOP1, aic_pack_strides(loops.loop1SrcStride, loops.loop1DstStride));
        aic_set_spr(AIC_SPR_IN_LOOP2, aic_pack_strides(loops.loop2SrcStride, loops.loop2DstStride));
    } else {
        aic_set_spr(AIC_SPR_OUT_LOOPS, aic_pack_loops(loops.loop1Size, loops.loop2Size));
        aic_set_spr(AIC_SPR_OUT_LOOP1,
                    aic_pack_strides(loops.loop1DstStride, loops.loop1SrcStride));
        aic_set_spr(AIC_SPR_OUT_LOOP2,
                    aic_pack_strides(loops.loop2DstStride, loops.loop2SrcStride));
    }
}

AIC_API void ResetLoopModePara(DataCopyMVType direction) {
    if (direction == DataCopyMVType::OUT_TO_UB)
        aic_set_spr(AIC_SPR_IN_LOOPS, aic_pack_loops(1, 1));
    else
        aic_set_spr(AIC_SPR_OUT_LOOPS, aic_pack_loops(1, 1));
}

} // namespace AscendC

#endif
