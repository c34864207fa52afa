/* Copies between GM and UB, for the programs that run on vector cores. */
#ifndef PROGRAMS_COMMON_UB_H
#define PROGRAMS_COMMON_UB_H

#include "programs/common/sizes.h"

#include <c_api/asc_simd.h>

/* To compare chips, the programs make some calls on UB that a card of architecture 3510 lacks. */
#pragma clang diagnostic ignored "-Wuser-defined-warnings"

/* These architectures take strides from start to start, and the others gaps from end to start. */
#define COPIES_TAKE_STRIDES (__NPU_ARCH__ == 3510 || __NPU_ARCH__ == 5102)

/* The programs lay out UB themselves, since its size depends on the chip. */
static inline __ubuf__ uint8_t *ub_at(uint64_t offset) {
    return (__ubuf__ uint8_t *)offset;
}

/* Loads rows that lie `gm_pitch` bytes apart. In UB each starts on a block, `ub_pitch` apart. */
static inline void load_rows(__ubuf__ void *dst, uint32_t ub_pitch, const __gm__ void *src,
                             uint64_t gm_pitch, uint32_t rows, uint32_t bytes) {
    if (ub_pitch == bytes && gm_pitch == bytes) {
        ub_pitch = gm_pitch = bytes *= rows;
        rows = 1;
    }
#if COPIES_TAKE_STRIDES
    asc_copy_gm2ub_align((__ubuf__ uint8_t *)dst, (const __gm__ uint8_t *)src, rows, bytes, 0, 0,
                         false, 0, gm_pitch, ub_pitch);
#else
    asc_copy_gm2ub_align((__ubuf__ uint8_t *)dst, (const __gm__ uint8_t *)src, rows, bytes, 0, 0,
                         gm_pitch - bytes, (ub_pitch - bytes) / BLOCK_BYTES);
#endif
}

static inline void store_rows(__gm__ void *dst, uint64_t gm_pitch, const __ubuf__ void *src,
                              uint32_t ub_pitch, uint32_t rows, uint32_t bytes) {
    if (ub_pitch == bytes && gm_pitch == bytes) {
        ub_pitch = gm_pitch = bytes *= rows;
        rows = 1;
    }
#if COPIES_TAKE_STRIDES
    asc_copy_ub2gm_align(dst, src, rows, bytes, 0, gm_pitch, ub_pitch);
#else
    asc_copy_ub2gm_align(dst, src, rows, bytes, 0, 0, (ub_pitch - bytes) / BLOCK_BYTES,
                         gm_pitch - bytes);
#endif
}

static inline void load(__ubuf__ void *dst, const __gm__ void *src, uint32_t bytes) {
    load_rows(dst, round_up(bytes, BLOCK_BYTES), src, bytes, 1, bytes);
}

static inline void store(__gm__ void *dst, const __ubuf__ void *src, uint32_t bytes) {
    store_rows(dst, bytes, src, round_up(bytes, BLOCK_BYTES), 1, bytes);
}

/* Writes this core's share of the zeros in dst[start, end), from a buffer that nothing else uses.
 */
static inline void store_zeros(__gm__ uint8_t *dst, uint64_t start, uint64_t end,
                               __ubuf__ void *zeros, uint32_t zero_bytes) {
    uint64_t line = round_down(start, LINE_BYTES);
    span share = share_of(end - line, LINE_BYTES, asc_get_block_idx(), asc_get_block_num());
    start = larger(start, line + share.start);
    end = line + share.end;
    if (start >= end)
        return;
    asc_duplicate((__ubuf__ uint32_t *)zeros, 0U, ceil_div(smaller(zero_bytes, end - start), 4));
    asc_sync_notify(PIPE_V, PIPE_MTE3, EVENT_ID2);
    asc_sync_wait(PIPE_V, PIPE_MTE3, EVENT_ID2);
    for (; start < end; start += zero_bytes)
        store(dst + start, zeros, smaller(zero_bytes, end - start));
}

/* Later loads see what every core has stored so far. */
static inline void publish_stores(void) {
    if (asc_get_block_num() == 1) {
        asc_sync_notify(PIPE_MTE3, PIPE_MTE2, EVENT_ID0);
        asc_sync_wait(PIPE_MTE3, PIPE_MTE2, EVENT_ID0);
    } else {
        asc_sync_inter_arrive(PIPE_MTE3, 0);
        asc_sync_inter_wait(PIPE_MTE2, 0);
    }
}

#endif
