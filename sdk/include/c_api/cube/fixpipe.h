/* Fixpipe, which takes results out of L0C, and its special registers. */
#ifndef AICSIM_C_API_CUBE_FIXPIPE_H
#define AICSIM_C_API_CUBE_FIXPIPE_H

#include "c_api/cube/common.h"

typedef enum QuantMode_t {
#define X(name, number, ...) name = (number),
    AIC_QUANT_MODES(X)
#undef X
} QuantMode_t;

/* The second stage of conversions is not modelled. */
typedef enum QuantMode_post { NoConv } QuantMode_post;

AIC_API void asc_set_l0c2gm_nz2nd(uint64_t nd_num, uint64_t src_nd_stride, uint64_t dst_nd_stride) {
    aic_set_spr(AIC_SPR_ND_PARA,
                (uint16_t)nd_num | (uint64_t)(uint16_t)src_nd_stride << 16 | dst_nd_stride << 32);
}

AIC_API void asc_set_l0c_copy_params(uint16_t nd_num, uint16_t src_nd_stride,
                                     uint16_t dst_nd_stride) {
    asc_set_l0c2gm_nz2nd(nd_num, src_nd_stride, dst_nd_stride);
}

AIC_API void asc_set_l0c_copy_prequant(uint64_t word) {
    aic_set_spr(AIC_SPR_QUANT_PRE, word);
}

/* The two places are addresses in the fixpipe buffer, divided by 128. */
AIC_API void asc_set_l0c2gm_config(uint64_t relu_pre, uint64_t quant_pre, bool clear_unit_flags) {
    if (clear_unit_flags) /* the flags are cleared at once, so their users must be done */
        asc_sync();
    aic_set_spr(AIC_SPR_FPC, (uint8_t)relu_pre |
                                 (uint64_t)(uint8_t)quant_pre << AIC_FPC_QUANT_SHIFT |
                                 (clear_unit_flags ? AIC_FPC_CLEAR_UNIT_FLAGS : 0));
}

AIC_API uint64_t asc_get_l0c2gm_relu(void) {
    return (uint8_t)aic_get_spr(AIC_SPR_FPC);
}

AIC_API uint64_t asc_get_l0c2gm_prequant(void) {
    return (uint8_t)(aic_get_spr(AIC_SPR_FPC) >> AIC_FPC_QUANT_SHIFT);
}

AIC_API uint64_t asc_get_l0c2gm_unitflag(void) {
    return (aic_get_spr(AIC_SPR_FPC) & AIC_FPC_CLEAR_UNIT_FLAGS) != 0;
}

AIC_API void asc_set_l0c2gm_lrelu_alpha(float slope) {
    aic_set_spr(AIC_SPR_LRELU_ALPHA, aic_pattern_of(&slope, sizeof slope));
}

/* The first stage's slope is a float in the low half, and only that stage is modelled. */
AIC_API void asc_set_l0c2gm_relu_alpha(uint64_t slopes) {
    aic_set_spr(AIC_SPR_LRELU_ALPHA, (uint32_t)slopes);
}

