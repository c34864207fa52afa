/* The raw intrinsics of the vector registers. Their modes are tags, passed after the operands. */
#ifndef AICSIM_RAW_REG_H
#define AICSIM_RAW_REG_H

#include "ascendc/reg/rearrange.h"
#include "ascendc/reg/store.h"

using vector_f32 = vector_float;
using vector_f16 = vector_half;
using vector_bf16 = vector_bfloat16_t;
using vector_s8 = vector_int8_t;
using vector_u8 = vector_uint8_t;
using vector_s16 = vector_int16_t;
using vector_u16 = vector_uint16_t;
using vector_s32 = vector_int32_t;
using vector_u32 = vector_uint32_t;
using vector_s64 = vector_int64_t;
using vector_u64 = vector_uint64_t;

namespace aicsim::reg {

template <auto mode> struct Tag {};
using Zeroing = Tag<MaskMergeMode::ZEROING>;
using Advancing = Tag<PostLiteral::POST_MODE_UPDATE>;

constexpr void set_mode(CastTrait &trait, RegLayout mode) {
    trait.layoutMode = mode;
}
constexpr void set_mode(CastTrait &trait, SatMode mode) {
    trait.satMode = mode;
}
constexpr void set_mode(CastTrait &trait, MaskMergeMode mode) {
    trait.mrgMode = mode;
}
constexpr void set_mode(CastTrait &trait, AscendC::RoundMode mode) {
    trait.roundMode = mode;
}

template <auto... modes> constexpr CastTrait trait_of() {
    CastTrait trait;
    (set_mode(trait, modes), ...);
    return trait;
}
template <auto... modes> inline constexpr CastTrait kTraitOf = trait_of<modes...>();

} // namespace aicsim::reg

#define AIC_TAG(name, mode) inline constexpr aicsim::reg::Tag<AscendC::mode> name{};
#define AIC_LOAD_TAG(name) AIC_TAG(name, Reg::LoadDist::DIST_##name)
#define AIC_STORE_TAG(name) AIC_TAG(name, Reg::StoreDist::DIST_##name)
AIC_TAG(MODE_ZEROING, Reg::MaskMergeMode::ZEROING)
AIC_TAG(MODE_MERGING, Reg::MaskMergeMode::MERGING)
AIC_TAG(POST_UPDATE, Reg::PostLiteral::POST_MODE_UPDATE)
AIC_TAG(PART_EVEN, Reg::RegLayout::ZERO)
AIC_TAG(PART_ODD, Reg::RegLayout::ONE)
AIC_TAG(PART_P0, Reg::RegLayout::ZERO)
AIC_TAG(PART_P1, Reg::RegLayout::ONE)
AIC_TAG(PART_P2, Reg::RegLayout::TWO)
AIC_TAG(PART_P3, Reg::RegLayout::THREE)
AIC_TAG(RS_DISABLE, Reg::SatMode::NO_SAT)
AIC_TAG(RS_ENABLE, Reg::SatMode::SAT)
AIC_TAG(ROUND_R, RoundMode::CAST_RINT)
AIC_TAG(ROUND_A, RoundMode::CAST_ROUND)
AIC_TAG(ROUND_F, RoundMode::CAST_FLOOR)
AIC_TAG(ROUND_C, RoundMode::CAST_CEIL)
AIC_TAG(ROUND_Z, RoundMode::CAST_TRUNC)
AIC_TAG(ROUND_O, RoundMode::CAST_ODD)
AIC_LOAD_TAG(NORM)
AIC_LOAD_TAG(BRC_B8)
AIC_LOAD_TAG(BRC_B16)
AIC_LOAD_TAG(BRC_B32)
AIC_LOAD_TAG(US_B8)
AIC_LOAD_TAG(US_B16)
AIC_LOAD_TAG(DS_B8)
AIC_LOAD_TAG(DS_B16)
AIC_LOAD_TAG(E2B_B16)
AIC_LOAD_TAG(E2B_B32)
AIC_TAG(UNPK_B8, Reg::LoadDist::DIST_UNPACK_B8)
AIC_TAG(UNPK_B16, Reg::LoadDist::DIST_UNPACK_B16)
AIC_TAG(UNPK_B32, Reg::LoadDist::DIST_UNPACK_B32)
AIC_TAG(UNPK4_B8, Reg::LoadDist::DIST_UNPACK4_B8)
AIC_STORE_TAG(NORM_B8)
AIC_STORE_TAG(NORM_B16)
AIC_STORE_TAG(NORM_B32)
AIC_TAG(PK_B16, Reg::StoreDist::DIST_PACK_B16)
AIC_TAG(PK_B32, Reg::StoreDist::DIST_PACK_B32)
AIC_TAG(PK_B64, Reg::StoreDist::DIST_PACK_B64)
AIC_TAG(PK4_B32, Reg::StoreDist::DIST_PACK4_B32)
AIC_TAG(ONEPT_B8, Reg::StoreDist::DIST_FIRST_ELEMENT_B8)
AIC_TAG(ONEPT_B16, Reg::StoreDist::DIST_FIRST_ELEMENT_B16)
AIC_TAG(ONEPT_B32, Reg::StoreDist::DIST_FIRST_ELEMENT_B32)
#undef AIC_TAG
#undef AIC_LOAD_TAG
#undef AIC_STORE_TAG

