/* What the footprints of the cube's instructions share. It is forced inline because kernels issue
 * many small loads, and a walk's unused levels then cost nothing. */
#ifndef AIC_MODELS_CUBE_FOOTPRINTS_H
#define AIC_MODELS_CUBE_FOOTPRINTS_H

#include "models/cube/fractal.h"
#include "models/footprint.h"

/* aic_touch for an on-chip start that was computed, and so may have left the buffer's window. */
AIC_INLINE void aic_touch_offset(aic_footprint *footprint, aic_access access) {
    if (access.space != AIC_GM && access.range.bytes && access.range.start >= AIC_WINDOW_BYTES)
        aic_reject(footprint, AIC_KIND_BOUNDS, "has %s at byte %lld, outside %s", access.operand,
                   (long long)access.range.start, aic_space_names[access.space]);
    aic_touch(footprint, access);
}

AIC_INLINE aic_range aic_stepped(aic_range range, uint32_t count, int64_t step) {
    if (count == 1)
        return range;
    if (step < 0 && count)
        range.start += (uint64_t)step * (count - 1);
    return aic_repeated(range, count, (uint64_t)(step < 0 ? -step : step));
}

/* The bytes of a walk, in the order that joins the most runs. */
AIC_INLINE aic_range aic_walk_range(const aic_walk *walk, const uint32_t count[]) {
    aic_range square =
        aic_stepped(aic_run((uint64_t)walk->start, AIC_FRACTAL_BYTES), count[0], walk->step[0]);
    if (count[2] > 1 && walk->step[2] < walk->step[1])
        return aic_stepped(aic_stepped(square, count[2], walk->step[2]), count[1], walk->step[1]);
    return aic_stepped(aic_stepped(square, count[1], walk->step[1]), count[2], walk->step[2]);
}

/* Rejects a load whose destination is neither L0A nor L0B, and picks the cost class. */
static inline void aic_expect_l0(aic_footprint *footprint, aic_space buffer) {
    if (buffer != AIC_L0A && buffer != AIC_L0B)
        aic_reject(footprint, AIC_KIND_ILLEGAL, "has dst in %s, and it must be in L0A or L0B",
                   aic_space_names[buffer]);
    footprint->cost = buffer == AIC_L0B ? AIC_COST_l1_to_l0b : AIC_COST_l1_to_l0a;
}

static inline bool aic_expect_width(aic_footprint *footprint, unsigned bits) {
    if (!aic_is_element_width(bits))
        aic_reject(footprint, AIC_KIND_ILLEGAL, "cannot rearrange elements of %u bits", bits);
    return aic_is_element_width(bits);
}

static inline void aic_state_unit_flag(aic_footprint *footprint, unsigned unit_flag) {
    if (unit_flag == 1)
        aic_reject(footprint, AIC_KIND_ILLEGAL, "has unit_flag = 1, and it must be 0, 2 or 3");
    else if (unit_flag && aic_require(footprint, AIC_FEATURE_unit_flag, "the unit flag"))
        footprint->unit_flag = unit_flag;
}

#endif
