/* Loads from UB. Offsets count elements, except those of masks, which count bytes. */
#ifndef AICSIM_ASCENDC_REG_LOAD_H
#define AICSIM_ASCENDC_REG_LOAD_H

#include "ascendc/reg/convert.h"

namespace aicsim::reg {

/* A distribution is a row's mode and the size of an element, which is 0 if the register sets it. */
constexpr int kTwoRegisters = 15;
constexpr int distribution(int mode, int size) {
    return size << 4 | mode;
}

template <auto dist> constexpr int kModeOf = int(dist) % 16;
template <auto dist, typename R>
constexpr aic_type kBitsOf = int(dist) / 16 ? bits_of_size(int(dist) / 16) : kBits<R>;

template <typename E> AIC_API E *moved(E *pointer, int64_t bytes) {
    return reinterpret_cast<E *>(reinterpret_cast<uintptr_t>(pointer) + bytes);
}

/* Where an access goes that is `bytes` from the pointer, or that then moves the pointer so far. */
template <PostLiteral post, typename E> AIC_API E *step(E *&pointer, int64_t bytes) {
    E *before = pointer;
    if constexpr (post == PostLiteral::POST_MODE_NORMAL)
        return moved(before, bytes);
    pointer = moved(before, bytes);
    return before;
}

/* The lower or upper 32 of the indices, for lanes of 64 bits. */
template <bool is_upper, typename Indices>
AIC_API RegTensor<uint64_t> wide_indices(const Indices &indices) {
    RegTensor<uint64_t> wide;
    if constexpr (kIsPair<Indices>) {
        Halves<Indices> halves = unpair(indices);
        low(wide).bits = low(is_upper ? halves.upper : halves.lower).bits;
    } else if constexpr (kBits<Indices> == AIC_U64) {
        static_assert(!is_upper, "a register pair needs 64 indices");
        low(wide).bits = low(indices).bits;
    } else {
        AIC_WRITE(AIC_ROW(unpack, AIC_U32, is_upper), low(wide), AIC_V(low(indices)));
    }
    return wide;
}

} // namespace aicsim::reg

