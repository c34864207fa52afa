/* Lets C pass outputs as C++ does: each macro takes their addresses and calls its namesake. */
#ifndef AICSIM_C_API_REG_REFERENCES_H
#define AICSIM_C_API_REG_REFERENCES_H

/* Many of the names also take pointers to UB, and must be declared before they become macros. */
#include "c_api/vector.h"

#define AIC_IS_STRUCT(x) (__builtin_classify_type(x) == 12)
#define AIC_IS_MASK(x) __builtin_types_compatible_p(__typeof__(x), vector_bool)
/* Both branches must compile, whatever x is. */
#define AIC_ADDRESS_IF(condition, x) \
    __builtin_choose_expr(condition, &__builtin_choose_expr(condition, x, *(vector_bool *)0), x)

#define AIC_REF(x) AIC_ADDRESS_IF(AIC_IS_STRUCT(x), x)

#define AIC_ONE_OUT(name, dst, ...) name(AIC_REF(dst), __VA_ARGS__)
#define AIC_TWO_OUT(name, dst0, dst1, ...) name(AIC_REF(dst0), AIC_REF(dst1), __VA_ARGS__)
#define AIC_CARRY_OR_ONE(name, dst, next, ...) \
    name(AIC_REF(dst), AIC_ADDRESS_IF(AIC_IS_MASK(dst), next), __VA_ARGS__)
#define AIC_SOURCE_MOVES(name, dst, src, ...) name(AIC_REF(dst), &(src), __VA_ARGS__)
#define AIC_TARGET_MOVES(name, dst, ...) name(&(dst), __VA_ARGS__)

#define asc_add(...) AIC_CARRY_OR_ONE(asc_add, __VA_ARGS__)
#define asc_sub(...) AIC_CARRY_OR_ONE(asc_sub, __VA_ARGS__)