#define pset_b8 asc_create_mask_b8
#define pset_b16 asc_create_mask_b16
#define pset_b32 asc_create_mask_b32
#define pge_b8 asc_create_mask_b8
#define pge_b16 asc_create_mask_b16
#define pge_b32 asc_create_mask_b32
#define plt_b8(count, advancing) asc_update_mask_b8(count)
#define plt_b16(count, advancing) asc_update_mask_b16(count)
#define plt_b32(count, advancing) asc_update_mask_b32(count)
#define vag_b8 asc_update_addr_reg_b8
#define vag_b16 asc_update_addr_reg_b16
#define vag_b32 asc_update_addr_reg_b32

AIC_API void mem_bar(MEM_TYPE streams) {
    asc_mem_bar(streams);
}

/* In here they can name what Reg declares. The global namespace takes them in at the end. */
namespace aicsim::reg::raw {

template <typename R, typename E, LoadDist dist>
AIC_API void vlds(R &dst, E *src, int32_t offset, Tag<dist>) {
    LoadAlign<E, dist>(dst, src + offset);
}

template <typename R, typename E, LoadDist dist>
AIC_API void vlds(R &dst, E *&src, int32_t stride, Tag<dist>, Advancing) {
    LoadAlign<E, PostLiteral::POST_MODE_UPDATE, dist>(dst, src, stride);
}

template <typename R, typename E, LoadDist dist>
AIC_API void vld(R &dst, E *src, AddrReg at, Tag<dist>) {
    LoadAlign<E, dist>(dst, src, at);
}

template <typename R, typename E, StoreDist dist>
AIC_API void vsts(const R &src, E *dst, int32_t offset, Tag<dist>, const MaskReg &mask) {
    StoreAlign<E, dist>(dst + offset, src, mask);
}

template <typename R, typename E, StoreDist dist>
AIC_API void vsts(const R &src, E *&dst, int32_t stride, Tag<dist>, const MaskReg &mask,
                  Advancing) {
    StoreAlign<E, PostLiteral::POST_MODE_UPDATE, dist>(dst, src, stride, mask);
}

template <typename R, typename E, StoreDist dist>
AIC_API void vst(const R &src, E *dst, AddrReg at, Tag<dist>, const MaskReg &mask) {
    StoreAlign<E, dist>(dst, src, at, mask);
}

/* `strides` has the block stride in its high half, and the offset or step in its low. */
template <typename R, typename E>
AIC_API void vsstb(const R &src, E *dst, uint32_t strides, const MaskReg &mask) {
    StoreAlign<E, DataCopyMode::DATA_BLOCK_COPY, PostLiteral::POST_MODE_NORMAL>(
        dst, src, strides >> 16, strides, mask);
}

template <typename R, typename E>
AIC_API void vsstb(const R &src, E *&dst, uint32_t strides, const MaskReg &mask, Advancing) {
    StoreAlign<E, DataCopyMode::DATA_BLOCK_COPY, PostLiteral::POST_MODE_UPDATE>(
        dst, src, strides >> 16, strides, mask);
}

template <typename R, typename E>
AIC_API void vstus(UnalignReg &carry, uint32_t count, const R &src, E *&dst, Advancing) {
    StoreUnAlign(dst, src, carry, count);
}

template <typename E> AIC_API void vstas(UnalignReg &carry, E *dst, int32_t) {
    StoreUnAlignPost(dst, carry);
}

template <typename E> AIC_API void vstas(UnalignReg &carry, E *&dst, int32_t stride, Advancing) {
    StoreUnAlignPost(dst, carry, stride);
}

template <typename D, typename R, auto... modes>
AIC_API void vcvt(D &dst, const R &src, const MaskReg &mask, Tag<modes>...) {
    Cast<DefaultType, DefaultType, kTraitOf<modes...>>(dst, src, mask);
}

template <typename R, typename S, MaskMergeMode mode>
AIC_API void vdup(R &dst, S value, const MaskReg &mask, Tag<mode>) {
    Duplicate<DefaultType, mode>(dst, value, mask);
}

template <typename R, typename S, typename = Element<R>> AIC_API void vbr(R &dst, S value) {
    Duplicate(dst, value);
}

template <typename R, typename = Element<R>>
AIC_API void vintlv(R &dst0, R &dst1, const R &src0, const R &src1) {
    Interleave(dst0, dst1, src0, src1);
}

template <typename R, typename = Element<R>>
AIC_API void vdintlv(R &dst0, R &dst1, const R &src0, const R &src1) {
    DeInterleave(dst0, dst1, src0, src1);
}

/* These end in a mask, and perhaps a merge mode. */
#define AIC_FROM_ONE(name, call)                                                          \
    template <typename R, MaskMergeMode mode = MaskMergeMode::ZEROING>                    \
    AIC_API void name(R &dst, const R &src, const MaskReg &mask, Tag<mode> = Zeroing{}) { \
        R result;                                                                         \
        call(result, src, mask);                                                          \
        commit<mode>(dst, result, mask);                                                  \
    }
#define AIC_FROM_TWO(name, call)                                                   \
    template <typename R, typename B, MaskMergeMode mode = MaskMergeMode::ZEROING> \
    AIC_API void name(R &dst, const R &a, const B &b, const MaskReg &mask,         \
                      Tag<mode> = Zeroing{}) {                                     \
        R result;                                                                  \
        call(result, a, b, mask);                                                  \
        commit<mode>(dst, result, mask);                                           \
    }
AIC_FROM_ONE(vabs, Abs)
AIC_FROM_ONE(vexp, Exp)
AIC_FROM_ONE(vln, Ln)
AIC_FROM_ONE(vsqrt, Sqrt)
AIC_FROM_ONE(vcadd, Reduce<ReduceType::SUM>)
AIC_FROM_ONE(vcmax, Reduce<ReduceType::MAX>)
AIC_FROM_ONE(vcmin, Reduce<ReduceType::MIN>)
AIC_FROM_TWO(vadd, Add)
AIC_FROM_TWO(vsub, Sub)
AIC_FROM_TWO(vmul, Mul)
AIC_FROM_TWO(vdiv, Div)
AIC_FROM_TWO(vmax, Max)
AIC_FROM_TWO(vmin, Min)
AIC_FROM_TWO(vand, And)
AIC_FROM_TWO(vor, Or)
AIC_FROM_TWO(vsel, Select)
AIC_FROM_TWO(vadds, Adds)
AIC_FROM_TWO(vmuls, Muls)
#undef AIC_FROM_ONE
#undef AIC_FROM_TWO

} // namespace aicsim::reg::raw

using namespace aicsim::reg::raw;

#endif
