/* What the copies of the C API, the raw intrinsics and Ascend C share. */
#ifndef AICSIM_C_API_DMA_COMMON_H
#define AICSIM_C_API_DMA_COMMON_H

#include "builtins/dma.h"
#include "c_api/system.h"

#ifdef __cplusplus
enum class asc_load_l2_cache_mode : uint8_t {
    NORMAL_FIRST_VICTIM = 0,
    NORMAL_LAST_VICTIM = 1,
    NORMAL_PERSISTENT = 2,
    NOTALLOC_KEEP = 4,
    NOTALLOC_CLEAN = 5,
    NOTALLOC_DROP = 6
};

enum class asc_store_l2_cache_mode : uint8_t {
    NORMAL_FIRST_VICTIM = 0,
    NORMAL_LAST_VICTIM = 1,
    NORMAL_PERSISTENT = 2,
    NOTALLOC_CLEAN = 4
};
#endif

typedef aic_mode aic_cache_mode;

/* Defines the form of a copy that moves `size` bytes in whole blocks. */
#define AIC_CONTIGUOUS_FORM(name, row, to, from)                            \
    AIC_API void name(to void *dst, const from void *src, uint32_t size) {  \
        AIC_COPY_BLOCKS(row, 0, dst, src, 1, size / AIC_BLOCK_BYTES, 0, 0); \
    }

#define AIC_BURST_FORM(name, row, to, from)                                                     \
    AIC_API void name(to void *dst, const from void *src, uint16_t n_burst, uint16_t len_burst, \
                      uint16_t src_gap, uint16_t dst_gap) {                                     \
        AIC_COPY_BLOCKS(row, 0, dst, src, n_burst, len_burst, src_gap, dst_gap);                \
    }

#endif
