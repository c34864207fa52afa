/* What the host's functions for the high-level calls share. */
#ifndef AICSIM_TILING_LIBRARY_SIZES_H
#define AICSIM_TILING_LIBRARY_SIZES_H

#include "ascendc/library/configs.h"
#include "graph/types.h"
#include "kernel_tiling/kernel_tiling.h"
#include "kernel_tiling/needs.h"
#include "tiling/platform/platform_ascendc.h"

namespace AscendC {

using TensorShape = ge::Shape;
using TensorDataType = ge::DataType;

} // namespace AscendC

namespace aicsim::sizes {

using namespace aicsim::needs;
using Platform = platform_ascendc::PlatformAscendC;

/* A shape as rows of its last axis. */
inline uint32_t columns(const ge::Shape &shape) {
    return uint32_t(shape.GetDim(shape.GetDimNum() - 1));
}

inline uint32_t rows(const ge::Shape &shape) {
    return columns(shape) ? uint32_t(shape.GetShapeSize() / columns(shape)) : 0;
}

inline bool is_newer() {
    return Platform().GetCurNpuArch() != NpuArch::DAV_2201;
}

inline Query query(const ge::Shape &shape, uint32_t typeSize, uint32_t options = 0) {
    return {rows(shape), columns(shape), typeSize ? typeSize : 1, options, is_newer()};
}

inline uint32_t bytes_of_type(ge::DataType type) {
    constexpr uint8_t bytes[] = {4, 2, 1, 4, 1, 1, 2, 2, 4, 8, 8, 8, 1};
    constexpr int kBf16 = 27;
    return size_t(type) < sizeof bytes ? bytes[type] : int(type) == kBf16 ? 2 : 1;
}

inline bool give(Need need, uint32_t &max, uint32_t &min) {
    max = need.most;
    min = need.least;
    return true;
}

} // namespace aicsim::sizes

/* The body of a function whose results are `max` and `min`. */
#define AIC_GIVE(need, ...)        \
    using namespace aicsim::sizes; \
    return give(aicsim::needs::need(query(__VA_ARGS__)), max, min)

#endif
