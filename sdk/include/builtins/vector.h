/* Vector instructions on UB. */
#ifndef AICSIM_BUILTINS_VECTOR_H
#define AICSIM_BUILTINS_VECTOR_H

#include "builtins/copies.h"
#include "builtins/vector_strided.h"

AIC_API void set_mask_count(void) {
    aic_set_counter_mode(true);
}

AIC_API void set_mask_norm(void) {
    aic_set_counter_mode(false);
}

AIC_API void set_vector_mask(uint64_t high, uint64_t low) {
    aic_set_mask(high, low);
}

AIC_API void set_vector_mask_dup(uint64_t both) {
    aic_set_mask(both, both);
}

#ifdef __cplusplus
template <typename T> AIC_API void set_deqscale(T value) {
    aic_set_spr(AIC_SPR_DEQSCALE, AIC_BITS(value));
}
#else
AIC_API void set_deqscale(half scale) {
    aic_set_spr(AIC_SPR_DEQSCALE, AIC_BITS(scale));
}

AIC_API void set_deqscale(uint64_t word) {
    aic_set_spr(AIC_SPR_DEQSCALE, word);
}
#endif

AIC_REGISTER_READER(get_acc_val, ACC_VAL)
AIC_REGISTER_READER(get_max_min_cnt, MAX_MIN_CNT)
AIC_REGISTER_READER(get_rsvd_cnt, RSVD_CNT)
AIC_REGISTER_READER(get_vms4_sr, VMS4_SR)

/* The packed word has a byte for each stride, and the repeats in its last. */
#define AIC_BINARY_BUILTIN(prefix, D, S, name, row, kind)                                      \
    AIC_STRIDED_BINARY(prefix, D, S, name, row, kind)                                          \
    prefix void name(__ubuf__ D *dst, const __ubuf__ S *src0, const __ubuf__ S *src1,          \
                     uint64_t word) {                                                          \
        name(dst, src0, src1, word >> 56, word, word >> 8, word >> 16, word >> 24, word >> 32, \
             word >> 40);                                                                      \
    }

/* These have their row's name. */
#define X(set, row, kind) AIC_FOR(set, AIC_BINARY_BUILTIN, row, row, kind)
X(AIC_NUMBERS, vadd, TYPE)
X(AIC_NUMBERS, vsub, TYPE)
X(AIC_NUMBERS, vmul, TYPE)
X(AIC_FLOATS, vdiv, TYPE)
X(AIC_NUMBERS, vmax, TYPE)
X(AIC_NUMBERS, vmin, TYPE)
X(AIC_INTEGERS, vand, BITS)
X(AIC_INTEGERS, vor, BITS)
X(AIC_NUMBERS, vaddrelu, TYPE)
X(AIC_NUMBERS, vsubrelu, TYPE)
X(AIC_FLOATS, vmla, TYPE)
X(AIC_FLOATS, vmadd, TYPE)
X(AIC_FLOATS, vmaddrelu, TYPE)
#undef X

#define X(set, row, kind) AIC_FOR(set, AIC_STRIDED_UNARY, row, row, kind, 0)
X(AIC_NUMBERS, vabs, TYPE)
X(AIC_NUMBERS, vrelu, TYPE)
X(AIC_FLOATS, vexp, TYPE)
X(AIC_FLOATS, vln, TYPE)
X(AIC_FLOATS, vsqrt, TYPE)
X(AIC_FLOATS, vrsqrt, TYPE)
X(AIC_FLOATS, vrec, TYPE)
X(AIC_INTEGERS, vnot, BITS)
#undef X
AIC_FOR(AIC_MOVABLE, AIC_STRIDED_COPY, vcopy)

#define X(set, row) AIC_FOR(set, AIC_STRIDED_SCALAR, row, row)
X(AIC_NUMBERS, vadds)
X(AIC_NUMBERS, vmuls)
X(AIC_NUMBERS, vmaxs)
X(AIC_NUMBERS, vmins)
X(AIC_FLOATS, vlrelu)
X(AIC_FLOATS, vaxpy)
X(AIC_INTEGERS, vshl)
X(AIC_INTEGERS, vshr)
#undef X

