/* What the programs' tiling functions share. */
#ifndef PROGRAMS_COMMON_TILING_H
#define PROGRAMS_COMMON_TILING_H

#include "programs/common/sizes.h"

#include <aicsim/tiling.h>

static inline uint64_t parameter(aic_tiling *tiling, const char *name) {
    return aic_parameter(tiling, name)->integer;
}

static inline uint32_t bytes_of(aic_type type) {
#define BITS_OF(id, name, bits) bits,
    static const uint8_t bits[] = {AIC_TYPES(BITS_OF)};
#undef BITS_OF
    return bits[type] / 8;
}

/* Refuses a type that the chip's "cube" or "vector" unit lacks. */
static inline bool require_type(aic_tiling *tiling, const char *unit, aic_type type) {
    const char *words[] = {"types.", unit, ".", aic_dtype_name(type)};
    char path[AIC_NAME_BYTES] = "", *end = path;
    for (unsigned i = 0; i < sizeof words / sizeof *words; i++)
        for (const char *letter = words[i]; *letter; letter++)
            *end++ = *letter;
    return aic_chip_has(tiling, path) ||
           aic_refuse(tiling, "this chip's %s unit has no %s", unit, aic_dtype_name(type));
}

/* The compiler keeps the end of UB. */
static inline uint64_t usable_ub(aic_tiling *tiling) {
    return aic_chip_number(tiling, "buffers.ub") - aic_chip_number(tiling, "reserved.ub");
}

/* The vector cores that can meet at a barrier. */
static inline uint32_t cores_with_barrier(aic_tiling *tiling) {
    bool has_barrier = aic_chip_has(tiling, "features.cross_core_flags");
    return has_barrier ? aic_chip_number(tiling, "vector_cores") : 1;
}

#endif