AIC_API void asc_set_l0c2gm_channel_para(uint64_t config) {
    aic_set_spr(AIC_SPR_CHANNEL_PARA, config);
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

/* The options that only the newer cores have, none of which may be set. */
#define AIC_SECOND_STAGE_PARAMETERS                                                  \
    uint64_t quant_post, uint8_t relu_post, bool clip_relu_post, uint8_t eltwise_op, \
        uint8_t eltwise_antq, bool c0_pad
#define AIC_SECOND_STAGE_OPTIONS \
    (clip_relu | quant_post | relu_post | clip_relu_post | eltwise_op | eltwise_antq | c0_pad)

#define AIC_SHAPE_PARAMETERS(T) \
    void *dst, const T *src, uint16_t n, uint16_t m, uint32_t dst_stride, uint16_t src_stride

#define AIC_FIXPIPE_FROM(T, to, ...)                                                          \
    AIC_CUBE_ISSUE(fixpipe, AIC_TYPE_OF(T), AIC_NONE, .dst = AIC_GLOBAL(dst),                 \
                   .src = AIC_LOCAL(src), .dst_stride = dst_stride, .src_stride = src_stride, \
                   .n = n, .m = m, .space = (to), .layout = layout, .quant = (uint8_t)quant,  \
                   .relu = relu, .unit_flag = unit_flag, __VA_ARGS__)

#define AIC_FIXPIPE_FORMS(T, name, to)                                                             \
    AIC_TYPED_API void name(AIC_SHAPE_PARAMETERS(T), uint8_t unit_flag, uint64_t quant,            \
                            uint8_t relu, bool splits_channels, bool to_nd) {                      \
        uint8_t layout = aic_fixpipe_layout_of(splits_channels, to_nd, false);                     \
        AIC_FIXPIPE_FROM(T, to);                                                                   \
    }                                                                                              \
    AIC_TYPED_API void name(AIC_SHAPE_PARAMETERS(T), aic_cache_mode cache_mode, uint8_t clip_relu, \
                            uint8_t unit_flag, uint64_t quant, uint8_t relu, bool splits_channels, \
                            bool to_nd, AIC_SECOND_STAGE_PARAMETERS, bool broadcasts,              \
                            bool to_dn) {                                                          \
        aic_refuse_second_stage(AIC_SECOND_STAGE_OPTIONS | broadcasts);                            \
        uint8_t layout = aic_fixpipe_layout_of(splits_channels, to_nd, to_dn);                     \
        AIC_FIXPIPE_FROM(T, to, .l2 = aic_l2_policy_of(cache_mode));                               \
    }

#define AIC_FIXPIPES(T)                                                                            \
    AIC_FIXPIPE_FORMS(T, asc_copy_l0c2gm, AIC_GM)                                                  \
    AIC_FIXPIPE_FORMS(T, asc_copy_l0c2l1, AIC_L1)                                                  \
    AIC_TYPED_API void asc_copy_l0c2l1(                                                            \
        AIC_SHAPE_PARAMETERS(T), uint8_t clip_relu, uint8_t unit_flag, uint64_t quant,             \
        uint8_t relu, bool splits_channels, bool to_nd, AIC_SECOND_STAGE_PARAMETERS) {             \
        aic_refuse_second_stage(AIC_SECOND_STAGE_OPTIONS);                                         \
        asc_copy_l0c2l1(dst, src, n, m, dst_stride, src_stride, unit_flag, quant, relu,            \
                        splits_channels, to_nd);                                                   \
    }                                                                                              \
    AIC_TYPED_API void asc_copy_l0c2ub(AIC_SHAPE_PARAMETERS(T), uint8_t targets, bool sub_block,   \
                                       uint8_t clip_relu, uint8_t unit_flag, uint64_t quant,       \
                                       uint8_t relu, bool splits_channels, bool to_nd,             \
                                       AIC_SECOND_STAGE_PARAMETERS, bool broadcasts, bool to_dn) { \
        aic_refuse_second_stage(AIC_SECOND_STAGE_OPTIONS | broadcasts);                            \
        uint8_t layout = aic_fixpipe_layout_of(splits_channels, to_nd, to_dn);                     \
        AIC_FIXPIPE_FROM(T, AIC_UB, .targets = targets, .sub_block = sub_block);                   \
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
#undef AIC_SHAPE_PARAMETERS
#undef AIC_SECOND_STAGE_OPTIONS
#undef AIC_SECOND_STAGE_PARAMETERS

#define asc_set_l0c2gm_quant_post(word) AIC_UNSUPPORTED("asc_set_l0c2gm_quant_post")

#define asc_copy_l0c2gm_sync(...) AIC_THEN_SYNC(asc_copy_l0c2gm(__VA_ARGS__))
#define asc_copy_l0c2l1_sync(...) AIC_THEN_SYNC(asc_copy_l0c2l1(__VA_ARGS__))
#define asc_copy_l0c2ub_sync(...) AIC_THEN_SYNC(asc_copy_l0c2ub(__VA_ARGS__))

#endif