/* The two last operands select other units for the strides. */
#define AIC_WITH_STRIDE_MODES(prefix, T, S, name)                                            \
    prefix void name(__ubuf__ T *dst, const __ubuf__ S *src, S value, AIC_UNARY_STRIDES,     \
                     bool repeat_mode, bool size_mode) {                                     \
        if (repeat_mode || size_mode)                                                        \
            AIC_UNSUPPORTED(#name " with a stride mode");                                    \
        name(dst, src, value, repeat, dst_block_stride, src_block_stride, dst_repeat_stride, \
             src_repeat_stride);                                                             \
    }
AIC_FOR(AIC_NUMBERS, AIC_WITH_STRIDE_MODES, vmaxs)
AIC_FOR(AIC_NUMBERS, AIC_WITH_STRIDE_MODES, vmins)

#define AIC_BUILTIN_ROUNDING_SHIFT(prefix, T, S, name)                                             \
    prefix void name(__ubuf__ T *dst, const __ubuf__ S *src, S value, AIC_UNARY_STRIDES,           \
                     bool rounds) {                                                                \
        aic_vector_unary fields = {AIC_UNARY_FIELDS(AIC_BITS(value), 0)};                          \
        if (rounds && (T) - 1 < 0)                                                                 \
            aic_issue_vector_unary(AIC_OP_vshr_round, AIC_TYPE_OF(T), AIC_NONE, AIC_BUILTIN_FLAGS, \
                                   fields);                                                        \
        else                                                                                       \
            aic_issue_vector_unary(AIC_OP_vshr, AIC_TYPE_OF(T), AIC_NONE, AIC_BUILTIN_FLAGS,       \
                                   fields);                                                        \
    }
AIC_FOR(AIC_INTEGERS, AIC_BUILTIN_ROUNDING_SHIFT, vshr)

#define AIC_BUILTIN_CAST(D, S, name, rounding) \
    AIC_STRIDED_UNARY(AIC_API, D, S, name, vconv, TYPE, AIC_ROUND_##rounding)
#define X(D, S, api_name, name) AIC_BUILTIN_CAST(D, S, name, NONE)
AIC_EXACT_CASTS(X)
#undef X
#define X(D, S, api_name, name)            \
    AIC_BUILTIN_CAST(D, S, name, RINT)     \
    AIC_BUILTIN_CAST(D, S, name##r, RINT)  \
    AIC_BUILTIN_CAST(D, S, name##a, AWAY)  \
    AIC_BUILTIN_CAST(D, S, name##f, FLOOR) \
    AIC_BUILTIN_CAST(D, S, name##c, CEIL)  \
    AIC_BUILTIN_CAST(D, S, name##z, TRUNC)
AIC_ROUNDING_CASTS(X)
#undef X
AIC_BUILTIN_CAST(half, float, vconv_f322f16o, ODD)

/* 4-bit operands are also given as untyped pointers. */
AIC_API void vconv_s42f16(__ubuf__ half *dst, const __ubuf__ void *src, AIC_UNARY_STRIDES) {
    AIC_VECTOR(vector_unary, vconv, AIC_I4, AIC_F16, AIC_UNARY_FIELDS(0, 0));
}

#define X(suffix, rounding)                                                         \
    AIC_API void vconv_f162s4##suffix(__ubuf__ void *dst, const __ubuf__ half *src, \
                                      AIC_UNARY_STRIDES) {                          \
        AIC_VECTOR(vector_unary, vconv, AIC_F16, AIC_I4,                            \
                   AIC_UNARY_FIELDS(0, AIC_ROUND_##rounding));                      \
    }
X(, RINT)
X(r, RINT)
X(a, AWAY)
X(f, FLOOR)
X(c, CEIL)
X(z, TRUNC)
#undef X

#define AIC_NARROWING(name, row, D, S)                                                             \
    AIC_API void name(__ubuf__ D *dst, const __ubuf__ S *src0, const __ubuf__ S *src1,             \
                      AIC_BINARY_STRIDES, bool high_half) {                                        \
        if (high_half)                                                                             \
            AIC_UNSUPPORTED(#name " into the upper half of each block");                           \
        AIC_VECTOR(vector_binary, row, AIC_TYPE_OF(S), AIC_TYPE_OF(D), AIC_BINARY_FIELDS(dst, 0)); \
    }
#define X(row)                                         \
    AIC_NARROWING(row##conv_f322f16, row, half, float) \
    AIC_NARROWING(row##conv_f162s8, row, int8_t, half) \
    AIC_NARROWING(row##conv_s162s8, row, int8_t, int16_t)
X(vaddrelu)
X(vsubrelu)
#undef X
#undef AIC_NARROWING
AIC_NOT_MODELLED(vaddreluconv_vdeqs162b8)

#define X(D)                                                                                 \
    AIC_STRIDED_UNARY(AIC_API, D, int16_t, vconv_deqs162b8l, vdeq8, TYPE, 0)                 \
    AIC_STRIDED_UNARY(AIC_API, D, int16_t, vconv_deqs162b8h, vdeq8, TYPE, AIC_DEQ_HIGH_HALF) \
    AIC_STRIDED_UNARY(AIC_API, D, int16_t, vconv_vdeqs162b8l, vdeq8, TYPE, AIC_DEQ_TABLE)    \
    AIC_STRIDED_UNARY(AIC_API, D, int16_t, vconv_vdeqs162b8h, vdeq8, TYPE,                   \
                      AIC_DEQ_TABLE | AIC_DEQ_HIGH_HALF)
X(int8_t)
X(uint8_t)
#undef X

AIC_STRIDED_SCALAR(AIC_API, float, half, vaxpy, vaxpy)
AIC_BINARY_BUILTIN(AIC_API, float, half, vmla, vmla, TYPE)
AIC_BINARY_BUILTIN(AIC_API, half, int32_t, vadddeqrelu, vadddeqrelu, TYPE)
AIC_BINARY_BUILTIN(AIC_API, int8_t, half, vmulconv_f162s8, vmul, TYPE)
AIC_BINARY_BUILTIN(AIC_API, uint8_t, half, vmulconv_f162u8, vmul, TYPE)

#define X(suffix, relation)                                                                   \
    AIC_FOR(AIC_NUMBERS, AIC_STRIDED_COMPARE, vcmp_##suffix, vcmpv_##suffix, vcmpvs_##suffix, \
            relation)
X(lt, AIC_LT)
X(gt, AIC_GT)
X(eq, AIC_EQ)
X(le, AIC_LE)
X(ge, AIC_GE)
X(ne, AIC_NE)
#undef X

AIC_API void set_cmpmask(const __ubuf__ void *src) {
    AIC_VECTOR(compare_mask, load_cmpmask, AIC_NONE, AIC_NONE, AIC_LOCAL(src));
}

AIC_API void get_cmpmask(__ubuf__ void *dst) {
    AIC_VECTOR(compare_mask, store_cmpmask, AIC_NONE, AIC_NONE, AIC_LOCAL(dst));
}

/* With AIC_SELECT_VALUE, src1 is the bits. */
#define AIC_BUILTIN_SELECT(prefix, T, S, name)                                               \
    prefix void name(__ubuf__ T *dst, const __ubuf__ S *src0, const __ubuf__ void *src1,     \
                     AIC_BINARY_STRIDES, aic_mode mode) {                                    \
        AIC_VECTOR(vector_select, vsel_cmpmask, AIC_BITS_OF(T), AIC_NONE, 0, AIC_LOCAL(dst), \
                   AIC_LOCAL(src0), AIC_LOCAL(src1), AIC_LOCAL(src1), repeat, mode, 0,       \
                   AIC_BINARY_STRIDE_FIELDS);                                                \
    }                                                                                        \
    prefix void name(__ubuf__ T *dst, const __ubuf__ S *src0, const __ubuf__ void *src1,     \
                     AIC_BINARY_STRIDES) {                                                   \
        name(dst, src0, src1, repeat, AIC_BINARY_STRIDE_FIELDS, AIC_SELECT_SAME_BITS);       \
    }
AIC_FOR(AIC_NUMBERS, AIC_BUILTIN_SELECT, vsel)

typedef enum {
    VALUE_INDEX = AIC_VALUE_INDEX,
    INDEX_VALUE = AIC_INDEX_VALUE,
    ONLY_VALUE = AIC_ONLY_VALUE,
    ONLY_INDEX = AIC_ONLY_INDEX
} Order_t;

#define X(row) AIC_FOR(AIC_FLOATS, AIC_STRIDED_REDUCE, row, row, AIC_VALUE_INDEX)
X(vcadd)
X(vcmax)
X(vcmin)
X(vcgadd)
X(vcgmax)
X(vcgmin)
X(vcpadd)
#undef X

#define AIC_BUILTIN_REDUCE(prefix, T, S, row, last, order, scope)                                  \
    prefix void row(__ubuf__ T *dst, const __ubuf__ S *src, AIC_REDUCE_STRIDES, last) {            \
        AIC_VECTOR(vector_reduce, row, AIC_TYPE_OF(T), AIC_NONE, AIC_REDUCE_FIELDS(order, scope)); \
    }
AIC_FOR(AIC_FLOATS, AIC_BUILTIN_REDUCE, vcadd, bool accumulates, 0,
        accumulates ? AIC_INTO_ACC : AIC_EACH_REPEAT)
AIC_FOR(AIC_FLOATS, AIC_BUILTIN_REDUCE, vcmax, aic_mode order, order, AIC_EACH_REPEAT)
AIC_FOR(AIC_FLOATS, AIC_BUILTIN_REDUCE, vcmin, aic_mode order, order, AIC_EACH_REPEAT)

#ifdef __cplusplus
/* An accumulating sum writes nothing, so its destination may be null. */
template <typename T>
AIC_API void vcadd(decltype(nullptr), const __ubuf__ T *src, AIC_REDUCE_STRIDES, bool accumulates) {
    vcadd((__ubuf__ T *)nullptr, src, repeat, dst_repeat_stride, src_block_stride,
          src_repeat_stride, accumulates);
}
#endif

AIC_FOR(AIC_MOVABLE, AIC_STRIDED_MOVES, vbrcb, vreducev2)
AIC_FOR(AIC_MOVABLE, AIC_SQUARE_TRANSPOSE, vtranspose)
AIC_NOT_MODELLED(vreduce)

#define AIC_BUILTIN_MOVES(prefix, T, S, duplicate, gather, gather_blocks)                       \
    prefix void duplicate(__ubuf__ T *dst, S value, AIC_UNARY_STRIDES) {                        \
        const void *src = 0;                                                                    \
        AIC_VECTOR(vector_unary, vdup, AIC_BITS_OF(T), AIC_NONE,                                \
                   AIC_UNARY_FIELDS(AIC_BITS(value), 0));                                       \
    }                                                                                           \
    prefix void gather(__ubuf__ T *dst, const __ubuf__ uint32_t *offsets, uint32_t base,        \
                       uint16_t dst_repeat_stride, uint8_t repeat) {                            \
        AIC_VECTOR(vector_indexed, vgather, AIC_BITS_OF(T), AIC_NONE, AIC_LOCAL(dst), base,     \
                   AIC_LOCAL(offsets), 1, dst_repeat_stride, repeat);                           \
    }                                                                                           \
    prefix void gather_blocks(__ubuf__ T *dst, const __ubuf__ uint32_t *offsets, uint32_t base, \
                              uint16_t dst_repeat_stride, uint8_t dst_block_stride,             \
                              uint8_t repeat) {                                                 \
        AIC_VECTOR(vector_indexed, vgatherb, AIC_NONE, AIC_NONE, AIC_LOCAL(dst), base,          \
                   AIC_LOCAL(offsets), dst_block_stride, dst_repeat_stride, repeat);            \
    }
AIC_FOR(AIC_MOVABLE, AIC_BUILTIN_MOVES, vector_dup, vgather, vgatherb)

AIC_API void set_va_reg_sb(ub_addr8_t which, const uint64_t *addresses) {
    aic_set_address_register(which, addresses);
}

/* Takes the first or the second eight of sixteen addresses in UB. V would read them in its turn,
 * so the scalar unit, which does it here, first waits for V. */
typedef enum { L128, H128 } vpart_t;
AIC_API void ldva(ub_addr8_t which, uint64_t list, bool is_second) {
    aic_order_pipes(PIPE_V, PIPE_S, EVENT_ID7);
    aic_set_address_register(which, (const uint64_t *)list + 8 * is_second);
}

AIC_API void vld_va_reg(ub_addr8_t which, const __ubuf__ uint64_t *list, vpart_t part) {
    ldva(which, AIC_GLOBAL(list), part == H128);
}

AIC_API void scatter_vnchwconv_b32(ub_addr8_t dst, ub_addr8_t src, uint8_t repeat,
                                   uint16_t dst_stride, uint16_t src_stride) {
    aic_transpose_lists(AIC_U32, dst, src, repeat, dst_stride, src_stride, false, false);
}

AIC_API void scatter_vnchwconv_b16(ub_addr8_t dst, ub_addr8_t src, uint8_t repeat,
                                   uint16_t dst_stride, uint16_t src_stride) {
    aic_transpose_lists(AIC_U16, dst, src, repeat, dst_stride, src_stride, false, false);
}

AIC_API void scatter_vnchwconv_b8(ub_addr8_t dst, ub_addr8_t src, uint8_t repeat,
                                  uint16_t dst_stride, uint16_t src_stride, bool dst_high,
                                  bool src_high) {
    aic_transpose_lists(AIC_U8, dst, src, repeat, dst_stride, src_stride, dst_high, src_high);
}

/* `lengths` has 16 bits for each list. `config` has the repeats in bits 0 to 7, the valid lists in
 * 8 to 11, and whether to stop at an empty one in 12. */
#define AIC_BUILTIN_SORTS(prefix, T, S, sort, packed_sort, merge)                                 \
    prefix void sort(__ubuf__ T *dst, const __ubuf__ S *scores, const __ubuf__ uint32_t *indices, \
                     uint8_t repeat) {                                                            \
        AIC_VECTOR(vector_sort, vsort32, AIC_TYPE_OF(T), AIC_NONE, AIC_LOCAL(dst),                \
                   AIC_LOCAL(scores), AIC_LOCAL(indices), repeat);                                \
    }                                                                                             \
    prefix void merge(__ubuf__ T *dst, __ubuf__ S *const src[], uint64_t lengths,                 \
                      uint64_t config) {                                                          \
        aic_merge_lists(                                                                          \
            AIC_TYPE_OF(T), AIC_BUILTIN_FLAGS, config >> 12 & 1,                                  \
            (aic_vector_merge){AIC_LOCAL(src[0]), AIC_LOCAL(src[1]), AIC_LOCAL(src[2]),           \
                               AIC_LOCAL(src[3]), (uint16_t)lengths, (uint16_t)(lengths >> 16),   \
                               (uint16_t)(lengths >> 32), (uint16_t)(lengths >> 48),              \
                               AIC_LOCAL(dst), (uint8_t)config, (uint16_t)(config >> 8 & 15)});   \
    }                                                                                             \
    prefix void merge(__ubuf__ T *dst, __ubuf__ S *const src[], uint8_t repeat, uint64_t length0, \
                      uint64_t length1, uint64_t length2, uint64_t length3, bool stops_at_empty,  \
                      uint8_t valid) {                                                            \
        merge(dst, src, length0 | length1 << 16 | length2 << 32 | length3 << 48,                  \
              repeat | (valid & 15) << 8 | stops_at_empty << 12);                                 \
    }                                                                                             \
    prefix void packed_sort(__ubuf__ T *dst, const __ubuf__ S *scores,                            \
                            const __ubuf__ uint32_t *indices, uint64_t config) {                  \
        sort(dst, scores, indices, config >> 56);                                                 \
    }
AIC_FOR(AIC_FLOATS, AIC_BUILTIN_SORTS, vbitsort, vbs, vmrgsort4)

#endif
