/* Loads of the bias table, the fixpipe buffer and the MX scales, and fills. */
#ifndef AICSIM_C_API_CUBE_TABLES_H
#define AICSIM_C_API_CUBE_TABLES_H

#include "c_api/cube/common.h"

/* The blocks in the unit of a burst's length and of its destination gap. */
#define AIC_BIAS_UNIT_BLOCKS (AIC_NZ_CUBE ? 1U : 2U)
#define AIC_QUANT_UNIT_BLOCKS (AIC_NZ_CUBE ? 2U : 4U)

/* `widened` is AIC_F16 or AIC_BF16 to turn that into f32. All lengths and gaps are in blocks. */
AIC_API void aic_load_bias(uint64_t dst, const void *src, aic_type widened, uint16_t count,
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

AIC_API void asc_copy_l12bt(uint64_t dst, const void *src, uint32_t size) {
    aic_load_bias(dst, src, AIC_NONE, 1, size / AIC_BLOCK_BYTES, 0, 0);
}

#define AIC_BIAS_BURSTS(T, type)                                                                   \
    AIC_API void asc_copy_l12bt(uint64_t dst, T *src, uint16_t widen, uint16_t n_burst,            \
                                uint16_t len_burst, uint16_t src_gap, uint16_t dst_gap) {          \
        aic_load_bias(dst, src, widen ? type : AIC_NONE, n_burst, len_burst *AIC_BIAS_UNIT_BLOCKS, \
                      src_gap, dst_gap *AIC_BIAS_UNIT_BLOCKS);                                     \
    }
AIC_BIAS_BURSTS(const void, AIC_F16)
AIC_BIAS_BURSTS(const bfloat16_t, AIC_BF16)
#undef AIC_BIAS_BURSTS

AIC_API void aic_load_quant(void *dst, const void *src, uint16_t count, uint32_t blocks,
                            uint32_t src_gap, uint32_t dst_gap) {
    AIC_CUBE_MOVE(load_quant, .dst = AIC_LOCAL(dst), .src = AIC_LOCAL(src), .blocks = blocks,
                  .src_stride = blocks + src_gap, .dst_stride = blocks + dst_gap, .count = count,
                  .buffer = AIC_FB);
}

AIC_API void asc_copy_l12fb(void *dst, const void *src, uint32_t size) {
    aic_load_quant(dst, src, 1, size / AIC_BLOCK_BYTES, 0, 0);
}

AIC_API void asc_copy_l12fb(void *dst, const void *src, uint16_t n_burst, uint16_t len_burst,
                            uint16_t src_gap, uint16_t dst_gap) {
    aic_load_quant(dst, src, n_burst, len_burst * AIC_QUANT_UNIT_BLOCKS, src_gap,
                   dst_gap * AIC_QUANT_UNIT_BLOCKS);
}

/* dst is the address of the scaled fractals, divided by 16. */
AIC_API void aic_load_scales(aic_space buffer, uint64_t dst, const void *src, uint16_t x_start,
                             uint16_t y_start, uint8_t x_step, uint8_t y_step, uint16_t src_stride,
                             uint16_t dst_stride) {
    uint32_t start = (uint32_t)x_start * src_stride + y_start;
    AIC_CUBE_MOVE(load_scales, .dst = (uint32_t)(dst % (AIC_WINDOW_BYTES / AIC_SCALE_RATIO)),
                  .src = AIC_LOCAL(src) + start * AIC_BLOCK_BYTES, .blocks = y_step,
                  .src_stride = src_stride, .dst_stride = dst_stride, .count = x_step,
                  .buffer = (uint8_t)buffer);
}

#define asc_copy_l12l0a_mx(...) aic_load_scales(AIC_MXA, __VA_ARGS__)
#define asc_copy_l12l0b_mx(...) aic_load_scales(AIC_MXB, __VA_ARGS__)

typedef union asc_fill_value_config {
    uint64_t config AIC_ZEROED;
    struct {
        uint64_t repeat : 15;
        uint64_t reserved1 : 1;
        uint64_t blk_num : 15;
        uint64_t reserved2 : 1;
        uint64_t dst_gap : 15;
        uint64_t reserved3 : 17;
    };
} asc_fill_value_config;

AIC_API void aic_fill_buffer(aic_space buffer, void *dst, uint32_t pattern, uint16_t repeat,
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

#define AIC_FILL_WITH(T, name, buffer)                                                    \
    AIC_API void name(void *dst, T value, asc_fill_value_config config) {                 \
        aic_fill_buffer(buffer, dst, aic_pattern_of(&value, sizeof value), config.repeat, \
                        config.blk_num, config.dst_gap);                                  \
    }
#define AIC_FILLS(name, buffer)             \
    AIC_FILL_WITH(half, name, buffer)       \
    AIC_FILL_WITH(bfloat16_t, name, buffer) \
    AIC_FILL_WITH(uint32_t, name, buffer)
AIC_FILLS(asc_fill_l1, AIC_L1)
AIC_FILLS(asc_fill_l0a, AIC_L0A)
AIC_FILLS(asc_fill_l0b, AIC_L0B)
#undef AIC_FILLS
#undef AIC_FILL_WITH

#define asc_copy_l12bt_sync(...) AIC_THEN_SYNC(asc_copy_l12bt(__VA_ARGS__))
#define asc_copy_l12fb_sync(...) AIC_THEN_SYNC(asc_copy_l12fb(__VA_ARGS__))
#define asc_copy_l12l0a_mx_sync(...) AIC_THEN_SYNC(asc_copy_l12l0a_mx(__VA_ARGS__))
#define asc_copy_l12l0b_mx_sync(...) AIC_THEN_SYNC(asc_copy_l12l0b_mx(__VA_ARGS__))
#define asc_fill_l1_sync(...) AIC_THEN_SYNC(asc_fill_l1(__VA_ARGS__))
#define asc_fill_l0a_sync(...) AIC_THEN_SYNC(asc_fill_l0a(__VA_ARGS__))
#define asc_fill_l0b_sync(...) AIC_THEN_SYNC(asc_fill_l0b(__VA_ARGS__))

#endif
