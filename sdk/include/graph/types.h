/* The shapes and type numbers that host tiling functions take. */
#ifndef AICSIM_GRAPH_TYPES_H
#define AICSIM_GRAPH_TYPES_H

#include "graph/numbers.h"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace ge {

/* kernel_type.h defines the same names as macros. */
#ifdef DT_FLOAT
enum DataType : int {};
#else
enum DataType {
#define AIC_NUMBERED(name, number, bits, in_kernels) DT_##name = number,
    AIC_DATA_TYPES(AIC_NUMBERED) DT_MAX
#undef AIC_NUMBERED
};

enum Format {
#define AIC_IN_ORDER(name) FORMAT_##name,
    AIC_FORMATS(AIC_IN_ORDER) FORMAT_END,
    FORMAT_MAX = 0xff
#undef AIC_IN_ORDER
};
#endif

class Shape {
public:
    Shape() = default;
    explicit Shape(const std::vector<int64_t> &dims) : dims_(dims) {}

    size_t GetDimNum() const { return dims_.size(); }
    int64_t GetDim(size_t axis) const { return axis < dims_.size() ? dims_[axis] : 0; }
    std::vector<int64_t> GetDims() const { return dims_; }
    void SetDim(size_t axis, int64_t length) { dims_.at(axis) = length; }

    int64_t GetShapeSize() const {
        int64_t size = dims_.empty() ? 0 : 1;
        for (int64_t length : dims_)
            size *= length;
        return size;
    }

private:
    std::vector<int64_t> dims_;
};

} // namespace ge

#endif
