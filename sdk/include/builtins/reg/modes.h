/* The modes of the register builtins. Each is passed as a constant whose type holds its value.
 * Libraries make them from numbers, so the numbers are the hardware's. */
#ifndef AICSIM_BUILTINS_REG_MODES_H
#define AICSIM_BUILTINS_REG_MODES_H

#include "aicsim/register.h"

#include <type_traits>

namespace __cce_simd {

enum class Mode { UNKNOWN_VALUE, MERGING_VALUE, ZEROING_VALUE };
enum class Post { NO_POST_UPDATE_VALUE, POST_UPDATE_VALUE };
enum class ROUND { R, A, F, C, Z, O, H };
enum class RoundingSaturation { RS_DISABLE_VALUE, RS_ENABLE_VALUE };
enum class Part { EVEN, ODD };
enum class Part_T { P0, P1, P2, P3 };
enum class HiloPart { Lower, Higher };
enum class Pos { LOWEST, HIGHEST };
enum class Order { INC_ORDER_VALUE, DEC_ORDER_VALUE };
enum class StoreMode { NOSTORED, STORED };
enum class Bin { BIN0, BIN1 };
enum class Spr { SPR_AR_VALUE = 74 };
enum Pat : int {}; /* an aic_mask_pattern */

/* X(name, number, mode of the row, bytes of an element or 0 for the register's own) */
constexpr int kTwoRegisters = -1;
#define AIC_LOAD_DISTRIBUTIONS(X)         \
    X(NORM, 0, AIC_LOAD_WHOLE, 0)         \
    X(BRC_B8, 1, AIC_LOAD_BROADCAST, 1)   \
    X(BRC_B16, 2, AIC_LOAD_BROADCAST, 2)  \
    X(BRC_B32, 3, AIC_LOAD_BROADCAST, 4)  \
    X(US_B8, 6, AIC_LOAD_UPSAMPLE, 1)     \
    X(US_B16, 7, AIC_LOAD_UPSAMPLE, 2)    \
    X(DS_B8, 8, AIC_LOAD_DOWNSAMPLE, 1)   \
    X(DS_B16, 9, AIC_LOAD_DOWNSAMPLE, 2)  \
    X(DINTLV_B8, 11, kTwoRegisters, 1)    \
    X(DINTLV_B16, 12, kTwoRegisters, 2)   \
    X(UNPK_B8, 13, AIC_LOAD_UNPACK, 1)    \
    X(UNPK_B16, 14, AIC_LOAD_UNPACK, 2)   \
    X(BLK, 15, AIC_LOAD_BLOCK, 0)         \
    X(E2B_B16, 16, AIC_LOAD_TO_BLOCKS, 2) \
    X(E2B_B32, 17, AIC_LOAD_TO_BLOCKS, 4) \
    X(UNPK_B32, 18, AIC_LOAD_UNPACK, 4)   \
    X(DINTLV_B32, 19, kTwoRegisters, 4)   \
    X(UNPK4_B8, 20, AIC_LOAD_UNPACK4, 1)
#define AIC_STORE_DISTRIBUTIONS(X)      \
    X(NORM_B8, 0, AIC_STORE_WHOLE, 1)   \
    X(NORM_B16, 1, AIC_STORE_WHOLE, 2)  \
    X(NORM_B32, 2, AIC_STORE_WHOLE, 4)  \
    X(ONEPT_B8, 3, AIC_STORE_FIRST, 1)  \
    X(ONEPT_B16, 4, AIC_STORE_FIRST, 2) \
    X(ONEPT_B32, 5, AIC_STORE_FIRST, 4) \
    X(PK_B16, 6, AIC_STORE_PACK, 2)     \
    X(PK_B32, 7, AIC_STORE_PACK, 4)     \
    X(INTLV_B8, 8, kTwoRegisters, 1)    \
    X(INTLV_B16, 9, kTwoRegisters, 2)   \
    X(PK_B64, 10, AIC_STORE_PACK, 8)    \
    X(INTLV_B32, 11, kTwoRegisters, 4)  \
    X(PK4_B32, 12, AIC_STORE_PACK4, 4)

/* Masks have distributions of their own, in the same numbers. */
#define X(name, number, ...) DIST_##name = (number),
enum class Dist { AIC_LOAD_DISTRIBUTIONS(X) DIST_US = 1, DIST_DS = 2, DIST_PK = 1 };
enum class DistVST { AIC_STORE_DISTRIBUTIONS(X) };
#undef X

template <auto value> using Tag = std::integral_constant<decltype(value), value>;

template <auto dist> struct Distribution {
    static_assert(sizeof(dist) == 0, "this distribution of a load or store is not supported");
};
#define AIC_DISTRIBUTION(Kind, name, row_mode, element_bytes)        \
    template <> struct Distribution<Kind::DIST_##name> {             \
        static constexpr int mode = row_mode, bytes = element_bytes; \
    };
