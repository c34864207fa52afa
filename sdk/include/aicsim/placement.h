/* Finds room for the local arrays that have a qualifier such as __ubuf__. aicsim-cc has each call
 * aic_place where it is declared. */
#ifndef AICSIM_PLACEMENT_H
#define AICSIM_PLACEMENT_H

#include "aicsim/intrinsics.h"
#include "aicsim/qualifiers.h"

typedef struct {
    uint32_t offset;
    uint32_t is_placed;
} aic_placement;

/* The bytes at the start of each buffer that such arrays have taken. */
__attribute__((weak)) __BLOCK_LOCAL__ uint32_t aic_placed_bytes[AIC_BUFFER_COUNT];

/* Ascend C's allocators hand out the UB after those. Later arrays then go to the end of UB. */
typedef struct {
    uint32_t is_started;
    uint32_t end;
    uint32_t late_array_bytes;
} aic_heap;

__attribute__((weak)) __BLOCK_LOCAL__ aic_heap aic_ub_heap;

__aicore__ static inline uint32_t aic_place_at_start(aic_space space, uint32_t bytes) {
    aic_placed_bytes[space] += bytes;
    return aic_placed_bytes[space] - bytes;
}

/* Two options of the compiler give back what it keeps at the end of UB. */
#ifndef AIC_UB_GIVEN_BACK
#define AIC_UB_GIVEN_BACK 0
#endif
/* The last part of it, after the room for spilled registers. */
#define AIC_UB_FOR_LIBRARY 2048

__aicore__ static inline uint32_t aic_usable_ub(void) {
    uint32_t usable = (uint32_t)AIC_QUERY(get_spr, AIC_NONE, .spr = AIC_SPR_UB_USABLE);
    if (!AIC_UB_GIVEN_BACK)
        return usable;
    uint32_t whole = (uint32_t)AIC_QUERY(get_spr, AIC_NONE, .spr = AIC_SPR_UB_BYTES);
    return usable + AIC_UB_GIVEN_BACK < whole ? usable + AIC_UB_GIVEN_BACK : whole;
}

/* An array that has no room lies past the end of UB, so using it is a fault. */
__aicore__ static inline uint32_t aic_place_at_end_of_ub(uint32_t bytes) {
    uint32_t size = aic_usable_ub();
    if (aic_ub_heap.end + aic_ub_heap.late_array_bytes + bytes > size)
        return (uint32_t)AIC_QUERY(get_spr, AIC_NONE, .spr = AIC_SPR_UB_BYTES);
    aic_ub_heap.late_array_bytes += bytes;
    return size - aic_ub_heap.late_array_bytes;
}

__aicore__ static inline uintptr_t aic_place(aic_placement *array, aic_space space,
                                             uint32_t bytes) {
    if (!array->is_placed) {
        uint32_t unit = space == AIC_UB || space == AIC_L1 ? AIC_BLOCK_BYTES
                        : space <= AIC_L0B                 ? AIC_FRACTAL_BYTES
                        : space == AIC_L0C                 ? 2 * AIC_FRACTAL_BYTES
                                                           : 4 * AIC_BLOCK_BYTES;
        bytes = (bytes + unit - 1) / unit * unit;
        int is_late = space == AIC_UB && aic_ub_heap.is_started && bytes > 0;
        array->offset = is_late ? aic_place_at_end_of_ub(bytes) : aic_place_at_start(space, bytes);
        array->is_placed = 1;
    }
    return AIC_WINDOW(space) + array->offset;
}

/* The buffer that a type names, for an array whose qualifier came through an alias. */
#ifdef __AICSIM__
#define SPACE(keyword, space, attribute, shown)                                             \
    AIC_API aic_space aic_space_of(const volatile __attribute__((attribute)) void *array) { \
        return (void)array, space;                                                          \
    }
#include "aicsim/buffers.def"
#undef SPACE
#endif

#ifdef __cplusplus
/* Stands for a const_cast that also changes the space. */
template <typename T> using aic_cast_to = T;

/* aicsim-cc passes the operand of a cast to an __ssbuf__ pointer through this. */
struct aic_ssbuffer_address {
    constexpr explicit aic_ssbuffer_address(uintptr_t place) : offset(AIC_OFFSET(place)) {}
    __aicore__ explicit operator uintptr_t() const { return AIC_WINDOW(AIC_SSB) + offset; }

    uint32_t offset;
};
#endif

#endif
