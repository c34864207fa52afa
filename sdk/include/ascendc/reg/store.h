/* Stores to UB. Offsets count elements, except those of masks, which count bytes. */
#ifndef AICSIM_ASCENDC_REG_STORE_H
#define AICSIM_ASCENDC_REG_STORE_H

#include "ascendc/reg/load.h"

namespace AscendC::Reg {

enum class StoreDist {
    DIST_NORM = AIC_STORE_WHOLE,
    DIST_NORM_B8 = aicsim::reg::distribution(AIC_STORE_WHOLE, 1),
    DIST_NORM_B16 = aicsim::reg::distribution(AIC_STORE_WHOLE, 2),
    DIST_NORM_B32 = aicsim::reg::distribution(AIC_STORE_WHOLE, 4),
    DIST_FIRST_ELEMENT_B8 = aicsim::reg::distribution(AIC_STORE_FIRST, 1),
    DIST_FIRST_ELEMENT_B16 = aicsim::reg::distribution(AIC_STORE_FIRST, 2),
    DIST_FIRST_ELEMENT_B32 = aicsim::reg::distribution(AIC_STORE_FIRST, 4),
    DIST_PACK_B16 = aicsim::reg::distribution(AIC_STORE_PACK, 2),
    DIST_PACK_B32 = aicsim::reg::distribution(AIC_STORE_PACK, 4),
    DIST_PACK_B64 = aicsim::reg::distribution(AIC_STORE_PACK, 8),
    DIST_PACK4_B32 = aicsim::reg::distribution(AIC_STORE_PACK4, 4),
    DIST_INTLV_B8 = aicsim::reg::distribution(aicsim::reg::kTwoRegisters, 1),
    DIST_INTLV_B16 = aicsim::reg::distribution(aicsim::reg::kTwoRegisters, 2),
    DIST_INTLV_B32 = aicsim::reg::distribution(aicsim::reg::kTwoRegisters, 4)
};

template <typename T = DefaultType, StoreDist dist = StoreDist::DIST_NORM, typename R, typename E,
          typename = typename R::ActualT>
AIC_API void StoreAlign(__ubuf__ E *dst, const R &src, const MaskReg &mask) {
    using namespace aicsim::reg;
    if constexpr (kIsPair<R>) {
        Halves<R> halves = unpair(src);
        StoreAlign(dst, halves.lower, half_of<false>(mask));
        StoreAlign(moved(dst, AIC_VREG_BYTES), halves.upper, half_of<true>(mask));
    } else {
        /* A whole 64-bit lane goes with its mask bit, whatever width the distribution names. */
        constexpr bool is_wide = kBits<R> == AIC_U64 && kModeOf<dist> == AIC_STORE_WHOLE;
        constexpr aic_type bits = is_wide ? AIC_U64 : kBitsOf<dist, R>;
        AIC_DO(AIC_ROW(store, bits, kModeOf<dist>), AIC_V(low(src)), AIC_X(dst), AIC_V(mask),
               AIC_N(low(src)));
    }
}

template <typename T = DefaultType, StoreDist dist = StoreDist::DIST_NORM, typename R, typename E>
AIC_API void StoreAlign(__ubuf__ E *dst, const R &src, AddrReg at, const MaskReg &mask) {
    StoreAlign<T, dist>(aicsim::reg::moved(dst, at.offset), src, mask);
}

template <typename T = DefaultType, PostLiteral post, StoreDist dist = StoreDist::DIST_NORM,
          typename R, typename E>
AIC_API void StoreAlign(__ubuf__ E *&dst, const R &src, int32_t stride, const MaskReg &mask) {
    StoreAlign<T, dist>(aicsim::reg::step<post>(dst, stride * sizeof(E)), src, mask);
}

template <typename T = DefaultType, StoreDist dist, typename R, typename E>
AIC_API void StoreAlign(__ubuf__ E *dst, const R &even, const R &odd, const MaskReg &) {
    using namespace aicsim::reg;
    static_assert(kModeOf<dist> == kTwoRegisters, "a store of two registers needs DIST_INTLV");
    AIC_DO(AIC_ROW(store_two, (kBitsOf<dist, R>), 0), AIC_V(low(even)), AIC_V(low(odd)), AIC_X(dst),
           AIC_N(low(even)));
}

template <typename T = DefaultType, StoreDist dist, typename R, typename E>
AIC_API void StoreAlign(__ubuf__ E *dst, const R &even, const R &odd, AddrReg at,
                        const MaskReg &mask) {
    StoreAlign<T, dist>(aicsim::reg::moved(dst, at.offset), even, odd, mask);
}

template <typename T = DefaultType, DataCopyMode, typename R, typename E>
AIC_API void StoreAlign(__ubuf__ E *dst, const R &src, uint32_t block_stride, const MaskReg &mask) {
    using namespace aicsim::reg;
    static_assert(!kIsPair<R>, "a store by blocks does not take register pairs");
    AIC_DO(AIC_ROW(store_blocks, kBits<R>, 0), AIC_V(low(src)), AIC_X(dst), AIC_X(block_stride),
           AIC_V(mask), AIC_N(low(src)));
}

template <typename T = DefaultType, DataCopyMode mode, PostLiteral post, typename R, typename E>
AIC_API void StoreAlign(__ubuf__ E *&dst, const R &src, uint32_t block_stride, uint32_t stride,
                        const MaskReg &mask) {
    StoreAlign<T, mode>(aicsim::reg::step<post>(dst, int16_t(stride) * AIC_BLOCK_BYTES), src,
                        block_stride, mask);
}

template <typename T = DefaultType, MaskDist dist = MaskDist::DIST_NORM, typename E>
AIC_API void StoreAlign(__ubuf__ E *dst, const MaskReg &src, AddrReg at = {}) {
    AIC_DO(AIC_ROW(store_mask, AIC_NONE, dist == MaskDist::DIST_PACK), AIC_V(src),
           AIC_AT(dst, at.offset), AIC_N(src));
}

template <typename T = DefaultType, PostLiteral post, MaskDist dist = MaskDist::DIST_NORM,
          typename E>
AIC_API void StoreAlign(__ubuf__ E *&dst, const MaskReg &src, int32_t bytes) {
    StoreAlign<T, dist>(aicsim::reg::step<post>(dst, bytes), src);
}

template <typename T = DefaultType, PostLiteral post = PostLiteral::POST_MODE_UPDATE, typename R,
          typename E>
AIC_API void StoreUnAlign(__ubuf__ E *&dst, const R &src, UnalignReg &carry, uint32_t count) {
    using namespace aicsim::reg;
    if constexpr (kIsPair<R>) {
        constexpr uint32_t lanes = AIC_VREG_BYTES / sizeof(E);
        Halves<R> halves = unpair(src);
        E *at = dst;
        StoreUnAlign(at, halves.lower, carry, count < lanes ? count : lanes);
        StoreUnAlign(at, halves.upper, carry, count < lanes ? 0 : count - lanes);
    } else {
        AIC_UPDATE(AIC_ROW(store_unaligned, kBits<R>, 0), carry, AIC_V(low(src)), AIC_X(dst),
                   AIC_X(count * sizeof(E)), AIC_N(low(src)));
    }
    step<post>(dst, count * sizeof(E));
}

template <typename T = DefaultType, PostLiteral post = PostLiteral::POST_MODE_UPDATE, typename R,
          typename E>
AIC_API void StoreUnAlign(__ubuf__ E *dst, const R &src, UnalignReg &carry, AddrReg at) {
    dst = aicsim::reg::moved(dst, at.offset);
    StoreUnAlign(dst, src, carry, aic_bytes_stored(at) / sizeof(E));
}

/* AR says where, and the last Squeeze in mode STORE_REG how much. */
template <typename T = DefaultType, PostLiteral post = PostLiteral::POST_MODE_UPDATE, typename R,
          typename E, typename = typename R::ActualT>
AIC_API void StoreUnAlign(__ubuf__ E *dst, const R &src, UnalignReg &carry) {
    using namespace aicsim::reg;
    AIC_UPDATE(AIC_ROW(store_squeezed, kBits<R>, 0), carry, AIC_V(low(src)), AIC_X(dst),
               AIC_N(low(src)));
}

template <typename T = DefaultType, typename E>
AIC_API void StoreUnAlign(__ubuf__ E *&dst, const MaskReg &src, UnalignReg &carry) {
    AIC_UPDATE(AIC_ROW(store_mask_unaligned, AIC_BITS_OF(E), 0), carry, AIC_V(src), AIC_X(dst),
               AIC_N(src));
    dst = aicsim::reg::moved(dst, AIC_MASK_BYTES / sizeof(E));
}

template <typename T = DefaultType, typename E>
AIC_API void StoreUnAlignPost(__ubuf__ E *dst, UnalignReg &carry, AddrReg = {}) {
    asc_storeunalign_post(dst, carry);
}

template <typename T = DefaultType, PostLiteral post = PostLiteral::POST_MODE_UPDATE, typename E>
AIC_API void StoreUnAlignPost(__ubuf__ E *&dst, UnalignReg &carry, int32_t stride) {
    asc_storeunalign_post(aicsim::reg::step<post>(dst, stride * sizeof(E)), carry);
}

template <typename T = DefaultType, typename R, typename E, typename = typename R::ActualT>
AIC_API void Store(__ubuf__ E *dst, const R &src,
                   uint32_t count = AIC_VREG_BYTES / aicsim::reg::kLaneBytes<R>) {
    UnalignReg carry;
    StoreUnAlign(dst, src, carry, count);
    StoreUnAlignPost(dst, carry);
}

template <typename T = DefaultType, typename Index = DefaultType, typename R, typename E,
          typename Indices>
AIC_API void Scatter(__ubuf__ E *dst, const R &src, const Indices &indices, const MaskReg &mask) {
    using namespace aicsim::reg;
    if constexpr (kIsPair<R>) {
        Halves<R> halves = unpair(src);
        Scatter(dst, halves.lower, wide_indices<false>(indices), half_of<false>(mask));
        Scatter(dst, halves.upper, wide_indices<true>(indices), half_of<true>(mask));
    } else if constexpr (sizeof(E) == sizeof(uint64_t) &&
                         (kIsPair<Indices> || kBits<Indices> != AIC_U64)) {
        Scatter(dst, src, wide_indices<false>(indices), mask);
    } else {
        AIC_DO(AIC_CODE(AIC_OP_reg_scatter, AIC_BITS_OF(E), kBits<Indices>, 0), AIC_V(low(src)),
               AIC_X(dst), AIC_V(low(indices)), AIC_V(mask), AIC_N(low(src)));
    }
}

} // namespace AscendC::Reg

#endif
