/* The shapes and type numbers that host tiling functions take. */
#ifndef AICSIM_GRAPH_TYPES_H
#define AICSIM_GRAPH_TYPES_H

#include <cstddef>
#include <cstdint>
#include <vector>

namespace ge {

/* kernel_type.h defines the same names as macros. */
#ifdef DT_FLOAT
enum DataType : int {};
#else
enum DataType {
    DT_FLOAT = 0,
    DT_FLOAT16 = 1,
    DT_INT8 = 2,
    DT_INT32 = 3,
    DT_UINT8 = 4,
    DT_INT16 = 6,
    DT_UINT16 = 7,
    DT_UINT32 = 8,
    DT_INT64 = 9,
    DT_UINT64 = 10,
    DT_DOUBLE = 11,
    DT_BOOL = 12,
    DT_BF16 = 27,
    DT_UNDEFINED = 28,
    DT_INT4 = 29,
    DT_HIFLOAT8 = 34,
    DT_FLOAT8_E5M2 = 35,
    DT_FLOAT8_E4M3FN = 36,
    DT_FLOAT8_E8M0 = 37,
    DT_FLOAT4_E2M1 = 40,
    DT_FLOAT4_E1M2 = 41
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