#define asc_abs(...) AIC_ONE_OUT(asc_abs, __VA_ARGS__)
#define asc_neg(...) AIC_ONE_OUT(asc_neg, __VA_ARGS__)
#define asc_relu(...) AIC_ONE_OUT(asc_relu, __VA_ARGS__)
#define asc_exp(...) AIC_ONE_OUT(asc_exp, __VA_ARGS__)
#define asc_ln(...) AIC_ONE_OUT(asc_ln, __VA_ARGS__)
#define asc_sqrt(...) AIC_ONE_OUT(asc_sqrt, __VA_ARGS__)
#define asc_not(...) AIC_ONE_OUT(asc_not, __VA_ARGS__)
#define asc_rint(...) AIC_ONE_OUT(asc_rint, __VA_ARGS__)
#define asc_round(...) AIC_ONE_OUT(asc_round, __VA_ARGS__)
#define asc_floor(...) AIC_ONE_OUT(asc_floor, __VA_ARGS__)
#define asc_ceil(...) AIC_ONE_OUT(asc_ceil, __VA_ARGS__)
#define asc_trunc(...) AIC_ONE_OUT(asc_trunc, __VA_ARGS__)
#define asc_reduce_sum(...) AIC_ONE_OUT(asc_reduce_sum, __VA_ARGS__)
#define asc_reduce_max(...) AIC_ONE_OUT(asc_reduce_max, __VA_ARGS__)
#define asc_reduce_min(...) AIC_ONE_OUT(asc_reduce_min, __VA_ARGS__)
#define asc_reduce_sum_datablock(...) AIC_ONE_OUT(asc_reduce_sum_datablock, __VA_ARGS__)
#define asc_reduce_max_datablock(...) AIC_ONE_OUT(asc_reduce_max_datablock, __VA_ARGS__)
#define asc_reduce_min_datablock(...) AIC_ONE_OUT(asc_reduce_min_datablock, __VA_ARGS__)
#define asc_pair_reduce_sum(...) AIC_ONE_OUT(asc_pair_reduce_sum, __VA_ARGS__)
#define asc_mul(...) AIC_ONE_OUT(asc_mul, __VA_ARGS__)
#define asc_div(...) AIC_ONE_OUT(asc_div, __VA_ARGS__)
#define asc_max(...) AIC_ONE_OUT(asc_max, __VA_ARGS__)
#define asc_min(...) AIC_ONE_OUT(asc_min, __VA_ARGS__)
#define asc_prelu(...) AIC_ONE_OUT(asc_prelu, __VA_ARGS__)
#define asc_abs_sub(...) AIC_ONE_OUT(asc_abs_sub, __VA_ARGS__)
#define asc_shiftleft(...) AIC_ONE_OUT(asc_shiftleft, __VA_ARGS__)
#define asc_shiftright(...) AIC_ONE_OUT(asc_shiftright, __VA_ARGS__)
#define asc_exp_sub(...) AIC_ONE_OUT(asc_exp_sub, __VA_ARGS__)
#define asc_exp_sub_v2(...) AIC_ONE_OUT(asc_exp_sub_v2, __VA_ARGS__)
#define asc_madd(...) AIC_ONE_OUT(asc_madd, __VA_ARGS__)
#define asc_add_scalar(...) AIC_ONE_OUT(asc_add_scalar, __VA_ARGS__)
#define asc_mul_scalar(...) AIC_ONE_OUT(asc_mul_scalar, __VA_ARGS__)
#define asc_max_scalar(...) AIC_ONE_OUT(asc_max_scalar, __VA_ARGS__)
#define asc_min_scalar(...) AIC_ONE_OUT(asc_min_scalar, __VA_ARGS__)
#define asc_leakyrelu(...) AIC_ONE_OUT(asc_leakyrelu, __VA_ARGS__)
#define asc_axpy(...) AIC_ONE_OUT(asc_axpy, __VA_ARGS__)
#define asc_shiftleft_scalar(...) AIC_ONE_OUT(asc_shiftleft_scalar, __VA_ARGS__)
#define asc_shiftright_scalar(...) AIC_ONE_OUT(asc_shiftright_scalar, __VA_ARGS__)
#define asc_muls(...) AIC_ONE_OUT(asc_muls, __VA_ARGS__)
#define asc_muls_v2(...) AIC_ONE_OUT(asc_muls_v2, __VA_ARGS__)
#define asc_lt(...) AIC_ONE_OUT(asc_lt, __VA_ARGS__)
#define asc_gt(...) AIC_ONE_OUT(asc_gt, __VA_ARGS__)
#define asc_eq(...) AIC_ONE_OUT(asc_eq, __VA_ARGS__)
#define asc_le(...) AIC_ONE_OUT(asc_le, __VA_ARGS__)
#define asc_ge(...) AIC_ONE_OUT(asc_ge, __VA_ARGS__)
#define asc_ne(...) AIC_ONE_OUT(asc_ne, __VA_ARGS__)
#define asc_lt_scalar(...) AIC_ONE_OUT(asc_lt_scalar, __VA_ARGS__)
#define asc_gt_scalar(...) AIC_ONE_OUT(asc_gt_scalar, __VA_ARGS__)
#define asc_eq_scalar(...) AIC_ONE_OUT(asc_eq_scalar, __VA_ARGS__)
#define asc_le_scalar(...) AIC_ONE_OUT(asc_le_scalar, __VA_ARGS__)
#define asc_ge_scalar(...) AIC_ONE_OUT(asc_ge_scalar, __VA_ARGS__)
#define asc_ne_scalar(...) AIC_ONE_OUT(asc_ne_scalar, __VA_ARGS__)
#define asc_arange(...) AIC_ONE_OUT(asc_arange, __VA_ARGS__)
#define asc_arange_descend(...) AIC_ONE_OUT(asc_arange_descend, __VA_ARGS__)
#define asc_unsqueeze(...) AIC_ONE_OUT(asc_unsqueeze, __VA_ARGS__)
#define asc_duplicate(...) AIC_ONE_OUT(asc_duplicate, __VA_ARGS__)
#define asc_duplicate_scalar(...) AIC_ONE_OUT(asc_duplicate_scalar, __VA_ARGS__)
#define asc_squeeze(...) AIC_ONE_OUT(asc_squeeze, __VA_ARGS__)
#define asc_squeeze_with_status(...) AIC_ONE_OUT(asc_squeeze_with_status, __VA_ARGS__)
#define asc_select(...) AIC_ONE_OUT(asc_select, __VA_ARGS__)
#define asc_and(...) AIC_ONE_OUT(asc_and, __VA_ARGS__)
#define asc_or(...) AIC_ONE_OUT(asc_or, __VA_ARGS__)
#define asc_xor(...) AIC_ONE_OUT(asc_xor, __VA_ARGS__)
#define asc_copy(...) AIC_ONE_OUT(asc_copy, __VA_ARGS__)
#define asc_gather(...) AIC_ONE_OUT(asc_gather, __VA_ARGS__)
#define asc_gather_datablock(...) AIC_ONE_OUT(asc_gather_datablock, __VA_ARGS__)
#define asc_pack_to_low(...) AIC_ONE_OUT(asc_pack_to_low, __VA_ARGS__)
#define asc_pack_to_high(...) AIC_ONE_OUT(asc_pack_to_high, __VA_ARGS__)
#define asc_unpack_lower(...) AIC_ONE_OUT(asc_unpack_lower, __VA_ARGS__)
#define asc_unpack_upper(...) AIC_ONE_OUT(asc_unpack_upper, __VA_ARGS__)
#define asc_frequency_histogram_bin0(...) AIC_ONE_OUT(asc_frequency_histogram_bin0, __VA_ARGS__)
#define asc_frequency_histogram_bin1(...) AIC_ONE_OUT(asc_frequency_histogram_bin1, __VA_ARGS__)
#define asc_cumulative_histogram_bin0(...) AIC_ONE_OUT(asc_cumulative_histogram_bin0, __VA_ARGS__)
#define asc_cumulative_histogram_bin1(...) AIC_ONE_OUT(asc_cumulative_histogram_bin1, __VA_ARGS__)
#define asc_load(...) AIC_ONE_OUT(asc_load, __VA_ARGS__)
#define asc_loadunalign_pre(...) AIC_ONE_OUT(asc_loadunalign_pre, __VA_ARGS__)
#define asc_loadalign(...) AIC_ONE_OUT(asc_loadalign, __VA_ARGS__)
#define asc_loadalign_upsample(...) AIC_ONE_OUT(asc_loadalign_upsample, __VA_ARGS__)
#define asc_loadalign_downsample(...) AIC_ONE_OUT(asc_loadalign_downsample, __VA_ARGS__)
#define asc_loadalign_brc_elem(...) AIC_ONE_OUT(asc_loadalign_brc_elem, __VA_ARGS__)
#define asc_loadalign_unpack(...) AIC_ONE_OUT(asc_loadalign_unpack, __VA_ARGS__)
#define asc_loadalign_unpack4(...) AIC_ONE_OUT(asc_loadalign_unpack4, __VA_ARGS__)
#define asc_loadalign_brc_datablock(...) AIC_ONE_OUT(asc_loadalign_brc_datablock, __VA_ARGS__)
#define asc_loadalign_brc_elem2datablock(...) \
    AIC_ONE_OUT(asc_loadalign_brc_elem2datablock, __VA_ARGS__)

