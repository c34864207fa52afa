/* Loads of the bias table, the fixpipe buffer and the MX scales, and fills. */
#ifndef AICSIM_C_API_CUBE_TABLES_H
#define AICSIM_C_API_CUBE_TABLES_H

#include "c_api/cube/common.h"

AIC_API void asc_copy_l12bt(uint64_t dst, const __cbuf__ void *src, uint32_t size) {
    aic_load_bias(dst, src, AIC_NONE, 1, size / AIC_BLOCK_BYTES, 0, 0);
}

#define AIC_BIAS_BURSTS(T)                                                              \
    AIC_API void asc_copy_l12bt(uint64_t dst, const __cbuf__ T *src, uint16_t widen,    \
                                uint16_t n_burst, uint16_t len_burst, uint16_t src_gap, \
                                uint16_t dst_gap) {                                     \
        copy_cbuf_to_bt(dst, src, widen, n_burst, len_burst, src_gap, dst_gap);         \
    }
AIC_BIAS_BURSTS(void)
AIC_BIAS_BURSTS(bfloat16_t)
#undef AIC_BIAS_BURSTS

AIC_API void asc_copy_l12fb(__fbuf__ void *dst, const __cbuf__ void *src, uint32_t size) {
    aic_load_quant(dst, src, 1, size / AIC_BLOCK_BYTES, 0, 0);
}

AIC_API void asc_copy_l12fb(__fbuf__ void *dst, const __cbuf__ void *src, uint16_t n_burst,
                            uint16_t len_burst, uint16_t src_gap, uint16_t dst_gap) {
    copy_cbuf_to_fbuf(dst, src, n_burst, len_burst, src_gap, dst_gap);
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

#define AIC_FILL_WITH(T, name, buffer, to)                                                \
    AIC_API void name(to void *dst, T value, asc_fill_value_config config) {              \
        aic_fill_buffer(buffer, dst, aic_pattern_of(&value, sizeof value), config.repeat, \
                        config.blk_num, config.dst_gap);                                  \
    }
#define AIC_FILLS(name, buffer, to)             \
    AIC_FILL_WITH(half, name, buffer, to)       \
    AIC_FILL_WITH(bfloat16_t, name, buffer, to) \
    AIC_FILL_WITH(uint32_t, name, buffer, to)
AIC_FILLS(asc_fill_l1, AIC_L1, __cbuf__)
AIC_FILLS(asc_fill_l0a, AIC_L0A, __ca__)
AIC_FILLS(asc_fill_l0b, AIC_L0B, __cb__)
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
