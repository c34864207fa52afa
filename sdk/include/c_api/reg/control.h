/* Vector functions, masks, address registers, barriers and AR. */
#ifndef AICSIM_C_API_REG_CONTROL_H
#define AICSIM_C_API_REG_CONTROL_H

#include "builtins/builtins.h"
#include "c_api/system.h"

/* The API takes its outputs by reference. In C they are pointers, and the macros of references.h
 * take the addresses, so calls read the same in both languages. */
#ifdef __cplusplus
#define AIC_OUT(Type) Type &
#define AIC_THE(output) (output)
#else
#define AIC_OUT(Type) Type *
#define AIC_THE(output) (*(output))
#endif

#ifdef __cplusplus
/* aicsim-cc makes a function that is marked __simd_vf__ start by itself, and noexcept to show it.
 */
template <auto function, typename... Arguments> AIC_API void asc_vf_call(Arguments &&...arguments) {
    if constexpr (noexcept(function(arguments...))) {
        function(arguments...);
    } else {
        __VEC_SCOPE__ {
            function(arguments...);
        }
    }
}
#else
#define asc_vf_call(function, ...) function(__VA_ARGS__)
#endif

#define asc_get_vf_len() ((uint32_t)AIC_VREG_BYTES)

AIC_API void asc_clear_ar_spr(void) {
    AIC_DO(AIC_ROW(clear_ar, AIC_NONE, 0), AIC_X(0));
}

/* For the scalar unit, which waits for V. */
AIC_API int64_t asc_get_squeeze_status(void) {
    return aic_get_spr(AIC_SPR_AR);
}

#define asc_mem_bar mem_bar

/* One to four strides, outermost first. aicsim-cc puts the index of an enclosing loop before each.
 */
#define asc_update_addr_reg_b8(...) __aic_with_loops__(1, __VA_ARGS__)
#define asc_update_addr_reg_b16(...) __aic_with_loops__(2, __VA_ARGS__)
#define asc_update_addr_reg_b32(...) __aic_with_loops__(4, __VA_ARGS__)
#define AIC_THROUGH(pointer, address) \
    ((__typeof__(pointer))((uintptr_t)(pointer) + (address).offset))

#ifndef __cplusplus
/* In the order of aic_mask_pattern. */
enum {
    PAT_ALL,
    PAT_VL1,
    PAT_VL2,
    PAT_VL3,
    PAT_VL4,
    PAT_VL8,
    PAT_VL16,
    PAT_VL32,
    PAT_VL64,
    PAT_VL128,
    PAT_M3,
    PAT_M4,
    PAT_H,
    PAT_Q,
    PAT_ALLF = AIC_PATTERN_NONE
};
#endif

#define AIC_MASK_FROM(code)                   \
    __extension__({                           \
        vector_bool aic_mask_;                \
        aic_mask_.variable = 0;               \
        AIC_WRITE(code, aic_mask_, AIC_X(0)); \
        aic_mask_;                            \
    })
#define asc_create_mask_b8(pattern) AIC_MASK_FROM(AIC_ROW(mask_pattern, AIC_U8, pattern))
#define asc_create_mask_b16(pattern) AIC_MASK_FROM(AIC_ROW(mask_pattern, AIC_U16, pattern))
#define asc_create_mask_b32(pattern) AIC_MASK_FROM(AIC_ROW(mask_pattern, AIC_U32, pattern))
#define asc_get_mask_spr_b16() AIC_MASK_FROM(AIC_ROW(mask_from_spr, AIC_U16, 0))
#define asc_get_mask_spr_b32() AIC_MASK_FROM(AIC_ROW(mask_from_spr, AIC_U32, 0))