#define asc_addc(...) AIC_TWO_OUT(asc_addc, __VA_ARGS__)
#define asc_subc(...) AIC_TWO_OUT(asc_subc, __VA_ARGS__)
#define asc_mull(...) AIC_TWO_OUT(asc_mull, __VA_ARGS__)
#define asc_intlv(...) AIC_TWO_OUT(asc_intlv, __VA_ARGS__)
#define asc_deintlv(...) AIC_TWO_OUT(asc_deintlv, __VA_ARGS__)
#define asc_intlv_b8(...) AIC_TWO_OUT(asc_intlv_b8, __VA_ARGS__)
#define asc_intlv_b16(...) AIC_TWO_OUT(asc_intlv_b16, __VA_ARGS__)
#define asc_intlv_b32(...) AIC_TWO_OUT(asc_intlv_b32, __VA_ARGS__)
#define asc_deintlv_b8(...) AIC_TWO_OUT(asc_deintlv_b8, __VA_ARGS__)
#define asc_deintlv_b16(...) AIC_TWO_OUT(asc_deintlv_b16, __VA_ARGS__)
#define asc_deintlv_b32(...) AIC_TWO_OUT(asc_deintlv_b32, __VA_ARGS__)
#define asc_loadalign_deintlv(...) AIC_TWO_OUT(asc_loadalign_deintlv, __VA_ARGS__)
#define asc_loadunalign(...) AIC_TWO_OUT(asc_loadunalign, __VA_ARGS__)