namespace AscendC::Reg {

enum class LoadDist {
    DIST_NORM = AIC_LOAD_WHOLE,
    DIST_BLK = AIC_LOAD_BLOCK,
    DIST_BRC_B8 = aicsim::reg::distribution(AIC_LOAD_BROADCAST, 1),
    DIST_BRC_B16 = aicsim::reg::distribution(AIC_LOAD_BROADCAST, 2),
    DIST_BRC_B32 = aicsim::reg::distribution(AIC_LOAD_BROADCAST, 4),
    DIST_US_B8 = aicsim::reg::distribution(AIC_LOAD_UPSAMPLE, 1),
    DIST_US_B16 = aicsim::reg::distribution(AIC_LOAD_UPSAMPLE, 2),
    DIST_DS_B8 = aicsim::reg::distribution(AIC_LOAD_DOWNSAMPLE, 1),
    DIST_DS_B16 = aicsim::reg::distribution(AIC_LOAD_DOWNSAMPLE, 2),
    DIST_UNPACK_B8 = aicsim::reg::distribution(AIC_LOAD_UNPACK, 1),
    DIST_UNPACK_B16 = aicsim::reg::distribution(AIC_LOAD_UNPACK, 2),
    DIST_UNPACK_B32 = aicsim::reg::distribution(AIC_LOAD_UNPACK, 4),
    DIST_UNPACK4_B8 = aicsim::reg::distribution(AIC_LOAD_UNPACK4, 1),
    DIST_E2B_B16 = aicsim::reg::distribution(AIC_LOAD_TO_BLOCKS, 2),
    DIST_E2B_B32 = aicsim::reg::distribution(AIC_LOAD_TO_BLOCKS, 4),
    DIST_DINTLV_B8 = aicsim::reg::distribution(aicsim::reg::kTwoRegisters, 1),
    DIST_DINTLV_B16 = aicsim::reg::distribution(aicsim::reg::kTwoRegisters, 2),
    DIST_DINTLV_B32 = aicsim::reg::distribution(aicsim::reg::kTwoRegisters, 4)
};

template <typename T = DefaultType, LoadDist dist, typename R, typename E>
AIC_API void LoadAlign(R &even, R &odd, __ubuf__ E *src, AddrReg at = {}) {
    using namespace aicsim::reg;
    static_assert(kModeOf<dist> == kTwoRegisters, "a load into two registers needs DIST_DINTLV");
    AIC_WRITE2(AIC_ROW(load_two, (kBitsOf<dist, R>), 0), low(even), low(odd),
               AIC_AT(src, at.offset), AIC_N(low(even)));
}

template <typename T = DefaultType, PostLiteral post, LoadDist dist, typename R, typename E>
AIC_API void LoadAlign(R &even, R &odd, __ubuf__ E *&src, int32_t stride) {
    LoadAlign<T, dist>(even, odd, aicsim::reg::step<post>(src, stride * sizeof(E)));
}

template <typename T = DefaultType, LoadDist dist = LoadDist::DIST_NORM, typename R, typename E,
          typename = typename R::ActualT>
AIC_API void LoadAlign(R &dst, __ubuf__ E *src, AddrReg at = {}) {
    using namespace aicsim::reg;
    if constexpr (kIsPair<R>)
        AIC_WRITE2(AIC_ROW(load_two, kLaneBits<R>, 0), low(dst), high(dst), AIC_AT(src, at.offset),
                   AIC_N(low(dst)));
    else
        AIC_WRITE(AIC_ROW(load, (kBitsOf<dist, R>), kModeOf<dist>), low(dst),
                  AIC_AT(src, at.offset), AIC_N(low(dst)));
}

template <typename T = DefaultType, PostLiteral post, LoadDist dist = LoadDist::DIST_NORM,
          typename R, typename E, typename = typename R::ActualT>
AIC_API void LoadAlign(R &dst, __ubuf__ E *&src, int32_t stride) {
    LoadAlign<T, dist>(dst, aicsim::reg::step<post>(src, stride * sizeof(E)));
}

template <typename T = DefaultType, DataCopyMode, typename R, typename E>
AIC_API void LoadAlign(R &dst, __ubuf__ E *src, uint32_t block_stride, const MaskReg &mask) {
    using namespace aicsim::reg;
    static_assert(!kIsPair<R>, "a load by blocks does not take register pairs");
    AIC_WRITE(AIC_ROW(load_blocks, kBits<R>, 0), low(dst), AIC_X(src), AIC_X(block_stride),
              AIC_V(mask), AIC_N(low(dst)));
}

template <typename T = DefaultType, DataCopyMode mode, PostLiteral post, typename R, typename E>
AIC_API void LoadAlign(R &dst, __ubuf__ E *&src, uint32_t block_stride, uint32_t stride,
                       const MaskReg &mask) {
    LoadAlign<T, mode>(dst, aicsim::reg::step<post>(src, int16_t(stride) * AIC_BLOCK_BYTES),
                       block_stride, mask);
}

template <typename T = DefaultType, MaskDist dist = MaskDist::DIST_NORM, typename E>
AIC_API void LoadAlign(MaskReg &dst, __ubuf__ E *src, AddrReg at = {}) {
    AIC_WRITE(AIC_ROW(load_mask, AIC_NONE, dist), dst, AIC_AT(src, at.offset), AIC_N(dst));
}

template <typename T = DefaultType, PostLiteral post, MaskDist dist = MaskDist::DIST_NORM,
          typename E>
AIC_API void LoadAlign(MaskReg &dst, __ubuf__ E *&src, int32_t bytes) {
    LoadAlign<T, dist>(dst, aicsim::reg::step<post>(src, bytes));
}

template <typename T = DefaultType, typename E>
AIC_API void LoadUnAlignPre(UnalignReg &carry, __ubuf__ E *src, AddrReg at = {}) {
    asc_loadunalign_pre(carry, src, at);
}

/* `carry` is left ready for the address that is `at.step` further on. */
template <typename T = DefaultType, typename R, typename E>
AIC_API void LoadUnAlign(R &dst, UnalignReg &carry, __ubuf__ E *src,
                         AddrReg at = {0, AIC_VREG_BYTES}, uint32_t = 0) {
    using namespace aicsim::reg;
    if constexpr (kIsPair<R>) {
        Halves<R> halves;
        low(halves.lower).variable = low(halves.upper).variable = low(dst).variable;
        LoadUnAlign(halves.lower, carry, src, AddrReg{at.offset, AIC_VREG_BYTES});
        LoadUnAlign(halves.upper, carry, src,
                    AddrReg{at.offset + AIC_VREG_BYTES, at.step - AIC_VREG_BYTES});
        pair_up(dst, halves);
    } else {
        AIC_WRITE_UPDATE(AIC_ROW(load_unaligned, kBits<R>, 0), low(dst), carry,
                         AIC_AT(src, at.offset), AIC_X(at.step), AIC_N(low(dst)));
    }
}

template <typename T = DefaultType, PostLiteral post = PostLiteral::POST_MODE_UPDATE, typename R,
          typename E>
AIC_API void LoadUnAlign(R &dst, UnalignReg &carry, __ubuf__ E *&src, uint32_t stride) {
    uint32_t bytes = stride * sizeof(E);
    LoadUnAlign(dst, carry, aicsim::reg::step<post>(src, int32_t(bytes)), AddrReg{0, bytes});
}

template <typename T = DefaultType, typename R, typename E, typename = typename R::ActualT>
AIC_API void Load(R &dst, __ubuf__ E *src) {
    UnalignReg carry;
    LoadUnAlignPre(carry, src);
    LoadUnAlign(dst, carry, src);
}

template <typename T = DefaultType, typename Stored = DefaultType, typename Index = DefaultType,
          typename R, typename E, typename Indices, typename = typename R::ActualT>
AIC_API void Gather(R &dst, __ubuf__ E *src, const Indices &indices, const MaskReg &mask) {
    static_assert(sizeof(aicsim::reg::Element<R>) == (sizeof(E) == 1 ? 2 : sizeof(E)),
                  "Reg::Gather widens 8-bit elements to 16 bits, and keeps the width of others");
    using namespace aicsim::reg;
    if constexpr (kIsPair<R>) {
        Halves<R> halves;
        Gather(halves.lower, src, wide_indices<false>(indices), half_of<false>(mask));
        Gather(halves.upper, src, wide_indices<true>(indices), half_of<true>(mask));
        pair_up(dst, halves);
    } else if constexpr (sizeof(E) == sizeof(uint64_t) &&
                         (kIsPair<Indices> || kBits<Indices> != AIC_U64)) {
        Gather(dst, src, wide_indices<false>(indices), mask);
    } else {
        AIC_WRITE(AIC_CODE(AIC_OP_reg_gather, AIC_BITS_OF(E), kBits<Indices>, 0), low(dst),
                  AIC_X(src), AIC_V(low(indices)), AIC_V(mask), AIC_N(low(dst)));
    }
}

template <typename T = DefaultType, typename R, typename E, typename Offsets>
AIC_API void GatherB(R &dst, __ubuf__ E *src, const Offsets &offsets, const MaskReg &mask) {
    using namespace aicsim::reg;
    static_assert(!kIsPair<R>, "GatherB does not take register pairs");
    AIC_WRITE(AIC_ROW(gather_blocks, AIC_NONE, 0), low(dst), AIC_X(src), AIC_V(low(offsets)),
              AIC_V(mask), AIC_N(low(dst)));
}

} // namespace AscendC::Reg

#endif