#define AIC_MASKS_OF_WIDTH(bits)                                                             \
    AIC_API vector_bool asc_update_mask_b##bits(AIC_OUT(uint32_t) count) {                   \
        vector_bool mask;                                                                    \
        mask.variable = 0;                                                                   \
        AIC_COUNT_DOWN(AIC_U##bits, mask, AIC_THE(count));                                   \
        return mask;                                                                         \
    }                                                                                        \
    AIC_API void asc_intlv_b##bits(AIC_OUT(vector_bool) dst0, AIC_OUT(vector_bool) dst1,     \
                                   vector_bool src0, vector_bool src1) {                     \
        AIC_WRITE2(AIC_ROW(mask_interleave, AIC_U##bits, 0), AIC_THE(dst0), AIC_THE(dst1),   \
                   AIC_V(src0), AIC_V(src1));                                                \
    }                                                                                        \
    AIC_API void asc_deintlv_b##bits(AIC_OUT(vector_bool) dst0, AIC_OUT(vector_bool) dst1,   \
                                     vector_bool src0, vector_bool src1) {                   \
        AIC_WRITE2(AIC_ROW(mask_deinterleave, AIC_U##bits, 0), AIC_THE(dst0), AIC_THE(dst1), \
                   AIC_V(src0), AIC_V(src1));                                                \
    }
AIC_MASKS_OF_WIDTH(8)
AIC_MASKS_OF_WIDTH(16)
AIC_MASKS_OF_WIDTH(32)

#define AIC_MASK_LOGIC(name, row)                                                                  \
    AIC_API void name(AIC_OUT(vector_bool) dst, vector_bool src0, vector_bool src1,                \
                      vector_bool mask) {                                                          \
        AIC_WRITE(AIC_ROW(row, AIC_NONE, 0), AIC_THE(dst), AIC_V(src0), AIC_V(src1), AIC_V(mask)); \
    }
AIC_MASK_LOGIC(asc_and, mask_and)
AIC_MASK_LOGIC(asc_or, mask_or)
AIC_MASK_LOGIC(asc_xor, mask_xor)
AIC_MASK_LOGIC(asc_select, mask_select)

#define AIC_MASK_HALVES(name, row, half)                                   \
    AIC_API void name(AIC_OUT(vector_bool) dst, vector_bool src) {         \
        AIC_WRITE(AIC_ROW(row, AIC_NONE, half), AIC_THE(dst), AIC_V(src)); \
    }
AIC_MASK_HALVES(asc_pack_to_low, mask_pack, 0)
AIC_MASK_HALVES(asc_pack_to_high, mask_pack, AIC_REG_SECOND)
AIC_MASK_HALVES(asc_unpack_lower, mask_unpack, 0)
AIC_MASK_HALVES(asc_unpack_upper, mask_unpack, AIC_REG_SECOND)

AIC_API void asc_not(AIC_OUT(vector_bool) dst, vector_bool src, vector_bool mask) {
    AIC_WRITE(AIC_ROW(mask_not, AIC_NONE, 0), AIC_THE(dst), AIC_V(src), AIC_V(mask));
}

AIC_API void asc_copy(AIC_OUT(vector_bool) dst, vector_bool src, vector_bool mask) {
    asc_and(dst, src, src, mask);
}

AIC_API void asc_copy(AIC_OUT(vector_bool) dst, vector_bool src) {
    AIC_THE(dst).bits = src.bits;
}

/* The offsets of masks count bytes. */
#define AIC_MASK_LOADS(name, advancing, mode)                                               \
    AIC_API void name(AIC_OUT(vector_bool) dst, const __ubuf__ void *src, int32_t offset) { \
        AIC_WRITE(AIC_ROW(load_mask, AIC_NONE, mode), AIC_THE(dst), AIC_AT(src, offset),    \
                  AIC_N(AIC_THE(dst)));                                                     \
    }                                                                                       \
    AIC_API void name(AIC_OUT(vector_bool) dst, const __ubuf__ void *src) {                 \
        name(dst, src, 0);                                                                  \
    }                                                                                       \
    AIC_API void name(AIC_OUT(vector_bool) dst, const __ubuf__ void *src, addr_reg at) {    \
        name(dst, src, at.offset);                                                          \
    }                                                                                       \
    AIC_API void advancing(AIC_OUT(vector_bool) dst, AIC_OUT(__ubuf__ uint32_t *) src,      \
                           int32_t step) {                                                  \
        name(dst, AIC_THE(src));                                                            \
        AIC_THE(src) += step / (int32_t)sizeof(uint32_t);                                   \
    }
AIC_MASK_LOADS(asc_loadalign, asc_loadalign_postupdate, AIC_LOAD_WHOLE)
AIC_MASK_LOADS(asc_loadalign_upsample, asc_loadalign_upsample_postupdate, AIC_LOAD_UPSAMPLE)
AIC_MASK_LOADS(asc_loadalign_downsample, asc_loadalign_downsample_postupdate, AIC_LOAD_DOWNSAMPLE)

#define AIC_ADVANCING_MASK_STORE(name, Word)                                                      \
    AIC_API void name##_postupdate(AIC_OUT(__ubuf__ Word *) dst, vector_bool src, int32_t step) { \
        name(AIC_THE(dst), src);                                                                  \
        AIC_THE(dst) += step / (int32_t)sizeof(Word);                                             \
    }