#define X(name, number, ...) AIC_DISTRIBUTION(Dist, name, __VA_ARGS__)
AIC_LOAD_DISTRIBUTIONS(X)
#undef X
#define X(name, number, ...) AIC_DISTRIBUTION(DistVST, name, __VA_ARGS__)
AIC_STORE_DISTRIBUTIONS(X)
#undef X
#undef AIC_DISTRIBUTION

} // namespace __cce_simd

#define AIC_TAG(name, value) inline constexpr __cce_simd::Tag<__cce_simd::value> name{};
#define X(name, ...) AIC_TAG(name, Dist::DIST_##name)
AIC_LOAD_DISTRIBUTIONS(X)
X(US)
X(DS)
X(PK)
#undef X
#define X(name, ...) AIC_TAG(name, DistVST::DIST_##name)
AIC_STORE_DISTRIBUTIONS(X)
#undef X
#undef AIC_LOAD_DISTRIBUTIONS
#undef AIC_STORE_DISTRIBUTIONS

/* clang-format off */
#define X(letter)                                   \
    AIC_TAG(ROUND_##letter, ROUND::letter)          \
    namespace __cce_simd {                          \
    using Round##letter##Type = Tag<ROUND::letter>; \
    }                                               \
    using __cce_simd::Round##letter##Type;
X(R) X(A) X(F) X(C) X(Z) X(O) X(H)
#undef X

#define X(name) AIC_TAG(PAT_##name, Pat(AIC_PATTERN_##name))
X(ALL) X(VL1) X(VL2) X(VL3) X(VL4) X(VL8) X(VL16) X(VL32) X(VL64) X(VL128) X(M3) X(M4)
#undef X
AIC_TAG(PAT_H, Pat(AIC_PATTERN_HALF))
AIC_TAG(PAT_Q, Pat(AIC_PATTERN_QUARTER))
AIC_TAG(PAT_ALLF, Pat(AIC_PATTERN_NONE))

AIC_TAG(MODE_UNKNOWN, Mode::UNKNOWN_VALUE)
AIC_TAG(MODE_MERGING, Mode::MERGING_VALUE)
AIC_TAG(MODE_ZEROING, Mode::ZEROING_VALUE)
AIC_TAG(NO_POST_UPDATE, Post::NO_POST_UPDATE_VALUE)
AIC_TAG(POST_UPDATE, Post::POST_UPDATE_VALUE)
AIC_TAG(RS_DISABLE, RoundingSaturation::RS_DISABLE_VALUE)
AIC_TAG(RS_ENABLE, RoundingSaturation::RS_ENABLE_VALUE)
AIC_TAG(PART_EVEN, Part::EVEN)
AIC_TAG(PART_ODD, Part::ODD)
AIC_TAG(PART_P0, Part_T::P0)
AIC_TAG(PART_P1, Part_T::P1)
AIC_TAG(PART_P2, Part_T::P2)
AIC_TAG(PART_P3, Part_T::P3)
AIC_TAG(LOWER, HiloPart::Lower)
AIC_TAG(HIGHER, HiloPart::Higher)
AIC_TAG(POS_LOWEST, Pos::LOWEST)
AIC_TAG(POS_HIGHEST, Pos::HIGHEST)
AIC_TAG(INC_ORDER, Order::INC_ORDER_VALUE)
AIC_TAG(DEC_ORDER, Order::DEC_ORDER_VALUE)
AIC_TAG(MODE_NO_STORED, StoreMode::NOSTORED)
AIC_TAG(MODE_STORED, StoreMode::STORED)
AIC_TAG(Bin_N0, Bin::BIN0)
AIC_TAG(Bin_N1, Bin::BIN1)
AIC_TAG(SPR_AR, Spr::SPR_AR_VALUE)
#undef AIC_TAG

#define AIC_EXPORT(name) using __cce_simd::name;
AIC_EXPORT(Dist)
AIC_EXPORT(DistVST)
AIC_EXPORT(HiloPart)
AIC_EXPORT(Part_T)
AIC_EXPORT(ROUND)
AIC_EXPORT(RoundingSaturation)
AIC_EXPORT(Spr)

/* Programs have types of their own with these names, and only the vendor's headers need them. */
#ifdef __AICSIM_VENDOR_HEADERS__
AIC_EXPORT(Bin)
AIC_EXPORT(Mode)
AIC_EXPORT(Order)
AIC_EXPORT(Part)
AIC_EXPORT(Pat)
AIC_EXPORT(Pos)
AIC_EXPORT(Post)
AIC_EXPORT(StoreMode)
#endif
#undef AIC_EXPORT
/* clang-format on */

#endif
