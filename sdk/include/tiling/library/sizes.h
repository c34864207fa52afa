/* What the scratch sizes of the high-level calls are made from. */
#ifndef AICSIM_TILING_LIBRARY_SIZES_H
#define AICSIM_TILING_LIBRARY_SIZES_H

#include "ascendc/library/configs.h"
#include "graph/types.h"
#include "kernel_tiling/kernel_tiling.h"
#include "tiling/platform/platform_ascendc.h"

namespace AscendC {

using TensorShape = ge::Shape;
using TensorDataType = ge::DataType;

} // namespace AscendC

namespace aicsim::sizes {

using Platform = platform_ascendc::PlatformAscendC;

constexpr uint32_t kBlock = 32, kRepeat = 256;

constexpr uint32_t round_up(uint64_t count, uint32_t unit) {
    return uint32_t((count + unit - 1) / unit * unit);
}

/* A shape as rows of its last axis. */
inline uint32_t columns(const ge::Shape &shape) {
    return uint32_t(shape.GetDim(shape.GetDimNum() - 1));
}

inline uint32_t rows(const ge::Shape &shape) {
    return columns(shape) ? uint32_t(shape.GetShapeSize() / columns(shape)) : 0;
}

struct Range {
    Range(uint32_t least, uint64_t wanted)
        : least(round_up(least, kBlock)), most(round_up(wanted > least ? wanted : least, kBlock)) {}

    bool give(uint32_t &max, uint32_t &min) const {
        max = most;
        min = least;
        return true;
    }

    uint32_t least, most;
};

/* For a call that keeps `values` copies of each element in f32. It needs a repeat of each. Programs
 * allocate what they are told, so even a call that needs nothing asks for a block. */
inline Range of_elements(const ge::Shape &shape, uint32_t values) {
    return {values ? values * kRepeat : kBlock,
            uint64_t(values) * round_up(shape.GetShapeSize() * sizeof(float), kRepeat)};
}

/* For one that works on whole rows, of which it keeps `copies` in f32. */
inline Range of_rows(const ge::Shape &shape, uint32_t copies) {
    uint32_t row = softmax_row_bytes(round_up(columns(shape), 16), copies);
    return {row, uint64_t(row) * rows(shape)};
}

} // namespace aicsim::sizes

#endif
