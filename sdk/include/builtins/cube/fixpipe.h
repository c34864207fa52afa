/* Fixpipe, which takes results out of L0C, and its special registers. */
#ifndef AICSIM_BUILTINS_CUBE_FIXPIPE_H
#define AICSIM_BUILTINS_CUBE_FIXPIPE_H

#include "builtins/cube/common.h"
#include "builtins/sync.h"

typedef enum QuantMode_t {
#define X(name, number, ...) name = (number),
    AIC_QUANT_MODES(X)
#undef X
} QuantMode_t;

/* The second stage of conversions is not modelled. */
typedef enum QuantMode_post { NoConv } QuantMode_post;

AIC_REGISTER_WRITER(set_nd_para, ND_PARA)
AIC_REGISTER_WRITER(set_loop3_para, ND_PARA)
AIC_REGISTER_WRITER(set_channel_para, CHANNEL_PARA)
AIC_REGISTER_WRITER(set_quant_pre, QUANT_PRE)
AIC_REGISTER_READER(get_fpc, FPC)
AIC_NOT_MODELLED(set_quant_post)

AIC_API void set_fpc(uint64_t config) {
    if (config &
        AIC_FPC_CLEAR_UNIT_FLAGS) /* they are cleared at once, so their users must be done */
        pipe_barrier(PIPE_ALL);
    aic_set_spr(AIC_SPR_FPC, config);
}

AIC_API void set_lrelu_alpha(float slope) {
    aic_set_spr(AIC_SPR_LRELU_ALPHA, aic_pattern_of(&slope, sizeof slope));
}

/* The first stage's slope is a float in the low half, and only that stage is modelled. */
AIC_API void set_relu_alpha(uint64_t slopes) {
    aic_set_spr(AIC_SPR_LRELU_ALPHA, (uint32_t)slopes);
}

AIC_API uint8_t aic_fixpipe_layout_of(bool splits_channels, bool to_nd, bool to_dn) {
    if (splits_channels + to_nd + to_dn > 1)
        AIC_FAIL(ILLEGAL, "Fixpipe can do only one of channel split, NZ to ND and NZ to DN");
    return to_nd             ? AIC_OUT_ND
           : to_dn           ? AIC_OUT_DN
           : splits_channels ? AIC_OUT_NZ_SPLIT
                             : AIC_OUT_NZ;
}

AIC_API void aic_refuse_second_stage(uint64_t any_option) {
    if (any_option)
        AIC_UNSUPPORTED("Fixpipe's clipping, element-wise, padding or second-stage option");
}

#define AIC_SHAPE_PARAMETERS(space, T)                                           \
    space void *dst, const __cc__ T *src, AIC_STREAM_ID, uint16_t n, uint16_t m, \
        uint32_t dst_stride, uint16_t src_stride
#define AIC_FIRST_STAGE_PARAMETERS \
    aic_mode unit_flag, uint64_t quant, aic_mode relu, bool splits_channels, bool to_nd

/* What only the newer cores have. Of these, only to_dn may be set. */
#define AIC_NEWER_PARAMETERS                                                               \
    uint8_t clip_relu, AIC_FIRST_STAGE_PARAMETERS, uint64_t quant_post, uint8_t relu_post, \
        bool clip_relu_post, bool enhances_loop, uint8_t eltwise_op, bool eltwise_antq,    \
        bool merges_loop, bool c0_pad, bool winograd, bool broadcasts, bool to_dn
#define AIC_SECOND_STAGE_OPTIONS                                                        \
    (clip_relu | quant_post | relu_post | clip_relu_post | enhances_loop | eltwise_op | \
     eltwise_antq | merges_loop | winograd | broadcasts)

