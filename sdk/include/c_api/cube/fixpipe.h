/* Fixpipe, which takes results out of L0C, and its special registers. */
#ifndef AICSIM_C_API_CUBE_FIXPIPE_H
#define AICSIM_C_API_CUBE_FIXPIPE_H

#include "c_api/cube/common.h"

AIC_API void aic_set_fixpipe_batch(uint64_t nd_num, uint64_t src_nd_stride,
                                   uint64_t dst_nd_stride) {
    aic_set_spr(AIC_SPR_ND_PARA,
                (uint16_t)nd_num | (uint64_t)(uint16_t)src_nd_stride << 16 | dst_nd_stride << 32);
}

AIC_OLDER_API void asc_set_l0c_copy_params(uint16_t nd_num, uint16_t src_nd_stride,
                                           uint16_t dst_nd_stride) {
    aic_set_fixpipe_batch(nd_num, src_nd_stride, dst_nd_stride);
}

AIC_NEWER_API void asc_set_l0c2gm_nz2nd(uint64_t nd_num, uint64_t src_nd_stride,
                                        uint64_t dst_nd_stride) {
    aic_set_fixpipe_batch(nd_num, src_nd_stride, dst_nd_stride);
}

AIC_API void asc_set_l0c_copy_prequant(uint64_t word) {
    aic_set_spr(AIC_SPR_QUANT_PRE, word);
}

/* The two places are addresses in the fixpipe buffer, divided by 128. */
AIC_API void asc_set_l0c2gm_config(uint64_t relu_pre, uint64_t quant_pre, bool clear_unit_flags) {
    set_fpc((uint8_t)relu_pre | (uint64_t)(uint8_t)quant_pre << AIC_FPC_QUANT_SHIFT |
            (clear_unit_flags ? AIC_FPC_CLEAR_UNIT_FLAGS : 0));
}

AIC_OLDER_API uint64_t asc_get_l0c2gm_relu(void) {
    return (uint8_t)aic_get_spr(AIC_SPR_FPC);
}

AIC_OLDER_API uint64_t asc_get_l0c2gm_prequant(void) {
    return (uint8_t)(aic_get_spr(AIC_SPR_FPC) >> AIC_FPC_QUANT_SHIFT);
}

AIC_OLDER_API uint64_t asc_get_l0c2gm_unitflag(void) {
    return (aic_get_spr(AIC_SPR_FPC) & AIC_FPC_CLEAR_UNIT_FLAGS) != 0;
}

#define asc_set_l0c2gm_lrelu_alpha set_lrelu_alpha
#define asc_set_l0c2gm_relu_alpha set_relu_alpha

AIC_NEWER_API void asc_set_l0c2gm_channel_para(uint64_t config) {
    aic_set_spr(AIC_SPR_CHANNEL_PARA, config);
}

/* The options that only the newer cores have, none of which may be set. */
#define AIC_SECOND_STAGE_PARAMETERS                                                  \
    uint64_t quant_post, uint8_t relu_post, bool clip_relu_post, uint8_t eltwise_op, \
        uint8_t eltwise_antq, bool c0_pad
#define AIC_SECOND_STAGE_ARGUMENTS \
    quant_post, relu_post, clip_relu_post, false, eltwise_op, eltwise_antq, false, c0_pad, false

#define AIC_SHAPE_PARAMETERS(T, to)                                                 \
    to void *dst, const __cc__ T *src, uint16_t n, uint16_t m, uint32_t dst_stride, \
        uint16_t src_stride
#define AIC_SHAPE_ARGUMENTS dst, src, 0, n, m, dst_stride, src_stride
#define AIC_MODE_PARAMETERS \
    uint8_t unit_flag, uint64_t quant, uint8_t relu, bool splits_channels, bool to_nd
#define AIC_MODE_ARGUMENTS unit_flag, quant, relu, splits_channels, to_nd

#define AIC_FIXPIPE_FORMS(T, name, builtin, to)                                                  \
    AIC_TYPED_API void name(AIC_SHAPE_PARAMETERS(T, to), AIC_MODE_PARAMETERS) {                  \
        builtin(AIC_SHAPE_ARGUMENTS, AIC_MODE_ARGUMENTS);                                        \
    }                                                                                            \
    AIC_TYPED_API void name(AIC_SHAPE_PARAMETERS(T, to), aic_cache_mode cache_mode,              \
                            uint8_t clip_relu, AIC_MODE_PARAMETERS, AIC_SECOND_STAGE_PARAMETERS, \
                            bool broadcasts, bool to_dn) {                                       \
        builtin(AIC_SHAPE_ARGUMENTS, cache_mode, clip_relu, AIC_MODE_ARGUMENTS,                  \
                AIC_SECOND_STAGE_ARGUMENTS, broadcasts, to_dn);                                  \
    }

#define AIC_FIXPIPES(T)                                                                            \
    AIC_FIXPIPE_FORMS(T, asc_copy_l0c2gm, copy_matrix_cc_to_gm, __gm__)                            \
    AIC_FIXPIPE_FORMS(T, asc_copy_l0c2l1, copy_matrix_cc_to_cbuf, __cbuf__)                        \
    AIC_TYPED_API void asc_copy_l0c2l1(AIC_SHAPE_PARAMETERS(T, __cbuf__), uint8_t clip_relu,       \
                                       AIC_MODE_PARAMETERS, AIC_SECOND_STAGE_PARAMETERS) {         \
        copy_matrix_cc_to_cbuf(AIC_SHAPE_ARGUMENTS, 0, clip_relu, AIC_MODE_ARGUMENTS,              \
                               AIC_SECOND_STAGE_ARGUMENTS, false, false);                          \
    }                                                                                              \
    AIC_TYPED_API void asc_copy_l0c2ub(AIC_SHAPE_PARAMETERS(T, __ubuf__), uint8_t targets,         \
                                       bool sub_block, uint8_t clip_relu, AIC_MODE_PARAMETERS,     \
                                       AIC_SECOND_STAGE_PARAMETERS, bool broadcasts, bool to_dn) { \
        copy_matrix_cc_to_ub(AIC_SHAPE_ARGUMENTS, targets, sub_block, clip_relu,                   \
                             AIC_MODE_ARGUMENTS, AIC_SECOND_STAGE_ARGUMENTS, broadcasts, to_dn);   \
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
#undef AIC_MODE_ARGUMENTS
#undef AIC_MODE_PARAMETERS
#undef AIC_SHAPE_ARGUMENTS
#undef AIC_SHAPE_PARAMETERS
#undef AIC_SECOND_STAGE_ARGUMENTS
#undef AIC_SECOND_STAGE_PARAMETERS

#define asc_set_l0c2gm_quant_post(word) AIC_UNSUPPORTED("asc_set_l0c2gm_quant_post")

#define asc_copy_l0c2gm_sync(...) AIC_THEN_SYNC(asc_copy_l0c2gm(__VA_ARGS__))
#define asc_copy_l0c2l1_sync(...) AIC_THEN_SYNC(asc_copy_l0c2l1(__VA_ARGS__))
#define asc_copy_l0c2ub_sync(...) AIC_THEN_SYNC(asc_copy_l0c2ub(__VA_ARGS__))

#endif
