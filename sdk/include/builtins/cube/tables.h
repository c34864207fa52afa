/* Loads of the bias table, the fixpipe buffer and the MX scales, and fills. */
#ifndef AICSIM_BUILTINS_CUBE_TABLES_H
#define AICSIM_BUILTINS_CUBE_TABLES_H

#include "builtins/cube/common.h"

/* The blocks in the unit of a burst's length and of its destination gap. */
#define AIC_BIAS_UNIT_BLOCKS (AIC_NZ_CUBE ? 1U : 2U)
#define AIC_QUANT_UNIT_BLOCKS (AIC_NZ_CUBE ? 2U : 4U)

/* `widened` is AIC_F16 or AIC_BF16 to turn that into f32. All lengths and gaps are in blocks. */
AIC_API void aic_load_bias(uint64_t dst, aic_pointer src, aic_type widened, uint16_t count,
                           uint32_t blocks, uint32_t src_gap, uint32_t dst_gap) {
    uint32_t dst_stride = (widened == AIC_NONE ? blocks : 2 * blocks) + dst_gap;
#define AIC_LOAD_BIAS(type)                                                                    \
    AIC_CUBE_ISSUE(load_bias, type, AIC_NONE, .dst = (uint32_t)dst, .src = AIC_LOCAL(src),     \
                   .blocks = blocks, .src_stride = blocks + src_gap, .dst_stride = dst_stride, \
                   .count = count, .buffer = AIC_BT)
    if (widened == AIC_F16)
        AIC_LOAD_BIAS(AIC_F16);
    else if (widened == AIC_BF16)
        AIC_LOAD_BIAS(AIC_BF16);
    else
        AIC_LOAD_BIAS(AIC_NONE);
#undef AIC_LOAD_BIAS
}

/* The table holds no bf16, so that is always widened. */
#define AIC_BIAS_BURSTS(T, type)                                                                  \
    AIC_API void copy_cbuf_to_bt(uint64_t dst, const __cbuf__ T *src, uint16_t widen,             \
                                 uint16_t n_burst, uint16_t len_burst, uint16_t src_gap,          \
                                 uint16_t dst_gap) {                                              \
        aic_load_bias(dst, src, widen || (type) == AIC_BF16 ? (type) : AIC_NONE, n_burst,         \
                      AIC_BIAS_UNIT_BLOCKS * len_burst, src_gap, AIC_BIAS_UNIT_BLOCKS * dst_gap); \
    }                                                                                             \
    AIC_API void copy_cbuf_to_bt(uint64_t dst, const __cbuf__ T *src, uint64_t config) {          \
        copy_cbuf_to_bt(dst, src, AIC_FIELD(config, 3, 1), AIC_BURSTS_OF(config));                \
    }
AIC_BIAS_BURSTS(void, AIC_F16)
AIC_BIAS_BURSTS(bfloat16_t, AIC_BF16)
#undef AIC_BIAS_BURSTS

AIC_API void aic_load_quant(aic_pointer dst, aic_pointer src, uint16_t count, uint32_t blocks,
                            uint32_t src_gap, uint32_t dst_gap) {
    AIC_CUBE_MOVE(load_quant, .dst = AIC_LOCAL(dst), .src = AIC_LOCAL(src), .blocks = blocks,
                  .src_stride = blocks + src_gap, .dst_stride = blocks + dst_gap, .count = count,
                  .buffer = AIC_FB);
}

AIC_API void copy_cbuf_to_fbuf(__fbuf__ void *dst, const __cbuf__ void *src, uint16_t n_burst,
                               uint16_t len_burst, uint16_t src_gap, uint16_t dst_gap) {
    aic_load_quant(dst, src, n_burst, len_burst * AIC_QUANT_UNIT_BLOCKS, src_gap,
                   dst_gap * AIC_QUANT_UNIT_BLOCKS);
}

AIC_API void copy_cbuf_to_fbuf(__fbuf__ void *dst, const __cbuf__ void *src, uint64_t config) {
    copy_cbuf_to_fbuf(dst, src, AIC_BURSTS_OF(config));
}