#define AIC_FIXPIPE_FROM(T, to, to_dn, ...)                                                   \
    AIC_CUBE_ISSUE(fixpipe, AIC_TYPE_OF(T), AIC_NONE, .dst = AIC_GLOBAL(dst),                 \
                   .src = AIC_LOCAL(src), .dst_stride = dst_stride, .src_stride = src_stride, \
                   .n = n, .m = m, .space = (to),                                             \
                   .layout = aic_fixpipe_layout_of(splits_channels, to_nd, to_dn),            \
                   .quant = (uint8_t)quant, .relu = relu, .unit_flag = unit_flag, __VA_ARGS__)

/* The packed words have the shape, and then the source's stride and the modes. */
#define AIC_FIXPIPE_FORMS(T, name, to, space)                                                     \
    AIC_TYPED_API void name(AIC_SHAPE_PARAMETERS(space, T), AIC_FIRST_STAGE_PARAMETERS) {         \
        AIC_FIXPIPE_FROM(T, to, false);                                                           \
    }                                                                                             \
    AIC_TYPED_API void name(AIC_SHAPE_PARAMETERS(space, T), aic_mode cache_mode,                  \
                            AIC_NEWER_PARAMETERS) {                                               \
        aic_refuse_second_stage(AIC_SECOND_STAGE_OPTIONS | c0_pad);                               \
        AIC_FIXPIPE_FROM(T, to, to_dn, .l2 = aic_l2_policy_of(cache_mode));                       \
    }                                                                                             \
    AIC_TYPED_API void name(space void *dst, const __cc__ T *src, uint64_t shape,                 \
                            uint64_t modes) {                                                     \
        name(dst, src, 0, AIC_FIELD(shape, 4, 12), shape >> 16, shape >> 32, modes,               \
             AIC_FIELD(modes, 16, 4), AIC_FIELD(modes, 30, 2), AIC_FIELD(modes, 32, 2),           \
             AIC_FIELD(modes, 29, 1) << 5 | AIC_FIELD(modes, 34, 5), AIC_FIELD(modes, 39, 3),     \
             AIC_FIELD(modes, 42, 1), AIC_FIELD(modes, 43, 1), AIC_FIELD(modes, 44, 18), 0, 0, 0, \
             0, 0, 0, 0, 0, 0, AIC_FIELD(modes, 62, 1));                                          \
    }

#define AIC_FIXPIPES(T)                                                                          \
    AIC_FIXPIPE_FORMS(T, copy_matrix_cc_to_gm, AIC_GM, __gm__)                                   \
    AIC_FIXPIPE_FORMS(T, copy_matrix_cc_to_cbuf, AIC_L1, __cbuf__)                               \
    AIC_TYPED_API void copy_matrix_cc_to_ub(AIC_SHAPE_PARAMETERS(__ubuf__, T), aic_mode targets, \
                                            bool sub_block, AIC_NEWER_PARAMETERS) {              \
        aic_refuse_second_stage(AIC_SECOND_STAGE_OPTIONS | c0_pad);                              \
        AIC_FIXPIPE_FROM(T, AIC_UB, to_dn, .targets = targets, .sub_block = sub_block);          \
    }

#ifdef __cplusplus
AIC_FIXPIPES(T)
#else
AIC_FIXPIPES(float)
AIC_FIXPIPES(int32_t)
AIC_FIXPIPES(half)
#endif
#undef AIC_FIXPIPES
#undef AIC_FIXPIPE_FORMS
#undef AIC_FIXPIPE_FROM
#undef AIC_SECOND_STAGE_OPTIONS
#undef AIC_NEWER_PARAMETERS
#undef AIC_FIRST_STAGE_PARAMETERS
#undef AIC_SHAPE_PARAMETERS

/* The conversion says how wide the results are. */
#define copy_matrix_cc_to_cbuf_b4 copy_matrix_cc_to_cbuf
#define copy_matrix_cc_to_cbuf_s4 copy_matrix_cc_to_cbuf
#define copy_matrix_cc_to_gm_s4 copy_matrix_cc_to_gm
#define copy_matrix_cc_to_ub_s4 copy_matrix_cc_to_ub

#endif