#define asc_loadalign_postupdate(...) AIC_SOURCE_MOVES(asc_loadalign_postupdate, __VA_ARGS__)
#define asc_loadalign_upsample_postupdate(...) \
    AIC_SOURCE_MOVES(asc_loadalign_upsample_postupdate, __VA_ARGS__)
#define asc_loadalign_downsample_postupdate(...) \
    AIC_SOURCE_MOVES(asc_loadalign_downsample_postupdate, __VA_ARGS__)
#define asc_loadalign_brc_elem_postupdate(...) \
    AIC_SOURCE_MOVES(asc_loadalign_brc_elem_postupdate, __VA_ARGS__)
#define asc_loadalign_unpack_postupdate(...) \
    AIC_SOURCE_MOVES(asc_loadalign_unpack_postupdate, __VA_ARGS__)
#define asc_loadalign_unpack4_postupdate(...) \
    AIC_SOURCE_MOVES(asc_loadalign_unpack4_postupdate, __VA_ARGS__)
#define asc_loadalign_brc_datablock_postupdate(...) \
    AIC_SOURCE_MOVES(asc_loadalign_brc_datablock_postupdate, __VA_ARGS__)
#define asc_loadalign_brc_elem2datablock_postupdate(...) \
    AIC_SOURCE_MOVES(asc_loadalign_brc_elem2datablock_postupdate, __VA_ARGS__)

#define asc_storealign_postupdate(...) AIC_TARGET_MOVES(asc_storealign_postupdate, __VA_ARGS__)
#define asc_storealign_pack_postupdate(...) \
    AIC_TARGET_MOVES(asc_storealign_pack_postupdate, __VA_ARGS__)
#define asc_storealign_pack_quarter_postupdate(...) \
    AIC_TARGET_MOVES(asc_storealign_pack_quarter_postupdate, __VA_ARGS__)
#define asc_storealign_1st_postupdate(...) \
    AIC_TARGET_MOVES(asc_storealign_1st_postupdate, __VA_ARGS__)
#define asc_storeunalign_post_postupdate(...) \
    AIC_TARGET_MOVES(asc_storeunalign_post_postupdate, __VA_ARGS__)

#define asc_update_mask_b8(count) asc_update_mask_b8(&(count))
#define asc_update_mask_b16(count) asc_update_mask_b16(&(count))
#define asc_update_mask_b32(count) asc_update_mask_b32(&(count))
#define asc_loadalign_deintlv_postupdate(even, odd, src, step) \
    AIC_TWO_OUT(asc_loadalign_deintlv_postupdate, even, odd, &(src), step)
#define asc_storeunalign(dst, carry, ...) asc_storeunalign(dst, &(carry), __VA_ARGS__)

/* The pointer stays where an address register or AR says how far to go. */
#define AIC_SECOND_OF(first, second, ...) second
#define asc_loadunalign_postupdate(dst, carry, src, step, ...)                                     \
    AIC_TWO_OUT(asc_loadunalign_postupdate, dst, carry, AIC_ADDRESS_IF(!AIC_IS_STRUCT(step), src), \
                step, ##__VA_ARGS__)
#define asc_storeunalign_postupdate(dst, carry, src, ...)                                      \
    asc_storeunalign_postupdate(                                                               \
        AIC_ADDRESS_IF(                                                                        \
            AIC_IS_MASK(src) || !AIC_IS_STRUCT(AIC_SECOND_OF(0, ##__VA_ARGS__, src, 0)), dst), \
        &(carry), src, ##__VA_ARGS__)

#endif
