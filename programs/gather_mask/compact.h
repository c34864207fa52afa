/* Packs the kept elements of one chunk within UB, on either kind of vector unit. */
#ifndef PROGRAMS_GATHER_MASK_COMPACT_H
#define PROGRAMS_GATHER_MASK_COMPACT_H

#include "plan.h"
#include "programs/common/ub.h"

/* A pattern keeps one element in every `period`, starting with element `first`. */
static inline uint32_t pattern_period(uint32_t pattern) {
    return pattern <= 2 ? 2 : pattern <= 6 ? 4 : 1;
}

static inline uint32_t pattern_first(uint32_t pattern) {
    return pattern <= 2 ? pattern - 1 : pattern <= 6 ? pattern - 3 : 0;
}

static inline uint64_t kept_by_pattern(uint32_t pattern, uint64_t n) {
    return (n + pattern_period(pattern) - 1 - pattern_first(pattern)) / pattern_period(pattern);
}

/* The count is the scalar unit's to read only when the vector unit is done. Whatever is issued
 * after this therefore follows that work too, on any pipe. */
static inline void wait_for_vector_unit(void) {
    asc_sync_notify(PIPE_V, PIPE_S, EVENT_ID0);
    asc_sync_wait(PIPE_V, PIPE_S, EVENT_ID0);
}

#if __NPU_ARCH__ == 2201

/* GatherMask wants a bit for each element, and a comparison makes those, but not from bytes. */
static inline void mask_to_bits(const gather_plan *plan, __ubuf__ uint8_t *mask, uint32_t n) {
    __ubuf__ half *halves = (__ubuf__ half *)ub_at(plan->halves);
    asc_uint82half(halves, mask, n);
    asc_sync_pipe(PIPE_V);
    asc_ne_scalar(ub_at(plan->bits), halves, (half)0, ceil_div(n * sizeof(half), REPEAT_BYTES), 1,
                  1, 8, 8);
    asc_sync_pipe(PIPE_V);
}

static inline uint32_t gather_by_bits(const gather_plan *plan, __ubuf__ void *dst,
                                      __ubuf__ void *src, uint32_t element_bytes, uint32_t n) {
    __ubuf__ void *bits = ub_at(plan->bits);
    if (element_bytes == 2)
        asc_reduce((__ubuf__ uint16_t *)dst, (__ubuf__ uint16_t *)src, (__ubuf__ uint16_t *)bits,
                   n);
    else
        asc_reduce((__ubuf__ uint32_t *)dst, (__ubuf__ uint32_t *)src, (__ubuf__ uint32_t *)bits,
                   n);
    wait_for_vector_unit();
    return asc_get_rsvd_count();
}

/* Built-in patterns work on whole repeats. What they keep of the padding is never stored. */
static inline uint32_t gather_by_pattern(const gather_plan *plan, __ubuf__ void *dst,
                                         __ubuf__ void *src, uint32_t n) {
    uint32_t repeats = ceil_div(n * plan->element_bytes, REPEAT_BYTES);
    if (plan->element_bytes == 2)
        asc_reduce((__ubuf__ uint16_t *)dst, (__ubuf__ uint16_t *)src, (__ubuf__ uint16_t *)NULL,
                   repeats, 1, plan->pattern, 8, 0);
    else
        asc_reduce((__ubuf__ uint32_t *)dst, (__ubuf__ uint32_t *)src, (__ubuf__ uint32_t *)NULL,
                   repeats, 1, plan->pattern, 8, 0);
    wait_for_vector_unit();
    return kept_by_pattern(plan->pattern, n);
}

/* Counts by packing the mask itself. */
static inline uint32_t count_chunk(const gather_plan *plan, __ubuf__ uint8_t *mask, uint32_t n) {
    mask_to_bits(plan, mask, n);
    return gather_by_bits(plan, ub_at(plan->dst), ub_at(plan->halves), sizeof(half), n);
}

static inline uint32_t compact_chunk(const gather_plan *plan, __ubuf__ void *dst,
                                     __ubuf__ void *src, __ubuf__ uint8_t *mask, uint32_t n) {
    if (plan->pattern)
        return gather_by_pattern(plan, dst, src, n);
    mask_to_bits(plan, mask, n);
    return gather_by_bits(plan, dst, src, plan->element_bytes, n);
}

#else

/* Squeeze packs one register and adds the bytes it kept to AR, where the store appends them.
 * `load_mask` widens the mask's bytes to the width of an element. */
#define SQUEEZE(bits, load_mask)                                                        \
    __simd_vf__ static inline void squeeze_##bits(__ubuf__ uint##bits##_t *dst,         \
                                                  __ubuf__ uint##bits##_t *src,         \
                                                  __ubuf__ uint8_t *mask, uint32_t n) { \
        const uint32_t lanes = REPEAT_BYTES / sizeof *src;                              \
        const uint16_t repeats = ceil_div(n, lanes);                                    \
        vector_store_unalign tail;                                                      \
        asc_clear_ar_spr();                                                             \
        for (uint16_t i = 0; i < repeats; i++) {                                        \
            vector_uint8_t flags;                                                       \
            vector_uint##bits##_t elements, packed;                                     \
            vector_bool kept;                                                           \
            load_mask(flags, mask + i * lanes);                                         \
            asc_ne_scalar(kept, flags, 0, asc_update_mask_b##bits(n));                  \
            asc_loadalign(elements, src + i * lanes);                                   \
            asc_squeeze_with_status(packed, elements, kept);                            \
            asc_storeunalign_postupdate(dst, tail, packed);                             \
        }                                                                               \
        asc_storeunalign_post(dst, tail);                                               \
    }
SQUEEZE(8, asc_loadalign)
SQUEEZE(16, asc_loadalign_unpack)
SQUEEZE(32, asc_loadalign_unpack4)
#undef SQUEEZE

static inline uint32_t squeeze(__ubuf__ void *dst, __ubuf__ void *src, __ubuf__ uint8_t *mask,
                               uint32_t element_bytes, uint32_t n) {
    if (element_bytes == 1)
        squeeze_8(dst, src, mask, n);
    else if (element_bytes == 2)
        squeeze_16(dst, src, mask, n);
    else
        squeeze_32(dst, src, mask, n);
    wait_for_vector_unit();
    return asc_get_squeeze_status() / element_bytes;
}

/* Counts by packing the mask itself. */
static inline uint32_t count_chunk(const gather_plan *plan, __ubuf__ uint8_t *mask, uint32_t n) {
    return squeeze(ub_at(plan->dst), mask, mask, 1, n);
}

static inline uint32_t compact_chunk(const gather_plan *plan, __ubuf__ void *dst,
                                     __ubuf__ void *src, __ubuf__ uint8_t *mask, uint32_t n) {
    if (plan->pattern) {
        /* Four bytes of the mask that the pattern stands for. */
        static const uint32_t ones[] = {[1] = 0x01010101, [2] = 0x00010001, [4] = 0x00000001};
        asc_duplicate((__ubuf__ uint32_t *)mask,
                      ones[pattern_period(plan->pattern)] << 8 * pattern_first(plan->pattern),
                      ceil_div(n, 4));
    }
    return squeeze(dst, src, mask, plan->element_bytes, n);
}

#endif

#endif