/* dst is the address of the scaled fractals, divided by 16. */
AIC_API void aic_load_scales(aic_space buffer, uint64_t dst, aic_pointer src, uint16_t x_start,
                             uint16_t y_start, uint8_t x_step, uint8_t y_step, uint16_t src_stride,
                             uint16_t dst_stride) {
    uint32_t start = (uint32_t)x_start * src_stride + y_start;
    AIC_CUBE_MOVE(load_scales, .dst = (uint32_t)(dst % (AIC_WINDOW_BYTES / AIC_SCALE_RATIO)),
                  .src = AIC_LOCAL(src) + start * AIC_BLOCK_BYTES, .blocks = y_step,
                  .src_stride = src_stride, .dst_stride = dst_stride, .count = x_step,
                  .buffer = (uint8_t)buffer);
}

#define load_cbuf_to_ca_mx(...) aic_load_scales(AIC_MXA, __VA_ARGS__)
#define load_cbuf_to_cb_mx(...) aic_load_scales(AIC_MXB, __VA_ARGS__)

AIC_API void aic_fill_buffer(aic_space buffer, aic_pointer dst, uint32_t pattern, uint16_t repeat,
                             uint16_t length, uint16_t gap) {
#define AIC_FILL(row)                                                               \
    AIC_CUBE_MOVE(row, .dst = AIC_LOCAL(dst), .pattern = pattern, .repeat = repeat, \
                  .length = length, .gap = gap, .buffer = (uint8_t)buffer)
    if (buffer == AIC_L0A || buffer == AIC_L0B)
        AIC_FILL(fill_l0);
    else
        AIC_FILL(fill_l1);
#undef AIC_FILL
}

/* The word has the repeats, the length and the gap, 16 bits apart. */
AIC_API void aic_fill_as_packed(aic_space buffer, aic_pointer dst, uint64_t config,
                                uint32_t pattern) {
    aic_fill_buffer(buffer, dst, pattern, AIC_FIELD(config, 0, 15), AIC_FIELD(config, 16, 15),
                    AIC_FIELD(config, 32, 15));
}

#define AIC_FILL(prefix, name, buffer, space, T)                                       \
    prefix void name(space void *dst, uint64_t config, T value) {                      \
        aic_fill_as_packed(buffer, dst, config, aic_pattern_of(&value, sizeof value)); \
    }
#define AIC_FILLS(prefix, suffix, T)                               \
    AIC_FILL(prefix, create_ca_matrix##suffix, AIC_L0A, __ca__, T) \
    AIC_FILL(prefix, create_cb_matrix##suffix, AIC_L0B, __cb__, T) \
    AIC_FILL(prefix, create_cbuf_matrix##suffix, AIC_L1, __cbuf__, T)
#define AIC_TYPED_FILLS(T) AIC_FILLS(AIC_TYPED_API, , T)
AIC_FOR_COPY_TYPES(AIC_TYPED_FILLS)
#undef AIC_TYPED_FILLS

/* These also come in two steps: one sets the value, and the other fills. */
#define AIC_FILLS_WITH(suffix, T)                                              \
    AIC_FILLS(AIC_API, suffix, T)                                              \
    AIC_API void set_l0_set_value##suffix(T value) {                           \
        aic_set_spr(AIC_SPR_FILL_VALUE, aic_pattern_of(&value, sizeof value)); \
    }
AIC_FILLS_WITH(_h, half)
AIC_FILLS_WITH(_bf16, bfloat16_t)
AIC_FILLS_WITH(_ui, uint32_t)
#undef AIC_FILLS_WITH
#undef AIC_FILLS
#undef AIC_FILL

#define AIC_SECOND_STEP(name, buffer, space)                                                \
    AIC_API void name(space void *dst, uint64_t config) {                                   \
        aic_fill_as_packed(buffer, dst, config, (uint32_t)aic_get_spr(AIC_SPR_FILL_VALUE)); \
    }
AIC_SECOND_STEP(set_l0a_2d, AIC_L0A, __ca__)
AIC_SECOND_STEP(set_l0b_2d, AIC_L0B, __cb__)
AIC_SECOND_STEP(set_l1_2d, AIC_L1, __cbuf__)
#undef AIC_SECOND_STEP

#endif