#define AIC_MASK_STORES(name, mode)                                                               \
    AIC_API void name(__ubuf__ void *dst, vector_bool src, int32_t offset) {                      \
        AIC_DO(AIC_ROW(store_mask, AIC_NONE, mode), AIC_V(src), AIC_AT(dst, offset), AIC_N(src)); \
    }                                                                                             \
    AIC_API void name(__ubuf__ void *dst, vector_bool src) {                                      \
        name(dst, src, 0);                                                                        \
    }                                                                                             \
    AIC_API void name(__ubuf__ void *dst, vector_bool src, addr_reg at) {                         \
        name(dst, src, at.offset);                                                                \
    }                                                                                             \
    AIC_ADVANCING_MASK_STORE(name, uint8_t)                                                       \
    AIC_ADVANCING_MASK_STORE(name, uint16_t)                                                      \
    AIC_ADVANCING_MASK_STORE(name, uint32_t)
AIC_MASK_STORES(asc_storealign, AIC_STORE_WHOLE)
AIC_MASK_STORES(asc_storealign_pack, AIC_STORE_PACK)

AIC_API void asc_loadunalign_pre(AIC_OUT(vector_align) carry, const __ubuf__ void *src) {
    AIC_WRITE(AIC_ROW(load_prime, AIC_NONE, 0), AIC_THE(carry), AIC_X(src));
}

AIC_API void asc_loadunalign_pre(AIC_OUT(vector_align) carry, const __ubuf__ void *src,
                                 addr_reg at) {
    asc_loadunalign_pre(carry, AIC_THROUGH(src, at));
}

/* The register knows where its bytes belong, so the address is not needed. */
AIC_API void asc_storeunalign_post(const __ubuf__ void *dst, vector_align carry) {
    (void)dst;
    AIC_UPDATE(AIC_ROW(store_tail, AIC_NONE, 0), carry, AIC_X(0));
}

AIC_API void asc_storeunalign_post(const __ubuf__ void *dst, vector_align carry, int32_t offset) {
    (void)offset;
    asc_storeunalign_post(dst, carry);
}

AIC_API void asc_storeunalign_post(const __ubuf__ void *dst, vector_align carry, addr_reg at) {
    asc_storeunalign_post(dst, carry, at.offset);
}

/* Earlier names. */
#define asc_get_ar_spr asc_get_squeeze_status
#define asc_create_iter_reg_b8 asc_update_addr_reg_b8
#define asc_create_iter_reg_b16 asc_update_addr_reg_b16
#define asc_create_iter_reg_b32 asc_update_addr_reg_b32
#define asc_loadalign_brc asc_loadalign_brc_elem
#define asc_loadalign_brc_postupdate asc_loadalign_brc_elem_postupdate
#define asc_loadalign_brc_v2 asc_loadalign_brc_datablock
#define asc_loadalign_brc_postupdate_v2 asc_loadalign_brc_datablock_postupdate
#define asc_loadalign_brc_v3 asc_loadalign_brc_elem2datablock
#define asc_loadalign_brc_postupdate_v3 asc_loadalign_brc_elem2datablock_postupdate
#define asc_loadalign_unpack_v2 asc_loadalign_unpack4
#define asc_loadalign_unpack_postupdate_v2 asc_loadalign_unpack4_postupdate
#define asc_storealign_pack_v2 asc_storealign_pack_quarter
#define asc_storealign_pack_postupdate_v2 asc_storealign_pack_quarter_postupdate
#define asc_squeeze_v2 asc_squeeze_with_status
#define asc_pack asc_pack_to_low
#define asc_pack_v2 asc_pack_to_high

#endif
